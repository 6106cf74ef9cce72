//! Watching a search: the flags that `solve` and `reach` share, and the runs that they ask for.

mod json;
mod page;
mod summary;
mod trace;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use mazerace::observe::{Observation, Stats};
use mazerace::{Algorithm, Error, Outcome, Query, Solver};

use crate::args::search::SearchArgs;
use crate::args::values;
use crate::io::input::{self, Loaded};
use crate::io::output::{self, Output};
use crate::{Exit, Result, report};

/// The most searches that are compared. It bounds the page and the trace.
const MOST_RUNS: usize = 8;

#[derive(clap::Args)]
#[command(next_help_heading = "Observing")]
pub struct ObserveArgs {
    /// Add each worker's counters to the summary or the JSON
    #[arg(long)]
    stats: bool,
    /// Write the workers' timelines as a Chrome trace, which Perfetto opens
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// Write a web page that plays the search back
    #[arg(long, value_name = "OUT.html")]
    replay: Option<PathBuf>,
    /// Run N virtual workers on one thread, and predict their speedup from a cost model
    #[arg(long, value_name = "N", conflicts_with = "threads", allow_negative_numbers = true, value_parser = values::threads)]
    simulate: Option<usize>,
    /// Picks the simulation's schedule: the same seed gives the same run
    #[arg(
        long,
        value_name = "S",
        requires = "simulate",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    schedule_seed: u64,
}

/// A search that has ended.
pub struct Run {
    asked: Algorithm,
    pub outcome: Outcome,
}

impl Run {
    /// The algorithm that was asked for, and the one that it handed over to.
    fn name(&self) -> String {
        match self.outcome.algorithm() {
            ran if ran == self.asked => ran.to_string(),
            ran => format!("{} ({ran})", self.asked),
        }
    }

    fn title(&self) -> String {
        format!("{} on {}", self.name(), report::workers(&self.outcome))
    }

    /// Only for the output of a flag that observes.
    fn stats(&self) -> &Stats {
        self.outcome.stats().expect("the search was observed")
    }
}

impl ObserveArgs {
    /// The flags that name outputs. It fails if a name promises another format.
    pub fn outputs(&self) -> Result<[(&'static str, Option<&Path>); 2]> {
        let outputs = [("--trace", self.trace.as_deref()), ("--replay", self.replay.as_deref())];
        for ((flag, name), fitting) in outputs.into_iter().zip([&["json"][..], &["html", "htm"]]) {
            if let Some(other) = name.and_then(output::extension)
                && !fitting.contains(&other.as_str())
            {
                return Err(format!("{flag} writes .{}, not .{other}", fitting[0]).into());
            }
        }
        Ok(outputs)
    }

    pub fn observation(&self) -> Option<Observation> {
        let observation = Observation::new().replay(self.replay.is_some());
        match self.simulate {
            Some(workers) => Some(observation.simulate(workers, self.schedule_seed)),
            None if self.stats || self.trace.is_some() || self.replay.is_some() => {
                Some(observation)
            }
            None => None,
        }
    }

    /// Runs each algorithm in turn, on a solver of its own. The first gives the exit code.
    pub fn run(
        &self,
        args: &SearchArgs,
        mut query: Query,
        algorithms: &[Algorithm],
        search: impl Fn(&mut Solver, &Query) -> Result<Outcome, Error>,
    ) -> Result<(Vec<Run>, Exit)> {
        if algorithms.len() > MOST_RUNS {
            let count = algorithms.len();
            return Err(format!("--compare takes up to {MOST_RUNS} searches, not {count}").into());
        }
        if let Some(observation) = self.observation() {
            query = query.observe(observation);
        }
        let (mut runs, mut first) = (Vec::new(), None);
        for &asked in algorithms {
            let (outcome, exit) = args.run(query.clone().algorithm(asked), &search)?;
            runs.push(Run { asked, outcome });
            if let Exit::Interrupted = exit {
                return Ok((runs, exit));
            }
            first.get_or_insert(exit);
        }
        Ok((runs, first.ok_or("there is no search to run")?))
    }

    /// Writes the trace and the page, unless Ctrl-C ended the runs. The caller finishes the outputs.
    pub fn write(
        &self,
        file: &Path,
        loaded: &Loaded,
        runs: &[Run],
        exit: Exit,
    ) -> io::Result<Vec<Output>> {
        let mut written = Vec::new();
        if let Exit::Interrupted = exit {
            return Ok(written);
        }
        // People pass these files on, so they hold no folder's name.
        let maze = match file.file_name().filter(|_| !input::is_stdin(file)) {
            Some(name) => name.to_string_lossy(),
            None => "standard input".into(),
        };
        if let Some(name) = &self.trace {
            let mut out = BufWriter::new(written.push_mut(Output::for_result(name)?));
            trace::write(&maze, runs, &mut out)?;
            out.flush()?;
        }
        if let Some(name) = &self.replay {
            let page = page::html(&maze, loaded, runs)?;
            written.push_mut(Output::for_result(name)?).write_all(page.as_bytes())?;
        }
        Ok(written)
    }

    /// The summary or the JSON, whichever was asked for.
    pub fn report(&self, args: &SearchArgs, loaded: &Loaded, runs: &[Run]) -> String {
        if args.json {
            format!("{}\n", json::report(loaded, runs, self.stats))
        } else {
            summary::report(loaded, runs, self.stats)
        }
    }
}
