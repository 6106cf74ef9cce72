//! One growing ball, and its changes between narrow and wide levels.

use super::ball::Ball;
use super::glide::{Glide, Glided};
use super::place::Extent;
use super::round::Round;
use super::wide::{Advance, Focus, Wide};
use super::{corridor, narrow, window};
use crate::Point;
use crate::engine::planes::Plane;
use crate::engine::{Context, Ends, Halt, Observer, Probe, Problem, Work};
use crate::grid::layout::Patch;
use crate::grid::tile;

pub(super) struct Side<'a> {
    problem: &'a Problem<'a>,
    /// 0 round the starts, 1 round the exits.
    number: usize,
    ball: Ball<'a>,
    /// The whole of the other ball, if it will never grow.
    fixed: Option<&'a Ends>,
    pub(super) focus: Focus,
    /// The bounding box of the ends.
    ends: Extent,
    /// The colour of level 0.
    colour: u64,
    /// The next level to claim.
    level: u64,
    /// The frontier while levels are narrow.
    candidates: Vec<Patch>,
    /// The frontier while they are wide.
    wide: Option<Wide>,
    /// Wide levels that did not pay are not tried again before this level.
    narrow_until: u64,
    /// The levels to wait after the next such failure.
    patience: u64,
    patches_per_turn: usize,
    /// What the last wide round found.
    cells_per_window: u64,
    /// The stamps that it has pressed in [glides](super::glide).
    pub(super) stamps: u64,
}

/// A window that finds fewer cells in a round costs more for each than a skeleton does.
const THIN_WINDOW: u64 = 64;
/// The most levels for which a turn is lengthened.
const LONG_TURN: u64 = 64;
/// The patches in a turn after a glide. It is short, as the corridor may go straight again.
const TURN_AT_A_BEND: usize = 128;
const LEAST_PATIENCE: u64 = 2 * window::LEVELS;

