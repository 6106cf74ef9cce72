//! Images, one pixel a cell: [`shades`] tells wall from open, and [`marks`] finds the ends.

mod codecs;
mod marks;
mod netpbm;
mod picture;
mod png;
mod shades;

use std::io::{BufRead, Seek};

pub(crate) use picture::{Line, Picture, Rgba, lines};
pub(super) use shades::Shading;

use super::{Decoded, Format, Marked, ReadError, note, outer_wall};
use crate::Grid;
use marks::Marks;
use shades::Bilevel;

/// An input that can be read again.
pub(crate) trait Source: BufRead + Seek {}

impl<T: BufRead + Seek> Source for T {}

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
    input: &mut dyn Source,
    shading: Shading,
) -> Result<Decoded, ReadError> {
    if format == Format::Pbm {
        let length = picture::length(input)?;
        return read_pbm(input, Some(length), shading);
    }
    if format == Format::Png
        && let Some((grid, walls, note)) = png::read_bilevel(input, shading)?
    {
        return Ok(noted(Decoded::unmarked(grid, format, walls), &note));
    }

    // One pass on the guess that the background is white, and another only if that misjudged a pixel.
    let guess = shading.guess();
    let picture = Picture::decode(format, input)?;
    let note = picture.note.clone();
    let mut marks = Marks::new(picture.width, picture.height, shading);
    let (mut clearest, mut densest) = (u8::MAX, 0);
    let mut grid = picture.cells(|cell, pixel| {
        (clearest, densest) = (clearest.min(pixel[3]), densest.max(pixel[3]));
        marks.observe(cell, pixel) >= guess
    })?;
    let counts = marks.settle(&grid)?;
    let threshold = shading.threshold(&counts, format == Format::Jpeg);
    let doubtful = usize::from(guess.min(threshold))..usize::from(guess.max(threshold));
    if counts[doubtful].iter().any(|&count| count > 0) {
        drop(grid);
        let is_open = |_, pixel| u16::from(shading.shade(pixel)) >= threshold;
        grid = Picture::decode(format, input)?.cells(is_open)?;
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
    shading: Shading,
) -> Result<Decoded, ReadError> {
    let mut file = netpbm::Netpbm::open(input, length)?;
    let (bilevel, mut walls) = Bilevel::new([[255; 4], [0, 0, 0, 255]], shading);
    if shading == Shading::default() {
        walls = "black pixels".into();
    }
    let bytes = file.width.div_ceil(8) as usize;
    let grid = Grid::from_rows(file.width, file.height, |_, row| {
        file.next_bits(&mut bytemuck::cast_slice_mut(row)[..bytes])?;
        bilevel.classify(row);
        Ok::<_, ReadError>(())
    })?;
    file.check_end()?;
    Ok(noted(Decoded::unmarked(grid, Format::Pbm, walls), &file.note))
}

/// Takes the ends in the image's note, where it has any, in place of its colours'.
fn noted(mut decoded: Decoded, notes: &[String]) -> Decoded {
    let notes: Result<Vec<_>, _> = notes.iter().map(|text| note::parse(text)).collect();
    let roles = [("stored start", &mut decoded.starts), ("stored exit", &mut decoded.exits)];
    for (index, (role, ends)) in roles.into_iter().enumerate() {
        let stored: Marked = notes.as_ref().map_err(Clone::clone).and_then(|notes| {
            let cells = notes.iter().flat_map(|note| &note[index]);
            cells.map(|&cell| Ok(decoded.grid.require(role, cell).map(|()| cell)?)).collect()
        });
        if !stored.as_ref().is_ok_and(Vec::is_empty) {
            *ends = stored;
            decoded.painted = false;
        }
    }
    decoded
}
