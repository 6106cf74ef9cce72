//! `mazerace batch`: answer a file of queries on one maze.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazerace::format::{Frame, Layers, QueryReader, QueryRow, ReadError};
use mazerace::report::RowReport;
use mazerace::{Algorithm, Grid, MemoryBudget, Outcome, Query, Solver, Status};

use crate::args::budget::Budget;
use crate::args::movement::{BoundArgs, MovementArgs};
use crate::args::route::RouteArgs;
use crate::args::values;
use crate::args::vectors::VectorArgs;
use crate::io::map::MapArgs;
use crate::io::output::Output;
use crate::io::progress::{Stage, Unit};
use crate::io::{input, output};
use crate::summary::units;
use crate::{Exit, Result};

/// The queries for each worker between printings, which is also how many rows and paths are held.
const TURN: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace batch arena.map arena.map.scen --diagonal
  printf '1,1,39,39\\n1,39,39,1\\n' | mazerace batch maze.png - --json")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// A Moving AI .scen file, or a CSV of start_x,start_y,exit_x,exit_y; - is standard input
    queries: PathBuf,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    bound: BoundArgs,
    /// The search; all but race, race-cells, dfs and recursive find a shortest path
    #[arg(long, value_name = "NAME", default_value_t, value_parser = values::algorithms())]
    algo: Algorithm,
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    vectors: VectorArgs,
    /// Give up on a query after searching this long, and end with exit code 3
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// Print a JSON object on each line in place of CSV
    #[arg(long)]
    json: bool,
}

type Answer = Result<Outcome, String>;

pub fn run(args: &Args) -> Result<Exit> {
    if input::is_stdin(&args.map.file) && input::is_stdin(&args.queries) {
        return Err("FILE and QUERIES cannot both be standard input".into());
    }
    let name = input::name(&args.queries);
    let named = |error: ReadError| format!("{name}: {error}");
    let file = input::open(&args.queries).map_err(|error| named(error.into()))?;
    let movement = args.movement.movement();
    let sized = args.algo.for_memory(movement, args.map.reading.costs || args.route.centred);
    let compares_lengths =
        |rows: &QueryReader<_>| rows.is_scenario() && movement.corners().is_some();
    // Queries in cells come first, so that no maze is loaded in vain.
    let (mut rows, maze) = if args.map.world.world {
        let maze = args.map.read(sized)?;
        let frame = maze.frame().expect("--world refuses a maze with no frame");
        (QueryReader::in_world(file, frame).map_err(named)?, maze)
    } else {
        let rows = QueryReader::new(file, &args.map.file).map_err(named)?;
        let options = args.map.reading.options().join_trees(compares_lengths(&rows));
        (rows, args.map.read_with(sized, options)?)
    };
    let frame = args.map.world.frame(&maze);
    let maze = maze.into_layers();
    args.algo.check(maze.grid(), movement)?;
    let threads = args.threads.unwrap_or_else(|| Solver::new().threads());
    let mut solver = args.vectors.solver(Some(workers(maze.grid(), sized, threads)))?;
    if args.route.copies_for().is_some() {
        solver = solver.memory_budget(Budget::default().bytes());
    }
    let has_lengths = compares_lengths(&rows);
    if let Some(note) = rows.note().filter(|_| !has_lengths) {
        let advice = if rows.is_scenario() { ", which --diagonal allows" } else { "" };
        output::say(format!("note: {note}{advice}"));
    }

    let mut output = Output::create(Path::new("-"))?;
    if !args.json {
        writeln!(output, "{}", RowReport::COLUMNS.join(","))?;
    }
    // A bar would be drawn among the rows.
    let stage = (!io::stdout().is_terminal()).then(|| Stage::begin("searching", Unit::Rows));
    let mut tally = Tally::default();
    loop {
        let mut failure = None;
        let turn: Vec<QueryRow> = (rows.by_ref().take(TURN * solver.threads()))
            .map_while(|row| row.map_err(|error| failure = Some(error)).ok())
            .collect();
        let answers = args.answer(&mut solver, &maze, frame, &turn)?;
        let reports = turn.iter().zip(&answers).map(|(row, answer)| {
            let report = RowReport::new(row, answer.as_ref().map_err(String::as_str));
            match (&frame, answer) {
                (Some(frame), Ok(outcome)) => report.in_world(frame, outcome),
                _ => report,
            }
        });
        output.write_all(&if args.json {
            json(reports)
        } else {
            csv(reports, frame.is_some())
        }?)?;
        turn.iter().zip(answers).for_each(|(row, answer)| tally.count(row, answer));
        if let Some(stage) = &stage {
            stage.advance(turn.len() as u64);
        }
        match failure {
            Some(error) => return Err(named(error).into()),
            None if turn.is_empty() => break,
            None => {}
        }
    }
    output.finish()?;
    if has_lengths {
        output::say(format!("note: {}", tally.matches()));
    }
    tally.exit().map_err(|why| format!("{name}: {why}").into())
}

