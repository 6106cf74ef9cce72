//! What a search found.

use std::ffi::{CString, c_char};

use mazerace::{Cost, NoPath, Outcome, Path, Status};

use crate::arguments::{buffer, required};
use crate::error::{Failure, MazeraceError, guard};
use crate::point::MazeracePoint;

/// The result of one search.
pub struct MazeraceOutcome {
    outcome: Outcome,
    algorithm: CString,
}

impl MazeraceOutcome {
    pub(crate) fn new(outcome: Outcome) -> Self {
        Self { algorithm: CString::new(outcome.algorithm().name()).unwrap_or_default(), outcome }
    }
}

/// How a search ended.
#[repr(C)]
pub enum MazeraceStatus {
    /// There is no outcome: the handle is NULL.
    None = 0,
    /// There is a path.
    Found = 1,
    /// There is no path: walls part every start from every exit.
    Unreachable = 2,
    /// There is no path: every start is a wall.
    StartIsWall = 3,
    /// There is no path: every exit is a wall.
    ExitIsWall = 4,
    /// A flood or a distance field covered its whole region.
    Done = 5,
    /// The cancel token stopped the search.
    Cancelled = 6,
    /// The timeout stopped the search.
    TimedOut = 7,
    /// There is no path within the query's greatest cost.
    OverMaxCost = 8,
    /// There is a path, but only to the cell nearest to an exit: see mazerace_query_set_nearest.
    FellShort = 9,
}

impl From<Status> for MazeraceStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Found => Self::Found,
            Status::NoPath(NoPath::StartIsWall) => Self::StartIsWall,
            Status::NoPath(NoPath::ExitIsWall) => Self::ExitIsWall,
            Status::NoPath(NoPath::OverMaxCost) => Self::OverMaxCost,
            Status::NoPath(_) => Self::Unreachable,
            Status::FellShort(_) => Self::FellShort,
            Status::Done => Self::Done,
            Status::Cancelled => Self::Cancelled,
            Status::TimedOut => Self::TimedOut,
            _ => Self::None,
        }
    }
}

/// How the search ended.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_status(outcome: Option<&MazeraceOutcome>) -> MazeraceStatus {
    outcome.map_or(MazeraceStatus::None, |found| found.outcome.status().into())
}

/// As mazerace_outcome_status, but for a path that fell short it says why no exit can be reached.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_reason(outcome: Option<&MazeraceOutcome>) -> MazeraceStatus {
    match outcome.map(|found| found.outcome.status()) {
        Some(Status::FellShort(reason)) => Status::NoPath(reason).into(),
        _ => mazerace_outcome_status(outcome),
    }
}

/// The path's length in cells, where a diagonal is the root of 2; -1 if there is no path.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_length(outcome: Option<&MazeraceOutcome>) -> f64 {
    outcome.and_then(|found| found.outcome.path()).map_or(-1.0, Path::length)
}

/// The path's moves, straight or diagonal: one fewer than its cells; -1 if there is no path.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_steps(outcome: Option<&MazeraceOutcome>) -> i64 {
    outcome.and_then(|found| found.outcome.path()).map_or(-1, |path| path.steps() as i64)
}

/// The path's total cost; -1 if there is no path. With four moves and no costs it is the steps.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_cost(outcome: Option<&MazeraceOutcome>) -> f64 {
    outcome.and_then(|found| found.outcome.cost()).map_or(-1.0, Cost::to_f64)
}

/// The exact total, where a double might round it. It is -1 unless there is a path, every total is
/// whole (four moves, and no costs or whole ones paid on entering), and this one fits.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_whole_cost(outcome: Option<&MazeraceOutcome>) -> i64 {
    whole(outcome.and_then(|found| found.outcome.cost()))
}

/// A total that is whole and fits, or else -1.
pub(crate) fn whole(cost: Option<Cost>) -> i64 {
    match cost {
        Some(Cost::Whole(total)) => total.try_into().unwrap_or(-1),
        _ => -1,
    }
}

