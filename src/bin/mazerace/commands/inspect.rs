//! `mazerace inspect`: the facts of a maze's shape.

use mazerace::{Algorithm, Course, Facts, Query};

use crate::args::budget::Budget;
use crate::args::route::RadiusArgs;
use crate::args::search::SearchArgs;
use crate::io::map::MapArgs;
use crate::io::output;
use crate::io::progress::{Stage, Unit};
use crate::summary::units::{count, grouped};
use crate::summary::{self, route};
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
The facts are those of four moves, and the maze needs no ends.

Example:
  mazerace inspect maze.png --json")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let maze = args.map.read(Algorithm::Auto)?;
    let frame = args.map.world.frame(&maze);
    let mut solver = args.search.solver()?.memory_budget(Budget::default().bytes());
    let course = Course::new(&solver, maze.grid(), args.radius.cells(frame), false)?;
    let stage = Stage::begin("inspecting", Unit::Cells);
    let (facts, interrupted) = args.search.limited(Query::default(), stage, |query| {
        course.lend(&mut solver, |solver| solver.inspect(course.grid(), query))
    });
    let (report, exit) = match facts? {
        Ok(facts) if args.search.json => (serde_json::to_string(&facts)? + "\n", Exit::Done),
        Ok(facts) => {
            let understood = summary::read_as(&maze) + &route::radius(args.radius, frame);
            (words(&facts, &understood), Exit::Done)
        }
        Err(status) => (route::stopped(status, args.search.json), Exit::of(status, interrupted)),
    };
    output::print(&report)?;
    Ok(exit)
}

fn words(facts: &Facts, understood: &str) -> String {
    let longest = facts.longest.map(|path| {
        let bound = if facts.is_thin { "" } else { "at least " };
        format!("  longest {bound}{}\n", summary::route(path))
    });
    format!(
        "{}: {} and {}.\n{understood}  cells   {} open, with {} and {}\n{}",
        if facts.is_perfect() { "A perfect maze" } else { "Not a perfect maze" },
        count(facts.regions, "region"),
        count(facts.loops, "loop"),
        grouped(facts.open),
        count(facts.dead_ends, "dead end"),
        count(facts.junctions, "junction"),
        longest.unwrap_or_default(),
    )
}
