//! How much memory a search can take, and the budget that it is held to.

use super::algorithm::Memory;
use super::{Algorithm, Solver, diagonal};
use crate::engine::{Context, Observer};
use crate::grid::lines;
use crate::search::{jump, sweep};
use crate::{Error, Grid, Movement};

/// What a search's lists take however small the grid.
const LEAST_LISTS: u64 = 64 << 10;

/// A search whose worst case is at most this is judged by that alone. A page or two would upset
/// any count by stages.
#[cfg(all(feature = "formats", feature = "memory"))]
pub(crate) const STAGED_ABOVE: u64 = 8 << 20;

/// The bytes beside a grid of this many that no stage asks for: short lists, and the ends of pages.
#[cfg(all(feature = "formats", feature = "memory"))]
pub(crate) fn slack(grid: u64) -> u64 {
    (2 << 20) + grid / 128
}

impl Algorithm {
    /// The memory that it needs to begin, in multiples of the grid's. It asks for the rest as it
    /// goes. None for a search that never asks.
    pub(crate) fn first_planes(self) -> Option<usize> {
        match self {
            Self::Auto | Self::Skeleton => Some(0),
            Self::Tree | Self::Detour => Some(1),
            Self::Scout | Self::BiBfs | Self::ParBfs => Some(3),
            // Two planes, and the room of one for its stacks.
            Self::Race => Some(3),
            Self::RaceCells | Self::Recursive | Self::Dfs | Self::Bfs => None,
            Self::Sweep | Self::Jump | Self::Dijkstra | Self::AStar => None,
        }
    }

    /// Fails unless one of the searches that `auto` chooses from has room to begin.
    pub(super) fn afford_start(self, context: &Context<impl Observer>) -> Result<(), Error> {
        context.afford_planes(self.first_planes().unwrap_or(0), 0)
    }
}

/// The bytes for a grid, and the most for one search of it with its path.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    grid: u64,
    search: u64,
}

impl Needs {
    pub(super) fn of(grid: &Grid, algorithm: Algorithm, movement: Movement) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let search = |algorithm| Self::new(grid.tiles().len(), (width, height), algorithm).search;
        let alone = |algorithm| Self { grid: grid.bytes(), search: search(algorithm) };
        match algorithm {
            Algorithm::Auto if grid.has_costs() => alone(Algorithm::Sweep),
            // A four-move search may run while `jump` waits, within the memory of `sweep`.
            Algorithm::Auto if movement.corners().is_some() => {
                let jumps = diagonal::auto_jumps(grid, movement);
                let lines = if jumps { lines::most_bytes(width, height) } else { 0 };
                Self {
                    grid: grid.bytes().saturating_add(lines),
                    search: search(Algorithm::Sweep).saturating_add(search(Algorithm::Auto)),
                }
            }
            Algorithm::Jump if movement.corners().is_none() => alone(Algorithm::BiBfs),
            _ => alone(algorithm),
        }
    }

    fn new(tiles: usize, (width, height): (u64, u64), algorithm: Algorithm) -> Self {
        let plane = (tiles as u64).saturating_mul(8);
        let Memory { planes, bytes_a_cell, .. } = algorithm.traits().memory;
        let by_cells = (width * height).saturating_mul(bytes_a_cell).saturating_add(LEAST_LISTS);
        let blocks = match algorithm {
            Algorithm::Sweep => sweep::most_bytes(width, height),
            Algorithm::Jump => lines::most_bytes(width, height),
            _ => 0,
        };
        let search = plane.saturating_mul(planes).saturating_add(by_cells).saturating_add(blocks);
        Self { grid: plane, search }
    }

    pub(super) fn total(self) -> u64 {
        self.grid.saturating_add(self.search)
    }

    /// How many searches at once fit in a budget, beside their grid.
    pub(super) fn fit(self, budget: u64) -> u64 {
        budget.saturating_sub(self.grid) / self.search
    }
}

impl Grid {
    /// The bytes that a grid of this size takes: a bit a cell, and a border. For a size that no
    /// grid can have it is `u64::MAX`.
    ///
    /// ```
    /// assert_eq!(mazerace::Grid::memory_estimate(16385, 16385) >> 20, 32); // MiB
    /// ```
    pub fn memory_estimate(width: u64, height: u64) -> u64 {
        Self::layout_for(width, height)
            .map_or(u64::MAX, |layout| (layout.tiles() as u64).saturating_mul(8))
    }
}

impl Solver {
    /// The most bytes that a grid of this size, one search of it and the path take together:
    /// 6 bits a cell and 64 KiB for the tuned searches. Most touch far less. It leaves out the
    /// threads' stacks, observation, and what grows with the number of starts and exits.
    /// With costs, `auto` takes as much as [`Algorithm::Sweep`], and the costs themselves take 1 to
    /// 8 bytes a cell more. With diagonals and no costs it takes that search's and 10 bits a cell.
    /// For a size that no grid can have it is `u64::MAX`.
    ///
    /// ```
    /// use mazerace::{Algorithm, Solver};
    /// assert_eq!(Solver::memory_estimate(16385, 16385, Algorithm::Auto) >> 20, 193); // MiB
    /// ```
    pub fn memory_estimate(width: u64, height: u64, algorithm: Algorithm) -> u64 {
        Grid::layout_for(width, height).map_or(u64::MAX, |layout| {
            Needs::new(layout.tiles(), (width, height), algorithm).total()
        })
    }

    /// Refuses with [`Error::OverBudget`], before it allocates, any search whose
    /// [estimate](Self::memory_estimate) is above `bytes`, and any distance field that would be.
    ///
    /// ```
    /// use mazerace::{Error, Grid, Point, Query, Solver};
    /// let grid = Grid::from_open_fn(2000, 2000, |_| true)?;
    /// let mut solver = Solver::new().memory_budget(1 << 20);
    /// let result = solver.solve(&grid, &Query::new(Point::new(0, 0), Point::new(9, 9)));
    /// assert!(matches!(result, Err(Error::OverBudget { .. })));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    #[must_use]
    pub fn memory_budget(mut self, bytes: u64) -> Self {
        self.budget = Some(bytes);
        self.release_memory();
        self
    }

    /// Fails if the budget does not cover this many bytes.
    pub(super) fn afford(&self, needed: u64) -> Result<(), Error> {
        Error::unless_within(needed, self.budget.unwrap_or(u64::MAX))
    }

    /// Gives back the scratch memory that is kept between searches.
    pub(super) fn release_memory(&mut self) {
        self.scratch = None;
        self.arena = sweep::Arena::default();
        self.desk = jump::Desk::default();
        self.deputies.clear();
    }
}
