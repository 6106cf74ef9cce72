//! What a search found and how the file was understood, in words.

pub mod observed;
pub mod route;
pub mod run;
pub mod units;

use mazerace::file::Loaded;
use mazerace::format::{EndSource, Ends, Maze};
use mazerace::report::{Cells, Finding, Report};
use mazerace::{Cost, Extent, Point, Status};

use crate::io::hints;
use units::{count, grouped, time};

/// What `--json` prints in place of the words.
pub fn report<'a>(loaded: &Loaded<impl Cells>, outcome: impl Into<Finding<'a>>) -> Report<'a> {
    Report::new(loaded, outcome).walls(hints::with_flags(loaded.maze.wall_message()))
}

/// The summary's first line, without its full stop.
pub fn verdict<'a>(loaded: &Loaded<impl Cells>, outcome: impl Into<Finding<'a>>) -> String {
    let outcome = &outcome.into();
    let visited = count(outcome.visited, "cell");
    match (outcome.status, outcome.path) {
        (Status::FellShort(reason), Some(path)) => {
            let gap = outcome.shortfall.map(|(exit, cells)| {
                format!(", which is {} from the exit {exit}", route::cells(cells))
            });
            format!(
                "Fell short: {reason}. The nearest cell in reach is {}{}: {}{}",
                path.end,
                gap.unwrap_or_default(),
                route(path),
                total(loaded, outcome.cost),
            )
        }
        (_, Some(path)) if outcome.is_shortest => {
            let kind =
                if loaded.maze.grid().has_costs() { "path of least cost" } else { "shortest path" };
            format!("Found a {kind}: {}{}", route(path), total(loaded, outcome.cost))
        }
        (_, Some(path)) => format!(
            "Found a path, not proven shortest: {}{}",
            route(path),
            total(loaded, outcome.cost)
        ),
        (Status::NoPath(reason), _) if outcome.nearest_fit.is_some() => {
            format!("No path: {reason}{}", nearest_fit(outcome.nearest_fit))
        }
        (Status::NoPath(reason), _) => {
            let advice =
                outcome.walled_end(loaded).map(|end| match loaded.maze.grid().nearest_open(end) {
                    Some(open) => format!(". The nearest open cell to {end} is {open}"),
                    // On disk, only the cells near it were looked at.
                    None if outcome.bands.is_some() => String::new(),
                    None => ". So is every other cell".into(),
                });
            format!("No path: {reason}{}", advice.unwrap_or_default())
        }
        (Status::Done, _) => {
            let open = loaded.maze.grid().open_cells().map(|open| count(open, "open cell"));
            format!(
                "Reached {} of {}",
                grouped(outcome.visited),
                open.as_deref().unwrap_or("the open cells")
            )
        }
        (Status::TimedOut, _) => format!("Timed out after reaching {visited}"),
        _ => format!("Cancelled after reaching {visited}"),
    }
}

/// A sentence to follow the reason that there is no path, without its full stop.
pub fn nearest_fit(cell: Option<Point>) -> String {
    cell.map(|cell| format!(". The nearest cell that fits is {cell}")).unwrap_or_default()
}

/// The lines that say what ran, and for how long.
pub fn effort<'a, G>(loaded: &Loaded<G>, outcome: impl Into<Finding<'a>>) -> String {
    let outcome = outcome.into();
    let blocks = outcome.blocks.map(|blocks| count(blocks as u64, "block"));
    let parts = blocks.or(outcome.bands.map(|bands| count(bands as u64, "band")));
    let from_disk = |parts| format!("{parts}, as the maze does not fit in memory,");
    format!(
        "  search  {} on {}, {} visited\n  time    {} to load, {} to {}\n",
        parts.map_or(outcome.algorithm.into(), from_disk),
        workers(&outcome),
        count(outcome.visited, "cell"),
        time(loaded.elapsed),
        time(outcome.elapsed),
        if outcome.simulation().is_some() { "simulate" } else { "search" },
    )
}

/// The workers, and their knobs if any were set.
fn workers(outcome: &Finding) -> String {
    let noun = if outcome.simulation().is_some() { "simulated worker" } else { "thread" };
    let tuned = outcome.knobs.map(|knobs| format!(" with {knobs}"));
    count(outcome.threads as u64, noun) + &tuned.unwrap_or_default()
}

pub fn route(path: Extent) -> String {
    format!("{} from {} to {}", count(path.steps, "step"), path.start, path.end)
}

/// A clause with a path's cost, unless that is just its steps.
pub fn total(loaded: &Loaded<impl Cells>, cost: Option<Cost>) -> String {
    match cost {
        Some(cost) if loaded.maze.grid().has_costs() => {
            format!(", at a cost of {}", units::cost(cost))
        }
        Some(length @ Cost::Real(_)) => format!(", {} long", units::cost(length)),
        _ => String::new(),
    }
}

/// The line that says what the file was read as.
pub fn read_as(maze: &Maze<impl Cells>) -> String {
    let margin = if maze.margin_blocked() { " and the margin round the maze" } else { "" };
    let ((width, height), walls) = (maze.grid().size(), hints::with_flags(maze.wall_message()));
    format!("  maze    {width}x{height} {}; walls are {walls}{margin}\n", maze.format())
}

/// The lines that say what the file was read as, and which ends were taken and why.
pub fn understood(loaded: &Loaded<impl Cells>) -> String {
    let maze = &loaded.maze;
    let mut lines = format!("{}  start   {}\n", read_as(maze), ends(&loaded.starts, "start"));
    if let Some(exits) = &loaded.exits {
        lines += &format!("  exit    {}\n", ends(exits, "exit"));
    }
    if let Some([across, down]) = maze.cell_size() {
        let [across, down] = [across, down].map(|side| units::cost(Cost::Real(side)));
        lines += &format!(
            "  note    lengths are in cells; the file gives a cell's size as {across} by {down}\n"
        );
    }
    lines
}

fn ends(ends: &Ends, role: &str) -> String {
    let cells = match ends.cells() {
        [first, _, _, .., last] => {
            format!("{}, {first} to {last}", count(ends.cells().len() as u64, "cell"))
        }
        few => few.iter().map(Point::to_string).collect::<Vec<_>>().join(" or "),
    };
    match ends.source() {
        EndSource::Given => format!("{cells} (from --{role})"),
        EndSource::Gap => format!("{cells} (a gap in the outer wall)"),
        EndSource::Corner => format!("{cells} (a corner, as there is no outer wall)"),
        _ => format!("{cells} (marked in the file)"),
    }
}
