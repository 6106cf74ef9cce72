//! Images, one pixel a cell: [`shades`] tells wall from open, and [`marks`] finds the ends.

mod codecs;
mod marks;
mod netpbm;
mod pbm_file;
mod png;
mod raster;
mod shades;
mod stream;

use std::io::{BufRead, Seek};

pub use pbm_file::PbmFile;
pub(crate) use raster::{Line, Raster, Rgba, lines};
pub(super) use shades::Shading;
pub(super) use stream::png_to_pbm;

use super::cells::Cells;
use super::{Decoded, Format, Marked, ReadError, ReadOptions, note, outer_wall};
use crate::Grid;
use marks::Marks;
use shades::Bilevel;

/// An input that can be read again.
pub(crate) trait Input: BufRead + Seek {}

impl<T: BufRead + Seek> Input for T {}

/// The kind of image that begins with these bytes, if any does.
pub(crate) fn recognise(head: &[u8]) -> Option<Format> {
    Some(match head {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [b'P', b'1' | b'4', b'\t'..=b'\r' | b' ' | b'#', ..] => Format::Pbm,
        [b'P', b'2' | b'5', b'\t'..=b'\r' | b' ' | b'#', ..] => Format::Pgm,
        [b'P', b'3' | b'6', b'\t'..=b'\r' | b' ' | b'#', ..] => Format::Ppm,
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        [b'G', b'I', b'F', b'8', ..] => Format::Gif,
        [b'B', b'M', _, _, _, _, 0, 0, ..] => Format::Bmp,
        _ => return None,
    })
}

/// Reads an image of any format.
pub(super) fn read(
    format: Format,
    input: &mut dyn Input,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let shading = options.shading;
    if format == Format::Pbm {
        let length = raster::length(input)?;
        return read_pbm(input, Some(length), options);
    }
    if format == Format::Png
        && let Some(mut rows) = png::BilevelRows::open(input, shading)?
    {
        let ((width, height, interlaced), note) = rows.header();
        options.admission.check(width, height)?;
        let grid = raster::assemble(width, height, interlaced, |_, row| rows.next(row))?;
        let walls = std::mem::take(&mut rows.walls);
        rows.finish()?;
        return Ok(noted(Decoded::unmarked(grid, format, walls), &note));
    }

    // One pass on the guess that the background is white, and another only if that misjudged a pixel.
    let guess = shading.guess();
    let raster = Raster::admitted(format, input, &options.admission)?;
    let note = raster.note.clone();
    let mut marks = Marks::new(raster.width, raster.height, shading);
    let (mut clearest, mut densest) = (u8::MAX, 0);
    let mut grid = raster.cells(|cell, pixel| {
        (clearest, densest) = (clearest.min(pixel[3]), densest.max(pixel[3]));
        marks.observe(cell, pixel) >= guess
    })?;
    let counts = marks.settle(&grid)?;
    let threshold = shading.threshold(&counts, format == Format::Jpeg);
    let doubtful = usize::from(guess.min(threshold))..usize::from(guess.max(threshold));
    if counts[doubtful].iter().any(|&count| count > 0) {
        drop(grid);
        let is_open = |_, pixel| u16::from(shading.shade(pixel)) >= threshold;
        grid = Raster::decode(format, input)?.cells(is_open)?;
    }
    let [starts, exits] = marks.apply(&mut grid);
    if (clearest, densest) == (0, u8::MAX) && outer_wall::extent(&grid).is_none() {
        return Err(ReadError::invalid(
            "nothing shows over white, so the walls may be white on a transparent ground: \
             save the image on black, and give --invert",
        ));
    }
    let mut walls = shading.describe(threshold);
    if shading == Shading::default() && 4 * grid.open_cells() < grid.width() * grid.height() {
        walls += ", which is most of the image (if the walls are light, give --invert)";
    }
    Ok(noted(
        Decoded { starts, exits, painted: true, ..Decoded::unmarked(grid, format, walls) },
        &note,
    ))
}

/// Reads a PBM, which takes one pass. `length` is the size of the file, where that is known.
pub(super) fn read_pbm(
    input: &mut dyn BufRead,
    length: Option<u64>,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let shading = options.shading;
    let mut file = netpbm::Netpbm::open(input, length)?;
    file.require_bits()?;
    options.admission.check(file.width, file.height)?;
    let (bilevel, walls) = pbm_shades(shading);
    let bytes = file.width.div_ceil(8) as usize;
    let grid = Grid::from_rows(file.width, file.height, |_, row| {
        file.next_bits(&mut bytemuck::cast_slice_mut(row)[..bytes])?;
        bilevel.classify(row);
        Ok::<_, ReadError>(())
    })?;
    file.check_end()?;
    Ok(noted(Decoded::unmarked(grid, Format::Pbm, walls), &file.note))
}

/// The classifier for a PBM, and what it takes as wall.
fn pbm_shades(shading: Shading) -> (Bilevel, String) {
    let (bilevel, walls) = Bilevel::new([[255; 4], [0, 0, 0, 255]], shading);
    (bilevel, if shading == Shading::default() { "black pixels".into() } else { walls })
}

/// Takes the ends in the image's note, where it has any, in place of its colours'.
fn noted<G: Cells>(mut decoded: Decoded<G>, notes: &[String]) -> Decoded<G> {
    let stored = note_ends(notes, (decoded.grid.width(), decoded.grid.height()));
    for (stored, ends) in stored.into_iter().zip([&mut decoded.starts, &mut decoded.exits]) {
        if !stored.as_ref().is_ok_and(Vec::is_empty) {
            *ends = stored;
            decoded.painted = false;
        }
    }
    decoded
}

/// The starts and the exits in the notes of an image of this size.
fn note_ends(notes: &[String], size: (u64, u64)) -> [Marked; 2] {
    let notes: Result<Vec<_>, _> = notes.iter().map(|text| note::parse(text)).collect();
    [(0, "stored start"), (1, "stored exit")].map(|(index, role)| {
        let cells = notes.as_ref().map_err(Clone::clone)?.iter().flat_map(|note| &note[index]);
        cells.map(|&cell| Ok(cell.require(role, size).map(|()| cell)?)).collect()
    })
}
