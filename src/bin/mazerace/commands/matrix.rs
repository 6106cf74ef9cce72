//! `mazerace matrix`: the distances between every two of some cells.

use std::io::Write;
use std::path::{Path, PathBuf};

use mazerace::format::{Frame, read_cells};
use mazerace::{Algorithm, CostValues, Course, Point, Query};
use serde_json::{Value, json};

use crate::args::budget::Budget;
use crate::args::movement::{BoundArgs, MovementArgs};
use crate::args::route::{self, RadiusArgs};
use crate::args::search::SearchArgs;
use crate::io::map::MapArgs;
use crate::io::output::{self, Output};
use crate::io::progress::{Stage, Unit};
use crate::io::table::Table;
use crate::io::{clash, input};
use crate::summary::route::{place, stopped};
use crate::summary::units;
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Row i, column j is the least cost from the ith cell to the jth, or -1 where there is no way.

Examples:
  mazerace matrix maze.png --cell 1,1 --cell 39,1 --cell 39,39
  mazerace matrix floor.yaml --world --radius 0.2 --diagonal --cells stops.csv -o metres.npy")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// One of the cells; repeat for each
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, required_unless_present = "cells")]
    cell: Vec<String>,
    /// A table with X,Y in each row, or with a header that names x and y; - is standard input
    #[arg(long, value_name = "IN", conflicts_with = "cell")]
    cells: Option<PathBuf>,
    /// A .csv, .json or .npy file; - is standard output, as CSV or with --json
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    out: PathBuf,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    bound: BoundArgs,
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let table = match (output::extension(&args.out).as_deref(), args.search.json) {
        (Some("json"), _) | (None, true) => None,
        (Some(other), true) => return Err(format!("--json writes .json, not .{other}").into()),
        (Some("csv") | None, _) => Some(Table::Csv),
        (Some("npy"), _) => Some(Table::Npy),
        (Some(other), _) => {
            return Err(format!("-o writes .csv, .json or .npy, not .{other}").into());
        }
    };
    let outputs = [("-o", args.out.as_path())];
    clash::check(&args.map.file, &outputs)?;
    if let Some(cells) = &args.cells {
        if input::is_stdin(cells) && input::is_stdin(&args.map.file) {
            return Err("the maze and the cells cannot both come from standard input".into());
        }
        clash::check_input(("the cells", cells), outputs[0])?;
    }
    let movement = args.movement.movement();
    let maze = args.map.read(Algorithm::Auto.for_memory(movement, args.map.reading.costs))?;
    clash::check_image(&maze, &outputs)?;
    let frame = args.map.world.frame(&maze);
    let cells = match &args.cells {
        Some(name) => read(name, frame).map_err(|why| format!("{}: {why}", input::name(name)))?,
        None => args.cell.iter().map(|text| route::cell(text, frame)).collect::<Result<_>>()?,
    };

    let query =
        args.bound.in_cells(frame).bound(Query::from_starts(cells.clone())).movement(movement);
    let layers = maze.into_layers();
    let mut solver = args.search.solver()?.memory_budget(Budget::default().bytes());
    let course = Course::new(&solver, layers.grid_for(&query)?, args.radius.cells(frame), false)?;
    let stage = Stage::begin("searching", Unit::Rows);
    let (values, interrupted) = args.search.limited(query, stage, |query| {
        course.lend(&mut solver, |solver| solver.distance_matrix(course.grid(), query))
    });
    let values = match (values?, frame) {
        (Ok(values), Some(frame)) => frame.lengths(values),
        (Ok(values), None) => values,
        (Err(status), _) => {
            output::say(stopped(status, false).trim_end());
            return Ok(Exit::of(status, interrupted));
        }
    };
    let closed: Vec<_> = cells.iter().filter(|&&cell| !course.grid().is_open(cell)).collect();
    if let Some(&&first) = closed.first() {
        let (count, first) = (units::count(closed.len() as u64, "cell"), place(first, frame));
        let near = if args.radius.radius.is_some() { " or within the radius of one" } else { "" };
        output::say(format!("note: no way leads to {count} on a wall{near}; the first is {first}"));
    }
    match table {
        Some(table) => table.write(&values, cells.len() as u64, &args.out)?.finish()?,
        None => {
            let mut output = Output::create(&args.out)?;
            output.write_all(format!("{}\n", object(&cells, frame, &values)).as_bytes())?;
            output.finish()?;
        }
    }
    Ok(Exit::Done)
}

fn read(name: &Path, frame: Option<Frame>) -> Result<Vec<Point>> {
    Ok(read_cells(input::open(name)?, frame.as_ref())?)
}

fn object(cells: &[Point], frame: Option<Frame>, values: &CostValues) -> Value {
    let rows = match values {
        CostValues::I32(values) => Value::from_iter(values.chunks(cells.len())),
        CostValues::I64(values) => Value::from_iter(values.chunks(cells.len())),
        CostValues::F64(values) => Value::from_iter(values.chunks(cells.len())),
    };
    let place = |&cell: &Point| frame.map_or(json!([cell.x, cell.y]), |it| json!(it.centre(cell)));
    json!({ "cells": Value::from_iter(cells.iter().map(place)), "matrix": rows })
}
