//! `mazerace solve`: find a path.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazerace::{Algorithm, Order, Query};

use crate::coordinates::Coordinates;
use crate::input::{ExitArgs, MazeArgs};
use crate::output::{self, Output};
use crate::search::SearchArgs;
use crate::{Exit, Result, clash, moves};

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
    /// Write the path's cells as X,Y to a .csv or .json file; - is CSV on standard output
    #[arg(long, value_name = "OUT")]
    path: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
        .try_map(|name| name.parse::<Algorithm>())
}

pub fn run(args: &Args) -> Result<Exit> {
    let (moves, cells) = (args.moves.as_deref(), args.path.as_deref());
    let form = cells.map(Coordinates::for_name).transpose()?;
    let json = args.search.json.then_some(Path::new("-"));
    let outputs = [("--moves", moves), ("--path", cells), ("--json", json)];
    let outputs: Vec<_> = outputs.iter().filter_map(|&(flag, name)| Some((flag, name?))).collect();
    clash::check(&args.maze.file, &outputs)?;

    let loaded = args.maze.load(Some(&args.exits))?;
    clash::check_image(&loaded.maze, &outputs)?;
    let exits = loaded.exits.iter().flat_map(|exits| exits.cells());
    let query = Query::many(loaded.starts.cells().iter().copied(), exits.copied())
        .algorithm(args.algo)
        .order(args.order);
    let (outcome, exit) =
        args.search.run(query, |solver, query| solver.solve(loaded.maze.grid(), query))?;

    if let (Some(path), Exit::Done) = (outcome.path(), exit) {
        // No file is put in its place until all are whole.
        let mut written = Vec::new();
        if let Some(name) = moves {
            moves::write(path, written.push_mut(Output::create(name)?))?;
        }
        if let Some((name, form)) = cells.zip(form) {
            form.write(path, written.push_mut(Output::create(name)?))?;
        }
        written.into_iter().try_for_each(Output::finish)?;
    }
    let report = args.search.report(&loaded, &outcome);
    if moves.into_iter().chain(cells).any(output::is_stdout) {
        io::stderr().write_all(report.as_bytes())?;
    } else {
        output::print(&report)?;
    }
    Ok(exit)
}
