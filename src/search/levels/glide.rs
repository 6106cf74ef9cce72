//! Levels in straight corridors of any width, eight at a time.
//!
//! Between two straight walls a frontier keeps its shape, and each level is the last one moved on by a
//! cell. So the next eight levels are worked out once, as *stamps*, and pressed into tile after tile.
//!
//! ```text
//! # # # f # # # #      F  The frontier, whose way is east.
//! . . b F a . . .      b  Behind it: visited.
//! . b F a . . . .      a  Ahead of it: the next level.
//! b F a . . . . .      f  Its flank, the rest of its neighbours: wall.
//! # f # # # # # #
//! ```
//!
//! Proof: a level's neighbours are behind it, ahead of it or on its flank. Those behind are the level
//! before, and the flank is checked to be wall, so the next level is just the cells ahead. Those are
//! checked to be open, and in neither ball.

use super::ball::{Ball, mark_of};
use crate::Direction;
use crate::engine::{Ends, Probe, Work};
use crate::grid::layout::{Layout, Patch};
use crate::grid::tile;

/// A frontier of more patches is seldom all in straight corridors.
const MOST_PATCHES: usize = 64;
/// The stamps that are pressed between looks at the limits.
const MOST_PRESSES: usize = 1 << 14;
/// So many stamps take as long as a narrow level.
const STAMPS_A_LEVEL: u64 = 4;

/// What eight levels claim and need in one tile.
#[derive(Clone, Copy)]
struct Stamp {
    tile: usize,
    way: Direction,
    first_level: u64,
    cells: u64,
    marks: u64,
    flank: u64,
}

impl Stamp {
    /// Its cells in the tile that it has just left.
    fn last_pressed(&self, layout: Layout) -> Patch {
        Patch { tile: layout.next(self.tile, self.way.opposite()), cells: self.cells }
    }
}

pub(super) struct Glide<'a> {
    pub(super) ball: Ball<'a>,
    /// The whole of the other ball, if it will never grow.
    pub(super) fixed: Option<&'a Ends>,
    /// The level that the candidates are for.
    pub(super) level: u64,
    /// The free tiles that must lie ahead of each patch.
    pub(super) runway: usize,
}

/// What a glide has claimed, and the stamps that it pressed for that.
pub(super) struct Glided {
    pub(super) levels: u64,
    pub(super) cells: u64,
    pub(super) stamps: u64,
}

impl Glide<'_> {
    /// Claims levels for as long as the whole frontier is in straight corridors, and leaves the next
    /// level's candidates. None if it is not.
    pub(super) fn run(
        &self,
        candidates: &mut Vec<Patch>,
        probe: &mut impl Probe,
    ) -> Option<Glided> {
        let mut stamps = self.stamps(candidates)?;
        let (ball, presses) = (self.ball, self.press_on(&mut stamps, probe));
        let next = |stamp: &Stamp| Patch {
            tile: stamp.tile,
            cells: stamp.first_level & ball.open[stamp.tile],
        };
        *candidates = stamps.iter().map(next).filter(|patch| patch.cells != 0).collect();
        let each: u64 = stamps.iter().map(|stamp| u64::from(stamp.cells.count_ones())).sum();
        let (presses, stamps) = (presses as u64, (presses * stamps.len()) as u64);
        probe.count(Work::Level, stamps.div_ceil(STAMPS_A_LEVEL), 0, each * presses);
        (presses > 0).then_some(Glided { levels: 8 * presses, cells: each * presses, stamps })
    }

    /// Tells how often it pressed the stamps. It has a function of its own for the sake of registers.
    #[inline(never)]
    fn press_on(&self, stamps: &mut [Stamp], probe: &mut impl Probe) -> usize {
        let (ball, most) = (self.ball.trimmed(), MOST_PRESSES / stamps.len());
        let mut presses = 0;
        while presses < most && press(ball, self.fixed, stamps) {
            presses += 1;
            if probe.records() {
                stamps.iter().for_each(|stamp| probe.record(stamp.last_pressed(ball.layout)));
            }
        }
        presses
    }

    /// None unless each part of the frontier has a way, and visited cells behind it.
    fn stamps(&self, candidates: &[Patch]) -> Option<Vec<Stamp>> {
        let Ball { layout, visited, .. } = self.ball;
        if candidates.len() > MOST_PATCHES {
            return None;
        }
        let mut fronts: [Sparse; 4] = Default::default();
        for &Patch { tile, cells } in candidates {
            let patch = Patch { tile, cells: cells & self.free(tile) };
            if patch.cells != 0 {
                fronts[self.way_of(patch)? as usize].add(patch);
            }
        }
        let mut stamps = Vec::new();
        for (front, way) in fronts.iter().zip(Direction::ALL) {
            let [ahead, right, behind, left] = [0, 1, 2, 3]
                .map(|turns| front.moved(layout, Direction::from_code(way as u64 + turns)));
            if behind.0.iter().any(|patch| patch.cells & !visited.get(patch.tile) != 0) {
                return None;
            }
            for &patch in &front.0 {
                stamp_at(&mut stamps, patch.tile, way).first_level = patch.cells;
                for (tile, cells, marks) in self.swept(patch, way) {
                    let stamp = stamp_at(&mut stamps, tile, way);
                    (stamp.cells, stamp.marks) = (stamp.cells | cells, stamp.marks | marks);
                }
            }
            for &Patch { tile, cells } in left.0.iter().chain(&right.0) {
                let flank = Patch { tile, cells: cells & !ahead.get(tile) & !behind.get(tile) };
                for (tile, cells, _) in self.swept(flank, way) {
                    stamp_at(&mut stamps, tile, way).flank |= cells;
                }
            }
        }
        (!stamps.is_empty()).then_some(stamps)
    }

    fn free(&self, tile: usize) -> u64 {
        self.ball.open[tile] & !self.ball.visited.get(tile)
    }

    /// A way in which the patch's first cell has its runway. It is only a guess, which the stamps test.
    fn way_of(&self, patch: Patch) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| {
            let (mut tile, line) = (patch.tile, tile::line(patch.cells, way as usize % 2 == 1));
            (0..self.runway).all(|_| {
                tile = self.ball.layout.next(tile, way);
                self.free(tile) & line == line
            })
        })
    }

    /// The tiles that a patch passes in eight levels, each with those cells and their marks.
    fn swept(
        &self,
        patch: Patch,
        way: Direction,
    ) -> impl Iterator<Item = (usize, u64, u64)> + use<> {
        let (mut here, mut beyond) = (patch.cells, 0);
        let mut tiles =
            [patch.tile, self.ball.layout.next(patch.tile, way)].map(|tile| (tile, 0, 0));
        for level in self.level..self.level + 8 {
            for ((_, cells, marks), now) in tiles.iter_mut().zip([here, beyond]) {
                *cells |= now;
                *marks |= now & mark_of(level);
            }
            beyond = tile::shift(beyond, way) | tile::spill(here, way);
            here = tile::shift(here, way);
        }
        tiles.into_iter().filter(|&(_, cells, _)| cells != 0)
    }
}

