//! Distances from many starts, a level at a time.
//!
//! It keeps one bit a cell, set while the cell is open and not yet reached, so that one word of
//! a tile answers both questions. No distance is stored: the caller keeps what it needs of a level.

use super::layout::{Layout, Patch};
use super::{Direction, Grid, Point, tile};
use crate::Error;
use crate::base::pages::Pages;

/// The size of the table that merges a level's patches. A collision only splits a patch in two.
const SLOTS: usize = 1 << 12;

/// A breadth-first search that the caller advances.
pub(crate) struct Wave {
    layout: Layout,
    unreached: Pages,
    level: Vec<Patch>,
    spare: Vec<Patch>,
    /// By a tile's hash, where in `level` its patch may be. A stale entry fails the comparison.
    slots: Box<[u32; SLOTS]>,
}

impl Wave {
    /// The wave at distance 0. A start that is not an open cell is left out.
    pub(crate) fn new(grid: &Grid, starts: &[Point]) -> Result<Self, Error> {
        let mut unreached = Pages::zeroed(grid.open.len())?;
        unreached.copy_from_slice(&grid.open);
        let open = starts.iter().filter(|&&start| grid.is_open(start));
        let level = open
            .map(|&start| grid.layout.locate(start))
            .filter(|start| claim(&mut unreached[start.tile], start.cells) != 0)
            .collect();
        let slots = Box::new([0; SLOTS]);
        Ok(Self { layout: grid.layout, unreached, level, spare: Vec::new(), slots })
    }

    /// The cells at the present distance, each once; a tile may come twice. Empty at the end.
    pub(crate) fn level(&self) -> &[Patch] {
        &self.level
    }

    /// Whether an open cell lies within the present distance.
    pub(crate) fn has_reached(&self, cell: Patch) -> bool {
        self.unreached[cell.tile] & cell.cells == 0
    }

    /// Goes one step further.
    pub(crate) fn advance(&mut self) {
        let (unreached, next) = (&mut *self.unreached, &mut self.spare);
        next.resize(5 * self.level.len(), Patch::default());
        let mut count = 0;
        for &from in &self.level {
            // Whether a step finds a cell is a coin toss in a maze, so the push has no branch.
            let mut enter = |tile: usize, cells: u64| {
                let cells = claim(&mut unreached[tile], cells);
                next[count] = Patch { tile, cells };
                count += usize::from(cells != 0);
            };
            enter(from.tile, tile::around(from.cells));
            for direction in Direction::ALL {
                enter(self.layout.next(from.tile, direction), tile::spill(from.cells, direction));
            }
        }
        // Patches of one tile are joined, or open ground would crumble into single cells.
        self.level.clear();
        for &patch in &next[..count] {
            let hash = (patch.tile as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52;
            let slot = &mut self.slots[hash as usize % SLOTS];
            match self.level.get_mut(*slot as usize) {
                Some(known) if known.tile == patch.tile => known.cells |= patch.cells,
                _ => {
                    *slot = self.level.len() as u32;
                    self.level.push(patch);
                }
            }
        }
    }
}

/// Takes `cells` out of `unreached`, and gives those that were in it.
#[inline(always)]
fn claim(unreached: &mut u64, cells: u64) -> u64 {
    let fresh = *unreached & cells;
    *unreached ^= fresh;
    fresh
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;
    use crate::generate::{Family, Generator};
    use crate::grid::region::region;

    #[test]
    fn levels_and_regions_are_those_of_a_textbook_search() {
        let families = [Family::Scattered, Family::Braided, Family::Open];
        for (family, (width, height)) in families
            .into_iter()
            .flat_map(|family| [(131, 77), (9, 301), (301, 9)].map(|size| (family, size)))
        {
            let grid = Generator::new(family, width, height).seed(3).grid().unwrap();
            let starts = [(1, 1), (1, 1), (2, 2), (width - 2, 5), (width, 0)];
            let starts = starts.map(|(x, y)| Point::new(x, y));
            let (mut expected, mut queue) =
                (HashMap::new(), VecDeque::from(starts.map(|s| (s, 0))));
            while let Some((cell, distance)) = queue.pop_front() {
                if grid.is_open(cell) && !expected.contains_key(&cell) {
                    expected.insert(cell, distance);
                    queue.extend(Direction::ALL.map(|way| (cell.step(way), distance + 1)));
                }
            }
            let reached = Grid::from_open_fn(width, height, |cell| expected.contains_key(&cell));
            assert_eq!(region(&grid, &starts, || Ok(())), reached);

            let (mut wave, mut distance) = (Wave::new(&grid, &starts).unwrap(), 0);
            while !wave.level().is_empty() {
                for &(mut patch) in wave.level() {
                    while patch.cells != 0 {
                        assert_eq!(expected.remove(&grid.layout.point(patch)), Some(distance));
                        patch.cells &= patch.cells - 1;
                    }
                }
                wave.advance();
                distance += 1;
            }
            assert!(expected.is_empty());
        }
    }
}