/// How many searches at once there is room for. The maze was admitted with room for one.
fn workers(grid: &Grid, algorithm: Algorithm, threads: usize) -> usize {
    // The figure from before the maze was read saves asking the system again.
    let (budget, cells) = (Budget::default(), grid.width() * grid.height());
    let costs = if grid.has_costs() { cells.saturating_mul(8) } else { 0 };
    let each = budget.needs(grid.width(), grid.height(), algorithm);
    if budget.afford(each.saturating_mul(threads as u64).saturating_add(costs)).is_ok() {
        return threads;
    }
    MemoryBudget::available().searches_beside(grid, algorithm, threads).unwrap_or(1)
}

/// How the rows have fared.
#[derive(Default)]
struct Tally {
    rows: u64,
    faults: u64,
    first_fault: Option<String>,
    has_timed_out: bool,
    /// The rows for which a scenario gives a length.
    published: u64,
    matched: u64,
    first_mismatch: Option<u64>,
}

impl Tally {
    fn count(&mut self, row: &QueryRow, answer: Answer) {
        self.rows += 1;
        if let Some(is_match) = row.matches(answer.as_ref().ok().and_then(Outcome::cost)) {
            self.published += 1;
            self.matched += u64::from(is_match);
            self.first_mismatch = self.first_mismatch.or((!is_match).then_some(row.line()));
        }
        match answer {
            Ok(outcome) => self.has_timed_out |= outcome.status() == Status::TimedOut,
            Err(why) => {
                self.faults += 1;
                self.first_fault.get_or_insert_with(|| format!("line {}: {why}", row.line()));
            }
        }
    }

    fn matches(&self) -> String {
        let (matched, all) =
            (units::grouped(self.matched), units::count(self.published, "published length"));
        let first =
            self.first_mismatch.map(|line| format!("; the first that differs is on line {line}"));
        format!("matched {matched} of {all}{}", first.unwrap_or_default())
    }

    fn exit(self) -> Result<Exit, String> {
        let all = units::count(self.rows, "row");
        match self.first_fault {
            Some(first) => Err(format!("{first}; {} of {all} had no answer", self.faults)),
            None if self.has_timed_out => Ok(Exit::TimedOut),
            None => Ok(Exit::Done),
        }
    }
}

impl Args {
    /// An answer for each row.
    fn answer(
        &self,
        solver: &mut Solver,
        maze: &Layers,
        frame: Option<Frame>,
        rows: &[QueryRow],
    ) -> Result<Vec<Answer>> {
        let asked: Vec<_> = rows.iter().map(|row| self.query(maze.grid(), frame, row)).collect();
        let queries: Vec<_> = asked.iter().flatten().cloned().collect();
        let (radius, centred) = (self.route.radius.cells(frame), self.route.centred);
        let mut results = maze.drive_many(solver, &queries, radius, centred)?.into_iter();
        let mut next = || results.next().expect("a result for each query");
        Ok(asked
            .into_iter()
            .map(|query| query.and_then(|_| next().map_err(|e| e.to_string())))
            .collect())
    }

    fn query(&self, grid: &Grid, frame: Option<Frame>, row: &QueryRow) -> Result<Query, String> {
        let query = row.query(grid).map_err(|error| error.to_string())?.algorithm(self.algo);
        let mut query = self
            .bound
            .in_cells(frame)
            .bound(query)
            .nearest(self.route.nearest)
            .movement(self.movement.movement());
        if let Some(timeout) = self.timeout {
            query = query.timeout(timeout);
        }
        Ok(query)
    }
}

fn csv<'a>(reports: impl Iterator<Item = RowReport<'a>>, in_world: bool) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for report in reports {
        match in_world {
            true => writer.serialize(report.world_columns()),
            false => writer.serialize(report.columns()),
        }?;
    }
    Ok(writer.into_inner()?)
}

fn json<'a>(reports: impl Iterator<Item = RowReport<'a>>) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for report in reports {
        serde_json::to_writer(&mut lines, &report)?;
        lines.push(b'\n');
    }
    Ok(lines)
}
