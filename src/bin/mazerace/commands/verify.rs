//! `mazerace verify`: referee a file of moves.

use std::path::PathBuf;

use mazerace::file::{Loaded, Opened};
use mazerace::report::Cells;
use mazerace::{Algorithm, Extent, MovesFault, Path, Point};

use crate::args::budget::Budget;
use crate::args::open::open;
use crate::io::input::{self, ExitArgs, MazeArgs};
use crate::io::{moves, output};
use crate::{Exit, Result, summary};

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
    match open(&args.maze, &args.exits, args.budget, &[Algorithm::Auto], None)? {
        Opened::InMemory(loaded) => {
            let (starts, exits) = ends(&loaded);
            let path: Path = moves::read(starts[0], letters).map_err(|error| named(&error))?;
            announce(&loaded, path.verify_moves(loaded.maze.grid(), starts, exits)?)
        }
        Opened::OnDisk(loaded) => {
            let (starts, exits) = ends(&loaded);
            let path = moves::read(starts[0], letters).map_err(|error| named(&error))?;
            let solver = args.budget.file_solver().on_disk()?;
            let verdict = solver.verify_moves(loaded.maze.grid(), &path, starts, exits);
            announce(&loaded, verdict.map_err(|error| args.maze.named(error))?)
        }
    }
}

fn ends<G>(loaded: &Loaded<G>) -> (&[Point], &[Point]) {
    (loaded.starts.cells(), loaded.exits.as_ref().map_or(&[], |exits| exits.cells()))
}

fn announce(loaded: &Loaded<impl Cells>, verdict: Result<Extent, MovesFault>) -> Result<Exit> {
    let (verdict, exit) = match verdict {
        Ok(path) => (format!("Valid: {}.", summary::route(path)), Exit::Done),
        Err(fault) => (format!("Not valid: {fault}."), Exit::NoPath),
    };
    output::print(&format!("{verdict}\n{}", summary::understood(loaded)))?;
    Ok(exit)
}
