//! Any supported image as rows of RGBA, whichever decoder they come from.

use std::io::{BufRead, Seek, SeekFrom};

use crate::base::pages::Pages;
use crate::format::ReadError;
use crate::{Grid, Point};

/// An input that can be read again.
pub(crate) trait Input: BufRead + Seek {}

impl<T: BufRead + Seek> Input for T {}

/// Red, green, blue and alpha.
pub(crate) type Rgba = [u8; 4];

/// The most that one row of pixels may take.
pub(super) const ROW_BYTES: usize = 128 << 20;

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

/// A decoder, past its header.
pub(super) trait Rows {
    /// Decodes the next row of the file, which has as many pixels as `row`.
    fn next(&mut self, row: &mut [Rgba]) -> Result<(), ReadError>;

    /// Asks for the low bits of deep samples in place of the top eight. False if there are none.
    fn keep_low_bits(&mut self) -> bool {
        false
    }

    /// Checks what follows the last row.
    fn finish(&mut self) -> Result<(), ReadError> {
        Ok(())
    }
}

/// An image whose pixels are yet to be read.
pub(crate) struct Raster<'a> {
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) interlaced: bool,
    /// The texts of its [notes](crate::format::note).
    pub(super) note: Vec<String>,
    pub(super) rows: Box<dyn Rows + 'a>,
}

/// Where a row of the file lies in the image: `pixels` cells from `first`, `stride` columns apart.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) first: Point,
    pub(crate) stride: u64,
    pub(crate) pixels: usize,
}

impl Line {
    pub(crate) fn cell(self, pixel: usize) -> Point {
        Point::new(self.first.x + pixel as u64 * self.stride, self.first.y)
    }
}

impl Raster<'_> {
    /// Decodes the next row. Rows come in the order of [`lines`].
    pub(crate) fn row<'r>(
        &mut self,
        line: Line,
        buffer: &'r mut Vec<Rgba>,
    ) -> Result<&'r [Rgba], ReadError> {
        buffer.resize(line.pixels, [0; 4]);
        self.rows.next(buffer)?;
        Ok(buffer)
    }

    /// Decodes the next row into a bit for each pixel, set if `is_open` accepts it.
    pub(super) fn bits(
        &mut self,
        line: Line,
        buffer: &mut Vec<Rgba>,
        row: &mut [u64],
        mut is_open: impl FnMut(Point, Rgba) -> bool,
    ) -> Result<(), ReadError> {
        let pixels = self.row(line, buffer)?;
        for (index, (word, pixels)) in row.iter_mut().zip(pixels.chunks(64)).enumerate() {
            *word = pixels.iter().enumerate().fold(0, |cells, (bit, &pixel)| {
                cells | u64::from(is_open(line.cell(64 * index + bit), pixel)) << bit
            });
        }
        Ok(())
    }

    /// The grid whose open cells are the pixels that `is_open` accepts.
    pub(crate) fn cells(
        mut self,
        mut is_open: impl FnMut(Point, Rgba) -> bool,
    ) -> Result<Grid, ReadError> {
        let mut buffer = Vec::new();
        let grid = assemble(self.width, self.height, self.interlaced, |line, row| {
            self.bits(line, &mut buffer, row, &mut is_open)
        })?;
        self.rows.finish()?;
        Ok(grid)
    }
}

/// The size of the input, which is left at its beginning.
pub(in crate::format) fn length(input: &mut dyn Input) -> Result<u64, ReadError> {
    let length = input.seek(SeekFrom::End(0))?;
    input.rewind()?;
    Ok(length)
}

/// The rows of an image, in the file's order.
pub(crate) fn lines(width: u64, height: u64, interlaced: bool) -> impl Iterator<Item = Line> {
    let passes: &[_] = if interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
    // A pass with no columns has no rows in the file.
    passes.iter().filter(move |&&[left, ..]| left < width).flat_map(
        move |&[left, top, stride, down]| {
            let pixels = (width - left).div_ceil(stride) as usize;
            let line = move |y| Line { first: Point::new(left, y), stride, pixels };
            (top..height).step_by(down as usize).map(line)
        },
    )
}

/// Builds a grid from the file's rows. `next_row` writes each as bits.
pub(super) fn assemble(
    width: u64,
    height: u64,
    interlaced: bool,
    mut next_row: impl FnMut(Line, &mut [u64]) -> Result<(), ReadError>,
) -> Result<Grid, ReadError> {
    let mut lines = lines(width, height, interlaced);
    if !interlaced {
        return Grid::from_rows(width, height, |_, row| {
            lines.next().map_or(Ok(()), |line| next_row(line, row))
        });
    }
    let mut grid = Grid::solid(width, height)?;
    let mut row = Pages::zeroed(grid.row_words())?;
    for line in lines {
        next_row(line, &mut row[..line.pixels.div_ceil(64)])?;
        for i in 0..line.pixels {
            grid.set(line.cell(i), row[i / 64] >> (i % 64) & 1 != 0);
        }
    }
    Ok(grid)
}

/// Converts pixels of one to four 8-bit samples: grey or RGB, then perhaps alpha.
pub(super) fn expand(samples: &[u8], channels: usize, row: &mut [Rgba]) {
    fn each<const N: usize>(samples: &[u8], row: &mut [Rgba], colour: impl Fn([u8; N]) -> Rgba) {
        row.iter_mut().zip(samples.as_chunks().0).for_each(|(pixel, &from)| *pixel = colour(from));
    }
    match channels {
        1 => each(samples, row, |[v]| [v, v, v, 255]),
        2 => each(samples, row, |[v, alpha]| [v, v, v, alpha]),
        3 => each(samples, row, |[r, g, b]| [r, g, b, 255]),
        _ => each(samples, row, |rgba| rgba),
    }
}
