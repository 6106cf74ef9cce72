//! `mazerace verify`: referee a file of moves.

use std::collections::HashSet;
use std::path::PathBuf;

use mazerace::bands::{BandSolver, StoredPath};
use mazerace::{Algorithm, Path, PathFault, Point};

use crate::args::budget::Budget;
use crate::io::input::{self, ExitArgs, Fit, Loaded, MazeArgs};
use crate::io::walk::{Extent, Walk};
use crate::io::{moves, output};
use crate::report::finding::Cells;
use crate::{Exit, Result, report};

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
    #[command(flatten)]
    budget: Budget,
}

pub fn run(args: &Args) -> Result<Exit> {
    if input::is_stdin(&args.maze.file) && input::is_stdin(&args.moves) {
        return Err("the maze and the moves cannot both come from standard input".into());
    }
    let named = |error: &dyn std::fmt::Display| format!("{}: {error}", input::name(&args.moves));
    let letters = input::open(&args.moves).map_err(|error| named(&error))?;
    match args.maze.load_for(Some(&args.exits), args.budget, &[Algorithm::Auto])? {
        Fit::Loaded(loaded) => {
            let path =
                moves::read(loaded.starts.cells()[0], letters).map_err(|error| named(&error))?;
            announce(&loaded, path, |path: &Path| Ok(path.verify(loaded.maze.grid())?))
        }
        Fit::TooLarge(why) => {
            let loaded = args.maze.open_on_disk(&args.exits, &why)?;
            let path =
                moves::read(loaded.starts.cells()[0], letters).map_err(|error| named(&error))?;
            let solver = BandSolver::new(args.budget.for_bands());
            announce(&loaded, path, |path: &StoredPath| {
                Ok(solver
                    .verify(loaded.maze.grid(), path)
                    .map_err(|error| args.maze.named(error))?)
            })
        }
    }
}

/// Whether every cell of a path is open, and none repeats.
type Legality = Result<Result<(), PathFault>>;

fn announce<W: Walk>(
    loaded: &Loaded<impl Cells>,
    path: W,
    check: impl Fn(&W) -> Legality,
) -> Result<Exit> {
    let exits = loaded.exits.iter().flat_map(|exits| exits.cells()).copied().collect();
    let (verdict, exit) = match judge(loaded.starts.cells(), &exits, path, check)? {
        Ok(path) => (format!("Valid: {}.", report::route(path)), Exit::Done),
        Err(fault) => (format!("Not valid: {fault}."), Exit::NoPath),
    };
    output::print(&format!("{verdict}\n{}", report::understood(loaded)))?;
    Ok(exit)
}

/// The moves as a legal path from one of the starts to an exit, or what is wrong with them.
fn judge<W: Walk>(
    starts: &[Point],
    exits: &HashSet<Point>,
    mut path: W,
    check: impl Fn(&W) -> Legality,
) -> Result<Result<Extent, String>> {
    // Moves do not say where they begin, so try each start from which they would end at an exit.
    let Extent { start: from, end: to, .. } = path.extent();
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
        if start != path.extent().start {
            path = path.moved_to(start)?;
        }
        let fault = match check(&path)? {
            Ok(()) if arrives(&start) => return Ok(Ok(path.extent())),
            Ok(()) => format!("the path ends at {}, which is not an exit", path.extent().end),
            Err(fault) => fault.to_string(),
        };
        first_fault.get_or_insert(match starts {
            [_] => fault,
            _ => format!("no start fits; from {start}, {fault}"),
        });
    }
    Ok(Err(first_fault.unwrap_or_default()))
}
