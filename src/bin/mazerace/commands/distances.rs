//! `mazerace distances`: the steps, or the least cost, from the nearest start to every cell.

use std::path::PathBuf;
use std::time::Instant;

use mazerace::file::Loaded;
use mazerace::report::FieldReport;
use mazerace::{Algorithm, Cost, CostField, Grid, Status};

use crate::args::budget::Budget;
use crate::args::draw::DrawArgs;
use crate::args::movement::{BoundArgs, MovementArgs};
use crate::args::values;
use crate::args::vectors::VectorArgs;
use crate::io::input::MazeArgs;
use crate::io::output::{self, Output};
use crate::io::outputs::Outputs;
use crate::io::progress::{Stage, Unit};
use crate::summary::units;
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
    let extension = output::extension(&args.out);
    let draw = match extension.as_deref() {
        Some("npy" | "csv") | None => None,
        Some("png" | "svg") => Some(DrawArgs::distances(&args.out)),
        Some(other) => {
            return Err(format!("-o writes .npy, .csv, .png or .svg, not .{other}").into());
        }
    };
    let drawing =
        draw.as_ref().map_or(Ok(None), |draw| draw.plan(&args.maze.file, Budget::default()))?;
    let outputs = Outputs::check(&args.maze.file, &[("-o", Some(&args.out))], args.json)?;
    let movement = args.movement.movement();
    let search = Algorithm::Auto.for_memory(movement, args.maze.reading.costs);
    let is_plain = search == Algorithm::Auto;
    let loaded = args.maze.load(search, if is_plain { 0 } else { size_of::<f64>() as u64 })?;
    outputs.check_image(&loaded.maze)?;

    let (grid, stage) = (loaded.maze.grid(), Stage::begin("searching", Unit::Cells));
    let query = args.bound.bound(loaded.query()).movement(movement).on_progress(stage.callback());
    let mut solver = args.vectors.solver(args.threads)?;
    let mut written = Vec::new();
    // A picture finds its own distances, so a flood will do where only their count is wanted.
    let (has_field, report) = if drawing.is_some() && args.bound.max_cost.is_none() && !args.json {
        let outcome = solver.reach(grid, &query)?;
        drop((solver, stage));
        let is_done = outcome.status() == Status::Done;
        (is_done, words(&loaded, is_done.then(|| units::count(outcome.visited(), "cell"))))
    } else {
        let (mut solver, began) = (solver.memory_budget(Budget::default().bytes()), Instant::now());
        let field = solver.cost_field(grid, &query)?;
        let elapsed = began.elapsed();
        drop((solver, stage));
        if let (Ok(field), None) = (&field, &drawing) {
            let output = written.push_mut(Output::for_result(&args.out)?);
            match extension.as_deref() {
                Some("csv") => field.write_csv(output),
                _ => field.write_npy(output),
            }?;
        }
        let report = match args.json {
            true => serde_json::to_string(&FieldReport::new(&loaded, &field, elapsed))? + "\n",
            false => words(&loaded, field.as_ref().ok().map(|field| reached(grid, field))),
        };
        (field.is_ok(), report)
    };
    if let Some(drawing) = drawing.filter(|_| has_field) {
        let picture = args.bound.bound_picture(drawing.picture(&loaded)?.movement(movement));
        written.push(drawing.write(picture)?);
    }
    outputs.finish(written, &report)?;
    Ok(if has_field { Exit::Done } else { Exit::NoPath })
}

/// How many cells a field has, and how far it goes.
fn reached(grid: &Grid, field: &CostField) -> String {
    let farthest = match field.farthest() {
        cost if grid.has_costs() => format!("at a cost of up to {}", units::cost(cost)),
        Cost::Whole(steps) => format!("up to {} away", units::count(steps as u64, "step")),
        length => format!("up to {} away", units::cost(length)),
    };
    format!("{}, {farthest}", units::count(field.reached(), "cell"))
}

/// The summary. With no timeout on the query, only a wall can keep it from reaching any cell.
fn words(loaded: &Loaded, reached: Option<String>) -> String {
    let verdict = reached.map(|reached| format!("Reached {reached}"));
    let verdict = verdict.as_deref().unwrap_or("No distances: the start is a wall");
    format!("{verdict}.\n{}", summary::understood(loaded))
}
