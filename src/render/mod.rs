//! Pictures of a maze and a path through it.
//!
//! A [`Picture`] decides what each cell shows, and each medium decides how that looks.

mod text;

use crate::{Error, Grid, Path, Point};

/// What a cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    Wall,
    Open,
    Path,
    Start,
    Exit,
}

/// A maze with marks on it, ready to be drawn.
///
/// ```
/// use mazerace::render::Picture;
/// use mazerace::{Grid, Point, Query, Solver};
/// let grid = Grid::from_open_fn(3, 2, |cell| cell != Point::new(1, 0))?;
/// let outcome = Solver::new().solve(&grid, &Query::new(Point::new(0, 0), Point::new(2, 0)))?;
/// let mut text = Vec::new();
/// Picture::new(&grid).path(outcome.path().unwrap())?.write_text(&mut text)?;
/// assert_eq!(text, b"S#E\n...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Picture<'a> {
    grid: &'a Grid,
    trail: Option<Trail>,
}

/// A path in the form that drawing needs: looked up by cell.
#[derive(Debug)]
struct Trail {
    start: Point,
    exit: Point,
    /// Open where the path goes.
    cells: Grid,
}

impl<'a> Picture<'a> {
    /// The walls alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, trail: None }
    }

    /// Shows this path and its two ends, in at most one more bit a cell. It fails if the path
    /// leaves the grid.
    pub fn path(mut self, path: &Path) -> Result<Self, Error> {
        let mut cells = Grid::solid(self.grid.width(), self.grid.height())?;
        for cell in path.cells() {
            cells.require("cell", cell)?;
            cells.set(cell, true);
        }
        self.trail = Some(Trail { start: path.start(), exit: path.end(), cells });
        Ok(self)
    }

    fn row(&self, y: u64) -> impl Iterator<Item = Ink> + '_ {
        (0..self.grid.width()).map(move |x| self.ink(Point::new(x, y)))
    }

    fn ink(&self, cell: Point) -> Ink {
        match &self.trail {
            // A faulty path must not hide the wall that it goes through.
            _ if !self.grid.is_open(cell) => Ink::Wall,
            Some(trail) if cell == trail.start => Ink::Start,
            Some(trail) if cell == trail.exit => Ink::Exit,
            Some(trail) if trail.cells.is_open(cell) => Ink::Path,
            _ => Ink::Open,
        }
    }
}
