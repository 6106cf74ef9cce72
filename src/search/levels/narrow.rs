//! Narrow levels: one queue of patches on one thread, with no barrier and no locked instruction.
//!
//! Most steps stay inside their tile, and take no branch that depends on the maze. Not even the end
//! of a level is a branch, since a corridor maze has only a few cells to a level.

use std::hint::select_unpredictable as select;

use super::mark_of;
use super::side::Ball;
use crate::Direction;
use crate::grid::layout::Patch;
use crate::grid::tile::{self, CORNERS};
use crate::list::{List, Tail};
use crate::search::Ends;
use crate::simd::{Batch, Kernel, Vector};

/// Open cells next to the last level. Some may be visited.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidates {
    pub(super) patch: Patch,
    /// At least the cells of the tile that lead out of it to somewhere new, or that the other ball
    /// holds. Only these need a second look.
    watched: u64,
}

impl From<Patch> for Candidates {
    fn from(patch: Patch) -> Self {
        Self { patch, watched: u64::MAX }
    }
}

/// Claims whole levels until the budget of patches is spent; with none, exactly one level.
pub(super) struct Levels<'a> {
    pub(super) ball: Ball<'a>,
    /// The whole of the other ball, if it will never grow. This saves reading its plane.
    pub(super) fixed: Option<&'a Ends>,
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
        const STRETCH: usize = 256;
        let Self { ball, fixed, queue, budget, .. } = self;
        let mut claims = Claims { ball: ball.trimmed(), fixed, level: *self.level, cells: 0 };
        for candidates in queue.as_mut_slice() {
            candidates.watched |= claims.other(candidates.patch.tile);
        }
        let (mut head, mut level_end, mut last) = (0, queue.len(), usize::MAX);
        let mut meeting = None;
        claims.level += u64::from(queue.is_empty());
        while meeting.is_none() && head < last.min(queue.len()) {
            if last == usize::MAX && head >= budget {
                last = level_end;
            }
            let stop = (head + STRETCH).min(if head < budget { budget } else { last });
            meeting = queue.with_room(
                5 * (stop - head),
                #[inline(always)]
                |queue| {
                    // A level is empty only if the whole queue is.
                    while head < stop && head < level_end {
                        let mut candidates = queue.get(head);
                        if head + 1 == queue.len() && budget > 0 {
                            candidates.patch.cells = claims.alone(candidates);
                        }
                        let met = claims.step::<V::Batch>(candidates, queue);
                        if met.is_some() {
                            return met;
                        }
                        head += 1;
                        claims.level += u64::from(head == level_end);
                        level_end = select(head == level_end, queue.len(), level_end);
                    }
                    None
                },
            );
        }
        queue.drop_oldest(head);
        (*self.level, *self.claimed) = (claims.level, *self.claimed + claims.cells);
        meeting
    }
}

struct Claims<'a> {
    ball: Ball<'a>,
    fixed: Option<&'a Ends>,
    level: u64,
    cells: u64,
}

impl Claims<'_> {
    #[inline(always)]
    fn other(&self, tile: usize) -> u64 {
        match self.fixed {
            Some(ends) => ends.in_tile(tile),
            None => self.ball.other.get(tile),
        }
    }

    /// Claims a patch and queues what follows from it, unless it meets the other ball.
    #[inline(always)]
    fn step<B: Batch>(
        &mut self,
        candidates: Candidates,
        queue: &mut Tail<Candidates>,
    ) -> Option<Patch> {
        let Candidates { patch: Patch { tile, cells }, watched } = candidates;
        let before = self.ball.visited.get(tile);
        let fresh = cells & !before;
        if fresh & watched != 0 {
            let met = fresh & self.other(tile);
            if met != 0 {
                return Some(Patch { tile, cells: tile::first(met) });
            }
            self.leave::<B>(tile, fresh & watched, queue);
        }
        self.ball.visited.set(tile, before | fresh);
        self.ball.marks.insert::<false>(tile, fresh & mark_of(self.level));
        self.cells += u64::from(fresh.count_ones());
        let cells = tile::around(fresh) & self.ball.open[tile] & !before;
        queue.push_if(cells != 0, Candidates { patch: Patch { tile, cells }, watched });
        None
    }

    /// Claims level after level in registers while the whole frontier is one patch with nothing to
    /// watch, and returns the candidates that it stopped at.
    #[inline(always)]
    fn alone(&mut self, Candidates { patch: Patch { tile, cells }, watched }: Candidates) -> u64 {
        let unclaimed = self.ball.open[tile] & !self.ball.visited.get(tile);
        let (mut free, mut fresh, mut marks) = (unclaimed, cells & unclaimed, 0);
        while fresh != 0 && fresh & watched == 0 {
            free &= !fresh;
            marks |= fresh & mark_of(self.level);
            self.level += 1;
            fresh = tile::around(fresh) & free;
        }
        self.ball.visited.insert::<false>(tile, unclaimed & !free);
        self.ball.marks.insert::<false>(tile, marks);
        self.cells += u64::from((unclaimed & !free).count_ones());
        fresh
    }

    /// Queues the steps from `cells` into other tiles.
    #[inline(always)]
    fn leave<B: Batch>(&self, tile: usize, cells: u64, queue: &mut Tail<Candidates>) {
        let Ball { layout, open, visited, marks, .. } = self.ball;
        let tiles = layout.around(tile);
        let spills = Direction::ALL.map(|way| tile::spill(cells, way));
        let mut ways = (0..4).fold(0u32, |ways, way| ways | u32::from(spills[way] != 0) << way);
        while ways != 0 {
            let way = ways.trailing_zeros() as usize % 4;
            ways &= ways - 1;
            let (tile, cells) = (tiles[way], spills[way] & open[tiles[way]]);
            if cells != 0 {
                let beyond = layout.around(tile);
                for next in [beyond[1], beyond[3], tile] {
                    B::prefetch(visited.words(), next);
                    B::prefetch(marks.words(), next);
                }
                let edge = |way: Direction| tile::spill(open[beyond[way as usize]], way.opposite());
                let doors = Direction::ALL.into_iter().fold(0, |doors, way| doors | edge(way));
                // Except at a corner, the only way out from where we came in is back.
                let watched = doors & !(cells & !CORNERS) | self.other(tile);
                queue.push_if(true, Candidates { patch: Patch { tile, cells }, watched });
            }
        }
    }
}
