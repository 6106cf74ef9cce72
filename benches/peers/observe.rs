//! What observation costs, and what a simulation predicts beside the real thing.

use mazerace::observe::Observation;
use mazerace::{Algorithm, Query};

use crate::measure::{figure, fresh, heading, row};
use crate::{Options, Result};

const SEARCHES: [Algorithm; 4] =
    [Algorithm::Race, Algorithm::RaceCells, Algorithm::ParBfs, Algorithm::Auto];

pub fn run(options: &Options) -> Result {
    let title = format!("Observation at {}², 2 threads: time over that with none", options.side());
    let speedups = ["speedup, real", "speedup, simulated"];
    let costs = ["family", "search", "ms with none", "progress", "counters", "replay"];
    heading(&title, &[&costs[..], &speedups].concat());
    for family in options.shapes() {
        let maze = family.maze(options.side())?;
        for algorithm in SEARCHES {
            // A race to an exit visits more or fewer cells by luck, so the tile race floods.
            let run = |threads, query: &Query| {
                fresh(threads, 1, |solver| match algorithm {
                    Algorithm::Race => solver.reach(&maze.grid, query),
                    _ => solver.solve(&maze.grid, query),
                })
            };
            let plain = maze.query(algorithm);
            let observed = |observation| plain.clone().observe(observation);
            let variants = [
                (2, plain.clone()),
                (2, plain.clone().on_progress(|_| {})),
                (2, observed(Observation::new())),
                (2, observed(Observation::new().replay(true))),
                (1, plain.clone()),
            ];
            // The least time for a cell, and in all. Turns alternate, to share the machine's noise.
            let (mut pace, mut ms) = ([f64::MAX; 5], f64::MAX);
            for _ in 0..options.repeats {
                for (index, (threads, query)) in variants.iter().enumerate() {
                    let (time, outcome) = run(*threads, query);
                    pace[index] = pace[index].min(time / outcome.visited() as f64);
                    ms = if index == 0 { ms.min(time) } else { ms };
                }
            }
            let (_, simulated) = run(1, &observed(Observation::new().simulate(2, 1)));
            let predicted = simulated.stats().and_then(|stats| stats.simulation);
            let ratios = pace[1..].iter().map(|other| other / pace[0]);
            let ratios = ratios.chain(predicted.map(|simulation| simulation.speedup()));
            let names = [family.to_string(), algorithm.to_string(), figure(ms)];
            row(names.into_iter().chain(ratios.map(|ratio| format!("{ratio:.2}"))));
        }
    }
    Ok(())
}
