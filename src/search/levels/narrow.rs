//! Narrow levels: one queue of patches on one thread, with no barrier and no locked instruction.
//!
//! Most steps stay inside their tile, and take no branch that depends on the maze. Not even the end
//! of a level is a branch, since a corridor maze has only a few cells to a level.

use std::hint::select_unpredictable as select;

use super::side::Ball;
use super::trace::mark_of;
use crate::Direction;
use crate::grid::layout::Patch;
use crate::grid::tile::{self, CORNERS, RIM};
use crate::list::{List, Tail};
use crate::simd::{Kernel, Vector};

/// Open cells next to the last level. Some may have been visited since they were queued.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidates {
    pub(super) patch: Patch,
    /// At least the cells of the tile from which a step can leave it for somewhere new.
    doors: u64,
}

impl From<Patch> for Candidates {
    fn from(patch: Patch) -> Self {
        Self { patch, doors: RIM }
    }
}

/// Claims whole levels until the budget of patches is spent.
pub(super) struct Levels<'a> {
    pub(super) ball: Ball<'a>,
    /// The level that the queue is for, before and after.
    pub(super) level: &'a mut u64,
    pub(super) queue: &'a mut List<Candidates>,
    pub(super) budget: usize,
    pub(super) claimed: &'a mut u64,
}

impl Kernel for Levels<'_> {
    /// A cell of level `level` that the other ball holds.
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Patch> {
        const STRETCH: usize = 128;
        let Self { ball, queue, budget, .. } = self;
        let ball = ball.trimmed();
        let (mut level, mut claimed) = (*self.level, 0);
        let (mut head, mut level_end, mut last) = (0, queue.len(), usize::MAX);
        let mut meeting = None;
        if queue.is_empty() {
            level += 1;
        }
        while meeting.is_none() && head < last.min(queue.len()) {
            if last == usize::MAX && head >= budget {
                last = level_end;
            }
            let stop = (head + STRETCH).min(if head < budget { budget } else { last });
            meeting = queue.with_room(
                5 * (stop - head),
                #[inline(always)]
                |queue| {
                    // The level is empty only if the whole queue is.
                    while head < stop && head < level_end {
                        let met =
                            claim(&ball, queue.get(head), mark_of(level), queue, &mut claimed);
                        if met.is_some() {
                            return met;
                        }
                        head += 1;
                        level += u64::from(head == level_end);
                        level_end = select(head == level_end, queue.len(), level_end);
                    }
                    None
                },
            );
        }
        queue.drop_oldest(head);
        (*self.level, *self.claimed) = (level, *self.claimed + claimed);
        meeting
    }
}

#[inline(always)]
fn claim(
    ball: &Ball,
    Candidates { patch: Patch { tile, cells }, doors }: Candidates,
    mark: u64,
    queue: &mut Tail<Candidates>,
    claimed: &mut u64,
) -> Option<Patch> {
    let before = ball.visited.get(tile);
    let fresh = cells & !before;
    let met = fresh & ball.other.get(tile);
    if met != 0 {
        return Some(Patch { tile, cells: tile::first(met) });
    }
    ball.visited.set(tile, before | fresh);
    ball.marks.insert::<false>(tile, fresh & mark);
    *claimed += u64::from(fresh.count_ones());
    let cells = tile::around(fresh) & ball.open[tile] & !before;
    queue.push_if(cells != 0, Candidates { patch: Patch { tile, cells }, doors });
    if fresh & doors != 0 {
        leave(ball, tile, fresh & doors, queue);
    }
    None
}

#[inline(always)]
fn leave(ball: &Ball, tile: usize, cells: u64, queue: &mut Tail<Candidates>) {
    let tiles = ball.layout.around(tile);
    let spills = Direction::ALL.map(|way| tile::spill(cells, way));
    let mut ways = (0..4).fold(0u32, |ways, way| ways | u32::from(spills[way] != 0) << way);
    while ways != 0 {
        let way = ways.trailing_zeros() as usize % 4;
        ways &= ways - 1;
        let (tile, cells) = (tiles[way], spills[way] & ball.open[tiles[way]]);
        if cells != 0 {
            let beyond = ball.layout.around(tile);
            let edge =
                |way: Direction| tile::spill(ball.open[beyond[way as usize]], way.opposite());
            let doors = Direction::ALL.into_iter().fold(0, |doors, way| doors | edge(way));
            // Except at a corner, the only way out from where we came in is back.
            let doors = doors & !(cells & !CORNERS);
            let cells = cells & !ball.visited.get(tile);
            queue.push_if(cells != 0, Candidates { patch: Patch { tile, cells }, doors });
        }
    }
}
