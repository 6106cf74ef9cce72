//! The names of the searches, and what each can do.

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
    /// `detour`: goal-directed search on one thread, for open ground. Always shortest. With more
    /// than 16 pairs of a start and an exit, it hands over to `bi-bfs`.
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
    /// `skeleton`: workers reduce blocks of the maze to graphs, for long or wide corridors. Always
    /// shortest: where junctions are too many, it hands over to `bi-bfs`.
    Skeleton,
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
        Self::Skeleton,
        Self::Recursive,
        Self::Dfs,
        Self::Bfs,
    ];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.traits().name
    }

    /// Whether it can use more than one worker.
    pub fn is_parallel(self) -> bool {
        self.traits().workers == Workers::Many
    }

    /// Whether [`Query::order`](crate::Query::order) bears on it.
    pub fn heeds_order(self) -> bool {
        self.traits().neighbours == Neighbours::InOrder
    }

    /// What each algorithm can do, proves and needs. A new one does not compile without its row.
    #[rustfmt::skip]
    pub(super) fn traits(self) -> Traits {
        use {Neighbours::*, Proof::*, Workers::*};
        let row = |name, workers, neighbours, proves, memory| Traits { name, workers, neighbours, proves, memory };
        match self {
            Self::Auto      => row("auto",       Many, AtOnce,  Shortest, Memory::PLANES),
            Self::Race      => row("race",       Many, AtOnce,  SomePath, Memory::PLANES),
            Self::RaceCells => row("race-cells", Many, AtOnce,  SomePath, Memory::CELL_TASKS),
            Self::ParBfs    => row("par-bfs",    Many, AtOnce,  Shortest, Memory::PLANES),
            Self::BiBfs     => row("bi-bfs",     Many, AtOnce,  Shortest, Memory::PLANES),
            Self::Tree      => row("tree",       Many, AtOnce,  Shortest, Memory::PLANES),
            Self::Detour    => row("detour",     One,  AtOnce,  Shortest, Memory::PLANES),
            Self::Scout     => row("scout",      Many, AtOnce,  Shortest, Memory::PLANES),
            Self::Skeleton  => row("skeleton",   Many, AtOnce,  Shortest, Memory::PLANES),
            Self::Recursive => row("recursive",  One,  InOrder, SomePath, Memory::FRAMES),
            Self::Dfs       => row("dfs",        One,  InOrder, SomePath, Memory::CELL_LIST),
            Self::Bfs       => row("bfs",        One,  InOrder, Shortest, Memory::CELL_LIST),
        }
    }
}

/// A row of the table of algorithms.
pub(super) struct Traits {
    name: &'static str,
    workers: Workers,
    neighbours: Neighbours,
    pub(super) proves: Proof,
    pub(super) memory: Memory,
}

#[derive(PartialEq)]
enum Workers {
    One,
    Many,
}

/// How a search takes a cell's neighbours.
#[derive(PartialEq)]
enum Neighbours {
    InOrder,
    AtOnce,
}

/// What is known of a path that a search gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    SomePath,
    Shortest,
}

/// The most that a search takes beside its grid. A vector that doubles holds three times its items
/// while it moves.
pub(super) struct Memory {
    /// In multiples of the grid's own size.
    pub(super) planes: u64,
    pub(super) bytes_a_cell: u64,
    /// Whether those planes include the solver's own, which it keeps between searches.
    pub(super) uses_scratch: bool,
}

impl Memory {
    /// Three planes, and the room of two for lists and the path.
    const PLANES: Self = Self { planes: 5, bytes_a_cell: 0, uses_scratch: true };
    /// A task can wait for each pair of neighbours.
    const CELL_TASKS: Self = Self { bytes_a_cell: 2 * 3 * 16, ..Self::PLANES };
    /// The path, a note for each cell, and a place in the stack or the queue.
    const CELL_LIST: Self = Self { planes: 2, bytes_a_cell: 1 + 3 * 16, uses_scratch: false };
    /// As a list, with a frame in place of a cell.
    const FRAMES: Self = Self { bytes_a_cell: 1 + 3 * 24, ..Self::CELL_LIST };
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
