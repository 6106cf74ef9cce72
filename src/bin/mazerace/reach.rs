//! `mazerace reach`: flood all that the starts reach.

use mazerace::Query;

use crate::input::MazeArgs;
use crate::search::SearchArgs;
use crate::{Exit, Result, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazerace reach maze.png --start 1,1")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let loaded = args.maze.load(None)?;
    let query = Query::from_starts(loaded.starts.cells().iter().copied());
    let (outcome, exit) =
        args.search.run(query, |solver, query| solver.reach(loaded.maze.grid(), query))?;
    output::print(&args.search.report(&loaded, &outcome))?;
    Ok(exit)
}
