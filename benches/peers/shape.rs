//! The kinds of maze that the searches are measured on.

use std::fmt;
use std::str::FromStr;

use mazerace::generate::{Family, Generator};

use crate::Result;
use crate::measure::Maze;

#[derive(Clone, Copy)]
pub enum Shape {
    Of(Family),
    /// A backtracker with one inner wall in 500 removed.
    Looped,
    /// A backtracker with corridors ten cells wide.
    Halls,
}

impl Shape {
    pub const ALL: [Self; 7] = [
        Self::Of(Family::Backtracker),
        Self::Of(Family::Kruskal),
        Self::Looped,
        Self::Of(Family::Braided),
        Self::Halls,
        Self::Of(Family::Scattered),
        Self::Of(Family::Open),
    ];

    pub fn generator(self, side: u64) -> Generator {
        match self {
            Self::Of(family) => Generator::new(family, side, side),
            Self::Looped => Generator::new(Family::Braided, side, side).loops(0.002),
            Self::Halls => Generator::new(Family::Backtracker, side, side).corridor(10),
        }
    }

    pub fn maze(self, side: u64) -> Result<Maze> {
        Maze::made_by(self.generator(side))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Of(family) => family.fmt(f),
            Self::Looped => f.pad("looped"),
            Self::Halls => f.pad("halls"),
        }
    }
}

impl FromStr for Shape {
    type Err = mazerace::Error;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        match name {
            "looped" => Ok(Self::Looped),
            "halls" => Ok(Self::Halls),
            _ => name.parse().map(Self::Of),
        }
    }
}
