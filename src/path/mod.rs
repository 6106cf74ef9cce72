//! Paths, and the verifier that referees them.

pub(crate) mod arrival;
mod extent;
pub(crate) mod moves;

use std::fmt;

use crate::base::pages::Pages;
use crate::{Direction, Error, Grid, Point};
pub use arrival::MovesFault;
pub use extent::Extent;
use moves::Moves;

/// A start and the moves from it, at two bits a step.
///
/// ```
/// use mazerace::{Direction, Grid, Path, Point};
/// let path = Path::new(Point::new(0, 0), "EES".chars().filter_map(Direction::from_letter));
/// assert_eq!((path.steps(), path.end()), (3, Point::new(2, 1)));
/// assert_eq!(path.verify(&Grid::from_open_fn(3, 3, |_| true)?)?, Ok(()));
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Path {
    start: Point,
    end: Point,
    moves: Moves,
}

impl Path {
    /// The path that makes these moves. It need not be legal: see [`verify`](Self::verify).
    pub fn new(start: Point, moves: impl IntoIterator<Item = Direction>) -> Self {
        let mut end = start;
        let moves = moves.into_iter().inspect(|&direction| end = end.step(direction)).collect();
        Self { start, end, moves }
    }

    /// For a search, which knows both ends already.
    pub(crate) fn between(start: Point, end: Point, moves: Moves) -> Self {
        Self { start, end, moves }
    }

    /// The first cell.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Point {
        self.end
    }

    /// The number of moves: one fewer than the cells.
    pub fn steps(&self) -> u64 {
        self.moves.len()
    }

    /// Its ends and its length.
    pub fn extent(&self) -> Extent {
        Extent { start: self.start, end: self.end, steps: self.steps() }
    }

    /// The moves, in order.
    pub fn moves(&self) -> impl Iterator<Item = Direction> + Clone + '_ {
        self.moves.iter()
    }

    /// The cells, in order, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone + '_ {
        let after = self.moves().scan(self.start, |cell, direction| {
            *cell = cell.step(direction);
            Some(*cell)
        });
        std::iter::once(self.start).chain(after)
    }

    /// The moves as `NESW` letters.
    pub fn compass(&self) -> String {
        self.moves().map(Direction::letter).collect()
    }

    /// Checks that every cell is open and none repeats. The inner result is the verdict; the
    /// outer fails only if there is no memory to remember the cells in, at most a bit each.
    pub fn verify(&self, grid: &Grid) -> Result<Result<(), PathFault>, Error> {
        let mut referee = Referee::new(grid)?;
        Ok((0..).zip(self.cells()).try_for_each(|(step, cell)| referee.admit(step, cell, cell)))
    }

    #[cfg(feature = "formats")]
    pub(crate) fn into_packed_moves(self) -> Moves {
        self.moves
    }
}

/// The cells that a path has been to.
pub(crate) struct Referee<'a> {
    grid: &'a Grid,
    seen: Pages,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Result<Self, Error> {
        Ok(Self { grid, seen: Pages::zeroed(grid.layout().tiles())? })
    }

    /// Takes the path's next cell, which is at `place` in the grid.
    #[inline]
    pub(crate) fn admit(&mut self, step: u64, cell: Point, place: Point) -> Result<(), PathFault> {
        if !self.grid.contains(place) {
            return Err(PathFault::Outside { step });
        }
        if !self.grid.is_open(place) {
            return Err(PathFault::Wall { step, cell });
        }
        let place = self.grid.layout().locate(place);
        let seen = &mut self.seen[place.tile];
        if *seen & place.cells != 0 {
            return Err(PathFault::Repeat { step, cell });
        }
        *seen |= place.cells;
        Ok(())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Path({} to {} in {} steps)", self.start, self.end, self.steps())
    }
}

/// The first thing wrong with a path. Step 0 is the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathFault {
    /// The path leaves the grid.
    #[non_exhaustive]
    Outside {
        /// The step that does it.
        step: u64,
    },
    /// The path enters a wall.
    #[non_exhaustive]
    Wall {
        /// The step that does it.
        step: u64,
        /// The wall.
        cell: Point,
    },
    /// The path comes back to a cell.
    #[non_exhaustive]
    Repeat {
        /// The step that does it.
        step: u64,
        /// The cell.
        cell: Point,
    },
    /// The path ends at a cell that is not an exit. Only [`Path::verify_moves`] looks for this.
    #[non_exhaustive]
    NoExit {
        /// The last step.
        step: u64,
        /// The last cell.
        cell: Point,
    },
}

impl PathFault {
    /// The step at fault.
    pub fn step(&self) -> u64 {
        let (Self::Outside { step }
        | Self::Wall { step, .. }
        | Self::Repeat { step, .. }
        | Self::NoExit { step, .. }) = *self;
        step
    }
}

impl fmt::Display for PathFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside { step: 0 } => write!(f, "the start is outside the grid"),
            Self::Outside { step } => write!(f, "step {step} leaves the grid"),
            Self::Wall { step: 0, cell } => write!(f, "the start {cell} is a wall"),
            Self::Wall { step, cell } => write!(f, "step {step} enters the wall at {cell}"),
            Self::Repeat { step, cell } => write!(f, "step {step} comes back to {cell}"),
            Self::NoExit { cell, .. } => write!(f, "the path ends at {cell}, which is not an exit"),
        }
    }
}

impl std::error::Error for PathFault {}
