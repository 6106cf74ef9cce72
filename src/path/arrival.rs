//! The check that some moves lead from a start to an exit.

use std::collections::HashSet;
use std::fmt;

use super::{Extent, Path, PathFault};
use crate::{Error, Grid, Point};

/// Why some moves are not a path from a start to an exit. [`Path::verify_moves`] has an example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovesFault {
    /// The first start that was tried.
    pub start: Point,
    /// What is wrong with the moves from there.
    pub fault: PathFault,
    has_other_starts: bool,
}

impl fmt::Display for MovesFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_other_starts {
            write!(f, "no start fits; from {}, ", self.start)?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for MovesFault {}

impl Path {
    /// Checks that this path's moves are [legal](Self::verify) from one of the starts, and end at
    /// an exit. A file of moves does not say where they begin, so the path's own start is ignored.
    /// The inner result is the verdict; the outer fails if there is no start, or no memory.
    ///
    /// ```
    /// use mazerace::{Direction, Grid, Path, Point};
    /// let grid = Grid::from_open_fn(3, 2, |_| true)?;
    /// let (starts, exits) = ([Point::new(0, 0), Point::new(0, 1)], [Point::new(2, 1)]);
    ///
    /// let path = Path::new(starts[0], [Direction::East; 2]);
    /// assert_eq!(path.verify_moves(&grid, &starts, &exits)?.unwrap().start, starts[1]);
    ///
    /// let fault = path.verify_moves(&grid, &starts[..1], &exits)?.unwrap_err();
    /// assert_eq!(fault.to_string(), "the path ends at 2,0, which is not an exit");
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn verify_moves(
        &self,
        grid: &Grid,
        starts: &[Point],
        exits: &[Point],
    ) -> Result<Result<Extent, MovesFault>, Error> {
        judge(self.extent(), starts, exits, |start| {
            if start == self.start {
                self.verify(grid)
            } else {
                Self::under(self.movement, start, self.headings()).verify(grid)
            }
        })
    }
}

/// Tries each start from which the moves would end at an exit. `verify_from` tells whether they are
/// legal from there.
pub(crate) fn judge<E: From<Error>>(
    moves: Extent,
    starts: &[Point],
    exits: &[Point],
    verify_from: impl Fn(Point) -> Result<Result<(), PathFault>, E>,
) -> Result<Result<Extent, MovesFault>, E> {
    let exits: HashSet<&Point> = exits.iter().collect();
    let from_each = || starts.iter().map(|&start| moves.moved_to(start));
    let failure = |start, fault| MovesFault { start, fault, has_other_starts: starts.len() > 1 };

    let mut first_failure = None;
    for path in from_each().filter(|path| exits.contains(&path.end)) {
        match verify_from(path.start)? {
            Ok(()) => return Ok(Ok(path)),
            Err(fault) => first_failure.get_or_insert(failure(path.start, fault)),
        };
    }
    if let Some(failure) = first_failure {
        return Ok(Err(failure));
    }
    // They miss every exit, but a wall on the way is the earlier fault.
    let path = from_each().next().ok_or_else(|| Error::Invalid("there is no start".into()))?;
    let missed = PathFault::NoExit { step: path.steps, cell: path.end };
    Ok(Err(failure(path.start, verify_from(path.start)?.err().unwrap_or(missed))))
}
