//! What a search may take, and the budget that it is held to.

use std::ffi::c_char;
use std::mem::{MaybeUninit, take};

use mazerace::{MemoryBudget, Solver};

use crate::arguments::{required, string};
use crate::error::{MazeraceError, guard};
use crate::solver::MazeraceSolver;

/// The most bytes that a grid of this size, one search of it by this algorithm and the path take
/// together. For a size that no grid can have it is UINT64_MAX.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_memory_estimate(
    width: u64,
    height: u64,
    algorithm: *const c_char,
    bytes: Option<&mut MaybeUninit<u64>>,
) -> MazeraceError {
    guard(|| {
        // SAFETY: C passes a string.
        let algorithm = unsafe { string(algorithm, "algorithm") }?.parse()?;
        required(bytes, "bytes")?.write(Solver::memory_estimate(width, height, algorithm));
        Ok(())
    })
}

/// The bytes that the process can still have: the least that its machine, its container and its
/// limit on address space leave. Where the system does not say, it is UINT64_MAX.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_memory_available(bytes: Option<&mut MaybeUninit<u64>>) -> MazeraceError {
    guard(|| {
        required(bytes, "bytes")?.write(MemoryBudget::available().bytes());
        Ok(())
    })
}

/// Refuses with MAZERACE_ERROR_MEMORY, before it allocates, any search whose
/// mazerace_memory_estimate is above `bytes`, and any distance field that would be. A batch runs
/// only as many searches at once as fit. A new solver has no budget.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_solver_set_memory_budget(
    solver: Option<&mut MazeraceSolver>,
    bytes: u64,
) -> MazeraceError {
    guard(|| {
        let solver = &mut required(solver, "solver")?.0;
        *solver = take(solver).memory_budget(bytes);
        Ok(())
    })
}
