//! Images, one pixel a cell. Those of one bit a pixel are taken as they are. Any other is a
//! [`picture`], in which walls must be told from colours, shadows and grid lines.

mod codecs;
mod colours;
mod grid_lines;
mod light;
mod marker;
mod marks;
mod netpbm;
mod pbm_file;
mod picture;
mod plane;
mod png;
mod raster;
mod shades;
mod source;
mod stored;
mod stream;

use std::io::BufRead;

pub(super) use netpbm::costs as pgm_costs;
pub use pbm_file::PbmFile;
pub(super) use png::costs as png_costs;
pub(super) use raster::length;
pub(crate) use raster::{Input, Line, Raster, Rgba, lines};
pub(super) use shades::Shading;
pub(crate) use source::recognise;
pub(super) use stream::png_to_pbm;

use super::{Decoded, Format, ReadError, ReadOptions};
use crate::Grid;
use shades::pbm_shades;
use stored::noted;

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
    picture::read(format, input, options)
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
