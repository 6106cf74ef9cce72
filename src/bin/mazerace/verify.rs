//! `mazerace verify`: referee a file of moves.

use std::collections::HashSet;
use std::path::PathBuf;

use mazerace::{Grid, Path, Point};

use crate::input::{self, ExitArgs, MazeArgs};
use crate::{Exit, Result, moves, output, report};

#[derive(clap::Args)]
#[command(after_help = "\
Give the same --start and --exit as to solve.

Example:
  mazerace verify maze.png --moves path.txt")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The path, as NESW letters; - is standard input
    #[arg(long, value_name = "IN")]
    moves: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    if input::is_stdin(&args.maze.file) && input::is_stdin(&args.moves) {
        return Err("the maze and the moves cannot both come from standard input".into());
    }
    let named = |error: &dyn std::fmt::Display| format!("{}: {error}", input::name(&args.moves));
    let letters = input::open(&args.moves).map_err(|error| named(&error))?;
    let loaded = args.maze.load(Some(&args.exits))?;
    let (grid, starts) = (loaded.maze.grid(), loaded.starts.cells());
    let exits = loaded.exits.iter().flat_map(|exits| exits.cells()).copied().collect();
    let path = moves::read(starts[0], letters).map_err(|error| named(&error))?;

    let (verdict, exit) = match judge(grid, starts, &exits, path)? {
        Ok(path) => (format!("Valid: {}.", report::route(&path)), Exit::Done),
        Err(fault) => (format!("Not valid: {fault}."), Exit::NoPath),
    };
    output::print(&format!("{verdict}\n{}", report::understood(&loaded)))?;
    Ok(exit)
}

/// The moves as a legal path from one of the starts to an exit, or what is wrong with them.
fn judge(
    grid: &Grid,
    starts: &[Point],
    exits: &HashSet<Point>,
    mut path: Path,
) -> Result<Result<Path, String>> {
    // Moves do not say where they begin, so try each start from which they would end at an exit.
    let (from, to) = (path.start(), path.end());
    let shift = |at: u64, from: u64, to: u64| at.wrapping_add(to.wrapping_sub(from));
    let arrives = |start: &Point| {
        exits.contains(&Point::new(shift(start.x, from.x, to.x), shift(start.y, from.y, to.y)))
    };
    let mut tries: Vec<Point> = starts.iter().copied().filter(arrives).collect();
    if tries.is_empty() {
        tries.push(from);
    }
    let mut first_fault = None;
    for start in tries {
        if start != path.start() {
            path = Path::new(start, path.moves());
        }
        let fault = match path.verify(grid)? {
            Ok(()) if arrives(&start) => return Ok(Ok(path)),
            Ok(()) => format!("the path ends at {}, which is not an exit", path.end()),
            Err(fault) => fault.to_string(),
        };
        first_fault.get_or_insert(match starts {
            [_] => fault,
            _ => format!("no start fits; from {start}, {fault}"),
        });
    }
    Ok(Err(first_fault.unwrap_or_default()))
}
