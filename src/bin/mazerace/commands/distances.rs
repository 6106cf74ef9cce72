//! `mazerace distances`: the steps from every cell to the nearest start.

use std::path::PathBuf;

use mazerace::{Query, Status};

use crate::args::budget::Budget;
use crate::args::draw::DrawArgs;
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
  mazerace distances maze.png --start 1,1 --start 39,39 -o field.png")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    /// A .npy array, with -1 where no start reaches, or a .png or .svg picture; - is .npy on standard output
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    vectors: VectorArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let draw = match output::extension(&args.out).as_deref() {
        Some("npy") | None => None,
        Some("png" | "svg") => Some(DrawArgs::distances(&args.out)),
        Some(other) => return Err(format!("-o writes .npy, .png or .svg, not .{other}").into()),
    };
    let drawing =
        draw.as_ref().map_or(Ok(None), |draw| draw.plan(&args.maze.file, Budget::default()))?;
    let outputs = Outputs::check(&args.maze.file, &[("-o", Some(&args.out))], false)?;
    let loaded = args.maze.load(None)?;
    outputs.check_image(&loaded.maze)?;

    let (grid, stage) = (loaded.maze.grid(), Stage::begin("searching", Unit::Cells));
    let starts = loaded.starts.cells().iter().copied();
    let query = Query::from_starts(starts).on_progress(stage.callback());
    // A picture finds its own distances, in far less memory than a field takes.
    let made = if let Some(drawing) = drawing {
        let outcome = args.vectors.solver(args.threads)?.reach(grid, &query)?;
        drop(stage);
        match outcome.status() {
            Status::Done => {
                Ok((drawing.write(drawing.picture(&loaded)?)?, outcome.visited(), None))
            }
            status => Err(status),
        }
    } else {
        let mut solver =
            args.vectors.solver(args.threads)?.memory_budget(Budget::default().bytes());
        let field = solver.distances(grid, &query)?;
        drop(stage);
        match field {
            Ok(field) => {
                let mut output = Output::for_result(&args.out)?;
                field.write_npy(&mut output)?;
                Ok((output, field.reached(), Some(field.farthest())))
            }
            Err(status) => Err(status),
        }
    };
    // With no limits on the query, only walls can stop it.
    let (written, verdict, exit) = match made {
        Ok((output, reached, farthest)) => {
            let farthest =
                farthest.map(|steps| format!(", up to {} away", units::count(steps, "step")));
            let reached = units::count(reached, "cell");
            (vec![output], format!("Reached {reached}{}", farthest.unwrap_or_default()), Exit::Done)
        }
        Err(_) => (Vec::new(), "No distances: the start is a wall".into(), Exit::NoPath),
    };
    outputs.finish(written, &format!("{verdict}.\n{}", summary::understood(&loaded)))?;
    Ok(exit)
}
