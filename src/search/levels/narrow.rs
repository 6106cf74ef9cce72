//! Narrow levels: one thread, with no barrier and no locked instruction.
//!
//! Each tile of the frontier is *held* in a lane of a vector, with all that the search knows of it.
//! A step inside the tiles is then a dozen instructions for eight of them, and the planes are
//! touched only when a step crosses into another tile.
//!
//! A *pass* takes two levels, and then sees to the crossings, whose latency is most of the cost. A
//! pass knows the level after its own, so it notices crossings one level early. What crosses is then
//! due in the first or the second level of the next pass, and its chessboard colour tells which.
//!
//! While a tile is held, its word in the visited plane is the number of its lane. Any word can be
//! taken for such a number, and is one only if that lane does hold the tile.

use std::hint::select_unpredictable as select;

use super::ball::Ball;
use super::census::Census;
use super::lanes::{Block, Pass};
use crate::Direction;
use crate::base::list::{List, Tail};
use crate::engine::{Ends, Probe};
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
    /// The cells of a tile that have the colour of that level.
    pub(super) colour: u64,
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
        let Self { ball, fixed, level, colour, candidates, mut budget, claimed, side, probe } =
            self;
        let mut census = Census::new(probe, side, *level);
        let mut frontier = Frontier {
            ball: ball.trimmed(),
            fixed,
            blocks: vec![Block::EMPTY],
            roomy: 0,
            pass: Pass { first_colour: 0, second_level: *level },
            at_corners: List::default(),
            is_near: false,
            meeting: None,
            meets_next: false,
            cells: 0,
            entries: 0,
        };
        let mut crossings = List::default();
        for patch in candidates.drain(..) {
            frontier.enter::<V::Batch>(patch, 0);
        }
        loop {
            let pass = &mut frontier.pass;
            match &mut frontier.blocks[..] {
                [only @ Block { groups: 1, .. }] if pass.first_colour != 0 => {
                    budget = budget.saturating_sub(2 * LANES);
                    only.coast::<V>(pass, &mut census);
                }
                blocks => {
                    pass.show(&mut census, || blocks.iter().flat_map(Block::lanes));
                    for block in blocks {
                        budget = budget.saturating_sub(2 * block.groups * LANES);
                        block.step::<V>(*pass);
                    }
                }
            }
            *level = pass.second_level;
            *pass = Pass { first_colour: !colour, second_level: *level + 2 };
            frontier.cross::<V::Batch>(&mut crossings);
            if frontier.meeting.is_some() || frontier.meets_next || budget == 0 {
                break;
            }
        }
        for block in &frontier.blocks {
            for lane in 0..block.groups * LANES {
                frontier.cells -= block.release(lane, &frontier.ball);
                let cells = block.cells.0[lane] & block.free.0[lane] & frontier.pass.first_colour;
                candidates.extend((cells != 0).then_some(Patch { tile: block.tile[lane], cells }));
            }
        }
        *claimed += frontier.cells;
        census.close(*level + 1, frontier.cells, frontier.entries);
        *level += u64::from(frontier.meeting.is_none());
        frontier.meeting
    }
}

