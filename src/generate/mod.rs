//! Solvable mazes of any size, from a seed.
//!
//! Every maze has an outer wall, its start at `1,1` and its exit in the opposite corner. In the
//! families made of rooms, a room is a cell whose coordinates are both odd, and a door is the cell
//! between two rooms. An even width or height makes their east or south wall two cells thick.
//!
//! ```
//! use mazerace::generate::{Family, Generator};
//! use mazerace::{Query, Solver};
//! let maze = Generator::new(Family::Braided, 101, 51).seed(7).loops(0.05);
//! let outcome = Solver::new().solve(&maze.grid()?, &Query::new(maze.start(), maze.exit()))?;
//! assert!(outcome.is_shortest());
//! # Ok::<(), mazerace::Error>(())
//! ```

mod backtracker;
mod braided;
mod eller;
mod family;
mod kruskal;
mod open;
mod random;
mod rooms;
mod scattered;

pub use family::Family;

use crate::{Error, Grid, Point};
use random::{Chance, Random};
use rooms::Rooms;

/// The recipe for one maze. The same recipe gives the same maze on every platform and in every
/// version. The [module](self) has an example.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Generator {
    family: Family,
    width: u64,
    height: u64,
    seed: u64,
    loops: f64,
    density: f64,
}

impl Generator {
    /// A maze of this size in cells, walls included. Each side must be at least 3.
    pub fn new(family: Family, width: u64, height: u64) -> Self {
        Self { family, width, height, seed: 0, loops: 0.1, density: 0.3 }
    }

    /// Picks one maze of the family. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The share of inner walls that [`Family::Braided`] removes, from 0 to 1. The default is 0.1.
    pub fn loops(mut self, loops: f64) -> Self {
        self.loops = loops;
        self
    }

    /// The share of cells that [`Family::Scattered`] walls up, from 0 to 1. The default is 0.3.
    pub fn density(mut self, density: f64) -> Self {
        self.density = density;
        self
    }

    /// The open cell in the top left corner.
    pub fn start(&self) -> Point {
        Point::new(1, 1)
    }

    /// The open cell in the bottom right corner. There is always a path to it from the start.
    pub fn exit(&self) -> Point {
        let last = |side: u64| match self.family {
            Family::Scattered | Family::Open => side.max(3) - 2,
            _ => (side.max(3) - 3) | 1,
        };
        Point::new(last(self.width), last(self.height))
    }

    /// Makes the maze. It fails if the size or a share is out of range, or memory is refused.
    pub fn grid(&self) -> Result<Grid, Error> {
        let (width, height) = (self.width, self.height);
        if !(3..=Grid::MAX_SIDE).contains(&width) || !(3..=Grid::MAX_SIDE).contains(&height) {
            return Err(Error::Invalid(format!(
                "cannot generate a maze of {width}x{height} cells: \
                 each side is 3 to {}, outer wall included",
                Grid::MAX_SIDE
            )));
        }
        let loops = Chance::new("loops", self.loops)?;
        let density = Chance::new("density", self.density)?;
        let (rooms, random) = (Rooms::new(width, height), Random::new(self.seed));
        match self.family {
            Family::Backtracker => backtracker::generate(rooms, random),
            Family::Kruskal => kruskal::generate(rooms, random),
            Family::Eller => eller::generate(rooms, random),
            Family::Braided => braided::generate(rooms, loops, random),
            Family::Scattered => scattered::generate(width, height, density, random),
            Family::Open => open::generate(width, height),
        }
    }
}
