//! BMP, GIF and JPEG, which the `image` crate decodes whole.

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder};
use image::{DynamicImage, ImageDecoder, ImageError, ImageResult, Limits};

use super::raster::{self, Input, Raster, Rgba, Rows};
use crate::format::admission::Admission;
use crate::format::{Format, ReadError, ReadErrorKind};

/// A gibibyte of RGBA.
const MOST_PIXELS: u64 = 1 << 28;

/// None of the three packs more pixels than this into a byte.
const MOST_PIXELS_A_BYTE: u64 = 4096;

/// The marker that begins the frame of a progressive JPEG.
const PROGRESSIVE_FRAME: [u8; 2] = [0xff, 0xc2];

/// `length` is the size of the file.
pub(super) fn decode(
    format: Format,
    input: &mut dyn Input,
    length: u64,
    admission: &Admission,
) -> Result<Raster<'static>, ReadError> {
    let name = format.name().to_uppercase();
    let cut_short = || ReadError::invalid(format!("the {name} is cut short"));
    let too_large = || {
        let message =
            format!("the {name} has more than {MOST_PIXELS} pixels: save it as PNG or PBM");
        ReadError::new(ReadErrorKind::TooLarge, message)
    };
    let explain = |error| match error {
        ImageError::Limits(_) => too_large(),
        error => ReadError::invalid(format!("the {name} cannot be decoded: {error}")),
    };
    // The pixels, and a copy of them to turn the image or to place a GIF's frame.
    let mut copies = 2;
    let decoder: Box<dyn ImageDecoder> = match format {
        Format::Bmp => Box::new(BmpDecoder::new(input).map_err(explain)?),
        Format::Gif => Box::new(GifDecoder::new(input).map_err(explain)?),
        Format::Jpeg => {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes)?;
            if !jpeg_is_whole(&bytes) {
                return Err(cut_short());
            }
            // A progressive JPEG is first decoded to coefficients, of two bytes a sample.
            copies += u64::from(memchr::memmem::find(&bytes, &PROGRESSIVE_FRAME).is_some());
            Box::new(JpegDecoder::new(std::io::Cursor::new(bytes)).map_err(explain)?)
        }
        _ => return Err(ReadError::invalid(format!("{format} is not a kind of image"))),
    };
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        pixels if pixels > MOST_PIXELS => return Err(too_large()),
        pixels if pixels / MOST_PIXELS_A_BYTE > length => return Err(cut_short()),
        _ => admission.check(width.into(), height.into())?,
    }
    let needed = copies * decoder.total_bytes();
    if !is_available(needed) {
        let message = format!(
            "decoding the {name} takes {} MiB, which is more memory than is available: \
             save it as PNG or PBM",
            needed.div_ceil(1 << 20)
        );
        return Err(ReadError::new(ReadErrorKind::TooLarge, message));
    }

    let mut image = whole(decoder).map_err(explain)?;
    // Many programs that write a BMP leave the fourth byte of every pixel at zero.
    if let (Format::Bmp, DynamicImage::ImageRgba8(image)) = (format, &mut image)
        && image.pixels().all(|pixel| pixel[3] == 0)
    {
        image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    let (width, height) = (image.width().into(), image.height().into());
    let rows = Box::new(Whole { image, taken: 0 });
    Ok(Raster { width, height, interlaced: false, note: Vec::new(), rows })
}

/// A decoder aborts if it is refused memory, so the system is asked first.
#[cfg(feature = "memory")]
fn is_available(bytes: u64) -> bool {
    crate::MemoryBudget::available().afford(bytes).is_ok()
}

/// Without the feature, the system cannot be asked, and [`MOST_PIXELS`] is the only bound.
#[cfg(not(feature = "memory"))]
fn is_available(_: u64) -> bool {
    true
}

/// The first frame, turned the way that a viewer shows it.
fn whole(mut decoder: impl ImageDecoder) -> ImageResult<DynamicImage> {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(4 * MOST_PIXELS);
    decoder.set_limits(limits)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether the end marker follows the first scan. The decoder makes up the rows that a file lacks.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    // Segments are skipped by their lengths, since a thumbnail has an end marker of its own.
    while let &[0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}

/// All three decoders give 8 bits a sample.
struct Whole {
    image: DynamicImage,
    taken: usize,
}

impl Rows for Whole {
    fn next(&mut self, row: &mut [Rgba]) -> Result<(), ReadError> {
        let channels = self.image.color().channel_count().into();
        raster::expand(&self.image.as_bytes()[self.taken..], channels, row);
        self.taken += channels * row.len();
        Ok(())
    }
}