struct Frontier<'a> {
    ball: Ball<'a>,
    fixed: Option<&'a Ends>,
    blocks: Vec<Block>,
    /// The block in which to look first for an idle lane.
    roomy: usize,
    /// The next pass.
    pass: Pass,
    /// Cells that have crossed for its first level, and may lead straight on into another tile.
    at_corners: List<Patch>,
    /// Whether it has entered a tile in which the other ball has a cell.
    is_near: bool,
    /// A cell of the last level that the other ball holds.
    meeting: Option<Patch>,
    /// Whether the next level has such a cell. That ends the turn, and the next turn finds it.
    meets_next: bool,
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

    /// Sees to the noticed cells. All crossings are listed before any is made, so that the processor
    /// can overlap them.
    #[inline(always)]
    fn cross<B: Batch>(&mut self, crossings: &mut List<Patch>) {
        self.roomy = 0;
        for index in 0..self.blocks.len() {
            let mut eventful = self.blocks[index].eventful;
            crossings.with_room(
                4 * 64,
                #[inline(always)]
                |crossings| {
                    while eventful != 0 {
                        let lane = eventful.trailing_zeros() as usize % 64;
                        eventful &= eventful - 1;
                        let block = &self.blocks[index];
                        let (tile, noticed) = (block.tile[lane], block.noticed.0[lane]);
                        if self.is_near {
                            self.meet(index, lane, noticed & self.other(tile));
                        }
                        self.spill(Patch { tile, cells: noticed }, crossings);
                    }
                },
            );
        }
        loop {
            for &crossing in crossings.as_slice() {
                // Except at a corner, the only way out from where we came in is back.
                self.enter::<B>(crossing, crossing.cells & !CORNERS);
            }
            crossings.truncate(0);
            if self.at_corners.is_empty() {
                return;
            }
            while let Some(patch) = self.at_corners.pop() {
                self.meets_next |= patch.cells & self.other(patch.tile) != 0;
                crossings.with_room(4, |crossings| self.spill(patch, crossings));
            }
        }
    }

    /// Takes note of a lane's noticed cells that the other ball holds.
    #[inline(always)]
    fn meet(&mut self, block: usize, lane: usize, met: u64) {
        let block = &mut self.blocks[block];
        let claimed = met & !self.pass.first_colour;
        self.meets_next |= claimed != met;
        if claimed != 0 {
            // The balls share their marks, so they must not overlap.
            block.free.0[lane] |= claimed;
            self.meeting = Some(Patch { tile: block.tile[lane], cells: tile::first(claimed) });
        }
    }

    /// Lists the steps from some cells into other tiles.
    #[inline(always)]
    fn spill(&self, from: Patch, crossings: &mut Tail<Patch>) {
        let tiles = self.ball.layout.around(from.tile);
        let cells = Direction::ALL
            .map(|way| tile::spill(from.cells, way) & self.ball.open[tiles[way as usize]]);
        for way in 0..4 {
            crossings.push_if(cells[way] != 0, Patch { tile: tiles[way], cells: cells[way] });
        }
    }

    /// Adds candidates to the lane that holds their tile, or else to an idle one. `dull` are those
    /// that lead out of the tile to nowhere new.
    #[inline(always)]
    fn enter<B: Batch>(&mut self, Patch { tile, cells }: Patch, dull: u64) {
        let Ball { layout, open, visited, marks, .. } = self.ball;
        let other = self.other(tile);
        self.is_near |= other != 0;
        let word = visited.get(tile);
        let hint = (word as usize).min(64 * self.blocks.len() - 1);
        let held = self.blocks[hint / 64].tile[hint % 64] == tile;
        // A wide corridor is entered again at every level, which a branch can foresee.
        if select(held, open[tile], 0).count_ones() > WIDE_TILE {
            let (block, lane) = (&mut self.blocks[hint / 64], hint % 64);
            block.idle &= !(1 << lane);
            block.cells.0[lane] |= cells;
            block.watched.0[lane] &= !dull | other;
            let watched = block.watched.0[lane] & block.free.0[lane];
            return self.look_ahead(Patch { tile, cells: cells & watched });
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
        let free = select(held, block.free.0[lane], open[tile] & !word);
        let left = block.release(lane, &self.ball);
        self.cells = self.cells + u64::from(free.count_ones()) - left;
        self.entries += 1;
        visited.set(tile, number as u64);
        block.idle &= !(1 << lane);
        block.cells.0[lane] |= cells;
        (block.tile[lane], block.free.0[lane]) = (tile, free);
        (block.marks.0[lane], block.watched.0[lane]) = (0, watched);
        self.look_ahead(Patch { tile, cells: cells & watched & free });
    }

    /// Notices those of some new, watched candidates that the next pass would notice too late.
    #[inline(always)]
    fn look_ahead(&mut self, Patch { tile, cells }: Patch) {
        let cells = cells & self.pass.first_colour;
        self.at_corners.with_room(1, |list| list.push_if(cells != 0, Patch { tile, cells }));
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
