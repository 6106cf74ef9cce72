//! The workers' timelines in Chrome's trace event format: a process for each run, and a thread for
//! each worker. The library bounds the spans and the steals, and so the file.

use std::io::{self, Write};
use std::time::Duration;

use mazerace::Solver;
use serde_json::{Value, json};

use crate::summary::run::Run;

pub fn write(maze: &str, runs: &[Run], mut out: impl Write) -> io::Result<()> {
    let mut before = r#"{"traceEvents":["#;
    for (run, pid) in runs.iter().zip(1..) {
        for event in events(maze, run, pid) {
            write!(out, "{before}\n{event}")?;
            before = ",";
        }
    }
    writeln!(out, "\n],\"displayTimeUnit\":\"ns\"}}")
}

fn events(maze: &str, run: &Run, pid: usize) -> Vec<Value> {
    let stats = run.stats();
    let label = if stats.simulation.is_some() { "simulated " } else { "" };
    let mut events = Vec::new();
    // Viewers take a thread's id to be unique across processes, and 0 for the system's idle thread.
    let mut add = |worker: usize, phase: &str, name: &str, at: Duration, args: Value| {
        let (tid, ts) = (pid * Solver::MAX_THREADS + worker, microseconds(at));
        let mut event = json!({"ph": phase, "name": name, "pid": pid, "tid": tid, "ts": ts});
        // A complete event has its length in place of arguments.
        event[if phase == "X" { "dur" } else { "args" }] = args;
        events.push(event);
    };

    let title = format!("{}: {maze}", run.title());
    add(0, "M", "process_name", Duration::ZERO, json!({"name": title}));
    for (index, worker) in stats.workers.iter().enumerate() {
        let name = format!("{label}worker {index}");
        add(index, "M", "thread_name", Duration::ZERO, json!({"name": name}));
        for span in &worker.busy_spans {
            add(index, "X", "busy", span.start, microseconds(span.end - span.start).into());
        }
        for steal in &worker.steals {
            add(index, "i", "steal", steal.at, json!({"victim": steal.victim}));
        }
        add(index, "i", &format!("{label}counters"), stats.duration, json!(worker));
    }
    if let Some(finish) = stats.finish {
        let args = json!({"stop_delay_us": microseconds(finish.stop_delay)});
        add(finish.winner, "i", "win", finish.at, args);
    }
    events
}

fn microseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e3
}
