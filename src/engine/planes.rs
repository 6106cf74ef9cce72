//! The bit planes that searches write in, kept from one query to the next.
//!
//! A search begins on clear planes. Clearing costs in proportion to what was written, not to the
//! grid, since a [`Plane`] notes each block of 64 tiles that is written through it.

use super::{Halt, Limits};
use crate::Error;
use crate::grid::layout::Layout;
use crate::sync::{Bitmap, BitmapStore, Crew, Dirty, DirtyStore, Paging};

/// The most planes that any search uses. With the grid, that is four bits a cell.
pub(super) const PLANES: usize = 3;

/// So many written groups of blocks are worth clearing on every thread that is at hand.
const SHARED_CLEARING: usize = 64;

pub(crate) struct Scratch {
    planes: BitmapStore,
    dirty: DirtyStore,
    /// The tiles that each plane has room for.
    capacity: usize,
    /// How many of the planes may have been written.
    used: usize,
    has_huge_pages: bool,
    stamps: BitmapStore,
    rounds: u64,
}

impl Scratch {
    pub(crate) fn new(layout: Layout) -> Result<Self, Error> {
        let capacity = layout.tiles();
        let planes = BitmapStore::new(PLANES.saturating_mul(capacity))?;
        // A window's core has 36 tiles.
        let stamps = BitmapStore::new(capacity / 32)?;
        let dirty = DirtyStore::new(capacity)?;
        Ok(Self { planes, dirty, capacity, used: 0, has_huge_pages: false, stamps, rounds: 0 })
    }

    pub(crate) fn fits(&self, layout: Layout) -> bool {
        layout.tiles() <= self.capacity
    }

    pub(crate) fn share(&mut self, layout: Layout) -> Planes<'_> {
        let (all, paging) = self.planes.share_with_paging();
        let capacity = self.capacity;
        Planes {
            planes: std::array::from_fn(|i| all.part(i * capacity..(i + 1) * capacity)),
            dirty: self.dirty.share(),
            tiles: layout.tiles(),
            used: &mut self.used,
            paging,
            has_huge_pages: &mut self.has_huge_pages,
            stamps: self.stamps.share(),
            rounds: &mut self.rounds,
        }
    }
}

/// A solver's scratch memory, lent to one search.
pub(crate) struct Planes<'a> {
    planes: [Bitmap<'a>; PLANES],
    dirty: Dirty<'a>,
    tiles: usize,
    used: &'a mut usize,
    paging: Paging<'a>,
    has_huge_pages: &'a mut bool,
    stamps: Bitmap<'a>,
    rounds: &'a mut u64,
}

impl<'a> Planes<'a> {
    pub(super) fn plane(&mut self, index: usize) -> Plane<'a> {
        *self.used = (*self.used).max(index + 1);
        Plane { bits: self.planes[index].part(0..self.tiles), dirty: self.dirty }
    }

    /// Turns to huge pages, for this search and all later ones.
    pub(super) fn expect_area(&mut self) {
        if !std::mem::replace(self.has_huge_pages, true) {
            self.paging.expect_many();
        }
    }

    /// A word for each window of a wide level, and the first of so many stamps that none of them
    /// holds yet. Stamps count on from search to search, so they need no clearing.
    pub(super) fn new_stamps(&mut self, count: u64) -> (Bitmap<'a>, u64) {
        *self.rounds += count;
        (self.stamps, *self.rounds - count + 1)
    }

    pub(super) fn written(&self) -> impl Iterator<Item = usize> {
        self.dirty.written()
    }

    /// How many of the planes may have been written.
    pub(super) fn used(&self) -> usize {
        *self.used
    }

    pub(super) fn bytes_each(&self) -> u64 {
        8 * self.tiles as u64
    }

    /// Where a tile of a plane is in memory.
    pub(super) fn address(&self, index: usize, tile: usize) -> usize {
        self.planes[index].words().as_ptr().addr() + 8 * tile
    }

    /// About how many pages of 4 KiB have been written in.
    pub(super) fn written_pages(&self) -> u64 {
        if *self.used == 0 { 0 } else { (*self.used * self.dirty.pages()) as u64 }
    }

    /// Clears what was written. If the limits stop it, a later call clears the rest.
    pub(super) fn clear(&mut self, crew: &mut Crew, limits: Limits) -> Result<(), Halt> {
        if *self.used == 0 {
            return Ok(());
        }
        let (planes, dirty) = (&self.planes[..*self.used], self.dirty);
        let clear = |part: usize| {
            dirty.drain(part, |block| {
                for plane in planes {
                    plane.part(block.start..block.end.min(plane.words().len())).wipe();
                }
            });
        };
        if dirty.groups() < SHARED_CLEARING {
            (0..dirty.parts()).for_each(clear);
        } else {
            let workers = &mut vec![(); crew.size()];
            crew.spread(workers, dirty.parts(), |(), part| {
                Ok::<_, Halt>(limits.check().map(|()| clear(part))?)
            })?;
        }
        *self.used = 0;
        #[cfg(all(test, not(loom)))]
        for plane in self.planes {
            assert!((0..self.tiles).all(|tile| plane.get(tile) == 0), "a write went unnoted");
        }
        Ok(())
    }
}

