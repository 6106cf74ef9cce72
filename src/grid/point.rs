//! Cells and the moves between them.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A cell's place: column `x` and row `y`, from 0 at the top left. It is written `X,Y`.
///
/// ```
/// use mazerace::Point;
/// assert_eq!("3,7".parse(), Ok(Point::new(3, 7)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: u64,
    /// The row.
    pub y: u64,
}

impl Point {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u64, y: u64) -> Self {
        Self { x, y }
    }

    /// Fails unless the cell lies in a maze of this size. `role` names it in the error.
    pub(crate) fn require(
        self,
        role: &'static str,
        (width, height): (u64, u64),
    ) -> Result<(), Error> {
        if self.x < width && self.y < height {
            return Ok(());
        }
        Err(Error::Outside { role, cell: self, width, height })
    }

    /// The next cell that way. Past the top or left edge it wraps to a cell outside every grid.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][direction as usize];
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The steps to `other` if no wall were in the way.
    pub(crate) fn distance(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The square of the distance to `other` as the crow flies. Both must lie in a grid.
    pub(crate) fn square_distance(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).pow(2) + self.y.abs_diff(other.y).pow(2)
    }

    /// The cell's colour on a chessboard, 0 or 1. Every step changes it.
    pub(crate) fn colour(self) -> u64 {
        (self.x ^ self.y) & 1
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once(',').and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?))).ok_or_else(
            || Error::Invalid(format!("{text:?} is not a cell: write X,Y (column, row), from 0,0")),
        )
    }
}

/// One move. North lowers Y.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// `E`, to the right.
    East,
    /// `S`, down.
    South,
    /// `W`, to the left.
    West,
    /// `N`, up.
    North,
}

impl Direction {
    /// All four, clockwise from the east.
    // That is the order of their two-bit codes, where flipping the high bit gives the opposite move.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The move whose code is the two low bits of `code`.
    #[inline]
    pub(crate) fn from_code(code: u64) -> Self {
        Self::ALL[(code & 3) as usize]
    }

    /// The move that a compass letter names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase())
    }

    /// The compass letter: `N`, `E`, `S` or `W`.
    #[inline]
    pub fn letter(self) -> char {
        char::from(b"ESWN"[self as usize])
    }

    /// The move that undoes this one.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_code(self as u64 ^ 2)
    }
}
