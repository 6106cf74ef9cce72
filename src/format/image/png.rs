//! PNG of any depth and colour type, decoded a row at a time.

use std::io::ErrorKind;

use npyz::TypeChar;
use png::{BitDepth, ColorType, Decoder, DecodingError, Info, Reader, Transformations};

use super::raster::{self, Input, ROW_BYTES, Raster, Rgba, Rows};
use super::shades::{Bilevel, Shading};
use crate::base::pages::zeroed_vec;
use crate::format::costs::{Priced, Shape, no_costs};
use crate::format::npy::Element;
use crate::format::{Format, ReadError, ReadErrorKind, ReadOptions, note};

/// Deflate makes no more bytes than this of one.
const MOST_INFLATION: u64 = 1032;

struct Png<'a>(Reader<&'a mut dyn Input>);

pub(super) fn decode(input: &mut dyn Input) -> Result<Raster<'_>, ReadError> {
    let png = Png::open(input, Transformations::EXPAND)?;
    let ((width, height, interlaced), note) = (png.shape(), png.note());
    let rows: Box<dyn Rows> = match png.0.output_color_type().1 {
        BitDepth::Sixteen => Box::new(Deep { png, low_bits: false, samples: Vec::new() }),
        _ => Box::new(png),
    };
    Ok(Raster { width, height, interlaced, note, rows })
}

pub(super) fn is_grey(input: &mut dyn Input) -> Result<bool, ReadError> {
    Ok(Png::open(input, Transformations::IDENTITY)?.0.info().color_type == ColorType::Grayscale)
}

/// Reads a grey image's samples as costs. A wholly transparent pixel has no data.
pub(in crate::format) fn costs(
    input: &mut dyn Input,
    options: &ReadOptions,
) -> Result<Priced, ReadError> {
    let mut png = Png::open(input, Transformations::IDENTITY)?;
    let ((width, height, interlaced), info) = (png.shape(), png.0.info());
    let (channels, bits) = (info.color_type.samples(), info.bit_depth as usize);
    match info.color_type {
        ColorType::Indexed => return Err(no_costs("this PNG has a palette of colours")),
        ColorType::Rgb | ColorType::Rgba => return Err(no_costs("this PNG is a colour image")),
        _ if bits < 8 => return Err(no_costs(&format!("this is a {bits}-bit PNG"))),
        _ => {}
    }
    let element = Element::new(TypeChar::Uint, bits / 8, true);
    let pixel_bytes = channels * element.bytes;
    let mut shape = Shape::new(width, height, element.cost_bytes());
    let shade = |bytes: &[u8]| bytes.iter().fold(0.0, |sum, &byte| 256.0 * sum + f64::from(byte));
    shape.no_data = info.trns.as_deref().map(shade);
    if interlaced {
        shape.held_bytes = shape.bytes(pixel_bytes as u64);
    }
    shape.admit(options)?;

    let mut whole = Vec::new();
    if interlaced {
        whole = zeroed_vec(shape.held_bytes)?;
        png.0.next_frame(&mut whole).map_err(explain)?;
    }
    let mut held_rows = whole.chunks(width as usize * pixel_bytes);
    let mut pairs = vec![[0.0; 2]; if channels == 2 { width as usize } else { 0 }];
    let mut priced = shape.grid(Format::Png, options, &mut |_, row| {
        let pixels = held_rows.next().map_or_else(|| png.next_row(), Ok)?;
        element.decode(pixels, if channels == 2 { pairs.as_flattened_mut() } else { row });
        for (cost, &[grey, alpha]) in row.iter_mut().zip(&pairs) {
            *cost = if alpha == 0.0 { f64::NAN } else { grey };
        }
        Ok(())
    })?;
    if !interlaced {
        png.finish()?;
    }
    if channels == 2 {
        priced.how = "; a transparent pixel is NaN".into();
    }
    Ok(priced)
}

/// The rows of an image with one bit a pixel, as cells.
pub(super) struct BilevelRows<'a> {
    png: Png<'a>,
    bilevel: Bilevel,
    /// What is taken as wall.
    pub(super) walls: String,
}

impl<'a> BilevelRows<'a> {
    /// None for any other image.
    pub(super) fn open(
        input: &'a mut dyn Input,
        shading: Shading,
    ) -> Result<Option<Self>, ReadError> {
        let png = Png::open(input, Transformations::IDENTITY)?;
        let info = png.0.info();
        let colours = [0, 1].map(|bit| bit_colour(info, bit));
        // White on a transparent ground shows nothing, which the reader of any image explains.
        let is_blank = colours.contains(&[255; 4]) && colours.iter().any(|colour| colour[3] == 0);
        if info.bits_per_pixel() != 1 || is_blank {
            return Ok(None);
        }
        let (bilevel, walls) = Bilevel::new(colours, shading);
        Ok(Some(Self { png, bilevel, walls }))
    }