/// Whether there is a path and the search has proved that none costs less.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_is_shortest(outcome: Option<&MazeraceOutcome>) -> bool {
    outcome.is_some_and(|found| found.outcome.is_shortest())
}

/// The cells that the search reached. After a whole flood, the exact size of the region.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_visited(outcome: Option<&MazeraceOutcome>) -> u64 {
    outcome.map_or(0, |found| found.outcome.visited())
}

/// The name of the search that ran: for "auto", the one chosen. It lasts as long as the outcome.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_algorithm(outcome: Option<&MazeraceOutcome>) -> *const c_char {
    outcome.map_or(std::ptr::null(), |found| found.algorithm.as_ptr())
}

pub(crate) fn path_of(outcome: Option<&MazeraceOutcome>) -> Result<&Path, Failure> {
    let path = required(outcome, "outcome")?.outcome.path();
    path.ok_or_else(|| Failure::invalid("the outcome has no path".into()))
}

/// The path, if there is one and `capacity` is at least what it `needs`.
fn path_within(
    outcome: Option<&MazeraceOutcome>,
    capacity: usize,
    needs: fn(&Path) -> u64,
) -> Result<&Path, Failure> {
    let path = path_of(outcome)?;
    match needs(path) {
        needed if needed > capacity as u64 => {
            Err(Failure::invalid(format!("the path needs a capacity of {needed}, not {capacity}")))
        }
        _ => Ok(path),
    }
}

/// Copies out the path's cells, both ends included. `capacity` must be at least steps + 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_outcome_path(
    outcome: Option<&MazeraceOutcome>,
    cells: *mut MazeracePoint,
    capacity: usize,
) -> MazeraceError {
    guard(|| {
        let path = path_within(outcome, capacity, |path| path.steps() + 1)?;
        // SAFETY: C passes a buffer with its length.
        let places = unsafe { buffer(cells, capacity, "cells") }?;
        for (place, cell) in places.iter_mut().zip(path.cells()) {
            place.write(cell.into());
        }
        Ok(())
    })
}

/// The bytes of a path's moves as a C string.
fn moves_capacity(path: &Path) -> u64 {
    match path.movement().corners() {
        // A space follows each move but the last, which the 0 does.
        Some(_) => path.headings().map(|way| way.letters().len() as u64 + 1).sum::<u64>().max(1),
        None => path.steps() + 1,
    }
}

/// The least capacity for mazerace_outcome_moves: steps + 1 with four moves, and at most
/// 3 * steps + 1 with eight. It is 0 if there is no path.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_moves_capacity(outcome: Option<&MazeraceOutcome>) -> usize {
    outcome.and_then(|found| found.outcome.path()).map_or(0, |path| moves_capacity(path) as usize)
}

/// Copies out the path's moves as a string of the letters NESW, where N lowers y. Where diagonals
/// are allowed, spaces part the moves, as in "E NE N". `capacity` must be at least
/// mazerace_outcome_moves_capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_outcome_moves(
    outcome: Option<&MazeraceOutcome>,
    moves: *mut c_char,
    capacity: usize,
) -> MazeraceError {
    guard(|| {
        let path = path_within(outcome, capacity, moves_capacity)?;
        let gap = if path.movement().corners().is_some() { " " } else { "" };
        let letters = path.headings().flat_map(|way| gap.bytes().chain(way.letters().bytes()));
        let letters = letters.skip(gap.len()).map(|letter| letter as c_char);
        // SAFETY: C passes a buffer with its length.
        let places = unsafe { buffer(moves, capacity, "moves") }?;
        for (place, letter) in places.iter_mut().zip(letters.chain([0])) {
            place.write(letter);
        }
        Ok(())
    })
}

/// Frees an outcome.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_outcome_free(outcome: Option<Box<MazeraceOutcome>>) {
    drop(outcome);
}
