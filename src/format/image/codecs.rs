//! BMP, GIF and JPEG, which the `image` crate decodes whole.

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder};
use image::{DynamicImage, ImageDecoder, ImageError, ImageResult, Limits};

use super::Source;
use super::picture::{self, Picture, Rgba, Rows};
use crate::format::{Format, ReadError, ReadErrorKind};

/// A gibibyte of RGBA.
const MOST_PIXELS: u64 = 1 << 28;

pub(super) fn decode(
    format: Format,
    input: &mut dyn Source,
) -> Result<Picture<'static>, ReadError> {
    let name = format.name().to_uppercase();
    let image = match format {
        Format::Bmp => BmpDecoder::new(input).and_then(whole),
        Format::Gif => GifDecoder::new(input).and_then(whole),
        Format::Jpeg => {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes)?;
            if !jpeg_is_whole(&bytes) {
                return Err(ReadError::invalid("the JPEG is cut short"));
            }
            JpegDecoder::new(std::io::Cursor::new(bytes)).and_then(whole)
        }
        _ => return Err(ReadError::invalid(format!("{format} is not a kind of image"))),
    };
    let image = image.map_err(|error| match error {
        ImageError::Limits(_) => ReadError::new(
            ReadErrorKind::TooLarge,
            format!("the {name} has more than {MOST_PIXELS} pixels: save it as PNG or PBM"),
        ),
        error => ReadError::invalid(format!("the {name} cannot be decoded: {error}")),
    })?;
    let (width, height) = (image.width().into(), image.height().into());
    let rows = Box::new(Whole { image, taken: 0 });
    Ok(Picture { width, height, interlaced: false, note: Vec::new(), rows })
}

/// The first frame, turned the way that a viewer shows it.
fn whole(mut decoder: impl ImageDecoder) -> ImageResult<DynamicImage> {
    let (width, height) = decoder.dimensions();
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(4 * MOST_PIXELS);
    limits.clone().reserve((u64::from(width) * u64::from(height)).saturating_mul(4))?;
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
        picture::expand(&self.image.as_bytes()[self.taken..], channels, row);
        self.taken += channels * row.len();
        Ok(())
    }
}
