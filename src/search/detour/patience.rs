//! When `detour` stops paying, and `auto` should try another search.

use crate::Grid;

/// The floods between looks at the limits and at what has been spent.
pub(super) const FLOODS_PER_LOOK: u64 = 128;

/// A straight corridor has eight cells to a flood, and a maze two or three.
const WINDING_CELLS: u64 = 5;
/// A flood of less than half a tile is thin. Tiles are then flooded again and again, level by level.
const THIN_CELLS: u64 = 32;
/// The most floods that are staked on a short query, which is under a millisecond of work.
const MOST_STAKED: u64 = 1 << 14;

/// The work that a search has done.
#[derive(Default)]
pub(super) struct Spent {
    pub(super) level: u64,
    pub(super) floods: u64,
    thin_floods: u64,
    cells: u64,
}

impl Spent {
    #[inline(always)]
    pub(super) fn count_flood(&mut self, cells: u64) {
        self.floods += 1;
        self.thin_floods += u64::from(cells < THIN_CELLS);
        self.cells += cells;
    }
}

/// The floods that a search may make.
pub(super) struct Patience {
    floods: u64,
    thin_floods: u64,
}

impl Patience {
    /// For ends that are a Manhattan distance apart.
    pub(super) fn new(grid: &Grid, distance: u64) -> Self {
        let tiles = grid.width().div_ceil(8) * grid.height().div_ceil(8);
        // Among buildings or rooms a search stalls and then breaks through, so a short query may
        // take about as long as the BFS that would replace it. That BFS fills an area.
        let stake = (distance.saturating_pow(2) / 16).min(tiles).min(MOST_STAKED);
        // A long query may flood eight times the tiles of a straight path. On a strip that is more
        // than the whole grid, so thin floods beside the path get only a share of the grid.
        let straight = distance / 8;
        Self { floods: stake.max(8 * straight), thin_floods: straight + stake.max(tiles / 32) }
    }

    pub(super) fn is_over(&self, spent: &Spent) -> bool {
        let is_winding = spent.cells < WINDING_CELLS * spent.floods;
        is_winding || spent.floods > self.floods || spent.thin_floods > self.thin_floods
    }
}
