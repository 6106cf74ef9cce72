//! `mazerace demo`: draw a small maze solved, then run every algorithm on a large one.

use std::io::{self, Write};

use mazerace::generate::{Family, Generator};
use mazerace::render::Picture;
use mazerace::{Algorithm, Grid, Outcome, Path, Query, Solver};

use crate::args::draw::wants_colour;
use crate::args::values::{size, threads};
use crate::args::vectors::VectorArgs;
use crate::io::output::Output;
use crate::summary::route;
use crate::summary::units::{count, grouped, time};
use crate::{Exit, Result};

/// At two columns a cell, this fits a terminal of 80 by 24.
const SMALL: (u64, u64) = (39, 19);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazerace demo --family scattered --size 8193x8193 --seed 7")]
pub struct Args {
    /// The kind of maze, as for generate
    #[arg(long, value_name = "NAME", default_value_t = Family::Braided)]
    family: Family,
    /// The large maze's size in cells, walls included
    #[arg(long, value_name = "WxH", default_value = "4097x4097", value_parser = size)]
    size: (u64, u64),
    /// The same seed gives the same mazes
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = threads)]
    threads: Option<usize>,
    #[command(flatten)]
    vectors: VectorArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut solver = args.vectors.solver(args.threads)?;
    // Both come first, so that a bad size is refused before anything is printed.
    let (large, small) = (Maze::new(args, args.size)?, Maze::new(args, SMALL)?);
    let mut out = Output::create("-".as_ref())?;
    draw(&small, &mut solver, &mut out)?;
    compare(&large, &mut solver, &mut out)?;
    out.finish()?;
    Ok(Exit::Done)
}

struct Maze {
    title: String,
    grid: Grid,
    query: Query,
}

impl Maze {
    fn new(args: &Args, (width, height): (u64, u64)) -> Result<Self> {
        let generator = Generator::new(args.family, width, height).seed(args.seed);
        Ok(Self {
            title: format!("{width}x{height} {} maze, seed {}", args.family, args.seed),
            grid: generator.grid()?,
            query: Query::new(generator.start(), generator.exit()),
        })
    }

    fn solve(&self, solver: &mut Solver, algorithm: Algorithm) -> Result<Outcome> {
        Ok(solver.solve(&self.grid, &self.query.clone().algorithm(algorithm))?)
    }

    /// The outcome's path, once the verifier has passed it.
    fn verified<'a>(&self, outcome: &'a Outcome) -> Result<&'a Path> {
        let bug =
            |what| format!("this is a bug: on the {}, {} {what}", self.title, outcome.algorithm());
        let path = outcome.path().ok_or_else(|| bug("found no path".into()))?;
        path.verify(&self.grid)?.map_err(|fault| bug(format!("gave a path where {fault}")))?;
        Ok(path)
    }
}

fn draw(maze: &Maze, solver: &mut Solver, out: &mut Output) -> Result<()> {
    let outcome = maze.solve(solver, Algorithm::Auto)?;
    let path = maze.verified(&outcome)?;
    writeln!(out, "{}. The shortest path: {}.\n", maze.title, route(path.extent()))?;
    let picture = Picture::new(&maze.grid).path(path)?;
    if wants_colour() { picture.write_ansi(out) } else { picture.write_text(out) }?;
    Ok(())
}

/// Prints each row as its search ends, so that a long run shows progress.
fn compare(maze: &Maze, solver: &mut Solver, out: &mut Output) -> Result<()> {
    let cells = count(maze.grid.width() * maze.grid.height(), "cell");
    writeln!(out, "\n{}: {cells}. Each algorithm runs once.\n", maze.title)?;
    write_row(out, ["algorithm", "steps", "shortest", "visited", "time", "what ran"])?;
    // `auto` is first, so this is known before any search that proves nothing.
    let mut fewest = None;
    for &algorithm in Algorithm::ALL {
        let outcome = maze.solve(solver, algorithm)?;
        let steps = maze.verified(&outcome)?.steps();
        let shortest = if outcome.is_shortest() {
            fewest = Some(steps);
            "proven"
        } else if fewest == Some(steps) {
            "unproven"
        } else {
            "no"
        };
        let ran = format!("{}, {}", outcome.algorithm(), count(outcome.threads() as u64, "thread"));
        let (visited, elapsed) = (grouped(outcome.visited()), time(outcome.elapsed()));
        write_row(out, [algorithm.name(), &grouped(steps), shortest, &visited, &elapsed, &ran])?;
    }
    Ok(writeln!(
        out,
        "\nEvery path was verified. To solve a maze of your own: mazerace solve FILE"
    )?)
}

fn write_row(out: &mut Output, columns: [&str; 6]) -> io::Result<()> {
    let [algorithm, steps, shortest, visited, time, ran] = columns;
    writeln!(out, "{algorithm:<11} {steps:>11}  {shortest:<8} {visited:>12} {time:>9}  {ran}")
}