/// Claims the cells of all the stamps and moves them on, or does nothing. Each is tested after those
/// before it have been claimed, since two parts of the frontier may run into each other.
#[inline(always)]
fn press(ball: Ball, fixed: Option<&Ends>, stamps: &mut [Stamp]) -> bool {
    let Ball { layout, open, visited, marks, .. } = ball;
    for index in 0..stamps.len() {
        let Stamp { tile, way, cells, marks: marked, flank, .. } = stamps[index];
        let taken = !open[tile] | visited.get(tile) | ball.other_in(fixed, tile);
        if cells & taken | flank & open[tile] != 0 {
            lift(ball, &mut stamps[..index]);
            return false;
        }
        if cells != 0 {
            visited.insert::<false>(tile, cells);
            marks.insert::<false>(tile, marked);
        }
        stamps[index].tile = layout.next(tile, way);
    }
    true
}

/// Takes back the last press of these stamps.
fn lift(ball: Ball, stamps: &mut [Stamp]) {
    for stamp in stamps {
        let Patch { tile, cells } = stamp.last_pressed(ball.layout);
        ball.visited.set(tile, ball.visited.get(tile) & !cells);
        ball.marks.set(tile, ball.marks.get(tile) & !cells);
        stamp.tile = tile;
    }
}

fn stamp_at(stamps: &mut Vec<Stamp>, tile: usize, way: Direction) -> &mut Stamp {
    match stamps.iter().position(|stamp| (stamp.tile, stamp.way) == (tile, way)) {
        Some(index) => &mut stamps[index],
        None => stamps.push_mut(Stamp { tile, way, first_level: 0, cells: 0, marks: 0, flank: 0 }),
    }
}

/// Cells in a few tiles, each of which is listed once.
#[derive(Default)]
struct Sparse(Vec<Patch>);

impl Sparse {
    fn get(&self, tile: usize) -> u64 {
        self.0.iter().find(|patch| patch.tile == tile).map_or(0, |patch| patch.cells)
    }

    fn add(&mut self, more: Patch) {
        match self.0.iter_mut().find(|patch| patch.tile == more.tile) {
            Some(patch) => patch.cells |= more.cells,
            None => self.0.extend((more.cells != 0).then_some(more)),
        }
    }

    /// The cells one move away.
    fn moved(&self, layout: Layout, way: Direction) -> Self {
        let mut moved = Self::default();
        for &Patch { tile, cells } in &self.0 {
            moved.add(Patch { tile, cells: tile::shift(cells, way) });
            moved.add(Patch { tile: layout.next(tile, way), cells: tile::spill(cells, way) });
        }
        moved
    }
}
