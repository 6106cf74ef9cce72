//! The keys that observing adds to the JSON.

use mazerace::Outcome;
use mazerace::observe::{Stats, WorkerStats};
use serde_json::{Value, json};

use super::Run;
use crate::io::input::Loaded;
use crate::report;
use crate::report::finding;
use crate::report::units::milliseconds;

/// The first run's report, with those of the others under `compared`.
pub fn report(loaded: &Loaded, runs: &[Run], with_stats: bool) -> Value {
    let mut reports = runs.iter().map(|run| one(loaded, &run.outcome, with_stats));
    let mut first = reports.next().unwrap_or_default();
    first["compared"] = (runs.len() > 1).then(|| reports.collect::<Value>()).into();
    first
}

fn one(loaded: &Loaded, outcome: &Outcome, with_stats: bool) -> Value {
    let simulation = finding::simulation(outcome).map(|simulation| {
        json!({
            "schedule_seed": simulation.seed,
            "simulated_work_ms": milliseconds(simulation.work),
            "simulated_span_ms": milliseconds(simulation.span),
            "simulated_speedup": simulation.speedup(),
        })
    });
    let mut report = report::json(loaded, outcome);
    report["simulation"] = simulation.into();
    report["stats"] = outcome.stats().filter(|_| with_stats).map(counters).into();
    report
}

fn counters(stats: &Stats) -> Value {
    let finish = stats.finish.map(|finish| {
        json!({
            "winner": finish.winner,
            "at_ms": milliseconds(finish.at),
            "stop_delay_ms": milliseconds(finish.stop_delay),
            "tasks_after": finish.tasks_after,
            "cells_after": finish.cells_after,
        })
    });
    let levels = stats.frontier.iter().map(|levels| {
        json!({
            "from": if levels.from_exits { "exit" } else { "start" },
            "first": levels.first,
            "levels": levels.levels,
            "cells": levels.cells,
            "width": levels.width(),
        })
    });
    json!({
        "simulated": stats.simulation.is_some(),
        "duration_ms": milliseconds(stats.duration),
        "workers": stats.workers.iter().map(worker).collect::<Value>(),
        "finish": finish,
        "barriers": stats.barriers,
        "frontier": levels.collect::<Value>(),
    })
}

pub fn worker(worker: &WorkerStats) -> Value {
    json!({
        "cells": worker.cells,
        "tasks": worker.tasks,
        "claims_lost": worker.claims_lost,
        "steals_tried": worker.steals_tried,
        "steals_won": worker.steals_won,
        "busy_ms": milliseconds(worker.busy),
        "idle_ms": milliseconds(worker.idle),
        "barrier_waits": worker.barrier_waits,
        "barrier_wait_ms": milliseconds(worker.barrier_wait),
    })
}
