//! `mazerace solve`: find a path.

use std::path::PathBuf;

use mazerace::{Algorithm, Order};

use crate::args::budget::Budget;
use crate::args::draw::DrawArgs;
use crate::args::search::SearchArgs;
use crate::args::values;
use crate::commands::banded;
use crate::io::coordinates::Coordinates;
use crate::io::input::{ExitArgs, Fit, MazeArgs};
use crate::io::moves;
use crate::io::output::Output;
use crate::io::results::Results;
use crate::io::walk::Walk;
use crate::report::observe::ObserveArgs;
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace solve maze.png --draw solved.png
  mazerace solve maze.txt --draw - --visited
  mazerace solve huge.pbm --draw corner.svg --crop 0,0,200x100
  mazerace solve huge.pbm --memory 512MiB --moves path.txt
  mazerace solve maze.png --compare race,par-bfs --simulate 8 --replay race.html
  mazerace solve maze.pbm --start 1,1 --exit 99,99 --algo race --moves path.txt --json")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The search; auto, par-bfs and bfs find a shortest path
    #[arg(long, value_name = "NAME", default_value_t, value_parser = values::algorithms())]
    algo: Algorithm,
    /// Run several searches in place of --algo's one; --replay shows them side by side
    #[arg(long, value_name = "A,B,..", value_delimiter = ',', conflicts_with = "algo", hide_possible_values = true, value_parser = values::algorithms())]
    compare: Vec<Algorithm>,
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
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    observe: ObserveArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (moves, cells) = (args.moves.as_deref(), args.path.as_deref());
    let form = cells.map(Coordinates::for_name).transpose()?;
    let drawing = args.draw.plan(&args.maze.file)?;
    let outputs = [("--moves", moves), ("--path", cells), ("--draw", args.draw.draw.as_deref())];
    let outputs = [&outputs[..], &args.observe.outputs()?].concat();
    let results = Results::check(&args.maze.file, &outputs, args.search.json)?;

    let algorithms = if args.compare.is_empty() { &[args.algo][..] } else { &args.compare };
    let loaded = match args.maze.load_for(Some(&args.exits), args.budget, algorithms)? {
        Fit::Loaded(loaded) => loaded,
        Fit::TooLarge(why) => return by_bands(args, algorithms, form, results, &why),
    };
    results.check_image(&loaded.maze)?;
    let picture = drawing.as_ref().map(|drawing| drawing.picture(&loaded)).transpose()?;
    let query = loaded.query().order(args.order);
    let (runs, exit) = args.observe.run(&args.search, query, algorithms, |solver, query| {
        solver.solve(loaded.maze.grid(), query)
    })?;
    let outcome = &runs[0].outcome;

    let mut written = args.observe.write(&args.maze.file, &loaded, &runs, exit)?;
    if let (Some(path), Exit::Done) = (outcome.path(), exit) {
        written.extend(write_path(args, form, path)?);
    }
    if let (Some((drawing, picture)), Exit::Done | Exit::NoPath) = (drawing.zip(picture), exit) {
        written.push(drawing.write(picture, outcome)?);
    }
    results.finish(written, &args.observe.report(&args.search, &loaded, &runs))?;
    Ok(exit)
}

/// `why` says that the maze does not fit in memory.
fn by_bands(
    args: &Args,
    algorithms: &[Algorithm],
    form: Option<Coordinates>,
    results: Results,
    why: &str,
) -> Result<Exit> {
    let flags = [
        ("--draw", args.draw.draw.is_some()),
        ("observing a search", args.observe.observation().is_some()),
    ];
    if let Some(objection) = banded::objection(algorithms, &flags) {
        return Err(format!("{why}. A PBM can be solved by bands, but {objection}").into());
    }
    let loaded = args.maze.open_on_disk(&args.exits, why)?;
    let (outcome, exit) =
        banded::solve(&args.maze, &loaded, &args.search, args.budget, loaded.query())?;
    let written = match (outcome.path(), exit) {
        (Some(path), Exit::Done) => write_path(args, form, path)?,
        _ => Vec::new(),
    };
    results.finish(written, &banded::report(&loaded, &outcome, args.search.json))?;
    Ok(exit)
}

fn write_path(args: &Args, form: Option<Coordinates>, path: &impl Walk) -> Result<Vec<Output>> {
    let mut written = Vec::new();
    if let Some(name) = &args.moves {
        moves::write(path, written.push_mut(Output::for_result(name)?))?;
    }
    if let Some((name, form)) = args.path.as_deref().zip(form) {
        form.write(path, written.push_mut(Output::for_result(name)?))?;
    }
    Ok(written)
}
