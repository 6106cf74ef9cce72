//! `mazerace reach`: flood all that the starts reach.

use std::path::{Path, PathBuf};

use mazerace::format::{Format, Writer};
use mazerace::{Algorithm, Course, Grid};

use crate::args::budget::Budget;
use crate::args::draw::DrawArgs;
use crate::args::movement::MovementArgs;
use crate::args::observe::ObserveArgs;
use crate::args::route::RadiusArgs;
use crate::args::search::SearchArgs;
use crate::args::tune::TuneArgs;
use crate::io::input::MazeArgs;
use crate::io::output::{self, Output};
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
    /// Write the cells reached: true in a .npy, and open in a .png, .pbm, .txt or .map; - is .npy on standard output
    #[arg(long, value_name = "OUT")]
    mask: Option<PathBuf>,
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    tune: TuneArgs,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    observe: ObserveArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let drawing = args.draw.plan(&args.maze.file, Budget::default())?;
    let mask = args.mask.as_deref();
    let format = mask.map(mask_format).transpose()?;
    let names = [("--draw", args.draw.draw.as_deref()), ("--mask", mask)];
    let names = [&names[..], &args.observe.outputs()?].concat();
    let outputs = Outputs::check(&args.maze.file, &names, args.search.json)?;
    let knobs = args.tune.knobs_for(&[Algorithm::Race])?;

    let loaded = args.maze.load(Algorithm::Auto, 0)?;
    outputs.check_image(&loaded.maze)?;
    let picture = drawing.as_ref().map(|drawing| drawing.picture(&loaded)).transpose()?;
    let movement = args.movement.movement();
    let picture = picture.map(|picture| picture.movement(movement));
    let (query, frame) = (
        loaded.query().movement(movement).tune(knobs).mask(mask.is_some()),
        args.maze.world.frame(&loaded.maze),
    );
    let solver = args.search.solver()?.memory_budget(Budget::default().bytes());
    let course = Course::new(&solver, loaded.maze.grid(), args.radius.cells(frame), false)?;
    let (runs, exit) = args.observe.run(&args.search, query, &[Algorithm::Race], |query| {
        course.reach(&mut args.search.solver()?, query)
    })?;
    let outcome = &runs[0].outcome;
    let mut written = pages::write_observed(&args.observe, &args.maze.file, &loaded, &runs, exit)?;
    if let (Some((drawing, picture)), Exit::Done | Exit::NoPath) = (drawing.zip(picture), exit) {
        written.push(drawing.write_outcome(picture.within(course.grid())?, outcome)?);
    }
    if let (Some(((cells, format), name)), Exit::Done) =
        (outcome.mask().zip(format).zip(mask), exit)
    {
        written.push(write_mask(cells, format, name)?);
    }
    outputs
        .finish(written, &args.observe.report(&args.search, &loaded, &runs, args.radius, frame)?)?;
    Ok(exit)
}

fn mask_format(name: &Path) -> Result<Format> {
    let Some(extension) = output::extension(name) else { return Ok(Format::Npy) };
    let refusal = || format!("--mask writes {}, not .{extension}", Format::extensions()).into();
    Format::from_extension(&extension).ok_or_else(refusal)
}

fn write_mask(reached: &Grid, format: Format, name: &Path) -> Result<Output> {
    // An array is true at the walls of its grid.
    let turned =
        || Grid::from_walls_fn(reached.width(), reached.height(), |at| reached.is_open(at));
    let turned = (format == Format::Npy).then(turned).transpose()?;
    let mut output = Output::for_result(name)?;
    Writer::new(turned.as_ref().unwrap_or(reached)).write(format, &mut output)?;
    Ok(output)
}
