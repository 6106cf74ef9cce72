//! Narrow levels: a list of patches on one thread, with no barrier and no locked instruction.
//!
//! The list holds *candidates*: cells next to the last level, which may be walls or visited. Each
//! patch has at least one open cell, so its tile is not border.

use std::hint::select_unpredictable as select;

use super::side::Ball;
use super::trace::mark_of;
use crate::Direction::{East, North, South, West};
use crate::grid::layout::Patch;
use crate::grid::tile;
use crate::list::{List, Tail};
use crate::simd::{Kernel, Vector};

/// Claims whole levels, until the budget of patches is spent or a level is wide.
pub(super) struct Levels<'a> {
    pub(super) ball: Ball<'a>,
    /// The level that the candidates are for.
    pub(super) level: &'a mut u64,
    pub(super) candidates: &'a mut List<Patch>,
    pub(super) spare: &'a mut List<Patch>,
    pub(super) budget: usize,
    pub(super) wide: usize,
    pub(super) claimed: &'a mut u64,
}

impl Kernel for Levels<'_> {
    /// A cell of level `level` that the other ball holds.
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Patch> {
        let Self { ball, level, candidates, spare, mut budget, wide, claimed } = self;
        let ball = ball.trimmed();
        let (mut now, mut next, mut swapped) = (&mut *candidates, &mut *spare, false);
        let mut cells = 0;
        let meeting = loop {
            let mark = mark_of(*level);
            next.truncate(0);
            let meeting = next.with_room(
                5 * now.len(),
                #[inline(always)]
                |tail| {
                    for &patch in now.as_slice() {
                        if let Some(meeting) = claim(&ball, patch, mark, tail, &mut cells) {
                            return Some(meeting);
                        }
                    }
                    None
                },
            );
            if meeting.is_some() {
                break meeting;
            }
            budget = budget.saturating_sub(now.len());
            (now, next, swapped) = (next, now, !swapped);
            *level += 1;
            if budget == 0 || now.is_empty() || now.len() >= wide {
                break None;
            }
        };
        if swapped {
            std::mem::swap(candidates, spare);
        }
        *claimed += cells;
        meeting
    }
}

#[inline(always)]
fn claim(
    ball: &Ball,
    Patch { tile, cells }: Patch,
    mark: u64,
    next: &mut Tail<Patch>,
    claimed: &mut u64,
) -> Option<Patch> {
    let before = ball.visited.get(tile);
    let free = ball.open[tile] & !before;
    let fresh = cells & free;
    let met = fresh & ball.other.get(tile);
    if met != 0 {
        return Some(Patch { tile, cells: tile::first(met) });
    }
    ball.visited.set(tile, before | fresh);
    ball.marks.insert::<false>(tile, fresh & mark);
    *claimed += u64::from(fresh.count_ones());

    let inside = tile::around(fresh) & free;
    next.push_if(inside != 0, Patch { tile, cells: inside });
    // A patch seldom touches both of two opposite edges, so one push serves for either.
    for (one, opposite) in [(East, West), (South, North)] {
        let spill =
            |way| Patch { tile: ball.layout.next(tile, way), cells: tile::spill(fresh, way) };
        let (one, opposite) = (spill(one), spill(opposite));
        let mut either = select(one.cells != 0, one, opposite);
        either.cells &= ball.open[either.tile] & !ball.visited.get(either.tile);
        next.push_if(either.cells != 0, either);
        if one.cells.min(opposite.cells) != 0 {
            next.push_if(opposite.cells & ball.open[opposite.tile] != 0, opposite);
        }
    }
    None
}
