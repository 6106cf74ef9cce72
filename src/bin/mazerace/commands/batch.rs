//! `mazerace batch`: answer a file of queries on one maze.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazerace::format::{Layers, QueryReader, QueryRow, ReadError};
use mazerace::{Algorithm, Grid, Outcome, Query, Solver, Status};
use serde_json::json;

use crate::args::budget::Budget;
use crate::args::reading::ReadingArgs;
use crate::args::values;
use crate::args::vectors::VectorArgs;
use crate::io::output::Output;
use crate::io::progress::{Stage, Unit};
use crate::io::{input, output};
use crate::report::units;
use crate::{Exit, Result};

/// The queries for each worker between printings, which is also how many rows and paths are held.
const TURN: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace batch arena.map arena.map.scen
  printf '1,1,39,39\\n1,39,39,1\\n' | mazerace batch maze.png - --json")]
pub struct Args {
    /// The maze: an image, text or a map; - is standard input
    file: PathBuf,
    /// A Moving AI .scen file, or a CSV of start_x,start_y,exit_x,exit_y; - is standard input
    queries: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
    /// The search; auto, par-bfs and bfs find a shortest path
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
    let fits = Budget::default().searches(&[args.algo]);
    let options = args.reading.options().without_ends().admit(fits);
    let maze =
        input::read(&args.file, &options).map_err(|error| input::named(&args.file, error))?;
    let maze = maze.into_layers();
    let threads = args.threads.unwrap_or_else(|| Solver::new().threads());
    let mut solver = args.vectors.solver(Some(Budget::default().workers(maze.grid(), threads)))?;
    if let Some(note) = rows.note() {
        output::say(format!("note: {note}"));
    }

    let mut output = Output::create(Path::new("-"))?;
    if !args.json {
        writeln!(output, "line,start_x,start_y,exit_x,exit_y,status,steps,reason")?;
    }
    // A bar would be drawn among the rows.
    let stage = (!io::stdout().is_terminal()).then(|| Stage::begin("searching", Unit::Rows));
    let mut tally = Tally::default();
    loop {
        let mut failure = None;
        let turn: Vec<QueryRow> = (rows.by_ref().take(TURN * solver.threads()))
            .map_while(|row| row.map_err(|error| failure = Some(error)).ok())
            .collect();
        let mut text = String::new();
        for (row, answer) in turn.iter().zip(args.answer(&mut solver, &maze, &turn)) {
            text += &if args.json { json(row, &answer) } else { csv(row, &answer) };
            tally.count(row, answer);
        }
        output.write_all(text.as_bytes())?;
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
    tally.exit().map_err(|why| format!("{name}: {why}").into())
}

/// How the rows have fared.
#[derive(Default)]
struct Tally {
    rows: u64,
    faults: u64,
    first_fault: Option<String>,
    has_timed_out: bool,
}

impl Tally {
    fn count(&mut self, row: &QueryRow, answer: Answer) {
        self.rows += 1;
        match answer {
            Ok(outcome) => self.has_timed_out |= outcome.status() == Status::TimedOut,
            Err(why) => {
                self.faults += 1;
                self.first_fault.get_or_insert_with(|| format!("line {}: {why}", row.line()));
            }
        }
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
        let mut query = row.query(grid).map_err(|error| error.to_string())?.algorithm(self.algo);
        if let Some(timeout) = self.timeout {
            query = query.timeout(timeout);
        }
        Ok(query)
    }
}

/// The status, the steps and the reason.
fn verdict(answer: &Answer) -> (&'static str, Option<u64>, Option<&str>) {
    match answer.as_ref().map(|outcome| (outcome.status(), outcome.path())) {
        Ok((status @ Status::NoPath(reason), _)) => (status.name(), None, Some(reason.name())),
        Ok((status, path)) => (status.name(), path.map(|path| path.steps()), None),
        Err(why) => ("error", None, Some(why)),
    }
}

fn csv(row: &QueryRow, answer: &Answer) -> String {
    let (status, steps, reason) = verdict(answer);
    let ends = row.ends().map_or_else(|| ",,,".into(), |[start, exit]| format!("{start},{exit}"));
    let steps = steps.map(|steps| steps.to_string()).unwrap_or_default();
    let reason = match answer {
        Ok(_) => reason.unwrap_or_default().into(),
        Err(why) => format!("\"{}\"", why.replace('"', "\"\"")),
    };
    format!("{},{ends},{status},{steps},{reason}\n", row.line())
}

fn json(row: &QueryRow, answer: &Answer) -> String {
    let ((status, steps, reason), outcome) = (verdict(answer), answer.as_ref().ok());
    let end = |index: usize| row.ends().map(|ends| [ends[index].x, ends[index].y]);
    let report = json!({
        "line": row.line(),
        "status": status,
        "reason": reason,
        "steps": steps,
        "shortest": outcome.is_some_and(Outcome::is_shortest),
        "start": end(0),
        "exit": end(1),
        "algorithm": outcome.map(|outcome| outcome.algorithm().name()),
        "visited": outcome.map(Outcome::visited),
        "search_ms": outcome.map(|outcome| units::milliseconds(outcome.elapsed())),
    });
    format!("{report}\n")
}
