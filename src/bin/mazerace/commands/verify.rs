//! `mazerace verify`: referee a file of moves.

use std::path::PathBuf;

use mazerace::file::{Loaded, Opened, Work};
use mazerace::report::Cells;
use mazerace::{Extent, MovesFault};

use crate::args::budget::Budget;
use crate::args::open::open;
use crate::io::input::{ExitArgs, MazeArgs};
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
    let letters = moves::open(&args.moves, &args.maze.file)?;
    let named = |error| moves::named(&args.moves, &error);
    let opened = open(&args.maze, &args.exits, args.budget, &[Work::Verify], None)?;
    match &opened {
        Opened::InMemory(loaded) => {
            let (starts, exits) = loaded.ends();
            let path = moves::read(starts[0], letters).map_err(named)?;
            announce(loaded, path.verify_moves(loaded.maze.grid(), starts, exits)?)
        }
        Opened::OnDisk(loaded) => {
            let path = opened.read_moves(letters).map_err(named)?;
            let verdict = args.budget.file_solver().follow(&opened, path);
            let verdict = verdict.map_err(|error| args.maze.named(error))?;
            announce(loaded, verdict.map(|path| path.extent()))
        }
    }
}

fn announce(loaded: &Loaded<impl Cells>, verdict: Result<Extent, MovesFault>) -> Result<Exit> {
    let (verdict, exit) = match verdict {
        Ok(path) => (format!("Valid: {}.", summary::route(path)), Exit::Done),
        Err(fault) => (format!("Not valid: {fault}."), Exit::NoPath),
    };
    output::print(&format!("{verdict}\n{}", summary::understood(loaded)))?;
    Ok(exit)
}
