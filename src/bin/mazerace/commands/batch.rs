//! `mazerace batch`: answer a file of queries on one maze.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazerace::format::{Layers, QueryReader, QueryRow, ReadError};
use mazerace::report::RowReport;
use mazerace::{Algorithm, Grid, MemoryBudget, Outcome, Query, Solver, Status};

use crate::args::budget::Budget;
use crate::args::movement::{BoundArgs, MovementArgs};
use crate::args::reading::ReadingArgs;
use crate::args::values;
use crate::args::vectors::VectorArgs;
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
    /// The maze: an image, text or a map; - is standard input
    file: PathBuf,
    /// A Moving AI .scen file, or a CSV of start_x,start_y,exit_x,exit_y; - is standard input
    queries: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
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
    if input::is_stdin(&args.file) && input::is_stdin(&args.queries) {
        return Err("FILE and QUERIES cannot both be standard input".into());
    }
    let name = input::name(&args.queries);
    let named = |error: ReadError| format!("{name}: {error}");
    let file = input::open(&args.queries).map_err(|error| named(error.into()))?;
    let mut rows = QueryReader::new(file, &args.file).map_err(named)?;
    let movement = args.movement.movement();
    let sized = args.algo.for_memory(movement, args.reading.costs);
    let fits = Budget::default().searches(&[sized], 0);
    let options = args.reading.options().without_ends().admit_with_costs(fits);
    let maze =
        input::read(&args.file, &options).map_err(|error| input::named(&args.file, error))?;
    let maze = maze.into_layers();
    args.algo.check(maze.grid(), movement)?;
    let threads = args.threads.unwrap_or_else(|| Solver::new().threads());
    let mut solver = args.vectors.solver(Some(workers(maze.grid(), sized, threads)))?;
    let has_lengths = rows.is_scenario() && movement.corners().is_some();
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
        let answers = args.answer(&mut solver, &maze, &turn);
        let reports = (turn.iter().zip(&answers))
            .map(|(row, answer)| RowReport::new(row, answer.as_ref().map_err(String::as_str)));
        output.write_all(&if args.json { json(reports) } else { csv(reports) }?)?;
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
    fn answer(&self, solver: &mut Solver, maze: &Layers, rows: &[QueryRow]) -> Vec<Answer> {
        let asked: Vec<_> = rows.iter().map(|row| self.query(maze.grid(), row)).collect();
        let queries: Vec<_> = asked.iter().flatten().cloned().collect();
        let mut results = maze.solve_many(solver, &queries).into_iter();
        let mut next = || results.next().expect("a result for each query");
        asked
            .into_iter()
            .map(|query| query.and_then(|_| next().map_err(|e| e.to_string())))
            .collect()
    }

    fn query(&self, grid: &Grid, row: &QueryRow) -> Result<Query, String> {
        let query = row.query(grid).map_err(|error| error.to_string())?.algorithm(self.algo);
        let mut query = self.bound.bound(query).movement(self.movement.movement());
        if let Some(timeout) = self.timeout {
            query = query.timeout(timeout);
        }
        Ok(query)
    }
}

fn csv<'a>(reports: impl Iterator<Item = RowReport<'a>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for report in reports {
        writer.serialize(report.columns())?;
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
