//! Writing a maze to a file as it is made, so that a reader finds its ends.

use std::io::{self, Write};
use std::num::NonZeroU32;

use super::limits::Destination;
use super::{Cells, Generator, Rows, edited};
use crate::format::{Format, Outline};
use crate::grid::rows::RowReader;
use crate::{Error, Grid, Point};

impl Generator {
    /// Makes the maze and writes it as PNG, PBM, text, `.map` or `.npy`. Only `scattered` needs a
    /// grid for that. `eller`, `rooms` and `open` need memory for one row alone, so their mazes can
    /// be larger than memory.
    ///
    /// ```
    /// use mazerace::format::Format;
    /// use mazerace::generate::{Family, Generator};
    /// let mut file = Vec::new();
    /// Generator::new(Family::Open, 5, 3).write(Format::Text, &mut file)?;
    /// assert_eq!(file, b"#####\n#S.E#\n#####\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of the output. Before any byte is written, one that wraps the [`Error`] for a maze
    /// that cannot be made, or says that the format cannot be written. At any time, one that wraps
    /// [`Error::Cancelled`].
    pub fn write(&self, format: Format, mut output: impl Write) -> io::Result<()> {
        self.write_stream(format, 1, &mut output)
    }

    /// As [`write`](Self::write), for a PNG or a PBM with `scale` pixels across each cell. A reader
    /// takes each pixel as a cell, and finds the ends in the middle of their squares.
    pub fn write_scaled(
        &self,
        format: Format,
        scale: NonZeroU32,
        mut output: impl Write,
    ) -> io::Result<()> {
        let scale = u64::from(scale.get());
        if scale > 1 && !matches!(format, Format::Png | Format::Pbm) {
            let why = format!("only an image can be scaled, and {format} is not one");
            return Err(into_io(Error::Invalid(why)));
        }
        if scale > 1 {
            let [width, height] = [self.width, self.height].map(|side| side.saturating_mul(scale));
            Grid::check_size(width, height).map_err(into_io)?;
        }
        self.write_stream(format, scale, &mut output)
    }

    /// The start and the exit that a reader finds in a file of this format.
    ///
    /// `.map` and `.npy` cannot mark [`start`](Self::start) and [`exit`](Self::exit), nor can text
    /// if they are one cell. The ends are then gaps in the outer wall, above and below those two.
    pub fn ends_in(&self, format: Format) -> [Point; 2] {
        let (start, exit) = (self.start(), self.exit());
        match format {
            Format::Png | Format::Pbm => [start, exit],
            Format::Text if start != exit => [start, exit],
            _ => [Point::new(start.x, 0), Point::new(exit.x, self.height.saturating_sub(1))],
        }
    }

    /// Not generic, so that it is compiled once, with the library's optimisation.
    fn write_stream(&self, format: Format, scale: u64, output: &mut dyn Write) -> io::Result<()> {
        let (cells, mut meter) = self.cells(Destination::File).map_err(into_io)?;
        let rows = match cells {
            Cells::Rows(rows) => rows,
            Cells::Grid(grid) => rows_of(grid),
        };
        let (width, height, [start, exit]) = (self.width, self.height, self.ends_in(format));
        let mut ends = vec![(start, true)];
        ends.extend((self.exit().y..=exit.y).map(|y| (Point::new(exit.x, y), true)));
        let mut rows = edited(rows, ends);

        let mut row = vec![0; width.div_ceil(64) as usize];
        let mut pixels = vec![0; if scale > 1 { (width * scale).div_ceil(64) as usize } else { 0 }];
        let [start, exit] = [start, exit]
            .map(|end| Point::new(end.x * scale + scale / 2, end.y * scale + scale / 2));
        Outline { width: width * scale, height: height * scale, starts: &[start], exits: &[exit] }
            .write(format, output, |sink| {
                (0..height).try_for_each(|y| {
                    row.fill(0);
                    rows(y, &mut row);
                    meter.advance(width).map_err(into_io)?;
                    if scale == 1 {
                        return sink(&row);
                    }
                    widen(&row, width, scale, &mut pixels);
                    (0..scale).try_for_each(|_| sink(&pixels))
                })
            })?;
        meter.finish();
        Ok(())
    }
}

/// Repeats each of a row's bits `scale` times.
fn widen(row: &[u64], width: u64, scale: u64, pixels: &mut [u64]) {
    pixels.fill(0);
    for x in (0..width).filter(|x| row[(x / 64) as usize] >> (x % 64) & 1 == 1) {
        (x * scale..(x + 1) * scale).for_each(|at| pixels[(at / 64) as usize] |= 1 << (at % 64));
    }
}

fn rows_of(grid: Grid) -> Rows {
    let mut rows = RowReader::default();
    Box::new(move |y, row| row.copy_from_slice(rows.row(&grid, y)))
}

fn into_io(error: Error) -> io::Error {
    match error {
        Error::OutOfMemory { .. } => io::Error::new(io::ErrorKind::OutOfMemory, error),
        Error::Cancelled => io::Error::other(error),
        _ => io::Error::new(io::ErrorKind::InvalidInput, error),
    }
}
