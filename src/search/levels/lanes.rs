//! The tiles that [narrow levels](super::narrow) hold, and the steps inside them.

use super::ball::{Ball, mark_of};
use super::census::Census;
use crate::engine::Probe;
use crate::grid::flood::{Lanes, Terrain};
use crate::simd::{LANES, Vector};

/// Two levels. The first pass of a turn has only its second.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// The cells of a tile that have the first level's colour.
    pub(super) first_colour: u64,
    pub(super) second_level: u64,
}

impl Pass {
    /// Claims both levels inside some tiles, and returns their cells.
    #[inline(always)]
    fn claim<L: Lanes>(self, tiles: &mut Held<L>) -> [L; 2] {
        let due = tiles.cells & tiles.free;
        let first = due & L::splat(self.first_colour);
        let second = Terrain::new(tiles.free).beside(first) | due ^ first;
        tiles.free = tiles.free ^ (first | second);
        tiles.cells = Terrain::new(tiles.free).beside(second);
        let first_marks = first & L::splat(mark_of(self.second_level.wrapping_sub(1)));
        tiles.marks = tiles.marks | first_marks | second & L::splat(mark_of(self.second_level));
        [first, second]
    }

    /// Shows the cells that it will claim in these tiles.
    #[inline(always)]
    pub(super) fn show<I: Iterator<Item = (usize, Held<u64>)>>(
        self,
        census: &mut Census<impl Probe>,
        tiles: impl Fn() -> I,
    ) {
        for half in usize::from(self.first_colour == 0)..2 {
            let level = self.second_level + half as u64 - 1;
            if census.is_exact(level) {
                census.show(
                    level,
                    tiles().map(|(tile, mut held)| (tile, self.claim(&mut held)[half])),
                );
            }
        }
    }
}

/// What a pass changes in one lane or in eight. [`Block`] explains the fields.
#[derive(Clone, Copy)]
pub(super) struct Held<L> {
    cells: L,
    free: L,
    marks: L,
}

/// A word for each lane of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [u64; 64]);

impl Column {
    #[inline(always)]
    fn get<V: Vector>(&self, group: usize) -> V {
        V::new(self.0.as_chunks().0[group % 8])
    }

    #[inline(always)]
    fn set<V: Vector>(&mut self, group: usize, words: V) {
        self.0.as_chunks_mut().0[group % 8] = words.words();
    }
}

/// Up to eight groups of lanes. One that was never used holds tile 0, which is all wall.
pub(super) struct Block {
    pub(super) groups: usize,
    /// The lanes that have no candidates, and can be given another tile.
    pub(super) idle: u64,
    /// The lanes in which the last pass noticed a cell.
    pub(super) eventful: u64,
    pub(super) tile: [usize; 64],
    /// The candidates for both levels of the next pass.
    pub(super) cells: Column,
    /// The cells that are open and not visited.
    pub(super) free: Column,
    /// The marks that the plane does not have yet.
    pub(super) marks: Column,
    /// At least the cells that lead out of the tile to somewhere new, or that the other ball holds.
    pub(super) watched: Column,
    /// The watched cells of the last level that was claimed, and of the next.
    pub(super) noticed: Column,
}

impl Block {
    pub(super) const EMPTY: Self = {
        let zero = Column([0; 64]);
        let (cells, free, marks, watched, noticed) = (zero, zero, zero, zero, zero);
        Self {
            groups: 1,
            idle: 0xff,
            eventful: 0,
            tile: [0; 64],
            cells,
            free,
            marks,
            watched,
            noticed,
        }
    };

    #[inline(always)]
    fn held<V: Vector>(&self, group: usize) -> Held<V> {
        Held {
            cells: self.cells.get(group),
            free: self.free.get(group),
            marks: self.marks.get(group),
        }
    }

    /// Stores a group after a pass, and returns its eventful lanes and those with no candidates.
    #[inline(always)]
    fn store<V: Vector>(&mut self, group: usize, held: Held<V>, noticed: V) -> (u64, u64) {
        self.cells.set(group, held.cells);
        self.free.set(group, held.free);
        self.marks.set(group, held.marks);
        self.noticed.set(group, noticed);
        let place = LANES * group;
        (u64::from(noticed.occupied()) << place, u64::from(!held.cells.occupied()) << place)
    }

    #[inline(always)]
    pub(super) fn eventful_lanes(&self) -> impl Iterator<Item = usize> + use<> {
        let mut lanes = self.eventful;
        std::iter::from_fn(move || {
            let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % 64)?;
            lanes &= lanes - 1;
            Some(lane)
        })
    }

    /// Each lane's tile, and what is held of it.
    pub(super) fn lanes(&self) -> impl Iterator<Item = (usize, Held<u64>)> {
        (0..self.groups * LANES).map(|lane| {
            let (cells, free) = (self.cells.0[lane], self.free.0[lane]);
            (self.tile[lane], Held { cells, free, marks: 0 })
        })
    }

    /// Makes a pass inside the tiles.
    #[inline(always)]
    pub(super) fn step<V: Vector>(&mut self, pass: Pass) {
        let (mut eventful, mut idle) = (0, 0);
        for group in 0..self.groups {
            let mut held = self.held::<V>(group);
            let [_, second] = pass.claim(&mut held);
            let lanes = self.store(group, held, (second | held.cells) & self.watched.get(group));
            eventful |= lanes.0;
            idle |= lanes.1;
        }
        (self.eventful, self.idle) = (eventful, idle);
    }

    /// Makes passes of the first group in registers, up to one that notices a cell.
    #[inline(always)]
    pub(super) fn coast<V: Vector>(&mut self, pass: &mut Pass, census: &mut Census<impl Probe>) {
        let (mut held, watched) = (self.held::<V>(0), self.watched.get::<V>(0));
        let noticed = loop {
            pass.show(census, || {
                let lanes = held.cells.words().into_iter().zip(held.free.words());
                self.tile.into_iter().zip(lanes.map(|(cells, free)| Held { cells, free, marks: 0 }))
            });
            let [_, second] = pass.claim(&mut held);
            let noticed = (second | held.cells) & watched;
            if noticed.any() || !held.cells.any() {
                break noticed;
            }
            pass.second_level += 2;
        };
        let (eventful, idle) = self.store(0, held, noticed);
        (self.eventful, self.idle) = (eventful, idle);
    }

    /// Writes a lane's tile back to the planes, and counts the cells that are still free.
    #[inline(always)]
    pub(super) fn release(&self, lane: usize, ball: &Ball) -> u64 {
        let (tile, free) = (self.tile[lane], self.free.0[lane]);
        let (visited, marks) = (ball.open[tile] & !free, self.marks.0[lane] & !free);
        ball.marks.insert::<false>(tile, marks);
        ball.visited.bits().set(tile, visited);
        free.count_ones().into()
    }
}
