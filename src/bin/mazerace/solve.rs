//! `mazerace solve`: find a path.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazerace::{Algorithm, Order, Query};

use crate::input::{ExitArgs, MazeArgs};
use crate::output::{self, Output};
use crate::search::SearchArgs;
use crate::{Exit, Result, moves};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace solve maze.png
  mazerace solve maze.pbm --start 1,1 --exit 99,99 --algo race --moves path.txt --json")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The search; auto, par-bfs and bfs find a shortest path
    #[arg(long, value_name = "NAME", default_value_t, value_parser = algorithms())]
    algo: Algorithm,
    /// The order in which recursive, dfs and bfs try a cell's neighbours
    #[arg(long, value_name = "LETTERS", default_value_t)]
    order: Order,
    /// Write the path as one line of NESW letters; - is standard output
    #[arg(long, value_name = "OUT")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
        .try_map(|name| name.parse::<Algorithm>())
}

pub fn run(args: &Args) -> Result<Exit> {
    let moves_take_stdout = args.moves.as_deref().is_some_and(output::is_stdout);
    if moves_take_stdout && args.search.json {
        return Err("--moves - and --json both need standard output: give --moves a file".into());
    }
    let real_path = |path| std::fs::canonicalize(path).ok().filter(|path| path.is_file());
    let replaced = args.moves.as_ref().and_then(real_path);
    if replaced.is_some() && replaced == real_path(&args.maze.file) {
        return Err("--moves names the maze itself, which would be lost: give another file".into());
    }
    args.moves.as_deref().map(Output::check).transpose()?;

    let loaded = args.maze.load(Some(&args.exits))?;
    let exits = loaded.exits.iter().flat_map(|exits| exits.cells());
    let query = Query::many(loaded.starts.cells().iter().copied(), exits.copied())
        .algorithm(args.algo)
        .order(args.order);
    let (outcome, exit) =
        args.search.run(query, |solver, query| solver.solve(loaded.maze.grid(), query))?;

    if let (Some(name), Some(path), Exit::Done) = (&args.moves, outcome.path(), exit) {
        let mut output = Output::create(name)?;
        moves::write(path, &mut output)?;
        output.finish()?;
    }
    let report = args.search.report(&loaded, &outcome);
    if moves_take_stdout {
        io::stderr().write_all(report.as_bytes())?;
    } else {
        output::print(&report)?;
    }
    Ok(exit)
}
