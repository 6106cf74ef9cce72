//! Running searches.

use std::mem::MaybeUninit;

use mazerace::format::Layers;
use mazerace::{Error, Outcome, Solver};

use crate::arguments::{cleared, required};
use crate::error::{MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::outcome::MazeraceOutcome;
use crate::query::MazeraceQuery;

/// Worker threads and scratch memory, reused from search to search. It runs one call at a time.
pub struct MazeraceSolver(pub(crate) Solver);

/// A solver with this many workers, the calling thread among them: 1 starts no thread, and 0 is
/// a worker for each core.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_solver_new(
    threads: usize,
    solver: Option<&mut MaybeUninit<Option<Box<MazeraceSolver>>>>,
) -> MazeraceError {
    guard(|| {
        let solver = cleared(solver, "solver")?;
        let made = if threads == 0 { Solver::new() } else { Solver::with_threads(threads)? };
        *solver = Some(Box::new(MazeraceSolver(made)));
        Ok(())
    })
}

fn solve(solver: &mut Solver, layers: &Layers, asked: &MazeraceQuery) -> Result<Outcome, Error> {
    solver.solve(layers.grid_for(&asked.query)?, &asked.query)
}

fn reach(solver: &mut Solver, layers: &Layers, asked: &MazeraceQuery) -> Result<Outcome, Error> {
    solver.reach(layers.grid_for(&asked.starts)?, &asked.query)
}

fn answer(
    search: fn(&mut Solver, &Layers, &MazeraceQuery) -> Result<Outcome, Error>,
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    query: Option<&MazeraceQuery>,
    outcome: Option<&mut MaybeUninit<Option<Box<MazeraceOutcome>>>>,
) -> MazeraceError {
    guard(|| {
        let outcome = cleared(outcome, "outcome")?;
        let (grid, query) = (required(grid, "grid")?, required(query, "query")?);
        let found = search(&mut required(solver, "solver")?.0, &grid.0, query)?;
        *outcome = Some(Box::new(MazeraceOutcome::new(found)));
        Ok(())
    })
}

/// Looks for a path from a start to an exit.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_solver_solve(
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    query: Option<&MazeraceQuery>,
    outcome: Option<&mut MaybeUninit<Option<Box<MazeraceOutcome>>>>,
) -> MazeraceError {
    answer(solve, solver, grid, query, outcome)
}

/// Floods all that the starts reach. It ends with MAZERACE_STATUS_DONE, and the size of the region
/// in mazerace_outcome_visited. The query's exits and algorithm are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_solver_reach(
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    query: Option<&MazeraceQuery>,
    outcome: Option<&mut MaybeUninit<Option<Box<MazeraceOutcome>>>>,
) -> MazeraceError {
    answer(reach, solver, grid, query, outcome)
}

/// Ends a solver's threads, and frees it.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_solver_free(solver: Option<Box<MazeraceSolver>>) {
    guard(|| {
        drop(solver);
        Ok(())
    });
}
