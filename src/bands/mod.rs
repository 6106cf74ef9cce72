//! Mazes larger than memory, solved a part at a time.
//!
//! [`BandSolver`] finds a shortest path within a budget of memory. It reads square *blocks*, outwards
//! from the starts, and keeps the distances along their edges. Its [`Task`]s are pure functions, so
//! they can go to a [`Cluster`].
//!
//! Where any path will do, it reads *bands* of whole rows instead. That method is three pure
//! functions, so bands too can go to any thread or machine:
//!
//! 1. [`reduce`] a band to a [`Summary`] of which of its edge cells are connected.
//! 2. [`merge`] neighbouring summaries, as a tree, into one. [`Summary::route`] then tells whether
//!    there is a path, and [`Route::split`] hands its legs back down the tree.
//! 3. [`expand`] each band's legs into moves. [`Route::join`] puts them in order.
//!
//! Each band is read at most twice, however often the path crosses it.
//!
//! With the `serde` feature, tasks, replies, summaries and routes can be sent between machines. Their
//! form is no file format: read back only what the same version has written.
//!
//! ```
//! use mazerace::bands::{Band, expand, merge, reduce};
//! use mazerace::{Grid, Point};
//!
//! let rows = [b".#.", b".#.", b".#.", b"..."];
//! let band = |top: u64| {
//!     let is_open = |cell: Point| rows[(top + cell.y) as usize][cell.x as usize] == b'.';
//!     Grid::from_open_fn(3, 2, is_open).map(|grid| Band::new(top, grid))
//! };
//! let (starts, exits) = ([Point::new(0, 0)], [Point::new(2, 0)]);
//!
//! let (upper, lower) = (reduce(&band(0)?, &starts, &exits)?, reduce(&band(2)?, &starts, &exits)?);
//! let route = merge(&upper, &lower)?.route().expect("there is a path");
//! let [above, below] = route.split(&upper, &lower)?;
//! let legs = [expand(&band(0)?, &above)?, expand(&band(2)?, &below)?].concat();
//! assert_eq!(route.join(legs)?.compass(), "SSSEENNN");
//! assert!(route.is_shortest());
//! # Ok::<(), mazerace::Error>(())
//! ```

mod blocks;
mod edge;
mod expand;
mod halt;
mod merge;
mod outcome;
mod plan;
mod reduce;
mod route;
mod run;
mod seam;
mod solver;
mod source;
mod spool;
mod stored;
mod summary;

use std::ops::Range;

pub use blocks::{Cluster, Reply, Task};
pub use expand::expand;
pub use merge::merge;
pub use outcome::BandOutcome;
pub use reduce::reduce;
pub use route::Route;
pub use solver::BandSolver;
pub use source::Source;
pub use stored::StoredPath;
pub use summary::Summary;

use crate::format::ReadError;
use crate::{Grid, Point};

/// Whole rows of a maze. The [module](self) has an example.
#[derive(Debug)]
pub struct Band {
    top: u64,
    grid: Grid,
}

impl Band {
    /// The grid's first row is row `top` of the maze.
    pub fn new(top: u64, grid: Grid) -> Self {
        Self { top, grid }
    }

    fn read(source: &impl Source, rows: Range<u64>) -> Result<Self, ReadError> {
        Ok(Self::new(rows.start, source::checked_rows(source, rows)?))
    }

    fn rows(&self) -> Range<u64> {
        self.top..self.top.saturating_add(self.grid.height())
    }

    /// A cell of the maze as a cell of the band's grid. Those of other rows fall outside it.
    fn local(&self, cell: Point) -> Point {
        Point::new(cell.x, cell.y.wrapping_sub(self.top))
    }

    /// Tells a band from one that has changed since, by accident and not by design.
    fn checksum(&self) -> u64 {
        let mix = |sum: u64, &tile: &u64| {
            (sum ^ tile).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        self.grid.tiles().iter().fold(self.top, mix)
    }
}

/// A cell in half the room, since a route can have millions of legs. Every side fits in 32 bits.
type Packed = [u32; 2];

fn pack(cell: Point) -> Packed {
    [cell.x, cell.y].map(|at| u32::try_from(at).unwrap_or(u32::MAX))
}

fn unpack([x, y]: Packed) -> Point {
    Point::new(x.into(), y.into())
}
