//! The summary of each run, with its prediction and its counters.

use std::time::Duration;

use mazerace::file::Loaded;
use mazerace::format::Frame;
use mazerace::observe::{Finish, Levels, Simulation, Stats, WorkerStats};
use mazerace::{NoPath, Outcome, Status};

use super::run::Run;
use super::units::{self, count, grouped};
use super::{effort, route, understood, verdict};
use crate::args::route::RadiusArgs;

/// With more workers than this, the table gives their spread in place of a row each.
const MOST_ROWS: usize = 32;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_BARS: u64 = 60;

/// A heading, a worker's figure, and how to show one.
type Column = (&'static str, fn(&WorkerStats) -> u64, fn(u64) -> String);

const COLUMNS: [Column; 9] = [
    ("cells", |worker| worker.cells, grouped),
    ("tasks", |worker| worker.tasks, grouped),
    ("claims lost", |worker| worker.claims_lost, grouped),
    ("steals tried", |worker| worker.steals_tried, grouped),
    ("won", |worker| worker.steals_won, grouped),
    ("busy", |worker| worker.busy.as_nanos() as u64, nanoseconds),
    ("idle", |worker| worker.idle.as_nanos() as u64, nanoseconds),
    ("barriers", |worker| worker.barrier_waits, grouped),
    ("waited", |worker| worker.barrier_wait.as_nanos() as u64, nanoseconds),
];

pub fn summary(
    loaded: &Loaded,
    runs: &[Run],
    radius: RadiusArgs,
    frame: Option<Frame>,
    with_stats: bool,
) -> String {
    let one = |(index, Run { outcome, .. }): (usize, &Run)| {
        let mut lines = format!("{}.\n", verdict(loaded, outcome));
        lines.extend((index == 0).then(|| understood(loaded) + &route::radius(radius, frame)));
        lines += &route::world(outcome, frame);
        lines += &effort(loaded, outcome);
        if let Some(simulation) = outcome.stats().and_then(|stats| stats.simulation) {
            lines += &format!("  model   {}\n", prediction(simulation));
        }
        lines.extend(alone(outcome).map(|why| format!("  note    {why}\n")));
        if let Some(stats) = outcome.stats().filter(|_| with_stats) {
            lines += &format!("\n{}", counters(stats));
        }
        lines
    };
    runs.iter().enumerate().map(one).collect::<Vec<_>>().join("\n")
}

pub fn prediction(simulation: Simulation) -> String {
    format!(
        "simulated work {}, span {}, parallelism {:.2} (schedule seed {})",
        time(simulation.work),
        time(simulation.span),
        simulation.speedup(),
        simulation.seed,
    )
}

/// Explains a parallel search that looks like a sequential one.
pub fn alone(outcome: &Outcome) -> Option<&'static str> {
    outcome.stats().filter(|stats| stats.workers.len() > 1 && stats.barriers == 0)?;
    match outcome.status() {
        // No search began.
        Status::NoPath(NoPath::StartIsWall | NoPath::ExitIsWall) => None,
        Status::TimedOut | Status::Cancelled => {
            Some("The search was stopped before worker 0 had called any others.")
        }
        _ if !outcome.knobs().is_empty() => Some("With these knobs, worker 0 called no others."),
        _ => Some("Worker 0 called no others: there was too little work to share."),
    }
}

pub fn counters(stats: &Stats) -> String {
    let kind = if stats.simulation.is_some() { "Simulated counters" } else { "Counters" };
    let mut lines = format!("{kind}, over {}:\n{}", time(stats.duration), table(&stats.workers));
    lines.extend(stats.finish.map(finish));
    lines.extend(stats.frontier.chunk_by(|a, b| a.from_exits == b.from_exits).map(frontier));
    lines
}

fn table(workers: &[WorkerStats]) -> String {
    let labels = match workers.len() {
        count @ ..=MOST_ROWS => (0..count).map(|worker| worker.to_string()).collect(),
        _ => ["least", "median", "most"].map(String::from).to_vec(),
    };
    let mut rows = vec![String::new(); labels.len() + 2];
    let mut add = |heading: &str, mut cells: Vec<String>, total: String| {
        cells.insert(0, heading.into());
        cells.push(total);
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += &format!("  {cell:>width$}"));
    };
    add("worker", labels, "all".into());
    for (heading, figure, show) in COLUMNS {
        let mut figures: Vec<u64> = workers.iter().map(figure).collect();
        let total = show(figures.iter().sum());
        if figures.len() > MOST_ROWS {
            figures.sort_unstable();
            figures = [0, figures.len() / 2, figures.len() - 1].map(|rank| figures[rank]).to_vec();
        }
        add(heading, figures.into_iter().map(show).collect(), total);
    }
    rows.join("\n") + "\n"
}

fn finish(finish: Finish) -> String {
    format!(
        "  winner    worker {}, at {}; the last worker stopped {} later\n  after it  {}, {}\n",
        finish.winner,
        time(finish.at),
        time(finish.stop_delay),
        count(finish.tasks_after, "task"),
        count(finish.cells_after, "cell"),
    )
}

/// The widths on one side, in words and as bars from the first level to the last.
fn frontier(side: &[Levels]) -> String {
    let widest = side.iter().max_by(|a, b| a.width().total_cmp(&b.width()));
    let (Some(widest), Some(last)) = (widest, side.last()) else { return String::new() };
    let levels = last.first + last.levels;
    // A search from one end has only the exits themselves on the other side.
    if last.from_exits && levels == 1 {
        return String::new();
    }
    let bars = levels.min(MOST_BARS);
    let bar = |bar: u64| {
        let entry = side.partition_point(|entry| entry.first + entry.levels <= bar * levels / bars);
        BARS[(side[entry].width() / widest.width() * (BARS.len() - 1) as f64).round() as usize]
    };
    format!(
        "  frontier  {} from the {}, at most {} wide, near level {}\n            {}\n",
        count(levels, "level"),
        if last.from_exits { "exit" } else { "start" },
        count(widest.width().round() as u64, "cell"),
        grouped(widest.first),
        (0..bars).map(bar).collect::<String>(),
    )
}

fn nanoseconds(count: u64) -> String {
    time(Duration::from_nanos(count))
}

/// As [`units::time`], but a worker's delays can be far below a millisecond.
pub fn time(time: Duration) -> String {
    match time.as_nanos() {
        nanoseconds @ ..1_000_000 => format!("{:.1} µs", nanoseconds as f64 / 1e3),
        _ => units::time(time),
    }
}
