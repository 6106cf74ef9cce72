//! Narrow levels: one thread, with no barrier and no locked instruction.
//!
//! Each tile of the frontier is *held* in a lane of a vector, with all that the search knows of it.
//! A step inside the tiles is then a dozen instructions for eight of them, and the planes are
//! touched only when a step crosses into another tile.
//!
//! While a tile is held, its word in the visited plane is the number of its lane. Any word can be
//! taken for such a number, and is one only if that lane does hold the tile.

use std::hint::select_unpredictable as select;

use super::ball::{Ball, mark_of};
use super::census::Census;
use crate::Direction;
use crate::engine::{Ends, Probe};
use crate::grid::flood::Terrain;
use crate::grid::layout::Patch;
use crate::grid::tile::{self, CORNERS};
use crate::simd::{Batch, Kernel, LANES, Vector};

/// A tile with more open cells than this is not one of thin corridors.
const WIDE_TILE: u32 = 44;

/// Claims whole levels until the budget of lanes is spent; with none, exactly one level.
pub(super) struct Levels<'a, P> {
    pub(super) ball: Ball<'a>,
    /// The whole of the other ball, if it will never grow. This saves reading its plane.
    pub(super) fixed: Option<&'a Ends>,
    /// The level that the candidates are for, before and after.
    pub(super) level: &'a mut u64,
    /// Open cells next to the last level. Some may be visited.
    pub(super) candidates: &'a mut Vec<Patch>,
    pub(super) budget: usize,
    pub(super) claimed: &'a mut u64,
    pub(super) side: usize,
    pub(super) probe: &'a mut P,
}

impl<P: Probe> Kernel for Levels<'_, P> {
    /// A cell of level `level` that the other ball holds.
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Patch> {
        let Self { ball, fixed, level, candidates, mut budget, claimed, side, probe } = self;
        let mut census = Census::new(probe, side, *level);
        let mut frontier = Frontier {
            ball: ball.trimmed(),
            fixed,
            blocks: vec![Block::EMPTY],
            roomy: 0,
            cells: 0,
            entries: 0,
        };
        for patch in candidates.drain(..) {
            frontier.enter::<V::Batch>(patch, 0);
        }
        let meeting = loop {
            if let ([only @ Block { groups: 1, .. }], 1..) = (&mut frontier.blocks[..], budget) {
                only.coast::<V>(level, &mut census);
            }
            if census.is_exact(*level) {
                frontier.blocks.iter().for_each(|block| block.show(*level, &mut census));
            }
            for block in &mut frontier.blocks {
                budget = budget.saturating_sub(block.groups * LANES);
                block.step::<V>(mark_of(*level));
            }
            let meeting = frontier.cross::<V::Batch>();
            *level += u64::from(meeting.is_none());
            if meeting.is_some() || budget == 0 {
                break meeting;
            }
        };
        for block in &frontier.blocks {
            for lane in 0..block.groups * LANES {
                frontier.cells -= block.release(lane, &frontier.ball);
                let cells = block.cells.0[lane] & block.free.0[lane];
                candidates.extend((cells != 0).then_some(Patch { tile: block.tile[lane], cells }));
            }
        }
        *claimed += frontier.cells;
        census.close(*level + u64::from(meeting.is_some()), frontier.cells, frontier.entries);
        meeting
    }
}

/// A word for each lane of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u64; 64]);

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
struct Block {
    groups: usize,
    /// The lanes that have no candidates, and can be given another tile.
    idle: u64,
    /// The lanes in which the last step noticed a cell.
    eventful: u64,
    tile: [usize; 64],
    /// The candidates.
    cells: Column,
    /// The cells that are open and not visited.
    free: Column,
    /// The marks that the plane does not have yet.
    marks: Column,
    /// At least the cells that lead out of the tile to somewhere new, or that the other ball holds.
    watched: Column,
    /// The watched cells that the last step visited.
    noticed: Column,
}

impl Block {
    const EMPTY: Self = {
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

    /// Claims one level inside the tiles.
    #[inline(always)]
    fn step<V: Vector>(&mut self, mark: u64) {
        let (mut eventful, mut idle) = (0, 0);
        for group in 0..self.groups {
            let before: V = self.free.get(group);
            let fresh = self.cells.get::<V>(group) & before;
            let (free, noticed) = (before ^ fresh, fresh & self.watched.get(group));
            let cells = Terrain::new(free).beside(fresh);
            self.marks.set(group, self.marks.get::<V>(group) | fresh & V::splat(mark));
            self.free.set(group, free);
            self.cells.set(group, cells);
            self.noticed.set(group, noticed);
            eventful |= u64::from(noticed.occupied()) << (LANES * group);
            idle |= u64::from(!cells.occupied()) << (LANES * group);
        }
        (self.eventful, self.idle) = (eventful, idle & !eventful);
    }

    /// Shows the cells that the next step will claim.
    fn show(&self, level: u64, census: &mut Census<impl Probe>) {
        let fresh = |lane: usize| (self.tile[lane], self.cells.0[lane] & self.free.0[lane]);
        census.show(level, (0..self.groups * LANES).map(fresh));
    }

    /// Claims levels of the first group in registers, up to one in which there is a cell to notice.
    #[inline(always)]
    fn coast<V: Vector>(&mut self, level: &mut u64, census: &mut Census<impl Probe>) {
        let (mut free, mut marks): (V, V) = (self.free.get(0), self.marks.get(0));
        let (mut fresh, watched) = (self.cells.get::<V>(0) & free, self.watched.get::<V>(0));
        while !(fresh & watched).any() && fresh.any() {
            if census.is_exact(*level) {
                census.show(*level, self.tile.iter().copied().zip(fresh.words()));
            }
            free = free ^ fresh;
            marks = marks | fresh & V::splat(mark_of(*level));
            fresh = Terrain::new(free).beside(fresh);
            *level += 1;
        }
        self.free.set(0, free);
        self.marks.set(0, marks);
        self.cells.set(0, fresh);
    }

    /// Writes a lane's tile back to the planes, and counts the cells that are still free.
    #[inline(always)]
    fn release(&self, lane: usize, ball: &Ball) -> u64 {
        let (tile, free) = (self.tile[lane], self.free.0[lane]);
        ball.visited.bits().set(tile, ball.open[tile] & !free);
        ball.marks.insert::<false>(tile, self.marks.0[lane] & !free);
        free.count_ones().into()
    }
}

struct Frontier<'a> {
    ball: Ball<'a>,
    fixed: Option<&'a Ends>,
    blocks: Vec<Block>,
    /// The block in which to look first for an idle lane.
    roomy: usize,
    /// The free cells of the tiles as they were taken, less those as they were released.
    cells: u64,
    /// How often a lane has taken a tile.
    entries: u64,
}

