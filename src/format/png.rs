//! PNG of any depth and colour type, decoded a row at a time.

use std::io::{BufRead, ErrorKind, Seek};

use png::{ColorType, Decoder, DecodingError, Info, Reader, Transformations};

use super::pixels::{self, Bilevel, Rgba};
use super::{Decoded, Format, ReadError, ReadErrorKind};
use crate::pages::Pages;
use crate::{Grid, Point};

/// The most that the decoder may take for one row of pixels.
const ROW_BYTES: usize = 128 << 20;

/// The passes of an interlaced image: the first column and row, then the strides across and down.
const ADAM7: [[u64; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

pub(super) fn read(mut input: impl BufRead + Seek) -> Result<Decoded, ReadError> {
    let reader = begin(&mut input, Transformations::IDENTITY)?;
    let (grid, walls) = if reader.info().bits_per_pixel() == 1 {
        let (bilevel, walls) = Bilevel::new([0, 1].map(|bit| bit_colour(reader.info(), bit)));
        let grid = scan(reader, |pixels, row| {
            bytemuck::cast_slice_mut(row)[..pixels.len()].copy_from_slice(pixels);
            bilevel.classify(row);
        })?;
        (grid, walls)
    } else {
        drop(reader);
        pixels::classify(|classifier| {
            input.rewind()?;
            let reader = begin(&mut input, Transformations::normalize_to_color8())?;
            let (colour_type, _) = reader.output_color_type();
            scan(reader, |pixels, row| match colour_type.samples() {
                1 => classifier.classify(pixels, |[v]| [v, v, v, 255], row),
                2 => classifier.classify(pixels, |[v, alpha]| [v, v, v, alpha], row),
                3 => classifier.classify(pixels, |[r, g, b]| [r, g, b, 255], row),
                _ => classifier.classify(pixels, |rgba| rgba, row),
            })
        })?
    };
    Ok(Decoded::unmarked(grid, Format::Png, walls))
}

/// Reads up to the first row.
fn begin<R: BufRead + Seek>(input: R, change: Transformations) -> Result<Reader<R>, ReadError> {
    let mut decoder = Decoder::new_with_limits(input, png::Limits { bytes: ROW_BYTES });
    decoder.set_transformations(change);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.read_info().map_err(explain)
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

/// Decodes every row. `classify` turns a row of pixels into a row of cells.
fn scan(
    mut reader: Reader<impl BufRead + Seek>,
    mut classify: impl FnMut(&[u8], &mut [u64]),
) -> Result<Grid, ReadError> {
    let info = reader.info();
    if info.color_type == ColorType::Indexed && info.palette.is_none() {
        return Err(ReadError::invalid("the PNG is damaged: it lacks its palette"));
    }
    let (width, height, interlaced) = (info.width.into(), info.height.into(), info.interlaced);
    let mut next_row = |row: &mut [u64]| -> Result<(), ReadError> {
        classify(reader.next_row().map_err(explain)?.ok_or_else(cut_short)?.data(), row);
        Ok(())
    };
    let grid = if interlaced {
        deinterlace(width, height, next_row)?
    } else {
        Grid::from_rows(width, height, |_, row| next_row(row))?
    };
    // Asking for one row more makes the decoder check the last checksum.
    reader.next_row().map_err(explain)?;
    Ok(grid)
}

fn deinterlace(
    width: u64,
    height: u64,
    mut next_row: impl FnMut(&mut [u64]) -> Result<(), ReadError>,
) -> Result<Grid, ReadError> {
    let mut grid = Grid::solid(width, height)?;
    let mut row = Pages::zeroed(grid.row_words())?;
    // A pass with no columns has no rows in the file.
    for [left, top, across, down] in ADAM7.into_iter().filter(|&[left, ..]| left < width) {
        let pixels = (width - left).div_ceil(across);
        let row = &mut row[..pixels.div_ceil(64) as usize];
        for y in (top..height).step_by(down as usize) {
            next_row(row)?;
            for i in 0..pixels {
                let open = row[(i / 64) as usize] >> (i % 64) & 1 != 0;
                grid.set(Point::new(left + i * across, y), open);
            }
        }
    }
    Ok(grid)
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