impl<'a> Side<'a> {
    /// The first of `ends` is in level 0.
    pub(super) fn new(
        problem: &'a Problem<'a>,
        number: usize,
        ends: &[Point],
        [visited, other, marks]: [Plane<'a>; 3],
        fixed: Option<&'a Ends>,
    ) -> Self {
        let (layout, open) = (problem.grid.layout(), problem.grid.tiles());
        Self {
            problem,
            number,
            ball: Ball { layout, open, visited, other: other.bits(), marks: marks.bits() },
            fixed,
            focus: Focus::None,
            ends: Extent::of(ends),
            colour: ends[0].colour(),
            level: 0,
            candidates: Vec::new(),
            wide: None,
            narrow_until: 0,
            patience: LEAST_PATIENCE,
            patches_per_turn: 4,
            cells_per_window: u64::MAX,
            stamps: 0,
        }
    }

    pub(super) fn level(&self) -> u64 {
        self.level
    }

    /// About what the next level costs, in patches. Zero once the ball can grow no more.
    pub(super) fn width(&self) -> usize {
        self.wide.as_ref().map_or(self.candidates.len(), |wide| 2 * wide.windows())
    }

    /// Whether the frontier is too thin for levels to be the fastest way on.
    pub(super) fn is_thin(&self) -> bool {
        self.wide.is_none() || self.cells_per_window < THIN_WINDOW
    }

    /// About how far the frontier is from the target. None while levels are narrow.
    pub(super) fn nearest(&self, target: Extent) -> Option<u64> {
        self.wide.as_ref()?.nearest(target)
    }

    /// Where the ball's cells can be.
    pub(super) fn extent(&self) -> Extent {
        self.ends.widened(self.level)
    }

    /// Claims one level, which these ends join. Like `advance`, returns a cell of the other ball.
    pub(super) fn set_out(
        &mut self,
        context: &mut Context<impl Observer>,
        ends: &Ends,
    ) -> Result<Option<Patch>, Halt> {
        self.problem.limits.check()?;
        self.candidates.extend(ends.patches());
        Ok(self.narrow_levels(context, 0))
    }

    /// Claims some whole levels, or stops at a cell of level `level()` that the other ball holds.
    pub(super) fn advance(
        &mut self,
        context: &mut Context<impl Observer>,
        other: Extent,
    ) -> Result<Option<Patch>, Halt> {
        let may_widen = self.ball.layout.has_strips() && self.level >= self.narrow_until;
        if self.wide.is_none() && may_widen && self.candidates.len() >= context.tuning.wide_level {
            self.wide = Some(Wide::new(self.problem.grid, context, &self.candidates));
        }
        if self.wide.is_none() && self.glide(context) {
            return Ok(None);
        }
        let Some(wide) = &mut self.wide else {
            // Turns start short, so that a small ball at the other end gets its turn early.
            self.patches_per_turn = (2 * self.patches_per_turn).min(context.tuning.narrow_turn);
            // A turn takes up the whole frontier afresh, so one that is to stay narrow gets long turns.
            let levels = self.narrow_until.saturating_sub(self.level).min(LONG_TURN);
            let long_turn =
                self.candidates.len().min(context.tuning.narrow_turn / 4) * levels as usize;
            let budget = self.patches_per_turn.max(long_turn);
            let probe = context.observer.leader();
            let cells =
                corridor::follow(self.ball, self.level, &mut self.candidates, budget, probe);
            probe.count(Work::Level, cells.div_ceil(8), 0, cells);
            probe.levels(self.number, self.level, cells, cells);
            self.level += cells;
            context.visited += cells;
            let in_corridor = cells >= budget as u64;
            return Ok(if in_corridor { None } else { self.narrow_levels(context, budget) });
        };
        let round = Round { ball: self.ball, level: self.level, colour: self.colour, other };
        let Advance { levels, cells_per_window } =
            wide.advance((self.number, round), self.focus, context, self.problem.limits)?;
        self.level += levels;
        self.cells_per_window = cells_per_window.unwrap_or(u64::MAX);
        self.patience = self.patience.saturating_sub(levels / window::LEVELS).max(LEAST_PATIENCE);
        // A round in which the balls meet is not kept. Narrow levels find the very cell.
        if cells_per_window.is_none_or(|cells| cells < context.tuning.cells_per_window) {
            context.observer.leader().count(Work::Narrowing, wide.windows() as u64, 0, 0);
            let colour = tile::of_colour(self.colour + self.level);
            self.candidates = wide.candidates(self.ball, colour, self.problem.limits)?;
            self.wide = None;
            self.narrow_until = self.level + self.patience;
            self.patience = (2 * self.patience).min(1 << 10);
        }
        Ok(None)
    }

    /// Tells whether it has claimed any level.
    fn glide(&mut self, context: &mut Context<impl Observer>) -> bool {
        let Self { ball, fixed, level, .. } = *self;
        let (runway, probe) = (context.tuning.runway, context.observer.leader());
        let glided = Glide { ball, fixed, level, runway }.run(&mut self.candidates, probe);
        let Some(Glided { levels, cells, stamps }) = glided else { return false };
        probe.levels(self.number, level, levels, cells);
        self.level += levels;
        self.stamps += stamps;
        self.patches_per_turn = TURN_AT_A_BEND;
        context.visited += cells;
        context.glided += cells;
        true
    }

    fn narrow_levels(
        &mut self,
        context: &mut Context<impl Observer>,
        budget: usize,
    ) -> Option<Patch> {
        context.tuning.isa.run(narrow::Levels {
            colour: tile::of_colour(self.colour + self.level),
            ball: self.ball,
            fixed: self.fixed,
            level: &mut self.level,
            candidates: &mut self.candidates,
            budget,
            claimed: &mut context.visited,
            side: self.number,
            probe: context.observer.leader(),
        })
    }
}
