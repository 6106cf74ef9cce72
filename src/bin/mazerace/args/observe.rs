//! Watching a search: the flags that `solve` and `reach` share, and the runs that they ask for.

use std::path::{Path, PathBuf};

use mazerace::file::Loaded;
use mazerace::format::Frame;
use mazerace::observe::Observation;
use mazerace::{Algorithm, Error, Outcome, Query};

use crate::args::route::RadiusArgs;
use crate::args::search::SearchArgs;
use crate::args::values;
use crate::io::output;
use crate::summary::run::Run;
use crate::summary::{self, observed};
use crate::{Exit, Result};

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
    pub trace: Option<PathBuf>,
    /// Write a web page that plays the search back
    #[arg(long, value_name = "OUT.html")]
    pub replay: Option<PathBuf>,
    /// Run N virtual workers on one thread, and take their times from a cost model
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

    /// Runs each algorithm in turn. The first gives the exit code.
    pub fn run(
        &self,
        args: &SearchArgs,
        mut query: Query,
        algorithms: &[Algorithm],
        search: impl Fn(&Query) -> Result<Outcome, Error>,
    ) -> Result<(Vec<Run>, Exit), Error> {
        if algorithms.len() > MOST_RUNS {
            let count = algorithms.len();
            let why = format!("--compare takes up to {MOST_RUNS} searches, not {count}");
            return Err(Error::Invalid(why));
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
        Ok((runs, first.ok_or_else(|| Error::Invalid("there is no search to run".into()))?))
    }

    /// The summary or the JSON, whichever was asked for.
    pub fn report(
        &self,
        args: &SearchArgs,
        loaded: &Loaded,
        runs: &[Run],
        radius: RadiusArgs,
        frame: Option<Frame>,
    ) -> Result<String> {
        if !args.json {
            return Ok(observed::summary(loaded, runs, radius, frame, self.stats));
        }
        let mut reports = runs.iter().map(|run| {
            let mut report = summary::report(loaded, &run.outcome);
            if let Some(frame) = &frame {
                report = report.in_world(frame, &run.outcome);
            }
            if self.stats { report } else { report.without_stats() }
        });
        let report = reports.next().map(|first| first.compared_with(reports));
        Ok(serde_json::to_string(&report)? + "\n")
    }
}
