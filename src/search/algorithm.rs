//! The names of the searches.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to search. It parses from, and prints as, its name on the command line.
///
/// ```
/// use mazerace::Algorithm;
/// assert_eq!("par-bfs".parse(), Ok(Algorithm::ParBfs));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `auto`: a proven shortest path, by whichever search suits the maze.
    #[default]
    Auto,
    /// `race`: parallel depth-first search, a tile a task. Its path need not be shortest.
    Race,
    /// `race-cells`: the race with one cell a task, for comparison.
    RaceCells,
    /// `par-bfs`: level-synchronous parallel breadth-first search. Always shortest.
    ParBfs,
    /// `bi-bfs`: the parallel breadth-first search from both ends. Always shortest.
    BiBfs,
    /// `tree`: a race from both ends, for mazes without loops. Always shortest: at a loop, or with
    /// several starts or exits, it hands over to `bi-bfs`.
    Tree,
    /// `detour`: goal-directed search on one thread, for open ground. Always shortest. With several
    /// starts or exits it hands over to `bi-bfs`.
    Detour,
    /// `scout`: a beam, whose path fences in a parallel breadth-first search; for scattered obstacles.
    /// Always shortest: where the beam strays, or with several starts or exits, it hands over to `bi-bfs`.
    Scout,
    /// `recursive`: textbook depth-first search, in the visiting order of recursion.
    Recursive,
    /// `dfs`: textbook depth-first search with an explicit stack.
    Dfs,
    /// `bfs`: textbook breadth-first search with a queue. Always shortest.
    Bfs,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: &'static [Self] = &[
        Self::Auto,
        Self::Race,
        Self::RaceCells,
        Self::ParBfs,
        Self::BiBfs,
        Self::Tree,
        Self::Detour,
        Self::Scout,
        Self::Recursive,
        Self::Dfs,
        Self::Bfs,
    ];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Race => "race",
            Self::RaceCells => "race-cells",
            Self::ParBfs => "par-bfs",
            Self::BiBfs => "bi-bfs",
            Self::Tree => "tree",
            Self::Detour => "detour",
            Self::Scout => "scout",
            Self::Recursive => "recursive",
            Self::Dfs => "dfs",
            Self::Bfs => "bfs",
        }
    }

    /// Whether it can use more than one worker.
    pub(super) fn is_parallel(self) -> bool {
        !matches!(self, Self::Detour | Self::Recursive | Self::Dfs | Self::Bfs)
    }

    /// Whether its paths are always shortest.
    pub(super) fn proves_shortest(self) -> bool {
        use Algorithm::{Auto, Bfs, BiBfs, Detour, ParBfs, Scout, Tree};
        matches!(self, Auto | ParBfs | BiBfs | Tree | Detour | Scout | Bfs)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|algorithm| algorithm.name()).collect();
            Error::Invalid(format!("{name:?} is not an algorithm: use {}", names.join(", ")))
        })
    }
}
