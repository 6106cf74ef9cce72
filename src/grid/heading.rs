//! The eight ways out of a cell.

use std::fmt;
use std::str::FromStr;

use super::{Direction, Point};
use crate::Error;

/// One step, straight or diagonal. It parses from, and prints as, its compass letters.
///
/// ```
/// use mazerace::{Direction, Heading};
/// assert_eq!("ne".parse(), Ok(Heading::NorthEast));
/// assert_eq!(Heading::from(Direction::South).to_string(), "S");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Heading {
    /// `E`, to the right.
    East,
    /// `SE`.
    SouthEast,
    /// `S`, down.
    South,
    /// `SW`.
    SouthWest,
    /// `W`, to the left.
    West,
    /// `NW`.
    NorthWest,
    /// `N`, up.
    North,
    /// `NE`.
    NorthEast,
}

impl Heading {
    /// Clockwise. The one with twice a [`Direction`]'s code goes the same way.
    pub(crate) const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];

    /// The compass letters, such as `N` or `SW`.
    #[inline]
    pub fn letters(self) -> &'static str {
        ["E", "SE", "S", "SW", "W", "NW", "N", "NE"][self as usize]
    }

    /// Whether it changes both the column and the row.
    #[inline]
    pub fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The step that undoes this one.
    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(4)
    }

    /// Turned clockwise by so many eighths of a circle.
    #[inline]
    pub(crate) fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    /// The cell that it leads to. Past the top or left edge that wraps to one outside every grid.
    #[inline]
    pub(crate) fn leads_from(self, cell: Point) -> Point {
        let across = [1, 1, 0, -1, -1, -1, 0, 1][self as usize];
        let down = [0, 1, 1, 1, 0, -1, -1, -1][self as usize];
        Point::new(cell.x.wrapping_add_signed(across), cell.y.wrapping_add_signed(down))
    }

    /// The one or two straight moves that its letters name.
    pub(crate) fn parts(self) -> impl Iterator<Item = Direction> + Clone {
        self.letters().chars().filter_map(Direction::from_letter)
    }
}

impl From<Direction> for Heading {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[2 * direction as usize]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|way| way.letters().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            Error::Invalid(format!("{text:?} is not a move: use N, NE, E, SE, S, SW, W or NW"))
        })
    }
}
