//! TIFF of one band, with GDAL's no-data value and GeoTIFF's pixel scale. It is decoded a strip,
//! or a row of tiles, at a time.

use std::io::ErrorKind;

use npyz::TypeChar;
use tiff::TiffError;
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::Tag;

use super::lines::{number, quoted};
use super::{Priced, Shape, no_costs};
use crate::base::pages::zeroed_vec;
use crate::format::image::Input;
use crate::format::npy::Element;
use crate::format::{Format, ReadError, ReadErrorKind, ReadOptions};

type Decoder<'a> = tiff::decoder::Decoder<&'a mut dyn Input>;

/// No file has more overviews than this.
const MOST_IMAGES: usize = 64;

pub(super) fn read(input: &mut dyn Input, options: &ReadOptions) -> Result<Priced, ReadError> {
    // The size of a strip is for the caller's budget to judge.
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = usize::MAX;
    let mut decoder = Decoder::new(input).explained()?.with_limits(limits.clone());
    let element = element(&mut decoder)?;
    let size = decoder.dimensions().explained()?;
    let (width, height) = (u64::from(size.0), u64::from(size.1));
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let (chunk_width, chunk_height) = (u64::from(chunk_width), u64::from(chunk_height).min(height));
    if chunk_width == 0 || chunk_height == 0 {
        return Err(damaged(format!("its tiles are {chunk_width}x{chunk_height}")));
    }
    let across = width.div_ceil(chunk_width);
    let stored_bytes = decoder
        .get_tag_u64_vec(match decoder.get_chunk_type() {
            ChunkType::Strip => Tag::StripByteCounts,
            ChunkType::Tile => Tag::TileByteCounts,
        })
        .explained()?;
    if (stored_bytes.len() as u64) < across * height.div_ceil(chunk_height) {
        return Err(damaged("it lacks some of its strips or tiles"));
    }

    let mut shape = Shape::new(width, height, element.cost_bytes());
    shape.no_data = no_data(&mut decoder, element)?;
    // A tile at the right edge is decoded with its padding, in one read. Taken a row at a time, LZW
    // is often mistaken for cut short: https://github.com/image-rs/image-tiff/issues/395
    let stride = chunk_width * element.bytes as u64;
    shape.held_bytes = stride.saturating_mul(chunk_height).saturating_mul(across);
    shape.admit(options)?;

    // The decoder would abort if the memory were refused.
    drop(zeroed_vec::<u8>(shape.held_bytes)?);
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(shape.held_bytes as usize);
    decoder = decoder.with_limits(limits);
    let mut band: Vec<_> = (0..across).map(|_| DecodingResult::U8(Vec::new())).collect();
    let mut priced = shape.grid(Format::Tiff, options, &mut |y, row| {
        let chunks = row.chunks_mut(chunk_width as usize).zip(&mut band);
        for (index, (costs, chunk)) in (y / chunk_height * across..).zip(chunks) {
            // GDAL may leave out a chunk that has no data.
            if stored_bytes[index as usize] == 0 {
                costs.fill(shape.no_data.unwrap_or(0.0));
                continue;
            }
            let within = (y % chunk_height) as usize;
            if within == 0 {
                decoder.read_chunk_to_buffer(chunk, index as u32, stride as usize).explained()?;
            }
            element.decode(&chunk.as_buffer(0).as_bytes()[within * stride as usize..], costs);
        }
        Ok(())
    })?;
    let scale = decoder.get_tag_f64_vec(Tag::ModelPixelScaleTag).unwrap_or_default();
    priced.cell_size = scale.first_chunk().copied();

    // Overviews are smaller.
    for _ in 0..MOST_IMAGES {
        if !decoder.more_images() {
            break;
        }
        decoder.next_image().explained()?;
        if decoder.dimensions().explained()? == size {
            return Err(no_costs("this TIFF has a second page, or a mask"));
        }
    }
    Ok(priced)
}

/// The type of the samples, as the decoder gives them.
fn element(decoder: &mut Decoder) -> Result<Element, ReadError> {
    let mut first = |tag| {
        let values = decoder.find_tag_unsigned_vec::<u16>(tag).explained()?;
        Ok::<_, ReadError>(values.and_then(|values| values.first().copied()).unwrap_or(1))
    };
    let (bands, bits) = (first(Tag::SamplesPerPixel)?, first(Tag::BitsPerSample)?);
    match first(Tag::PhotometricInterpretation)? {
        0 => {
            return Err(no_costs(
                "this TIFF stores white as 0, so its values and its shades differ",
            ));
        }
        1 if bands == 1 => {}
        1 => return Err(no_costs(&format!("this TIFF has {bands} bands"))),
        3 => return Err(no_costs("this TIFF has a palette of colours")),
        _ => return Err(no_costs("this TIFF is a colour image")),
    }
    let kind = match (first(Tag::SampleFormat)?, bits) {
        (1, 8 | 16 | 32 | 64) => TypeChar::Uint,
        (2, 8 | 16 | 32 | 64) => TypeChar::Int,
        (3, 16 | 32 | 64) => TypeChar::Float,
        (1..=3, _) => return Err(no_costs(&format!("this is a {bits}-bit TIFF"))),
        _ => return Err(no_costs("this TIFF's samples are neither integers nor floats")),
    };
    Ok(Element::new(kind, usize::from(bits / 8), cfg!(target_endian = "big")))
}

fn no_data(decoder: &mut Decoder, element: Element) -> Result<Option<f64>, ReadError> {
    let Some(tag) = decoder.find_tag(Tag::GdalNodata).explained()? else { return Ok(None) };
    let text = tag.into_string().explained()?;
    let value = number(text.trim()).or_else(|| text.trim().parse().ok());
    let value = value.ok_or_else(|| damaged(format!("its no-data value is {}", quoted(&text))))?;
    Ok(Some(element.as_stored(value)))
}

fn damaged(why: impl std::fmt::Display) -> ReadError {
    ReadError::invalid(format!("the TIFF is damaged: {why}"))
}

/// Takes the decoder's errors for the reader's, without making them a part of the public interface.
trait Explained<T> {
    fn explained(self) -> Result<T, ReadError>;
}

impl<T> Explained<T> for Result<T, TiffError> {
    fn explained(self) -> Result<T, ReadError> {
        self.map_err(|error| match error {
            TiffError::IoError(error) => match error.kind() {
                ErrorKind::UnexpectedEof => ReadError::invalid("the TIFF is cut short"),
                ErrorKind::InvalidData | ErrorKind::InvalidInput => damaged(error),
                _ => error.into(),
            },
            TiffError::UnsupportedError(what) => ReadError::invalid(format!(
                "this TIFF cannot be read ({what}): save it uncompressed, or with LZW, Deflate or PackBits"
            )),
            TiffError::LimitsExceeded => {
                ReadError::new(ReadErrorKind::TooLarge, "a tag of the TIFF is too large to read")
            }
            error => damaged(error),
        })
    }
}
