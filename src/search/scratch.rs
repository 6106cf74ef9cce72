//! The bit planes that searches write in, kept from one query to the next.
//!
//! Between searches every plane is clear. Clearing costs in proportion to what the search visited,
//! not to the grid: the tiles that a search wrote are connected to its ends, so after a small one
//! they are found by a flood.

use super::Problem;
use crate::grid::layout::Layout;
use crate::sync::{Bitmap, BitmapStore};
use crate::{Direction, Error, Status};

/// The most planes that any search uses. With the grid, that is four bits a cell.
pub(super) const PLANES: usize = 3;

pub(super) struct Scratch {
    planes: BitmapStore,
    /// The tiles that each plane has room for.
    capacity: usize,
    stamps: BitmapStore,
    rounds: u64,
}

impl Scratch {
    pub(super) fn new(layout: Layout) -> Result<Self, Error> {
        let capacity = layout.tiles();
        let planes = BitmapStore::new(PLANES.saturating_mul(capacity))?;
        // A window's core has 36 tiles.
        let stamps = BitmapStore::new(capacity / 32)?;
        Ok(Self { planes, capacity, stamps, rounds: 0 })
    }

    pub(super) fn fits(&self, layout: Layout) -> bool {
        layout.tiles() <= self.capacity
    }

    /// The planes, the stamps of windows, and the last stamp given out.
    pub(super) fn share(&mut self, layout: Layout) -> ([Bitmap<'_>; PLANES], Bitmap<'_>, &mut u64) {
        let (all, tiles) = (self.planes.share(), layout.tiles());
        let planes = std::array::from_fn(|i| all.part(i * tiles..(i + 1) * tiles));
        (planes, self.stamps.share(), &mut self.rounds)
    }
}

/// Clears planes after a search that visited this many cells. It gives up rather than keep a caller
/// waiting who has stopped the search.
pub(super) fn clear(problem: &Problem, planes: &[Bitmap], visited: u64) -> Result<(), Status> {
    let tiles = problem.grid.layout().tiles();
    if visited <= tiles as u64 / 8 {
        return sweep(problem, planes);
    }
    const BETWEEN_CHECKS: usize = 1 << 18;
    for plane in planes {
        for from in (0..tiles).step_by(BETWEEN_CHECKS) {
            problem.limits.check()?;
            plane.part(from..tiles.min(from + BETWEEN_CHECKS)).wipe();
        }
    }
    Ok(())
}

/// Clears the written tiles that are connected to an end.
fn sweep(problem: &Problem, planes: &[Bitmap]) -> Result<(), Status> {
    let layout = problem.grid.layout();
    let ends = problem.starts.iter().chain(problem.exits);
    let mut waiting: Vec<usize> = ends.map(|&end| layout.locate(end).tile).collect();
    let mut swept = 0u64;
    while let Some(tile) = waiting.pop() {
        let mut written = false;
        for plane in planes.iter().filter(|plane| plane.get(tile) != 0) {
            plane.set(tile, 0);
            written = true;
        }
        if written {
            // Corners count: a window can reach its core through a tile that nobody writes.
            for way in Direction::ALL {
                let next = layout.next(tile, way);
                waiting.extend([next, layout.next(next, Direction::from_code(way as u64 + 1))]);
            }
            swept += 1;
            if swept.is_multiple_of(4096) {
                problem.limits.check()?;
            }
        }
    }
    Ok(())
}
