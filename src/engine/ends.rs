//! The starts or the exits of a search, in the form that tile kernels ask about.

use crate::Point;
use crate::grid::layout::{Layout, Patch};

pub(crate) struct Ends {
    /// Sorted by tile, one to a tile.
    patches: Vec<Patch>,
    /// A bit for each tile modulo 4096, so that nearly every question ends at one test.
    filter: [u64; 64],
}

impl Ends {
    pub(crate) fn new(layout: Layout, cells: &[Point]) -> Self {
        let mut patches: Vec<Patch> = cells.iter().map(|&cell| layout.locate(cell)).collect();
        patches.sort_unstable_by_key(|patch| patch.tile);
        patches.dedup_by(|next, kept| {
            let same = next.tile == kept.tile;
            if same {
                kept.cells |= next.cells;
            }
            same
        });
        let mut filter = [0; 64];
        for patch in &patches {
            filter[patch.tile / 64 % 64] |= 1 << (patch.tile % 64);
        }
        Self { patches, filter }
    }

    pub(crate) fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The ends that lie in a tile.
    #[inline(always)]
    pub(crate) fn in_tile(&self, tile: usize) -> u64 {
        if self.filter[tile / 64 % 64] >> (tile % 64) & 1 == 0 { 0 } else { self.look_up(tile) }
    }

    #[cold]
    fn look_up(&self, tile: usize) -> u64 {
        let found = self.patches.binary_search_by_key(&tile, |patch| patch.tile);
        found.map_or(0, |index| self.patches[index].cells)
    }
}
