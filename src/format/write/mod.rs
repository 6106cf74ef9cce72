//! Writing maze files. Every format takes a row at a time, so the rows need not come from a grid.

mod bits;
mod bytes;
mod field;

use std::io::{self, BufWriter, Write};

use super::{Ends, Format, Maze};
use crate::grid::rows::RowReader;
use crate::{Grid, Point};

const BUFFER_BYTES: usize = 128 << 10;

/// A grid and its ends, to be written as a file.
///
/// ```
/// use mazerace::format::{Format, Writer};
/// use mazerace::{Grid, Point};
///
/// let grid = Grid::from_open_fn(4, 2, |cell| cell != Point::new(1, 0))?;
/// let writer = Writer::new(&grid).starts([Point::new(0, 0)]).exits([Point::new(3, 0)]);
/// let mut file = Vec::new();
/// writer.write(Format::Text, &mut file)?;
/// assert_eq!(file, b"S#.E\n....\n");
/// assert!(writer.keeps_ends(Format::Text) && !writer.keeps_ends(Format::Npy));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Writer<'a> {
    grid: &'a Grid,
    /// The land and the water, of which `grid` is one.
    terrain: Option<[&'a Grid; 2]>,
    starts: Vec<Point>,
    exits: Vec<Point>,
}

impl<'a> Writer<'a> {
    /// A writer of the cells alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, terrain: None, starts: Vec::new(), exits: Vec::new() }
    }

    /// A writer of a maze as it was read: its cells, the ends that could be told, and any water.
    pub fn of_maze(maze: &'a Maze) -> Self {
        let grid = maze.grid();
        let [starts, exits] = [maze.starts(), maze.exits()]
            .map(|ends| ends.map(Ends::cells).unwrap_or_default().to_vec());
        let terrain = (maze.water.as_ref())
            .map(|other| if maze.is_afloat { [other, grid] } else { [grid, other] });
        Self { grid, terrain, starts, exits }
    }

    /// Whether a file of this format will hold both the land and any water, as only a `.map` does.
    /// In another, the one that [`Maze::grid`] lacks is wall.
    pub fn keeps_water(&self, format: Format) -> bool {
        self.terrain.is_none() || format == Format::Map
    }

    /// Records these starts, if the format [has room](Self::keeps_ends).
    pub fn starts(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.starts = cells.into_iter().collect();
        self
    }

    /// Records these exits, if the format [has room](Self::keeps_ends).
    pub fn exits(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.exits = cells.into_iter().collect();
        self
    }

    /// Whether a file of this format will hold the ends. If not, it holds none of them.
    ///
    /// PNG and PBM hold any. A marker in text is one open cell, so text cannot hold a start that
    /// is also an exit, nor starts or exits that are all walls. The other formats have no room.
    pub fn keeps_ends(&self, format: Format) -> bool {
        self.kept_ends(format).is_some()
    }

    fn kept_ends(&self, format: Format) -> Option<[Vec<Point>; 2]> {
        let ends = [&self.starts, &self.exits];
        match format {
            Format::Png | Format::Pbm => Some(ends.map(Vec::clone)),
            Format::Text => {
                // No search uses an end on a wall while there is another.
                let [starts, exits] = ends.map(|cells| {
                    let mut open = cells.clone();
                    open.retain(|&cell| self.grid.is_open(cell));
                    open.sort_unstable();
                    (open.is_empty() == cells.is_empty()).then_some(open)
                });
                let (starts, exits) = (starts?, exits?);
                let apart = starts.iter().all(|cell| exits.binary_search(cell).is_err());
                apart.then_some([starts, exits])
            }
            _ => None,
        }
    }

    /// Writes the file and flushes it. The output needs no buffer of its own.
    ///
    /// # Errors
    /// Those of the output; and [`InvalidInput`](io::ErrorKind::InvalidInput), before any byte is
    /// written, if an end is outside the grid or the format is not PNG, PBM, text, `.map` or `.npy`.
    /// A cost map is written only as `.npy`, in floats with infinity for a wall.
    pub fn write(&self, format: Format, mut output: impl Write) -> io::Result<()> {
        self.write_stream(format, &mut output)
    }

    /// Not generic, so that the writers are compiled once, with the library's optimisation.
    fn write_stream(&self, format: Format, output: &mut dyn Write) -> io::Result<()> {
        let grid = self.grid;
        for (role, cells) in [("start", &self.starts), ("exit", &self.exits)] {
            cells.iter().try_for_each(|&cell| grid.require(role, cell)).map_err(invalid)?;
        }
        if grid.has_costs() {
            return match format {
                Format::Npy => field::costs(grid, output),
                _ => {
                    Err(invalid(format!("{format} would lose the costs: write a cost map as npy")))
                }
            };
        }
        if let (Format::Map, Some([land, water])) = (format, self.terrain) {
            let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
            bytes::map_with_water(land, water, &mut output)?;
            return output.flush();
        }
        let [starts, exits] = &self.kept_ends(format).unwrap_or_default();
        let outline = Outline { width: grid.width(), height: grid.height(), starts, exits };
        outline.write(format, output, |sink| {
            let mut rows = RowReader::default();
            (0..grid.height()).try_for_each(|y| sink(rows.row(grid, y)))
        })
    }
}

/// All that a file needs before its first row. The size is one that a [`Grid`] may have, and the
/// ends are within it; for text they are open and distinct.
pub(crate) struct Outline<'a> {
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) starts: &'a [Point],
    pub(crate) exits: &'a [Point],
}

/// Takes the next row, in the form of [`Grid::from_rows`]. Bits past the width are ignored.
pub(crate) type RowSink<'a> = &'a mut dyn FnMut(&[u64]) -> io::Result<()>;

impl Outline<'_> {
    /// Writes a file whose rows `rows` gives to the sink, from the top down, in memory that
    /// depends on the width alone.
    pub(crate) fn write(
        &self,
        format: Format,
        output: &mut dyn Write,
        rows: impl FnOnce(RowSink) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
        match format {
            Format::Png => bits::png(self, &mut output, rows),
            Format::Pbm => bits::pbm(self, &mut output, rows),
            Format::Text => bytes::text(self, &mut output, rows),
            Format::Map => bytes::map(self, &mut output, rows),
            Format::Npy => bytes::npy(self, &mut output, rows),
            _ => Err(invalid(format!("{format} is read only: write png, pbm, text, map or npy"))),
        }?;
        output.flush()
    }
}

fn invalid(why: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why)
}
