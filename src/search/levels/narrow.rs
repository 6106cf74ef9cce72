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

use super::ball::Ball;
use super::census::Census;
use super::entrance::Entrance;
use super::lanes::{Block, Pass};
use crate::Direction;
use crate::base::list::{List, Tail};
use crate::engine::{Ends, Probe};
use crate::grid::layout::Patch;
use crate::grid::tile::{self, CORNERS};
use crate::simd::{Batch, Kernel, LANES, Vector};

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
        frontier.enter::<V::Batch>(candidates, 0);
        candidates.clear();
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
    /// Sees to the noticed cells. All crossings are listed before any is made, so that the processor
    /// can overlap them.
    #[inline(always)]
    fn cross<B: Batch>(&mut self, crossings: &mut List<Patch>) {
        self.roomy = 0;
        if self.is_near {
            self.meet();
        }
        let ball = self.ball;
        for block in &self.blocks {
            crossings.with_room(
                4 * 64,
                #[inline(always)]
                |crossings| {
                    for lane in block.eventful_lanes() {
                        spill(
                            &ball,
                            Patch { tile: block.tile[lane], cells: block.noticed.0[lane] },
                            crossings,
                        );
                    }
                },
            );
        }
        loop {
            // Except at a corner, the only way out from where we came in is back.
            self.enter::<B>(crossings.as_slice(), !CORNERS);
            crossings.truncate(0);
            if self.at_corners.is_empty() {
                return;
            }
            while let Some(patch) = self.at_corners.pop() {
                self.meets_next |= patch.cells & ball.other_in(self.fixed, patch.tile) != 0;
                crossings.with_room(4, |crossings| spill(&ball, patch, crossings));
            }
        }
    }

    /// Takes note of the noticed cells that the other ball holds.
    #[inline(always)]
    fn meet(&mut self) {
        for block in &mut self.blocks {
            for lane in block.eventful_lanes() {
                let tile = block.tile[lane];
                let met = block.noticed.0[lane] & self.ball.other_in(self.fixed, tile);
                let claimed = met & !self.pass.first_colour;
                self.meets_next |= claimed != met;
                if claimed != 0 {
                    // The balls share their marks, so they must not overlap.
                    block.free.0[lane] |= claimed;
                    self.meeting = Some(Patch { tile, cells: tile::first(claimed) });
                }
            }
        }
    }

    /// Adds candidates to the lanes that hold their tiles, or else to idle ones. Those that are `dull`
    /// lead out of their tile to nowhere new.
    #[inline(always)]
    fn enter<B: Batch>(&mut self, candidates: &[Patch], dull: u64) {
        let Self { ball, fixed, cells, entries, .. } = *self;
        let first_colour = self.pass.first_colour;
        let mut entrance = Entrance { ball, fixed, dull, others: 0, cells, entries };
        let (blocks, roomy) = (&mut self.blocks, &mut self.roomy);
        self.at_corners.with_room(
            candidates.len(),
            #[inline(always)]
            |at_corners| {
                // Notices the new, watched candidates that the next pass would notice too late.
                let mut look_ahead = |tile, cells: u64| {
                    let cells = cells & first_colour;
                    at_corners.push_if(cells != 0, Patch { tile, cells });
                };
                match &mut blocks[..] {
                    [only] if only.idle.count_ones() as usize >= candidates.len() => {
                        let mut idle = only.idle;
                        for &patch in candidates {
                            look_ahead(
                                patch.tile,
                                entrance.sole_block::<B>(patch, only, &mut idle),
                            );
                        }
                        only.idle = idle;
                    }
                    _ => {
                        for &patch in candidates {
                            look_ahead(patch.tile, entrance.any_block::<B>(patch, blocks, roomy));
                        }
                    }
                }
            },
        );
        (self.cells, self.entries) = (entrance.cells, entrance.entries);
        self.is_near |= entrance.others != 0;
    }
}

/// Lists the steps from some cells into other tiles.
#[inline(always)]
fn spill(ball: &Ball, from: Patch, crossings: &mut Tail<Patch>) {
    let tiles = ball.layout.around(from.tile);
    let cells =
        Direction::ALL.map(|way| tile::spill(from.cells, way) & ball.open[tiles[way as usize]]);
    for way in 0..4 {
        crossings.push_if(cells[way] != 0, Patch { tile: tiles[way], cells: cells[way] });
    }
}
