//! Paths, and the verifier that referees them.

pub(crate) mod arrival;
mod cost;
mod extent;
pub(crate) mod moves;
mod sight;
mod waypoints;

use std::fmt;

use crate::base::pages::Pages;
use crate::{Direction, Error, Grid, Heading, Movement, Point};
pub use arrival::MovesFault;
pub use cost::Cost;
pub use extent::Extent;
use moves::Moves;

/// A start, the steps from it, and the rule of movement that they are to obey. A step takes two
/// bits, or a byte if any is diagonal.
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
    movement: Movement,
    /// The steps, if all are straight. Otherwise it is empty, and they are in `headings`.
    moves: Moves,
    headings: Vec<Heading>,
}

impl Path {
    /// The path that makes these moves. It need not be legal: see [`verify`](Self::verify).
    pub fn new(start: Point, moves: impl IntoIterator<Item = Direction>) -> Self {
        let mut end = start;
        let moves = moves.into_iter().inspect(|&direction| end = end.step(direction)).collect();
        Self::between(start, end, moves)
    }

    /// As [`new`](Self::new), for steps that are to obey any rule of movement.
    ///
    /// ```
    /// use mazerace::{Corners, Grid, Heading, Movement, Path, Point};
    /// let grid = Grid::from_walls(2, 2, &[0, 1,
    ///                                     0, 0])?;
    /// let path = |corners| {
    ///     Path::under(Movement::new().diagonal(corners), Point::new(0, 0), [Heading::SouthEast])
    /// };
    /// assert!(path(Corners::Strict).verify(&grid)?.is_err());
    /// assert!(path(Corners::Cut).verify(&grid)?.is_ok());
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn under(
        movement: Movement,
        start: Point,
        steps: impl IntoIterator<Item = Heading>,
    ) -> Self {
        let mut steps = steps.into_iter().peekable();
        let straight = std::iter::from_fn(|| steps.next_if(|way| !way.is_diagonal()));
        let path = Self::new(start, straight.map(|way| Direction::from_code(way as u64 / 2)));
        if steps.peek().is_none() {
            return path.obeying(movement);
        }
        let headings: Vec<Heading> = path.headings().chain(steps).collect();
        let end = headings.iter().fold(start, |cell, way| way.leads_from(cell));
        Self { start, end, movement, moves: Moves::default(), headings }
    }

    /// For a search that knows both ends, and each heading with the number of steps that take it.
    pub(crate) fn of_runs(
        movement: Movement,
        start: Point,
        end: Point,
        runs: &[(Heading, u32)],
    ) -> Self {
        let mut path = Self::between(start, end, Moves::default()).obeying(movement);
        if runs.iter().any(|&(way, steps)| way.is_diagonal() && steps > 0) {
            path.headings.reserve_exact(runs.iter().map(|&(_, steps)| steps as usize).sum());
            for &(way, steps) in runs {
                path.headings.extend(std::iter::repeat_n(way, steps as usize));
            }
        } else {
            for &(way, steps) in runs {
                (0..steps).for_each(|_| path.moves.push(Direction::from_code(way as u64 / 2)));
            }
        }
        path
    }

    /// The same steps, under another rule.
    pub(crate) fn obeying(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// For a search, which knows both ends already.
    pub(crate) fn between(start: Point, end: Point, moves: Moves) -> Self {
        Self { start, end, movement: Movement::new(), moves, headings: Vec::new() }
    }

    /// The first cell.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The last cell.
    pub fn end(&self) -> Point {
        self.end
    }

    /// The rule that it was found under, and that it is verified and priced by.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// The number of moves, straight or diagonal: one fewer than the cells.
    pub fn steps(&self) -> u64 {
        self.moves.len() + self.headings.len() as u64
    }

    /// Its ends and its length.
    pub fn extent(&self) -> Extent {
        Extent { start: self.start, end: self.end, steps: self.steps() }
    }

    /// The steps, in order.
    pub fn headings(&self) -> impl Iterator<Item = Heading> + Clone + '_ {
        self.moves.iter().map(Heading::from).chain(self.headings.iter().copied())
    }

    /// The moves of a path with no diagonals, in order. A diagonal step would come as two.
    pub fn moves(&self) -> impl Iterator<Item = Direction> + Clone + '_ {
        self.moves.iter().chain(self.headings.iter().flat_map(|way| way.parts()))
    }

    /// The cells, in order, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone + '_ {
        let after = self.headings().scan(self.start, |cell, way| {
            *cell = way.leads_from(*cell);
            Some(*cell)
        });
        std::iter::once(self.start).chain(after)
    }

    /// The moves as compass letters, such as `EEN`. Where diagonals are allowed, spaces part the
    /// moves, as in `E E NE`.
    pub fn compass(&self) -> String {
        if self.movement.corners().is_none() && self.headings.is_empty() {
            return self.moves.iter().map(Direction::letter).collect();
        }
        let mut text: String = self.headings().flat_map(|way| [way.letters(), " "]).collect();
        text.pop();
        text
    }

    /// Checks that every cell is open, none repeats, and each step obeys the path's
    /// [`movement`](Self::movement). The inner result is the verdict; the outer fails only if there
    /// is no memory to remember the cells in, at most a bit each.
    pub fn verify(&self, grid: &Grid) -> Result<Result<(), PathFault>, Error> {
        let mut referee = Referee::new(grid)?;
        let (mut step, mut cell) = (0, self.start);
        Ok(referee.admit(step, cell, cell).and_then(|()| {
            self.headings().try_for_each(|way| {
                let passes = self.movement.lets_pass(grid, cell, way);
                (step, cell) = (step + 1, way.leads_from(cell));
                referee.admit(step, cell, cell)?;
                match self.movement.corners() {
                    _ if passes => Ok(()),
                    Some(_) => Err(PathFault::Corner { step, cell }),
                    None => Err(PathFault::Diagonal { step, cell }),
                }
            })
        }))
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
    /// A step is diagonal, and the rule allows only four moves.
    #[non_exhaustive]
    Diagonal {
        /// The step.
        step: u64,
        /// The cell that it enters.
        cell: Point,
    },
    /// A diagonal step passes more walls than the corner rule allows.
    #[non_exhaustive]
    Corner {
        /// The step.
        step: u64,
        /// The cell that it enters.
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
        | Self::Diagonal { step, .. }
        | Self::Corner { step, .. }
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
            Self::Diagonal { step, cell } => {
                write!(f, "step {step}, to {cell}, is diagonal, and only four moves are allowed")
            }
            Self::Corner { step, cell } => {
                write!(f, "step {step}, to {cell}, passes a wall's corner that the rule forbids")
            }
            Self::NoExit { cell, .. } => write!(f, "the path ends at {cell}, which is not an exit"),
        }
    }
}

impl std::error::Error for PathFault {}
