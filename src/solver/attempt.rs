//! Running the search that an [`Algorithm`] names.

use super::{Algorithm, Solver, auto};
use crate::engine::planes::Scratch;
use crate::engine::{Context, Halt, Observer, Problem, Tuning, UNREACHABLE};
use crate::search::{par_bfs, race, sweep, textbook};
use crate::{Corners, Grid, Order, Path};

/// What runs, and how far it got.
pub(super) struct Attempt {
    /// A search that hands over to another puts that one here.
    pub(super) algorithm: Algorithm,
    pub(super) order: Order,
    pub(super) tuning: Tuning,
    pub(super) visited: u64,
    /// Whether a whole flood is to leave its cells in `mask`.
    pub(super) wants_mask: bool,
    pub(super) mask: Option<Box<Grid>>,
}

impl Solver {
    pub(super) fn search<O: Observer>(
        &mut self,
        problem: &Problem,
        attempt: &mut Attempt,
        observer: &mut O,
    ) -> Result<Path, Halt> {
        problem.limits.check()?;
        match attempt.algorithm {
            Algorithm::Auto if problem.grid.has_costs() => attempt.algorithm = Algorithm::Sweep,
            Algorithm::Auto | Algorithm::Jump if problem.movement.corners().is_some() => {
                return self.search_diagonally(problem, attempt, observer);
            }
            Algorithm::Jump => attempt.algorithm = Algorithm::BiBfs,
            _ => {}
        }
        let Attempt { algorithm, order, tuning, visited, wants_mask, mask } = attempt;
        // The budget has room for one search's memory only.
        if self.budget.is_some() && !algorithm.traits().memory.uses_scratch {
            self.release_memory();
        } else if self.budget.is_some() {
            self.arena = sweep::Arena::default();
        }
        let probe = observer.leader();
        let search: fn(&Problem, &mut Context<O>, &mut Algorithm) -> _ = match algorithm {
            Algorithm::Recursive => return textbook::recursive(problem, *order, visited, probe),
            Algorithm::Dfs => return textbook::dfs(problem, *order, visited, probe),
            Algorithm::Bfs => return textbook::bfs(problem, *order, visited, probe),
            Algorithm::Dijkstra => return textbook::dijkstra(problem, visited, probe),
            Algorithm::AStar => return textbook::astar(problem, visited, probe),
            Algorithm::Sweep => {
                let (crew, arena) = (&mut self.crew, &mut self.arena);
                return sweep::Sweep { problem, crew, arena, observer, tuning, visited }.route();
            }
            // Only a flood comes here with diagonals.
            Algorithm::Race if problem.movement.corners() == Some(Corners::Squeeze) => {
                |problem, context, _| race::squeeze::flood(problem, context)
            }
            Algorithm::Race => |problem, context, _| race::tiles::search(problem, context),
            Algorithm::RaceCells => |problem, context, _| race::cells::search(problem, context),
            Algorithm::ParBfs => |problem, context, _| par_bfs::search(problem, context),
            Algorithm::Auto
            | Algorithm::Jump
            | Algorithm::Detour
            | Algorithm::Tree
            | Algorithm::Scout
            | Algorithm::Skeleton
            | Algorithm::BiBfs => auto::search,
        };
        let layout = problem.grid.layout();
        let kept = self.scratch.take().filter(|scratch| scratch.fits(layout));
        let mut scratch = kept.map_or_else(|| Scratch::new(layout), Ok)?;
        let planes = scratch.share(layout);
        let mut context = Context::new(&mut self.crew, observer, *tuning, planes, self.allowance);
        if !matches!(algorithm, Algorithm::Auto | Algorithm::Detour) {
            context.expect_area();
        }
        // A search that was stopped does not keep its caller waiting, and leaves the rest to the next.
        let result = context.clear(problem).and_then(|()| search(problem, &mut context, algorithm));
        let result = result.or_else(|halt| {
            if *wants_mask && halt == UNREACHABLE {
                let reached = context.plane(0);
                *mask = Some(Box::new(problem.grid.with_tiles(|tile| reached.get(tile))?));
            }
            Err(halt)
        });
        *visited = context.visited;
        let _ = context.clear(problem);
        self.scratch = Some(scratch);
        if self.allowance.is_limited() {
            // What comes next has the same budget.
            self.release_memory();
            #[cfg(feature = "memory")]
            super::memory::give_back_freed();
        }
        result
    }
}