    /// The [shape](Png::shape) and the notes.
    pub(super) fn header(&self) -> ((u64, u64, bool), Vec<String>) {
        (self.png.shape(), self.png.note())
    }

    pub(super) fn next(&mut self, row: &mut [u64]) -> Result<(), ReadError> {
        let pixels = self.png.next_row()?;
        bytemuck::cast_slice_mut(row)[..pixels.len()].copy_from_slice(pixels);
        self.bilevel.classify(row);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<(), ReadError> {
        self.png.finish()
    }
}

impl<'a> Png<'a> {
    /// Reads up to the first row.
    fn open(input: &'a mut dyn Input, change: Transformations) -> Result<Self, ReadError> {
        let length = raster::length(input)?;
        let mut decoder = Decoder::new_with_limits(input, png::Limits { bytes: ROW_BYTES });
        decoder.set_transformations(change);
        decoder.set_ignore_iccp_chunk(true);
        let reader = decoder.read_info().map_err(explain)?;
        if reader.info().color_type == ColorType::Indexed && reader.info().palette.is_none() {
            return Err(ReadError::invalid("the PNG is damaged: it lacks its palette"));
        }
        let (width, height) = reader.info().size();
        let row_bytes = u64::from(width) * reader.info().bits_per_pixel() as u64 / 8;
        if row_bytes.saturating_mul(height.into()) / MOST_INFLATION > length {
            return Err(cut_short());
        }
        Ok(Self(reader))
    }

    /// The width, the height, and whether it is interlaced.
    fn shape(&self) -> (u64, u64, bool) {
        let info = self.0.info();
        (info.width.into(), info.height.into(), info.interlaced)
    }

    fn note(&self) -> Vec<String> {
        let chunks = self.0.info().uncompressed_latin1_text.iter();
        chunks.filter(|chunk| chunk.keyword == note::KEYWORD).map(|c| c.text.clone()).collect()
    }

    fn next_row(&mut self) -> Result<&[u8], ReadError> {
        Ok(self.0.next_row().map_err(explain)?.ok_or_else(cut_short)?.data())
    }
}

impl Rows for Png<'_> {
    fn next(&mut self, row: &mut [Rgba]) -> Result<(), ReadError> {
        let channels = self.0.output_color_type().0.samples();
        raster::expand(self.next_row()?, channels, row);
        Ok(())
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        // Asking for one row more makes the decoder check the last checksum.
        self.0.next_row().map(drop).map_err(explain)
    }
}

/// An image of 16 bits a sample, of which one byte is kept.
struct Deep<'a> {
    png: Png<'a>,
    low_bits: bool,
    samples: Vec<u8>,
}

impl Rows for Deep<'_> {
    fn next(&mut self, row: &mut [Rgba]) -> Result<(), ReadError> {
        let channels = self.png.0.output_color_type().0.samples();
        let (deep, _) = self.png.next_row()?.as_chunks();
        self.samples.clear();
        self.samples.extend(deep.iter().map(|&[high, low]| if self.low_bits { low } else { high }));
        raster::expand(&self.samples, channels, row);
        Ok(())
    }

    fn keep_low_bits(&mut self) -> bool {
        self.low_bits = true;
        true
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        self.png.finish()
    }
}

/// The colour that a bit stands for in a 1-bit image.
fn bit_colour(info: &Info, bit: u8) -> Rgba {
    let transparency = info.trns.as_deref().unwrap_or_default();
    if info.color_type == ColorType::Indexed {
        let (palette, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
        let [red, green, blue] = palette.get(usize::from(bit)).copied().unwrap_or([0; 3]);
        [red, green, blue, transparency.get(usize::from(bit)).copied().unwrap_or(255)]
    } else {
        [255 * bit, 255 * bit, 255 * bit, if transparency == [bit] { 0 } else { 255 }]
    }
}

fn cut_short() -> ReadError {
    ReadError::invalid("the PNG is cut short")
}

fn explain(error: DecodingError) -> ReadError {
    match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_short(),
        DecodingError::IoError(error) => error.into(),
        DecodingError::LimitsExceeded => ReadError::new(
            ReadErrorKind::TooLarge,
            format!("the PNG is too large: a row may take {} MiB at most", ROW_BYTES >> 20),
        ),
        error => ReadError::invalid(format!("the PNG is damaged: {error}")),
    }
}
