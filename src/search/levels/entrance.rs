//! How candidates come into the lanes of [narrow levels](super::narrow).

use std::hint::select_unpredictable as select;

use super::ball::Ball;
use super::lanes::Block;
use crate::Direction;
use crate::engine::Ends;
use crate::grid::layout::Patch;
use crate::grid::tile;
use crate::simd::{Batch, LANES};

/// A tile with more open cells than this is not one of thin corridors.
const WIDE_TILE: u32 = 44;

/// What a run of entries reads and counts. It is a copy, so that it stays in registers.
/// Each entry returns those of its candidates that are free and watched.
pub(super) struct Entrance<'a> {
    pub(super) ball: Ball<'a>,
    pub(super) fixed: Option<&'a Ends>,
    /// The cells at which a candidate leads out of its tile to nowhere new.
    pub(super) dull: u64,
    /// Not zero once a tile was entered in which the other ball has a cell.
    pub(super) others: u64,
    /// The free cells of the tiles as they were taken, less those as they were released.
    pub(super) cells: u64,
    /// How often a lane has taken a tile.
    pub(super) entries: u64,
}

impl Entrance<'_> {
    /// For a frontier of one block, which has an `idle` lane. No branch here depends on the maze.
    #[inline(always)]
    pub(super) fn sole_block<B: Batch>(
        &mut self,
        patch: Patch,
        block: &mut Block,
        idle: &mut u64,
    ) -> u64 {
        let word = self.ball.visited.get(patch.tile);
        let held = block.tile[word as usize % 64] == patch.tile;
        let lane = select(held, word as usize, idle.trailing_zeros() as usize) % 64;
        *idle &= !(1 << lane);
        self.take::<B>(patch, word, held, block, lane)
    }

    /// Idle lanes are looked for from the block `roomy` on.
    #[inline(always)]
    pub(super) fn any_block<B: Batch>(
        &mut self,
        patch: Patch,
        blocks: &mut Vec<Block>,
        roomy: &mut usize,
    ) -> u64 {
        let Patch { tile, cells } = patch;
        let word = self.ball.visited.get(tile);
        let hint = (word as usize).min(64 * blocks.len() - 1);
        let held = blocks[hint / 64].tile[hint % 64] == tile;
        // A wide corridor is entered again at every level, which a branch can foresee.
        if self.ball.open[tile].count_ones() > WIDE_TILE && held {
            let (block, lane) = (&mut blocks[hint / 64], hint % 64);
            block.idle &= !(1 << lane);
            block.cells.0[lane] |= cells;
            block.watched.0[lane] &= !(cells & self.dull) | self.other(tile);
            return cells & block.watched.0[lane] & block.free.0[lane];
        }
        let number = select(held, hint, idle_lane(blocks, roomy));
        let block = &mut blocks[number / 64];
        block.idle &= !(1 << (number % 64));
        self.take::<B>(patch, word, held, block, number)
    }

    #[inline(always)]
    fn other(&mut self, tile: usize) -> u64 {
        let other = self.ball.other_in(self.fixed, tile);
        self.others |= other;
        other
    }

    /// Gives the tile, whose `word` is in the visited plane, to the lane of this `number`.
    #[inline(always)]
    fn take<B: Batch>(
        &mut self,
        Patch { tile, cells }: Patch,
        word: u64,
        held: bool,
        block: &mut Block,
        number: usize,
    ) -> u64 {
        let other = self.other(tile);
        let Ball { layout, open, marks, .. } = self.ball;
        let beyond = layout.around(tile);
        let edge = |way: Direction| tile::spill(open[beyond[way as usize]], way.opposite());
        let doors = Direction::ALL.into_iter().fold(0, |doors, way| doors | edge(way));
        let watched = doors & !(cells & self.dull) | other;
        B::prefetch(marks.words(), tile);
        layout.two_rows_from(tile).into_iter().for_each(|tile| B::prefetch(open, tile));
        for way in [Direction::South, Direction::North] {
            B::prefetch(self.ball.visited.bits().words(), beyond[way as usize]);
        }

        // Releasing and taking the same tile changes nothing, and costs less than a branch.
        let lane = number % 64;
        let free = select(held, block.free.0[lane], open[tile] & !word);
        self.cells = self.cells + u64::from(free.count_ones()) - block.release(lane, &self.ball);
        self.entries += 1;
        self.ball.visited.set(tile, number as u64);
        block.cells.0[lane] |= cells;
        (block.tile[lane], block.free.0[lane]) = (tile, free);
        (block.marks.0[lane], block.watched.0[lane]) = (0, watched);
        cells & watched & free
    }
}

/// The number of an idle lane in the block `roomy` or a later one, which is added if there is none.
#[inline(always)]
fn idle_lane(blocks: &mut Vec<Block>, roomy: &mut usize) -> usize {
    loop {
        let block = &mut blocks[*roomy];
        if block.idle != 0 {
            return 64 * *roomy + block.idle.trailing_zeros() as usize;
        } else if block.groups < 8 {
            block.idle |= 0xff << (LANES * block.groups);
            block.groups += 1;
        } else {
            *roomy += 1;
            if *roomy == blocks.len() {
                blocks.push(Block::EMPTY);
            }
        }
    }
}
