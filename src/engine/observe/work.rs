//! The kinds of work that searches report, and what each costs in a simulation.
//!
//! `cargo bench --bench peers -- fit` fits the costs to real runs, and prints them for this table.

use super::clock::Time;

/// What work costs beside other workers, in hundredths of its cost alone: their cache lines move
/// between cores, and claims are locked.
pub(super) const SHARED_PERCENT: u64 = 103;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $picoseconds:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Work {
            $($(#[$doc])* $kind,)*
        }

        impl Work {
            pub(super) const ALL: &[Self] = &[$(Self::$kind),*];

            pub(super) fn name(self) -> &'static str {
                [$(stringify!($kind)),*][self as usize]
            }

            pub(super) fn picoseconds(self) -> u64 {
                [$($picoseconds),*][self as usize]
            }
        }
    };
}

// Each kind, with its cost in picoseconds.
kinds! {
    /// A textbook search takes a cell.
    Textbook = 37_000,
    /// `race-cells` claims a cell.
    Cell = 17_000,
    /// `race` floods and claims a tile.
    Tile = 34_000,
    /// `tree` or `detour` floods a tile, and keeps distances.
    TimedTile = 41_000,
    /// A narrow level.
    Level = 21_000,
    /// A narrow level enters a tile.
    Entry = 42_000,
    /// A round of wide levels is set up and gathered.
    Round = 380_000,
    /// A window advances by a round of levels.
    Window = 157_000,
    /// A tile of a window is written.
    Commit = 1_300,
    /// A window is tested against the scout's fence.
    Listing = 3_500,
    /// A window is sorted among the others.
    Sorting = 35_000,
    /// A window's frontier is listed for narrow levels.
    Narrowing = 170_000,
    /// A step of the path is read back.
    PathStep = 8_300,
    /// `skeleton` takes a block. The next four kinds are its parts.
    Block = 6_000_000,
    /// A word of a block is read, transposed and surveyed.
    BlockWord = 8_400,
    /// A word of a block is thinned once.
    Sweep = 440,
    /// A walker takes a step along a corridor.
    CorridorStep = 1_800,
    /// A node of a block is linked.
    Junction = 90_000,
    /// Dijkstra's search settles a node.
    Node = 82_000,
    /// A node of the route is read back.
    RouteNode = 15_000,
    /// An arc of the route is looked up.
    RouteArc = 60_000,
    /// 32 moves are copied.
    MoveWord = 3_000,
    /// `dijkstra` or `astar` settles a cell.
    Settled = 216_000,
    /// `sweep` takes up a tile.
    CostTile = 700_000,
    /// `sweep` goes down and up a tile, or right and left.
    CostPass = 25_000,
    /// `sweep` takes up a block, and passes on its border.
    CostBlock = 3_800_000,
    /// `sweep` reads back a step of the path.
    CostStep = 22_000,
    /// `jump` takes a node.
    JumpPoint = 47_000,
    /// `jump` finds and follows a jump.
    Jump = 139_000,
    /// The system gives 4 KiB of memory, or a plane's are cleared.
    Page = 3_100_000,
    /// A worker reads a cache line that another has written. One worker never does, so this is not fitted.
    Look = 60_000,
}

impl Work {
    #[inline(always)]
    pub(super) fn nanoseconds(self, count: u64, is_shared: bool) -> Time {
        count * self.picoseconds() * if is_shared { SHARED_PERCENT } else { 100 } / 100_000
    }

    /// Whether it counts among a worker's tasks.
    #[inline(always)]
    pub(super) fn is_task(self) -> bool {
        use Work::*;
        let is_of_costs = matches!(self, Settled | CostTile);
        is_of_costs
            || matches!(
                self,
                Textbook | Cell | Tile | TimedTile | Level | Window | Block | Node | JumpPoint
            )
    }
}
