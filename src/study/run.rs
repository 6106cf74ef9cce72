//! One search of one maze, and its row in a table.

use std::time::Duration;

use super::entrants::Entrant;
use super::mazes::Kind;
use super::plan::{Mode, Setting};
use super::referee::Length;
use crate::observe::{Simulation, Stats, WorkerStats};
use crate::report::milliseconds;
use crate::{Algorithm, Status};

pub struct Run {
    /// Its place in the plan's kinds.
    pub kind: usize,
    pub seed: u64,
    pub setting: Setting,
    /// From 1.
    pub repeat: u64,
    pub length: Option<Length>,
    pub least: Option<Length>,
    pub effort: Effort,
}

/// What a search says of itself, and how long it took.
pub struct Effort {
    /// The built-in search that gave the answer, which `auto` and its kin choose.
    pub answered_by: Option<Algorithm>,
    pub status: Status,
    pub proven: bool,
    pub visited: u64,
    /// Whether a second worker worked.
    pub shared: bool,
    /// By the clock, so of no interest for a simulation.
    pub elapsed: Duration,
    pub counters: Option<Counters>,
}

/// What a study keeps of the workers' counters. A user's search has only the first.
#[derive(Default)]
pub struct Counters {
    /// The busiest worker's cells over the mean: 1 is even.
    pub imbalance: Option<f64>,
    /// The share of all workers' time in which they had work.
    pub busy_share: Option<f64>,
    pub steals_tried: Option<u64>,
    pub steals_won: Option<u64>,
    pub claims_lost: Option<u64>,
    pub barriers: Option<u64>,
    /// The mean over all levels, in cells.
    pub frontier_width: Option<f64>,
    /// Distances from the start, and the frontier's mean width about each. Few runs keep this.
    pub frontier: Vec<(f64, f64)>,
    pub simulation: Option<Simulation>,
}

impl Counters {
    pub fn new(stats: &Stats, with_frontier: bool) -> Self {
        let each = |count: fn(&WorkerStats) -> u64| stats.workers.iter().map(count);
        let levels = || stats.frontier.iter();
        Self {
            busy_share: over(
                each(|worker| worker.busy.as_nanos() as u64).sum(),
                each(|worker| (worker.busy + worker.idle).as_nanos() as u64).sum(),
            ),
            steals_tried: Some(each(|worker| worker.steals_tried).sum()),
            steals_won: Some(each(|worker| worker.steals_won).sum()),
            claims_lost: Some(each(|worker| worker.claims_lost).sum()),
            barriers: Some(stats.barriers),
            frontier_width: over(levels().map(|l| l.cells).sum(), levels().map(|l| l.levels).sum()),
            frontier: if with_frontier { frontier(stats) } else { Vec::new() },
            simulation: stats.simulation,
            ..Self::of_cells(&each(|worker| worker.cells).collect::<Vec<_>>(), stats.workers.len())
        }
    }

    /// From the cells of those of the workers that had any.
    pub fn of_cells(cells: &[u64], workers: usize) -> Self {
        let busiest = cells.iter().copied().max().unwrap_or(0);
        let share = over(busiest, cells.iter().sum());
        Self { imbalance: share.map(|share| share * workers as f64), ..Self::default() }
    }
}

fn over(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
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

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub kind: &'a Kind,
    pub entrant: &'a Entrant,
    pub run: &'a Run,
}

type Column = (&'static str, fn(Row) -> Option<String>);

/// Each column's name and value. A value that does not apply is left empty.
pub const COLUMNS: &[Column] = &[
    ("family", |row| row.kind.recipe().map_or(text("file"), |recipe| text(recipe.family))),
    ("width", |row| text(row.kind.size().0)),
    ("height", |row| text(row.kind.size().1)),
    ("seed", |row| row.kind.recipe().and(text(row.run.seed))),
    ("loops", |row| text(row.kind.recipe()?.loops?)),
    ("file", |row| match row.kind {
        Kind::File { name, .. } => Some(no_formula(name)),
        Kind::Generated(_) => None,
    }),
    ("mode", |row| text(row.run.setting.mode.name())),
    ("algorithm", |row| text(&row.entrant.name)),
    ("threads", |row| text(row.run.setting.workers)),
    ("repeat", |row| text(row.run.repeat)),
    ("status", |row| text(row.run.effort.status.name())),
    ("steps", |row| text(row.run.length?.steps)),
    ("shortest_steps", |row| text(row.run.least?.steps)),
    ("visited", |row| text(row.run.effort.visited)),
    ("search_ms", |row| text(row.run.time()).filter(|_| row.run.simulation().is_none())),
    ("answered_by", |row| row.run.effort.answered_by.map_or(text(&row.entrant.name), text)),
    ("counters", |row| text(if row.run.counters().is_some() { "on" } else { "off" })),
    ("schedule_seed", |row| text(row.run.simulation()?.seed)),
    ("simulated_work_ms", |row| text(milliseconds(row.run.simulation()?.work))),
    ("simulated_span_ms", |row| text(milliseconds(row.run.simulation()?.span))),
    ("imbalance", |row| rounded(row.run.counters()?.imbalance?)),
    ("busy_share", |row| rounded(row.run.counters()?.busy_share?)),
    ("steals_tried", |row| text(row.run.counters()?.steals_tried?)),
    ("steals_won", |row| text(row.run.counters()?.steals_won?)),
    ("claims_lost", |row| text(row.run.counters()?.claims_lost?)),
    ("barriers", |row| text(row.run.counters()?.barriers?)),
    ("frontier_width", |row| rounded(row.run.counters()?.frontier_width?)),
    ("tuning", |row| text(&row.entrant.knobs)),
    ("shared", |row| text(if row.run.effort.shared { "yes" } else { "no" })),
    ("cost", |row| text(row.run.length?.cost)),
    ("least_cost", |row| text(row.run.least?.cost)),
    ("cost_over_least", |row| text(row.run.stretch()?)),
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
        self.counters().is_none() || self.setting.mode == Mode::Simulated
    }

    pub fn counters(&self) -> Option<&Counters> {
        self.effort.counters.as_ref()
    }

    fn simulation(&self) -> Option<Simulation> {
        self.counters()?.simulation
    }

    /// Milliseconds by the clock of its mode.
    pub fn time(&self) -> f64 {
        milliseconds(self.simulation().map_or(self.effort.elapsed, |simulation| simulation.span))
    }

    pub fn visited(&self) -> f64 {
        self.effort.visited as f64
    }

    /// Whether no path costs less than its own. None if there is no path.
    pub fn is_shortest(&self) -> Option<bool> {
        Some(!self.length?.exceeds(self.least?))
    }

    /// Its path's cost over the least cost. None too if only the least is free.
    pub fn stretch(&self) -> Option<f64> {
        let ratio = self.length?.cost.to_f64() / self.least?.cost.to_f64();
        if self.is_shortest()? { Some(1.0) } else { ratio.is_finite().then_some(ratio) }
    }
}
