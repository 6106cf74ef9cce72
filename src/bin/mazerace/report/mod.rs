//! What a search found and how the file was understood, for people and as JSON.

pub mod finding;
pub mod observe;
pub mod units;

use mazerace::format::{EndSource, Ends};
use mazerace::{NoPath, Outcome, Point, Status};
use serde_json::{Value, json};

use crate::args::hints;
use crate::io::input::Loaded;
use crate::io::walk::Extent;
use crate::report::finding::{Cells, Finding};
use crate::report::units::{count, grouped, milliseconds, time};

pub fn json(loaded: &Loaded<impl Cells>, outcome: impl Into<Finding>) -> Value {
    let outcome = &outcome.into();
    let (maze, path) = (&loaded.maze, outcome.path);
    // Without a path, an end is named only if there was no other to choose.
    let end = |of_path: Option<Point>, ends: Option<&Ends>| {
        let only = ends.and_then(|ends| <[Point; 1]>::try_from(ends.cells()).ok());
        of_path.or(only.map(|[cell]| cell)).map(|cell| [cell.x, cell.y])
    };
    json!({
        "status": outcome.status.name(),
        "reason": match outcome.status {
            Status::NoPath(reason) => Some(reason.name()),
            _ => None,
        },
        "nearest_open": walled_end(loaded, outcome)
            .and_then(|end| maze.grid().nearest_open(end))
            .map(|cell| [cell.x, cell.y]),
        "steps": path.map(|path| path.steps),
        "shortest": outcome.is_shortest,
        "start": end(path.map(|path| path.start), Some(&loaded.starts)),
        "exit": end(path.map(|path| path.end), loaded.exits.as_ref()),
        "algorithm": outcome.algorithm,
        "bands": outcome.bands,
        "threads": outcome.threads,
        "visited": outcome.visited,
        "load_ms": milliseconds(loaded.elapsed),
        "search_ms": milliseconds(outcome.elapsed),
        "width": maze.grid().size().0,
        "height": maze.grid().size().1,
        "format": maze.format().name(),
        "walls": hints::with_flags(maze.wall_message()),
        "start_source": loaded.starts.source().name(),
        "exit_source": loaded.exits.as_ref().map(|exits| exits.source().name()),
        "margin_blocked": maze.margin_blocked(),
    })
}

/// The summary's first line, without its full stop.
pub fn verdict<G: Cells>(loaded: &Loaded<G>, outcome: impl Into<Finding>) -> String {
    let outcome = &outcome.into();
    let visited = count(outcome.visited, "cell");
    match (outcome.status, outcome.path) {
        (_, Some(path)) if outcome.is_shortest => {
            format!("Found a shortest path: {}", route(path))
        }
        (_, Some(path)) => format!("Found a path, not proven shortest: {}", route(path)),
        (Status::NoPath(reason), _) => {
            let advice =
                walled_end(loaded, outcome).map(|end| match loaded.maze.grid().nearest_open(end) {
                    Some(open) => format!(". The nearest open cell to {end} is {open}"),
                    None => G::NONE_OPEN.into(),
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

/// The lines that say what ran, and for how long.
pub fn effort<G>(loaded: &Loaded<G>, outcome: impl Into<Finding>) -> String {
    let outcome = outcome.into();
    let bands =
        |bands| format!("{}, as the maze does not fit in memory,", count(bands as u64, "band"));
    format!(
        "  search  {} on {}, {} visited\n  time    {} to load, {} to {}\n",
        outcome.bands.map_or(outcome.algorithm.into(), bands),
        outcome.workers(),
        count(outcome.visited, "cell"),
        time(loaded.elapsed),
        time(outcome.elapsed),
        if outcome.is_simulated { "simulate" } else { "search" },
    )
}

pub fn workers(outcome: &Outcome) -> String {
    Finding::from(outcome).workers()
}

/// The first of the ends that, being walls, are the reason that there is no path.
fn walled_end<G>(loaded: &Loaded<G>, outcome: &Finding) -> Option<Point> {
    let ends = match outcome.status {
        Status::NoPath(NoPath::StartIsWall) => &loaded.starts,
        Status::NoPath(NoPath::ExitIsWall) => loaded.exits.as_ref()?,
        _ => return None,
    };
    ends.cells().first().copied()
}

pub fn route(path: Extent) -> String {
    format!("{} from {} to {}", count(path.steps, "step"), path.start, path.end)
}

/// The lines that say what the file was read as, and which ends were taken and why.
pub fn understood(loaded: &Loaded<impl Cells>) -> String {
    let (maze, grid) = (&loaded.maze, loaded.maze.grid());
    let margin = if maze.margin_blocked() { " and the margin round the maze" } else { "" };
    let mut lines = format!(
        "  maze    {}x{} {}; walls are {}{margin}\n  start   {}\n",
        grid.size().0,
        grid.size().1,
        maze.format(),
        hints::with_flags(maze.wall_message()),
        ends(&loaded.starts, "start"),
    );
    if let Some(exits) = &loaded.exits {
        lines += &format!("  exit    {}\n", ends(exits, "exit"));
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
