//! An outcome and its statistics as dictionaries, with the keys of the program's JSON.

use std::time::Duration;

use mazerace::{Status, observe};
use pyo3::IntoPyObject;

use crate::path::Path;
use crate::row_col;

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The arguments of the package's `Result`.
#[derive(IntoPyObject)]
pub struct Outcome {
    status: &'static str,
    reason: Option<&'static str>,
    steps: Option<u64>,
    shortest: bool,
    start: Option<(u64, u64)>,
    exit: Option<(u64, u64)>,
    algorithm: &'static str,
    threads: usize,
    visited: u64,
    search_ms: f64,
    stats: Option<Stats>,
    simulation: Option<Simulation>,
    _path: Option<Path>,
}

impl From<mazerace::Outcome> for Outcome {
    fn from(outcome: mazerace::Outcome) -> Self {
        Self {
            status: outcome.status().name(),
            reason: if let Status::NoPath(why) = outcome.status() {
                Some(why.name())
            } else {
                None
            },
            steps: outcome.path().map(|path| path.steps()),
            shortest: outcome.is_shortest(),
            start: outcome.path().map(|path| row_col(path.start())),
            exit: outcome.path().map(|path| row_col(path.end())),
            algorithm: outcome.algorithm().name(),
            threads: outcome.threads(),
            visited: outcome.visited(),
            search_ms: milliseconds(outcome.elapsed()),
            stats: outcome.stats().map(Stats::from),
            simulation: outcome.stats().and_then(|stats| stats.simulation).map(|run| Simulation {
                schedule_seed: run.seed,
                simulated_work_ms: milliseconds(run.work),
                simulated_span_ms: milliseconds(run.span),
                simulated_speedup: run.speedup(),
            }),
            _path: outcome.into_path().map(Path),
        }
    }
}

#[derive(IntoPyObject)]
struct Simulation {
    schedule_seed: u64,
    simulated_work_ms: f64,
    simulated_span_ms: f64,
    simulated_speedup: f64,
}

#[derive(IntoPyObject)]
struct Stats {
    simulated: bool,
    duration_ms: f64,
    workers: Vec<Worker>,
    finish: Option<Finish>,
    barriers: u64,
    frontier: Vec<Levels>,
}

#[derive(IntoPyObject)]
struct Worker {
    cells: u64,
    tasks: u64,
    claims_lost: u64,
    steals_tried: u64,
    steals_won: u64,
    busy_ms: f64,
    idle_ms: f64,
    barrier_waits: u64,
    barrier_wait_ms: f64,
}

#[derive(IntoPyObject)]
struct Finish {
    winner: usize,
    at_ms: f64,
    stop_delay_ms: f64,
    tasks_after: u64,
    cells_after: u64,
}

#[derive(IntoPyObject)]
struct Levels {
    from: &'static str,
    first: u64,
    levels: u64,
    cells: u64,
    width: f64,
}

impl From<&observe::Stats> for Stats {
    fn from(stats: &observe::Stats) -> Self {
        let workers = stats.workers.iter().map(|worker| Worker {
            cells: worker.cells,
            tasks: worker.tasks,
            claims_lost: worker.claims_lost,
            steals_tried: worker.steals_tried,
            steals_won: worker.steals_won,
            busy_ms: milliseconds(worker.busy),
            idle_ms: milliseconds(worker.idle),
            barrier_waits: worker.barrier_waits,
            barrier_wait_ms: milliseconds(worker.barrier_wait),
        });
        let finish = stats.finish.map(|finish| Finish {
            winner: finish.winner,
            at_ms: milliseconds(finish.at),
            stop_delay_ms: milliseconds(finish.stop_delay),
            tasks_after: finish.tasks_after,
            cells_after: finish.cells_after,
        });
        let frontier = stats.frontier.iter().map(|levels| Levels {
            from: if levels.from_exits { "exit" } else { "start" },
            first: levels.first,
            levels: levels.levels,
            cells: levels.cells,
            width: levels.width(),
        });
        Self {
            simulated: stats.simulation.is_some(),
            duration_ms: milliseconds(stats.duration),
            workers: workers.collect(),
            finish,
            barriers: stats.barriers,
            frontier: frontier.collect(),
        }
    }
}