/// A bit for each cell. Its writes are those of a [`Bitmap`], and are noted for clearing.
#[derive(Clone, Copy)]
pub(crate) struct Plane<'a> {
    bits: Bitmap<'a>,
    dirty: Dirty<'a>,
}

impl<'a> Plane<'a> {
    /// For reading, and for writing in a tile that was written through any plane of this search.
    #[inline(always)]
    pub(crate) fn bits(&self) -> Bitmap<'a> {
        self.bits
    }

    /// Shows the compiler that it has so many tiles, so that one bounds test serves several planes.
    #[inline(always)]
    pub(crate) fn trimmed(self, tiles: usize) -> Self {
        Self { bits: self.bits.part(0..tiles), ..self }
    }

    #[inline(always)]
    pub(crate) fn get(&self, tile: usize) -> u64 {
        self.bits.get(tile)
    }

    #[inline(always)]
    pub(crate) fn set(&self, tile: usize, cells: u64) {
        self.dirty.touch(tile);
        self.bits.set(tile, cells);
    }

    #[inline(always)]
    pub(crate) fn insert<const SHARED: bool>(&self, tile: usize, cells: u64) -> u64 {
        self.dirty.touch(tile);
        self.bits.insert::<SHARED>(tile, cells)
    }

    #[inline(always)]
    pub(crate) fn insert_unless<const SHARED: bool>(
        &self,
        tile: usize,
        cells: u64,
        taken: u64,
    ) -> bool {
        self.dirty.touch(tile);
        self.bits.insert_unless::<SHARED>(tile, cells, taken)
    }

    #[inline(always)]
    pub(crate) fn claim<const SHARED: bool>(&self, tile: usize, cells: u64) -> u64 {
        self.dirty.touch(tile);
        self.bits.claim::<SHARED>(tile, cells)
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::CancelToken;

    /// Flooding from the ends would not find these tiles.
    #[test]
    fn scattered_writes_are_cleared_even_after_a_stop() {
        let layout = Layout::new(8192, 8192).unwrap();
        let (mut scratch, mut crew, token) =
            (Scratch::new(layout).unwrap(), Crew::default(), CancelToken::new());
        let mut planes = scratch.share(layout);
        let (plane, tiles) = (planes.plane(2), (0..layout.tiles()).step_by(1001));
        tiles.clone().for_each(|tile| plane.set(tile, 1));
        token.cancel();
        assert!(planes.clear(&mut crew, Limits::new(Some(&token), None, None)).is_err());
        assert_eq!(planes.clear(&mut crew, Limits::default()), Ok(()));
        assert!({ tiles }.all(|tile| plane.get(tile) == 0));
    }
}
