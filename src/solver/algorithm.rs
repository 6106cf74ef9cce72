//! The names of the searches, and what each can do.

use std::fmt;
use std::str::FromStr;

use crate::{Corners, Error, Grid, Movement};

/// Room for a node and a few jumps for every other cell, in vectors that double.
pub(super) const JUMP_BYTES_A_CELL: u64 = 192;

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
    /// `sweep`: workers settle tiles of costs with vectors. Any rule of movement; always of least cost.
    Sweep,
    /// `dijkstra`: textbook search with a heap. Any rule of movement; always of least cost.
    Dijkstra,
    /// `astar`: the same, led by an estimate of the cost that is left.
    AStar,
    /// `jump`: jump point search on one thread, for diagonals under [`Corners::Strict`] without costs.
    /// Always shortest. With four moves it hands over to `bi-bfs`, and if its jumps fill its memory, to `sweep`.
    Jump,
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
        Self::Sweep,
        Self::Jump,
        Self::Recursive,
        Self::Dfs,
        Self::Bfs,
        Self::Dijkstra,
        Self::AStar,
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

    /// Whether it can search this grid under this rule. If not, it refuses to.
    pub fn honours(self, grid: &Grid, movement: Movement) -> bool {
        match self.traits().rules {
            Rules::Plain => movement.is_plain_on(grid),
            Rules::Strict => {
                !grid.has_costs() && matches!(movement.corners(), None | Some(Corners::Strict))
            }
            Rules::Any => true,
        }
    }

    /// Fails unless it [honours](Self::honours) the rule.
    pub fn check(self, grid: &Grid, movement: Movement) -> Result<(), Error> {
        if self.honours(grid, movement) {
            return Ok(());
        }
        let able = Self::ALL.iter().filter(|algorithm| algorithm.honours(grid, movement));
        let names: Vec<&str> = able.map(|algorithm| algorithm.name()).collect();
        let ignored = match movement.corners() {
            _ if grid.has_costs() => "costs".into(),
            Some(corners) if self.traits().rules == Rules::Strict => {
                format!("the corner rule {corners}")
            }
            _ => "diagonal moves".into(),
        };
        Err(Error::Invalid(format!(
            "{self} cannot search with {ignored}: use {}",
            names.join(", ")
        )))
    }

    /// What each algorithm can do, proves and needs. A new one does not compile without its row.
    #[rustfmt::skip]
    pub(super) fn traits(self) -> Traits {
        use {Neighbours::*, Proof::*, Rules::*, Workers::*};
        let row = |name, workers, neighbours, rules, proves, memory| Traits { name, workers, neighbours, rules, proves, memory };
        match self {
            Self::Auto      => row("auto",       Many, AtOnce,  Any,    Shortest, Memory::PLANES),
            Self::Race      => row("race",       Many, AtOnce,  Plain,  SomePath, Memory::PLANES),
            Self::RaceCells => row("race-cells", Many, AtOnce,  Plain,  SomePath, Memory::CELL_TASKS),
            Self::ParBfs    => row("par-bfs",    Many, AtOnce,  Plain,  Shortest, Memory::PLANES),
            Self::BiBfs     => row("bi-bfs",     Many, AtOnce,  Plain,  Shortest, Memory::PLANES),
            Self::Tree      => row("tree",       Many, AtOnce,  Plain,  Shortest, Memory::PLANES),
            Self::Detour    => row("detour",     One,  AtOnce,  Plain,  Shortest, Memory::PLANES),
            Self::Scout     => row("scout",      Many, AtOnce,  Plain,  Shortest, Memory::PLANES),
            Self::Skeleton  => row("skeleton",   Many, AtOnce,  Plain,  Shortest, Memory::PLANES),
            Self::Recursive => row("recursive",  One,  InOrder, Plain,  SomePath, Memory::FRAMES),
            Self::Dfs       => row("dfs",        One,  InOrder, Plain,  SomePath, Memory::CELL_LIST),
            Self::Bfs       => row("bfs",        One,  InOrder, Plain,  Shortest, Memory::CELL_LIST),
            Self::Sweep     => row("sweep",      Many, AtOnce,  Any,    Shortest, Memory::BLOCKS),
            Self::Jump      => row("jump",       One,  AtOnce,  Strict, Shortest, Memory::NODES),
            Self::Dijkstra  => row("dijkstra",   One,  AtOnce,  Any,    Shortest, Memory::HEAP),
            Self::AStar     => row("astar",      One,  AtOnce,  Any,    Shortest, Memory::HEAP),
        }
    }
}

/// A row of the table of algorithms.
pub(super) struct Traits {
    name: &'static str,
    workers: Workers,
    neighbours: Neighbours,
    rules: Rules,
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

/// The rules of movement that a search can obey.
#[derive(PartialEq)]
enum Rules {
    /// Four moves, and no costs.
    Plain,
    /// Also diagonals that pass no wall.
    Strict,
    Any,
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
    /// A note and a cost for each cell, a step of the path, and about one place in the heap.
    const HEAP: Self = Self { bytes_a_cell: 1 + 8 + 2 + 3 * 32, ..Self::CELL_LIST };
    /// Nodes and jumps, which hand over to `sweep` if they outgrow this. The grid's lines are counted
    /// by their own size.
    const NODES: Self = Self { bytes_a_cell: JUMP_BYTES_A_CELL + 1, ..Self::CELL_LIST };
    /// A step of the path, and a note on a plateau. The blocks are counted by their own sizes.
    const BLOCKS: Self = Self { planes: 0, bytes_a_cell: 2, uses_scratch: false };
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
