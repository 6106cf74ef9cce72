//! `mazerace regions`: label the connected regions.

use std::path::PathBuf;
use std::time::Instant;

use mazerace::report::milliseconds;
use mazerace::{Algorithm, Course, Query};

use crate::args::budget::Budget;
use crate::args::movement::MovementArgs;
use crate::args::route::RadiusArgs;
use crate::args::search::SearchArgs;
use crate::io::map::MapArgs;
use crate::io::outputs::Outputs;
use crate::io::progress::{Stage, Unit};
use crate::io::table::Table;
use crate::summary::{self, route, units};
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace regions maze.png -o labels.npy
  mazerace regions floor.yaml --world --radius 0.3 -o rooms.png")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// A .npy array or a .csv table, with 0 for wall and regions from 1, or a .png or .svg picture; - is .npy on standard output
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (out, json) = (args.out.as_deref(), args.search.json);
    let table = out.map(|name| Table::for_name("-o", name)).transpose()?;
    let outputs = Outputs::check(&args.map.file, &[("-o", out)], json)?;
    let maze = args.map.read(Algorithm::Auto)?;
    outputs.check_image(&maze)?;

    let (frame, began) = (args.map.world.frame(&maze), Instant::now());
    let mut solver = args.search.solver()?.memory_budget(Budget::default().bytes());
    let course = Course::new(&solver, maze.grid(), args.radius.cells(frame), false)?;
    let query = Query::default().movement(args.movement.movement());
    let stage = Stage::begin("labelling", Unit::Cells);
    let (regions, interrupted) = args.search.limited(query, stage, |query| {
        course.lend(&mut solver, |solver| solver.regions(course.grid(), query))
    });
    let regions = match regions? {
        Ok(regions) => regions,
        Err(status) => {
            outputs.finish(Vec::new(), &route::stopped(status, json))?;
            return Ok(Exit::of(status, interrupted));
        }
    };
    let (elapsed, open) = (began.elapsed(), course.grid().open_cells());
    let report = if json {
        let object = serde_json::json!({
            "status": "done",
            "regions": regions.count(),
            "open": open,
            "search_ms": milliseconds(elapsed),
            "width": regions.width(),
            "height": regions.height(),
        });
        format!("{object}\n")
    } else {
        let (count, open) =
            (units::count(regions.count(), "region"), units::count(open, "open cell"));
        let radius = route::radius(args.radius, frame);
        format!("Found {count} among {open}.\n{}{radius}", summary::read_as(&maze))
    };
    let mut written = Vec::new();
    if let Some((table, name)) = table.zip(out) {
        written.push(table.write_labels(
            (regions.into_labels(), 1),
            (&maze, &args.map.file),
            name,
        )?);
    }
    outputs.finish(written, &report)?;
    Ok(Exit::Done)
}
