//! `mazerace reach`: flood all that the starts reach.

use mazerace::Algorithm;

use crate::args::draw::DrawArgs;
use crate::args::search::SearchArgs;
use crate::io::input::MazeArgs;
use crate::io::results::Results;
use crate::report::observe::ObserveArgs;
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace reach maze.png --start 1,1
  mazerace reach maze.png --draw distances.png --visited")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    observe: ObserveArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let drawing = args.draw.plan(&args.maze.file)?;
    let outputs = [("--draw", args.draw.draw.as_deref())];
    let outputs = [&outputs[..], &args.observe.outputs()?].concat();
    let results = Results::check(&args.maze.file, &outputs, args.search.json)?;

    let loaded = args.maze.load(None)?;
    results.check_image(&loaded.maze)?;
    let picture = drawing.as_ref().map(|drawing| drawing.picture(&loaded)).transpose()?;
    let query = loaded.query();
    let (runs, exit) =
        args.observe.run(&args.search, query, &[Algorithm::Race], |solver, query| {
            solver.reach(loaded.maze.grid(), query)
        })?;
    let outcome = &runs[0].outcome;
    let mut written = args.observe.write(&args.maze.file, &loaded, &runs, exit)?;
    if let (Some((drawing, picture)), Exit::Done | Exit::NoPath) = (drawing.zip(picture), exit) {
        written.push(drawing.write(picture, outcome)?);
    }
    results.finish(written, &args.observe.report(&args.search, &loaded, &runs))?;
    Ok(exit)
}
