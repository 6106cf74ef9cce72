//! `mazerace reach`: flood all that the starts reach.

use mazerace::Algorithm;

use crate::args::budget::Budget;
use crate::args::draw::DrawArgs;
use crate::args::movement::MovementArgs;
use crate::args::observe::ObserveArgs;
use crate::args::search::SearchArgs;
use crate::io::input::MazeArgs;
use crate::io::outputs::Outputs;
use crate::{Exit, Result, pages};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace reach maze.png --start 1,1
  mazerace reach maze.png --draw distances.png --visited")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    observe: ObserveArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let drawing = args.draw.plan(&args.maze.file, Budget::default())?;
    let names = [("--draw", args.draw.draw.as_deref())];
    let names = [&names[..], &args.observe.outputs()?].concat();
    let outputs = Outputs::check(&args.maze.file, &names, args.search.json)?;

    let loaded = args.maze.load(Algorithm::Auto, 0)?;
    outputs.check_image(&loaded.maze)?;
    let picture = drawing.as_ref().map(|drawing| drawing.picture(&loaded)).transpose()?;
    let movement = args.movement.movement();
    let picture = picture.map(|picture| picture.movement(movement));
    let query = loaded.query().movement(movement);
    let (runs, exit) = args.observe.run(&args.search, query, &[Algorithm::Race], |query| {
        args.search.vectors.solver(args.search.threads)?.reach(loaded.maze.grid(), query)
    })?;
    let outcome = &runs[0].outcome;
    let mut written = pages::write_observed(&args.observe, &args.maze.file, &loaded, &runs, exit)?;
    if let (Some((drawing, picture)), Exit::Done | Exit::NoPath) = (drawing.zip(picture), exit) {
        written.push(drawing.write_outcome(picture.movement(args.movement.movement()), outcome)?);
    }
    outputs.finish(written, &args.observe.report(&args.search, &loaded, &runs)?)?;
    Ok(exit)
}
