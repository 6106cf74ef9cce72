//! `auto` for diagonal moves without costs, and `jump`, which is its first choice.
//!
//! Where no diagonal is legal, the four-move searches are exact. Otherwise [`jump`](Jump) begins. If
//! it grows long, a four-move search tells whether there is a path at all, for a small share of the
//! work. Then `sweep` takes over if the jumps have been short.
//!
//! Guarantee: a shortest path.

use super::algorithm::JUMP_BYTES_A_CELL;
use super::attempt::Attempt;
use super::{Algorithm, Solver};
use crate::engine::observe::Unobserved;
use crate::engine::{Halt, Observer, Problem, Target};
use crate::search::jump::{Effort, Jump};
use crate::search::sweep;
use crate::{Corners, Grid, Movement, Path, Point};

/// So many tiles are searched for a legal diagonal in the time that `jump` takes for a jump.
const TILES_PER_JUMP: u64 = 32;

/// The jumps of a grid of so many cells can all be kept from one query to the next.
const SMALL_GRID: u64 = 1 << 19;

/// With no budget, the jumps of `auto` may take this much however small the grid. It is more than
/// those that are kept can take.
const UNBUDGETED_BYTES: u64 = 256 << 20;

/// In a narrower grid, the lines that `jump` reads would be mostly padding.
const LEAST_SIDE: u64 = 16;

/// Whether `auto` may use `jump`, and so make the grid's lines.
pub(super) fn auto_jumps(grid: &Grid, movement: Movement) -> bool {
    Algorithm::Jump.honours(grid, movement) && grid.width().min(grid.height()) >= LEAST_SIDE
}

impl Solver {
    /// Runs `auto` or `jump`, with diagonals on a grid without costs.
    pub(super) fn search_diagonally<O: Observer>(
        &mut self,
        problem: &Problem,
        attempt: &mut Attempt,
        observer: &mut O,
    ) -> Result<Path, Halt> {
        let (grid, is_auto) = (problem.grid, attempt.algorithm == Algorithm::Auto);
        if self.budget.is_some() {
            self.release_memory();
        }
        let mut next = Algorithm::Sweep;
        if is_auto && grid.known_to_have_square() == Some(false) && suits_four_moves(problem) {
            next = Algorithm::Auto;
        } else if !is_auto || auto_jumps(grid, problem.movement) {
            let room = self.room_for_jumps(grid, is_auto);
            let mut jump = Jump::new(problem, std::mem::take(&mut self.desk), room);
            attempt.algorithm = Algorithm::Jump;
            let result = match is_auto {
                true => self.jump_while_it_pays(problem, &mut jump, attempt, observer, &mut next),
                false => jump.run(u64::MAX, observer.leader()),
            };
            attempt.visited = jump.effort.visited;
            if self.budget.is_none() {
                self.desk = jump.into_desk();
            }
            if let Some(path) = result? {
                return Ok(path);
            }
            observer.start_again();
        } else if has_only_four_moves(problem)? {
            next = Algorithm::Auto;
        } else if is_far(problem) {
            self.require_connection(problem, attempt, Algorithm::Race)?;
        }
        (attempt.algorithm, attempt.visited) = (next, 0);
        match next {
            Algorithm::Auto => self.search(&with_four_moves(problem), attempt, observer),
            _ => self.search(problem, attempt, observer),
        }
    }

    /// None if another search is to take over. That is `sweep`, unless it puts another in `next`.
    fn jump_while_it_pays<O: Observer>(
        &mut self,
        problem: &Problem,
        jump: &mut Jump,
        attempt: &Attempt,
        observer: &mut O,
        next: &mut Algorithm,
    ) -> Result<Option<Path>, Halt> {
        let (grid, tuning) = (problem.grid, &attempt.tuning);
        let cells = grid.width() * grid.height();
        let trial = if cells <= SMALL_GRID { tuning.small_jump_trial } else { tuning.jump_trial };
        // A near exit is found without a look at the whole grid.
        let glance = (grid.tiles().len() as u64 / TILES_PER_JUMP).min(trial);
        if let Some(path) = jump.run(glance, observer.leader())? {
            return Ok(Some(path));
        }
        if has_only_four_moves(problem)? {
            *next = Algorithm::Auto;
            return Ok(None);
        }
        if let Some(path) = jump.run(trial, observer.leader())? {
            return Ok(Some(path));
        }
        // The race is the cheapest flood, but it may cover the whole grid however near the exit is.
        let judge = if is_far(problem) { Algorithm::Race } else { Algorithm::Auto };
        self.require_connection(problem, attempt, judge)?;
        let mut before = Effort::default();
        while let now = jump.effort
            && now.scanned - before.scanned >= (now.jumps - before.jumps) * tuning.least_jump
            && !jump.is_full()
        {
            before = now;
            if let Some(path) = jump.run(2 * now.jumps, observer.leader())? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// The most bytes for the nodes and jumps of `auto` or `jump`.
    fn room_for_jumps(&self, grid: &Grid, is_auto: bool) -> u64 {
        let sweep = sweep::most_bytes(grid.width(), grid.height());
        match self.budget {
            Some(_) if is_auto => sweep,
            Some(_) => (grid.width() * grid.height()).saturating_mul(JUMP_BYTES_A_CELL),
            None if is_auto => sweep.max(UNBUDGETED_BYTES),
            None => u64::MAX,
        }
    }

    /// Fails if a four-move search shows that there is no path. Those moves join the same cells as
    /// diagonals do, unless they may squeeze. It is left out under a greatest cost, which would not
    /// bound its work.
    fn require_connection(
        &mut self,
        problem: &Problem,
        attempt: &Attempt,
        algorithm: Algorithm,
    ) -> Result<(), Halt> {
        if problem.movement.corners() == Some(Corners::Squeeze) || problem.max_cost.is_finite() {
            return Ok(());
        }
        let mut attempt = Attempt { algorithm, wants_mask: false, mask: None, ..*attempt };
        // It is not observed, so virtual workers would become threads.
        if attempt.tuning.is_simulated {
            attempt.tuning.threads = 1;
        }
        self.search(&with_four_moves(problem), &mut attempt, &mut Unobserved).map(drop)
    }
}

/// Whether the ends are so far apart that a flood of the whole grid is little beside a `sweep`.
fn is_far(problem: &Problem) -> bool {
    let target = Target::round(problem.exits);
    let gap = |start: &Point| target.columns_to(start.x) + target.rows_to(start.y);
    let least = problem.starts.iter().map(gap).min().unwrap_or(0);
    least * least >= problem.grid.width() * problem.grid.height() / 2
}

/// Whether the four-move searches serve, in a grid with no square of open cells.
fn suits_four_moves(problem: &Problem) -> bool {
    problem.movement.corners() == Some(Corners::Strict)
}

fn has_only_four_moves(problem: &Problem) -> Result<bool, Halt> {
    Ok(suits_four_moves(problem) && !problem.grid.has_square(|| problem.limits.check())?)
}

fn with_four_moves<'a>(problem: &Problem<'a>) -> Problem<'a> {
    Problem { movement: Movement::new(), ..*problem }
}
