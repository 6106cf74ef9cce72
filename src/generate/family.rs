//! The names of the kinds of maze.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A kind of maze. It parses from, and prints as, its name on the command line. A *perfect* maze
/// has exactly one path between any two open cells.
///
/// ```
/// use mazerace::generate::Family;
/// assert_eq!("kruskal".parse(), Ok(Family::Kruskal));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// `backtracker`: perfect, with long winding corridors and few dead ends.
    Backtracker,
    /// `kruskal`: perfect, with many short dead ends. Making it takes 3 bytes a cell.
    Kruskal,
    /// `prim`: perfect, grown outwards from one place, with short dead ends and direct paths.
    Prim,
    /// `wilson`: perfect, and unbiased: every perfect maze of its size is equally likely.
    Wilson,
    /// `eller`: made a row at a time, so it needs little memory besides its grid. It is perfect
    /// unless it is given [loops](super::Generator::loops).
    Eller,
    /// `division`: perfect, by recursive division, with long straight walls.
    Division,
    /// `braided`: a backtracker maze with a share of its inner walls removed, which makes loops.
    Braided,
    /// `scattered`: open ground with single walls at random.
    Scattered,
    /// `rooms`: open rectangles of 3 to 15 cells a side, joined by doors.
    Rooms,
    /// `open`: nothing but the outer wall.
    Open,
}

impl Family {
    /// Every family.
    pub const ALL: &'static [Self] = &[
        Self::Backtracker,
        Self::Kruskal,
        Self::Prim,
        Self::Wilson,
        Self::Eller,
        Self::Division,
        Self::Braided,
        Self::Scattered,
        Self::Rooms,
        Self::Open,
    ];

    /// Whether its walls keep to even rows and columns, so that what lies between can be widened.
    pub(super) fn is_on_lattice(self) -> bool {
        !matches!(self, Self::Scattered | Self::Open)
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Backtracker => "backtracker",
            Self::Kruskal => "kruskal",
            Self::Prim => "prim",
            Self::Wilson => "wilson",
            Self::Eller => "eller",
            Self::Division => "division",
            Self::Braided => "braided",
            Self::Scattered => "scattered",
            Self::Rooms => "rooms",
            Self::Open => "open",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|family| family.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|family| family.name()).collect();
            Error::Invalid(format!("{name:?} is not a family of mazes: use {}", names.join(", ")))
        })
    }
}
