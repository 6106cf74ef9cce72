//! Narrow levels: a list of patches on one thread, with no barrier and no locked instruction.
//!
//! Most steps stay inside their tile. A first pass takes those in place, with no branch and no store
//! whose address depends on the maze. A second sees to the few patches that end or leave their tile.

use std::hint::select_unpredictable as select;

use super::mark_of;
use super::side::Ball;
use crate::Direction;
use crate::grid::layout::Patch;
use crate::grid::tile::{self, CORNERS};
use crate::search::Ends;
use crate::simd::{Batch, Kernel, Vector};

/// Open cells next to the last level. Some may be visited.
#[derive(Clone, Copy)]
pub(super) struct Candidates {
    pub(super) patch: Patch,
    /// At least the cells of the tile that lead out of it to somewhere new, or that the other ball
    /// holds. They are left to the second pass.
    watched: u64,
    /// The watched cells that the first pass has just visited.
    noticed: u64,
}

impl Candidates {
    #[inline(always)]
    pub(super) fn new(ball: &Ball, patch: Patch) -> Self {
        let beyond = ball.layout.around(patch.tile);
        let edge = |way: Direction| tile::spill(ball.open[beyond[way as usize]], way.opposite());
        let watched = Direction::ALL.into_iter().fold(0, |doors, way| doors | edge(way));
        Self { patch, watched, noticed: 0 }
    }
}

/// Claims whole levels until the budget of patches is spent; with none, exactly one level.
pub(super) struct Levels<'a> {
    pub(super) ball: Ball<'a>,
    /// The whole of the other ball, if it will never grow. This saves reading its plane.
    pub(super) fixed: Option<&'a Ends>,
    /// The level that the candidates are for, before and after.
    pub(super) level: &'a mut u64,
    pub(super) list: &'a mut Vec<Candidates>,
    pub(super) budget: usize,
    pub(super) claimed: &'a mut u64,
}

impl Kernel for Levels<'_> {
    /// A cell of level `level` that the other ball holds.
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Patch> {
        let Self { ball, fixed, level, list, mut budget, claimed } = self;
        let mut claims = Claims { ball: ball.trimmed(), fixed, level: *level, cells: 0 };
        for candidates in list.iter_mut() {
            candidates.watched |= claims.other(candidates.patch.tile);
        }
        let meeting = loop {
            if let ([only], 1..) = (&mut list[..], budget) {
                claims.alone(only);
            }
            budget = budget.saturating_sub(list.len());
            let meeting = claims.level::<V::Batch>(list);
            claims.level += u64::from(meeting.is_none());
            if meeting.is_some() || budget == 0 || list.is_empty() {
                break meeting;
            }
        };
        (*level, *claimed) = (claims.level, *claimed + claims.cells);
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

    /// Claims one level, and leaves the candidates for the next.
    #[inline(always)]
    fn level<B: Batch>(&mut self, list: &mut Vec<Candidates>) -> Option<Patch> {
        // From the end, so that whatever fills the place of an ended patch has had its turn.
        let (mut end, mut meeting) = (list.len(), None);
        while end > 0 {
            let start = end.saturating_sub(64);
            let mut eventful = self.step_inside(&mut list[start..end]);
            while eventful != 0 {
                let index = end - 1 - eventful.trailing_zeros() as usize;
                eventful &= eventful - 1;
                let Candidates { patch: Patch { tile, cells }, noticed, .. } = list[index];
                let met = noticed & self.other(tile);
                if met != 0 {
                    // The balls share their marks, so they must not overlap.
                    self.ball.visited.set(tile, self.ball.visited.get(tile) & !met);
                    self.cells -= u64::from(met.count_ones());
                    meeting = Some(Patch { tile, cells: tile::first(met) });
                }
                self.ball.marks.insert::<false>(tile, noticed & !met & mark_of(self.level));
                self.leave::<B>(Patch { tile, cells: noticed }, list);
                let last = list.len() - 1;
                list[index] = list[select(cells == 0, last, index)];
                list.truncate(last + usize::from(cells != 0));
            }
            end = start;
        }
        meeting
    }

    /// The first pass, over at most 64 patches. Returns a bit for each that needs the second,
    /// counting from the last.
    #[inline(always)]
    fn step_inside(&mut self, list: &mut [Candidates]) -> u64 {
        let (Ball { open, visited, marks, .. }, mark) = (self.ball, mark_of(self.level));
        let mut eventful = 0;
        for candidates in list {
            let Patch { tile, cells } = candidates.patch;
            let (before, free) = (visited.get(tile), open[tile]);
            let fresh = cells & !before;
            let (noticed, next) =
                (fresh & candidates.watched, tile::around(fresh) & free & !before);
            (candidates.patch.cells, candidates.noticed) = (next, noticed);
            marks.insert::<false>(tile, (fresh ^ noticed) & mark);
            visited.set(tile, before | fresh);
            self.cells += u64::from(fresh.count_ones());
            eventful = 2 * eventful + (u64::from(noticed != 0) | u64::from(next == 0));
        }
        eventful
    }

    /// Claims level after level in registers while the whole frontier is one patch with nothing to
    /// watch, and leaves the candidates that it stopped at.
    #[inline(always)]
    fn alone(&mut self, candidates: &mut Candidates) {
        let Patch { tile, cells } = candidates.patch;
        let unclaimed = self.ball.open[tile] & !self.ball.visited.get(tile);
        let (mut free, mut fresh, mut marks) = (unclaimed, cells & unclaimed, 0);
        while fresh != 0 && fresh & candidates.watched == 0 {
            free &= !fresh;
            marks |= fresh & mark_of(self.level);
            self.level += 1;
            fresh = tile::around(fresh) & free;
        }
        self.ball.visited.insert::<false>(tile, unclaimed & !free);
        self.ball.marks.insert::<false>(tile, marks);
        self.cells += u64::from((unclaimed & !free).count_ones());
        candidates.patch.cells = fresh;
    }

    /// Lists the steps from a patch into other tiles.
    #[inline(always)]
    fn leave<B: Batch>(&self, Patch { tile, cells }: Patch, list: &mut Vec<Candidates>) {
        let Ball { layout, open, visited, marks, .. } = self.ball;
        let tiles = layout.around(tile);
        let spills = Direction::ALL.map(|way| tile::spill(cells, way) & open[tiles[way as usize]]);
        let mut ways = (0..4).fold(0u32, |ways, way| ways | u32::from(spills[way] != 0) << way);
        while ways != 0 {
            let way = ways.trailing_zeros() as usize % 4;
            ways &= ways - 1;
            let (tile, cells) = (tiles[way], spills[way]);
            for next in [layout.next(tile, Direction::South), layout.next(tile, Direction::North)] {
                B::prefetch(visited.words(), next);
                B::prefetch(marks.words(), next);
            }
            let mut next = Candidates::new(&self.ball, Patch { tile, cells });
            // Except at a corner, the only way out from where we came in is back.
            next.watched = next.watched & !(cells & !CORNERS) | self.other(tile);
            list.push(next);
        }
    }
}
