//! A worker's time: the real one, or a simulation's cost model.

use std::time::Instant;

/// Nanoseconds since the search began.
pub(super) type Time = u64;

/// The kinds of task, for the cost model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// A textbook search takes a cell.
    Textbook,
    /// `race-cells` claims a cell.
    Cell,
    /// `race` floods and claims a tile.
    Tile,
    /// `tree` or `detour` floods a tile, and keeps distances.
    TimedTile,
    /// A narrow level.
    Level,
    /// A window advances by a round of levels.
    Window,
    /// A tile of a window is written. No task of its own.
    Commit,
    /// A step of the path is read back. No task either.
    PathStep,
    /// `skeleton` reduces a block. The next four are its parts.
    Block,
    /// A word of a block is read, transposed and surveyed.
    BlockWord,
    /// A word of a block is thinned once.
    Sweep,
    /// A walker takes a step along a corridor.
    CorridorStep,
    /// A node of a block is linked.
    Junction,
    /// Dijkstra's search settles a node.
    Node,
    /// A node of the route is read back.
    RouteNode,
    /// An arc of the route is looked up.
    RouteArc,
    /// 32 moves are copied.
    MoveWord,
    /// The system gives a page of memory.
    Page,
}

impl Work {
    /// Nanoseconds for a task and for a cell: round figures near those of docs/performance.md.
    fn cost(self) -> (Time, Time) {
        match self {
            Self::Textbook => (15, 0),
            Self::Cell => (14, 0),
            Self::Tile => (14, 0),
            Self::TimedTile => (16, 0),
            Self::Level => (5, 2),
            Self::Window => (200, 0),
            Self::Commit => (3, 0),
            Self::PathStep => (3, 0),
            _ => (3, 0),
        }
    }

    pub(super) fn is_task(self) -> bool {
        use Work::{Block, Cell, Level, Node, Textbook, Tile, TimedTile, Window};
        matches!(self, Textbook | Cell | Tile | TimedTile | Level | Window | Block | Node)
    }
}

pub(super) enum Clock {
    Real(Instant),
    Virtual {
        now: Time,
        /// Spreads the claims of a step over its length, before its cost is known.
        ticks: Time,
    },
}

impl Clock {
    pub(super) fn now(&self) -> Time {
        match *self {
            Self::Real(began) => began.elapsed().as_nanos() as Time,
            Self::Virtual { now, .. } => now,
        }
    }

    /// The time of a claim.
    pub(super) fn tick(&mut self) -> Time {
        let Self::Virtual { now, ticks } = self else { return self.now() };
        *ticks += 1;
        *now + *ticks
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, work: Work, tasks: u64, cells: u64) {
        if let Self::Virtual { now, ticks } = self {
            let (task, cell) = work.cost();
            (*now, *ticks) = (*now + tasks * task + cells * cell, 0);
        }
    }

    /// Moves a virtual clock on to `time`, unless it is past it.
    pub(super) fn reach(&mut self, time: Time) {
        if let Self::Virtual { now, .. } = self {
            *now = time.max(*now);
        }
    }
}
