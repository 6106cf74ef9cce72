//! `mazerace distances`: the steps, or the least cost, from the nearest start to every cell.

use std::path::PathBuf;
use std::time::Instant;

use mazerace::report::FieldReport;
use mazerace::{Algorithm, Cost, CostField, Course, Grid, NoPath, Status};

use crate::args::budget::Budget;
use crate::args::draw::DrawArgs;
use crate::args::movement::{BoundArgs, MovementArgs};
use crate::args::route::RadiusArgs;
use crate::args::values;
use crate::args::vectors::VectorArgs;
use crate::io::input::MazeArgs;
use crate::io::outputs::Outputs;
use crate::io::progress::{Stage, Unit};
use crate::io::table::Table;
use crate::summary::{route, units};
use crate::{Exit, Result, summary};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace distances maze.png --start 1,1 -o field.npy
  mazerace distances maze.png --start 1,1 --start 39,39 -o field.png
  mazerace distances terrain.asc --costs --diagonal --start 9,9 --max-cost 500 -o field.npy")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    /// A .npy array or a .csv table, with -1 where no start reaches, or a .png or .svg picture; - is .npy on standard output
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
    /// Write which start is nearest to each cell, counted from 0, in any form that -o takes
    #[arg(long, value_name = "OUT")]
    labels: Option<PathBuf>,
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    bound: BoundArgs,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    vectors: VectorArgs,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (table, labels) = (Table::for_name("-o", &args.out)?, args.labels.as_deref());
    let labels_table = labels.map(|name| Table::for_name("--labels", name)).transpose()?;
    let draw = (table == Table::Picture).then(|| DrawArgs::distances(&args.out));
    let drawing =
        draw.as_ref().map_or(Ok(None), |draw| draw.plan(&args.maze.file, Budget::default()))?;
    let names = [("-o", Some(args.out.as_path())), ("--labels", labels)];
    let outputs = Outputs::check(&args.maze.file, &names, args.json)?;
    let movement = args.movement.movement();
    let search = Algorithm::Auto.for_memory(movement, args.maze.reading.costs);
    let is_plain = search == Algorithm::Auto && !args.maze.world.world;
    let loaded = args.maze.load(search, if is_plain { 0 } else { size_of::<f64>() as u64 })?;
    outputs.check_image(&loaded.maze)?;

    let (frame, stage) =
        (args.maze.world.frame(&loaded.maze), Stage::begin("searching", Unit::Cells));
    let bound = args.bound.in_cells(frame);
    let query = bound
        .bound(loaded.query())
        .movement(movement)
        .label_starts(labels.is_some())
        .on_progress(stage.callback());
    let mut solver = args.vectors.solver(args.threads)?.memory_budget(Budget::default().bytes());
    let began = Instant::now();
    let course = Course::new(&solver, loaded.maze.grid(), args.radius.cells(frame), false)?;
    let grid = course.grid();
    // With no timeout on the query, only a closed start can keep it from reaching any cell.
    let closed = || course.explain(&query, NoPath::StartIsWall);
    let words = |reached: Option<String>, farthest: Option<Cost>| {
        let mut fit = None;
        let verdict = reached.map(|reached| format!("Reached {reached}")).unwrap_or_else(|| {
            let reason;
            (reason, fit) = closed();
            format!("No distances: {reason}{}", summary::nearest_fit(fit))
        });
        let (radius, world) =
            (route::radius(args.radius, frame), route::field(farthest, fit, frame));
        format!("{verdict}.\n{}{radius}{world}", summary::understood(&loaded))
    };
    let mut written = Vec::new();
    // A picture finds its own distances, so a flood will do where only their count is wanted.
    let floods = drawing.is_some() && bound.max_cost.is_none() && !args.json && labels.is_none();
    let (has_field, report) = if floods {
        let outcome = course.reach(&mut solver, &query)?;
        drop((solver, stage));
        let is_done = outcome.status() == Status::Done;
        (is_done, words(is_done.then(|| units::count(outcome.visited(), "cell")), None))
    } else {
        let mut field = course.lend(&mut solver, |solver| solver.cost_field(grid, &query))?;
        let (elapsed, mut fit) = (began.elapsed(), None);
        drop((solver, stage));
        if let Err(Status::NoPath(reason)) = &mut field {
            (*reason, fit) = closed();
        }
        let report = if args.json {
            let mut report = FieldReport::new(&loaded, &field, elapsed).nearest_fit(fit);
            if let Some(frame) = &frame {
                report = report.in_world(frame);
            }
            serde_json::to_string(&report)? + "\n"
        } else {
            let field = field.as_ref().ok();
            words(field.map(|field| reached(grid, field)), field.map(CostField::farthest))
        };
        let has_field = field.is_ok();
        if let Ok((mut values, owners)) = field.map(CostField::into_parts) {
            if drawing.is_none() {
                if let Some(frame) = frame {
                    values = frame.lengths(values);
                }
                written.push(table.write(&values, grid.width(), &args.out)?);
            }
            if let Some(((owners, table), name)) = owners.zip(labels_table).zip(labels) {
                written.push(table.write_labels(
                    (owners, 0),
                    (&loaded.maze, &args.maze.file),
                    name,
                )?);
            }
        }
        (has_field, report)
    };
    if let Some(drawing) = drawing.filter(|_| has_field) {
        let picture = drawing.picture(&loaded)?.within(grid)?.movement(movement);
        written.push(drawing.write(bound.bound_picture(picture))?);
    }
    outputs.finish(written, &report)?;
    Ok(if has_field { Exit::Done } else { Exit::NoPath })
}

/// How many cells a field has, and how far it goes.
fn reached(grid: &Grid, field: &CostField) -> String {
    let farthest = match field.farthest() {
        cost if grid.has_costs() => format!("at a cost of up to {}", units::cost(cost)),
        Cost::Whole(steps) => format!("up to {} away", units::count(steps as u64, "step")),
        length => format!("up to {} away", route::cells(length.to_f64())),
    };
    format!("{}, {farthest}", units::count(field.reached(), "cell"))
}