impl Frontier<'_> {
    #[inline(always)]
    fn other(&self, tile: usize) -> u64 {
        match self.fixed {
            Some(ends) => ends.in_tile(tile),
            None => self.ball.other.get(tile),
        }
    }

    /// Sees to the noticed cells: makes candidates of the steps from them into other tiles, and
    /// returns one that the other ball holds.
    #[inline(always)]
    fn cross<B: Batch>(&mut self) -> Option<Patch> {
        let (Ball { layout, open, .. }, mut meeting) = (self.ball, None);
        self.roomy = 0;
        for index in 0..self.blocks.len() {
            let mut eventful = self.blocks[index].eventful;
            while eventful != 0 {
                let (block, lane) =
                    (&mut self.blocks[index], eventful.trailing_zeros() as usize % 64);
                eventful &= eventful - 1;
                let (tile, noticed) = (block.tile[lane], block.noticed.0[lane]);
                let met = noticed & self.other(tile);
                let block = &mut self.blocks[index];
                block.idle |= u64::from(block.cells.0[lane] == 0) << lane;
                if met != 0 {
                    // The balls share their marks, so they must not overlap.
                    block.free.0[lane] |= met;
                    meeting = Some(Patch { tile, cells: tile::first(met) });
                }
                let tiles = layout.around(tile);
                let spills =
                    Direction::ALL.map(|way| tile::spill(noticed, way) & open[tiles[way as usize]]);
                let mut ways =
                    (0..4).fold(0u32, |ways, way| ways | u32::from(spills[way] != 0) << way);
                while ways != 0 {
                    let way = ways.trailing_zeros() as usize % 4;
                    ways &= ways - 1;
                    // Except at a corner, the only way out from where we came in is back.
                    self.enter::<B>(
                        Patch { tile: tiles[way], cells: spills[way] },
                        spills[way] & !CORNERS,
                    );
                }
            }
        }
        meeting
    }

    /// Adds candidates to the lane that holds their tile, or else to an idle one. `dull` are those
    /// that lead out of the tile to nowhere new.
    #[inline(always)]
    fn enter<B: Batch>(&mut self, Patch { tile, cells }: Patch, dull: u64) {
        let Ball { layout, open, visited, marks, .. } = self.ball;
        let other = self.other(tile);
        let hint = (visited.get(tile) as usize).min(64 * self.blocks.len() - 1);
        let held = self.blocks[hint / 64].tile[hint % 64] == tile;
        // A wide corridor is entered again at every level, which a branch can foresee.
        if held & (open[tile].count_ones() > WIDE_TILE) {
            let (block, lane) = (&mut self.blocks[hint / 64], hint % 64);
            block.idle &= !(1 << lane);
            block.cells.0[lane] |= cells;
            block.watched.0[lane] &= !dull | other;
            return;
        }
        let beyond = layout.around(tile);
        let edge = |way: Direction| tile::spill(open[beyond[way as usize]], way.opposite());
        let doors = Direction::ALL.into_iter().fold(0, |doors, way| doors | edge(way));
        let watched = doors & !dull | other;
        B::prefetch(marks.words(), tile);
        layout.two_rows_from(tile).into_iter().for_each(|tile| B::prefetch(open, tile));
        B::prefetch(visited.bits().words(), beyond[Direction::South as usize]);
        B::prefetch(visited.bits().words(), beyond[Direction::North as usize]);

        while self.blocks[self.roomy].idle == 0 {
            self.make_room();
        }
        let spare = 64 * self.roomy + self.blocks[self.roomy].idle.trailing_zeros() as usize;
        let number = select(held, hint, spare);

        // Releasing and taking the same tile changes nothing, and costs less than a branch.
        let (block, lane) = (&mut self.blocks[number / 64], number % 64);
        // The lane may have stepped into the other ball, and not have been seen to yet.
        block.marks.0[lane] &= !select(held, other, 0);
        let left = block.release(lane, &self.ball);
        let free = open[tile] & !visited.get(tile);
        self.cells = self.cells + u64::from(free.count_ones()) - left;
        self.entries += 1;
        visited.set(tile, number as u64);
        block.idle &= !(1 << lane);
        block.cells.0[lane] |= cells;
        (block.tile[lane], block.free.0[lane]) = (tile, free);
        (block.marks.0[lane], block.watched.0[lane]) = (0, watched);
    }

    #[inline(always)]
    fn make_room(&mut self) {
        let block = &mut self.blocks[self.roomy];
        if block.groups < 8 {
            block.idle |= 0xff << (LANES * block.groups);
            block.groups += 1;
            return;
        }
        self.roomy += 1;
        if self.roomy == self.blocks.len() {
            self.blocks.push(Block::EMPTY);
        }
    }
}
