//! Many queries on one grid.

use std::mem::MaybeUninit;

use mazerace::Query;

use crate::arguments::{array, buffer, required};
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::outcome::MazeraceOutcome;
use crate::query::MazeraceQuery;
use crate::solver::MazeraceSolver;

/// Answers `count` queries as mazerace_solver_solve would, in parallel across queries. It changes
/// none of them. `outcomes` gets an outcome for each, to be freed, and `errors` a code for each:
/// a query that fails has a NULL outcome, and affects no other. `errors` may be NULL: the call
/// then fails if any query does, and its message names the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_solver_solve_many(
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    // Not `*const *const`, to which C will not convert an array of handles.
    queries: *const *mut MazeraceQuery,
    count: usize,
    outcomes: *mut Option<Box<MazeraceOutcome>>,
    errors: *mut MazeraceError,
) -> MazeraceError {
    guard(|| {
        // SAFETY: C passes a buffer with its length.
        let outcomes = unsafe { buffer(outcomes, count, "outcomes") }?;
        outcomes.fill_with(|| MaybeUninit::new(None));
        // SAFETY: C passes an array of handles with its length.
        let queries = unsafe { copies(array(queries, count, "queries")?) }?;
        let solver = &mut required(solver, "solver")?.0;
        let results = required(grid, "grid")?.0.solve_many(solver, &queries);

        let failures =
            results.iter().map(|result| result.as_ref().err().cloned().map(Failure::from));
        if errors.is_null() {
            for (index, failure) in failures.enumerate() {
                if let Some(failure) = failure {
                    return Err(failure.of_query(index));
                }
            }
        } else {
            // SAFETY: C passes a buffer with its length.
            let errors = unsafe { buffer(errors, count, "errors") }?;
            for (place, failure) in errors.iter_mut().zip(failures) {
                place.write(failure.map_or(MazeraceError::None, |failure| failure.code()));
            }
        }
        for (place, result) in outcomes.iter_mut().zip(results) {
            place.write(result.ok().map(|outcome| Box::new(MazeraceOutcome::new(outcome))));
        }
        Ok(())
    })
}

/// # Safety
/// Each handle is null, or a query that nothing changes during the call from C.
unsafe fn copies(handles: &[*mut MazeraceQuery]) -> Result<Vec<Query>, Failure> {
    // SAFETY: the caller vouches for it.
    let queries = handles.iter().map(|handle| unsafe { handle.as_ref() });
    let copy = |(index, query): (usize, Option<&MazeraceQuery>)| match query {
        Some(query) => Ok(query.query.clone()),
        None => Err(Failure::invalid(format!("`queries[{index}]` is NULL"))),
    };
    queries.enumerate().map(copy).collect()
}
