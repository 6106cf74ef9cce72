//! What to search for.

use std::ffi::c_char;
use std::mem::{MaybeUninit, replace};
use std::time::Duration;

use mazerace::{Movement, Point, Query};

use crate::arguments::{array, cleared, named, required, string};
use crate::cancel::MazeraceCancelToken;
use crate::error::{Failure, MazeraceError, guard};
use crate::point::MazeracePoint;

/// The ends of a search, and how to run it. Any number of searches may share one.
pub struct MazeraceQuery {
    pub(crate) query: Query,
    /// The starts alone, by which a flood or a distance field picks its layer of a grid.
    pub(crate) starts: Query,
    pub(crate) start_count: u64,
}

impl MazeraceQuery {
    pub(crate) fn new(starts: Vec<Point>, exits: Vec<Point>) -> Box<Self> {
        let query = Query::many(starts.iter().copied(), exits);
        Box::new(Self {
            query,
            start_count: starts.len() as u64,
            starts: Query::from_starts(starts),
        })
    }
}

fn change(
    query: Option<&mut MazeraceQuery>,
    change: impl FnOnce(Query) -> Query,
) -> Result<(), Failure> {
    let query = &mut required(query, "query")?.query;
    *query = change(replace(query, Query::from_starts([])));
    Ok(())
}

/// A query for a path from any of the starts to any of the exits. A flood needs no exits: pass
/// NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_query_new(
    starts: *const MazeracePoint,
    start_count: usize,
    exits: *const MazeracePoint,
    exit_count: usize,
    query: Option<&mut MaybeUninit<Option<Box<MazeraceQuery>>>>,
) -> MazeraceError {
    guard(|| {
        let query = cleared(query, "query")?;
        // SAFETY: C passes two arrays with their lengths.
        let ends =
            unsafe { [array(starts, start_count, "starts")?, array(exits, exit_count, "exits")?] };
        let [starts, exits] = ends.map(|cells| cells.iter().copied().map(Point::from).collect());
        *query = Some(MazeraceQuery::new(starts, exits));
        Ok(())
    })
}

/// Picks the search by its name on the command line, such as "race". The default is "auto".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_query_set_algorithm(
    query: Option<&mut MazeraceQuery>,
    name: *const c_char,
) -> MazeraceError {
    guard(|| {
        // SAFETY: C passes a string.
        let algorithm = unsafe { string(name, "name") }?.parse()?;
        change(query, |query| query.algorithm(algorithm))
    })
}

/// Sets thresholds and policies for an experiment, as in "burst=1,victim=random", in place of any
/// that were set before. The default is "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_query_set_tuning(
    query: Option<&mut MazeraceQuery>,
    knobs: *const c_char,
) -> MazeraceError {
    guard(|| {
        // SAFETY: C passes a string.
        let knobs = unsafe { string(knobs, "knobs") }?.parse()?;
        change(query, |query| query.tune(knobs))
    })
}

/// Says which steps are legal and what they cost. `corners` is NULL for four moves. For eight, it
/// says how many of the two cells beside a diagonal may be walls: "strict" is none, "cut" one and
/// "squeeze" both. A step costs its length times the cell that it enters if `step_cost` is "enter"
/// or NULL, and times the mean of its two cells if that is "mean". The default is NULL and NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_query_set_movement(
    query: Option<&mut MazeraceQuery>,
    corners: *const c_char,
    step_cost: *const c_char,
) -> MazeraceError {
    guard(|| {
        // SAFETY: C passes two strings.
        let (corners, step_cost) =
            unsafe { (named(corners, "corners")?, named(step_cost, "step_cost")?) };
        let straight = Movement::new().step_cost(step_cost.unwrap_or_default());
        let movement = corners.map_or(straight, |corners| straight.diagonal(corners));
        change(query, |query| query.movement(movement))
    })
}

/// Leaves out whatever costs more than this to reach: a distance field has -1 there, and a search
/// with no path so cheap ends with MAZERACE_STATUS_OVER_MAX_COST. The default is INFINITY.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_query_set_max_cost(
    query: Option<&mut MazeraceQuery>,
    cost: f64,
) -> MazeraceError {
    guard(|| {
        if cost.is_nan() || cost < 0.0 {
            return Err(Failure::invalid(format!("a greatest cost of {cost}: use 0 or more")));
        }
        change(query, |query| query.max_cost(cost))
    })
}

/// Where no exit can be reached, has a search go to the cell in reach that is nearest to one as the
/// crow flies. It then ends with MAZERACE_STATUS_FELL_SHORT, and has a path. The default is false.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_query_set_nearest(
    query: Option<&mut MazeraceQuery>,
    nearest: bool,
) -> MazeraceError {
    guard(|| change(query, |query| query.nearest(nearest)))
}

/// Stops each search this long after it begins. INFINITY, the default, is never.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_query_set_timeout(
    query: Option<&mut MazeraceQuery>,
    seconds: f64,
) -> MazeraceError {
    guard(|| {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Failure::invalid(format!("a timeout of {seconds} seconds: use 0 or more")));
        }
        let timeout = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        change(query, |query| query.timeout(timeout))
    })
}

/// Stops each search when the token is cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_query_set_cancel_token(
    query: Option<&mut MazeraceQuery>,
    token: Option<&MazeraceCancelToken>,
) -> MazeraceError {
    guard(|| {
        let token = required(token, "token")?;
        change(query, |query| query.cancel_token(&token.0))
    })
}

/// Frees a query.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_query_free(query: Option<Box<MazeraceQuery>>) {
    drop(query);
}
