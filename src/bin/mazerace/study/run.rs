//! One search of one maze, and its row in a table.

use std::time::Duration;

use mazerace::observe::{Simulation, Stats, WorkerStats};
use mazerace::report::milliseconds;
use mazerace::{Algorithm, Status};

use super::mazes::Kind;
use super::plan::{Mode, Setting};

pub struct Run {
    /// Its place in the plan's kinds.
    pub kind: usize,
    pub seed: u64,
    pub setting: Setting,
    /// From 1.
    pub repeat: u64,
    /// The search that gave the answer, which `auto` and its kin choose.
    pub answered_by: Algorithm,
    pub status: Status,
    pub steps: Option<u64>,
    pub shortest_steps: Option<u64>,
    pub proven: bool,
    pub visited: u64,
    /// By the clock, so of no interest for a simulation.
    pub elapsed: Duration,
    pub counters: Option<Counters>,
}

/// What a study keeps of the workers' counters.
pub struct Counters {
    /// The busiest worker's cells over the mean: 1 is even.
    pub imbalance: Option<f64>,
    /// The share of all workers' time in which they had work.
    pub busy_share: Option<f64>,
    pub steals_tried: u64,
    pub steals_won: u64,
    pub claims_lost: u64,
    pub barriers: u64,
    /// The mean over all levels, in cells.
    pub frontier_width: Option<f64>,
    /// Distances from the start, and the frontier's mean width about each. Few runs keep this.
    pub frontier: Vec<(f64, f64)>,
    pub simulation: Option<Simulation>,
}

impl Counters {
    pub fn new(stats: &Stats, with_frontier: bool) -> Self {
        let each = |count: fn(&WorkerStats) -> u64| stats.workers.iter().map(count);
        let over = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        let busiest = each(|worker| worker.cells).max().unwrap_or(0);
        let levels = || stats.frontier.iter();
        Self {
            imbalance: over(busiest * stats.workers.len() as u64, each(|w| w.cells).sum()),
            busy_share: over(
                each(|worker| worker.busy.as_nanos() as u64).sum(),
                each(|worker| (worker.busy + worker.idle).as_nanos() as u64).sum(),
            ),
            steals_tried: each(|worker| worker.steals_tried).sum(),
            steals_won: each(|worker| worker.steals_won).sum(),
            claims_lost: each(|worker| worker.claims_lost).sum(),
            barriers: stats.barriers,
            frontier_width: over(levels().map(|l| l.cells).sum(), levels().map(|l| l.levels).sum()),
            frontier: if with_frontier { frontier(stats) } else { Vec::new() },
            simulation: stats.simulation,
        }
    }
}

/// At most a hundred points.
fn frontier(stats: &Stats) -> Vec<(f64, f64)> {
    let levels: Vec<_> = stats.frontier.iter().filter(|levels| !levels.from_exits).collect();
    let points = levels.chunks(levels.len().div_ceil(100).max(1)).map(|chunk| {
        let count = chunk.iter().map(|levels| levels.levels as f64).sum::<f64>();
        let cells = chunk.iter().map(|levels| levels.cells as f64).sum::<f64>();
        (chunk[0].first as f64 + (count - 1.0) / 2.0, cells / count)
    });
    points.collect()
}

type Column = (&'static str, fn(&Kind, &Run) -> Option<String>);

/// Each column's name and value. A value that does not apply is left empty.
pub const COLUMNS: &[Column] = &[
    ("family", |kind, _| text(kind.recipe().map_or("file", |recipe| recipe.family.name()))),
    ("width", |kind, _| text(kind.size().0)),
    ("height", |kind, _| text(kind.size().1)),
    ("seed", |kind, run| kind.recipe().and(text(run.seed))),
    ("loops", |kind, _| text(kind.recipe()?.loops?)),
    ("file", |kind, _| match kind {
        Kind::File { name, .. } => Some(no_formula(name)),
        Kind::Generated(_) => None,
    }),
    ("mode", |_, run| text(run.setting.mode.name())),
    ("algorithm", |_, run| text(run.setting.algorithm)),
    ("threads", |_, run| text(run.setting.workers)),
    ("repeat", |_, run| text(run.repeat)),
    ("status", |_, run| text(run.status.name())),
    ("steps", |_, run| text(run.steps?)),
    ("shortest_steps", |_, run| text(run.shortest_steps?)),
    ("visited", |_, run| text(run.visited)),
    ("search_ms", |_, run| text(milliseconds(run.elapsed)).filter(|_| run.simulation().is_none())),
    ("answered_by", |_, run| text(run.answered_by)),
    ("counters", |_, run| text(if run.counters.is_some() { "on" } else { "off" })),
    ("schedule_seed", |_, run| text(run.simulation()?.seed)),
    ("simulated_work_ms", |_, run| text(milliseconds(run.simulation()?.work))),
    ("simulated_span_ms", |_, run| text(milliseconds(run.simulation()?.span))),
    ("imbalance", |_, run| rounded(run.counters.as_ref()?.imbalance?)),
    ("busy_share", |_, run| rounded(run.counters.as_ref()?.busy_share?)),
    ("steals_tried", |_, run| text(run.counters.as_ref()?.steals_tried)),
    ("steals_won", |_, run| text(run.counters.as_ref()?.steals_won)),
    ("claims_lost", |_, run| text(run.counters.as_ref()?.claims_lost)),
    ("barriers", |_, run| text(run.counters.as_ref()?.barriers)),
    ("frontier_width", |_, run| rounded(run.counters.as_ref()?.frontier_width?)),
];

fn text(value: impl ToString) -> Option<String> {
    Some(value.to_string())
}

fn rounded(value: f64) -> Option<String> {
    Some(format!("{value:.3}"))
}

/// A spreadsheet would run a field that begins as a formula does. An apostrophe keeps it text.
fn no_formula(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}

impl Run {
    /// Whether it is one of the repeats, and not the extra run on real threads that takes counters.
    pub fn is_trial(&self) -> bool {
        self.counters.is_none() || self.setting.mode == Mode::Simulated
    }

    fn simulation(&self) -> Option<Simulation> {
        self.counters.as_ref()?.simulation
    }

    /// Milliseconds by the clock of its mode.
    pub fn time(&self) -> f64 {
        milliseconds(self.simulation().map_or(self.elapsed, |simulation| simulation.span))
    }

    /// Its path's length over the shortest length.
    pub fn stretch(&self) -> Option<f64> {
        Some(self.steps?.max(1) as f64 / self.shortest_steps?.max(1) as f64)
    }
}
