//! Running a plan, a maze at a time.

use std::collections::BTreeMap;

use mazerace::observe::Observation;
use mazerace::{Algorithm, CancelToken, Path, Query, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::plan::{Mode, Plan, Setting};
use super::referee;
use super::run::{Counters, Run};
use crate::Result;
use crate::io::progress::{Stage, Unit};

pub enum Ending {
    Complete,
    Interrupted,
    /// A search gave a wrong answer.
    Wrong(String),
}

/// One turn of every setting that it applies to. Settings take turns within a round, so that a
/// spell of noise on the machine falls on them all alike.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Warmup,
    Repeat(u64),
    /// Counters cost time, so real threads take them in a run of their own.
    Counted,
}

/// Hands each verified run to `keep`.
pub fn sweep(
    plan: &Plan,
    token: &CancelToken,
    mut keep: impl FnMut(Run) -> Result<()>,
) -> Result<Ending> {
    let stage = Stage::begin("studying", Unit::Rows);
    let (mut done, total) = (0, plan.rows());
    stage.set(done, total);
    // A solver keeps its threads and scratch memory, and the warm-up pays for them.
    let mut solvers = BTreeMap::new();
    let mut reference = Solver::with_threads(1)?;
    let mut turns = plan.settings.clone();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(plan.first_seed);

    for (kind, seed) in plan.order() {
        let maze = plan.kinds[kind].maze(seed)?;
        let query = maze.query().cancel_token(token);
        let truth = reference.solve(&maze.grid, &query.clone().algorithm(Algorithm::Bfs))?;
        let shortest_steps = truth.path().map(Path::steps);

        let rounds = (0..plan.warmup).map(|_| Round::Warmup);
        for round in rounds.chain((1..=plan.repeats).map(Round::Repeat)).chain([Round::Counted]) {
            // A search runs faster straight after its like, which has trained the processor's caches
            // and branch predictor, so no setting may always follow another.
            turns.sort_by_cached_key(|_| random.next_u64());
            for &setting in &turns {
                let Setting { mode, algorithm, workers, .. } = setting;
                let (threads, repeat, observation) = match (mode, round) {
                    (Mode::Real, Round::Repeat(repeat)) => (workers, repeat, None),
                    (Mode::Real, Round::Warmup) => (workers, 1, None),
                    (Mode::Real, Round::Counted) => (workers, 1, Some(Observation::new())),
                    (Mode::Simulated, Round::Repeat(repeat)) => {
                        let schedule = plan.first_schedule.wrapping_add(repeat - 1);
                        (1, repeat, Some(Observation::new().simulate(workers, schedule)))
                    }
                    (Mode::Simulated, _) => continue,
                };
                let solver = solvers.entry(threads).or_insert(plan.vectors.solver(Some(threads))?);
                let query = query.clone().algorithm(algorithm);
                let query = observation.into_iter().fold(query, Query::observe);
                let outcome = solver.solve(&maze.grid, &query)?;
                if token.is_cancelled() {
                    return Ok(Ending::Interrupted);
                }
                if let Some(fault) = referee::fault(&maze, &outcome, shortest_steps)? {
                    let (maze, mode) = (plan.kinds[kind].label(), mode.name());
                    return Ok(Ending::Wrong(format!(
                        "{algorithm} with {workers} {mode} workers is wrong on {maze} \
                         (seed {seed}): {fault}"
                    )));
                }
                if round == Round::Warmup {
                    continue;
                }
                let is_first = seed == plan.first_seed && repeat == 1;
                keep(Run {
                    kind,
                    seed,
                    setting,
                    repeat,
                    answered_by: outcome.algorithm(),
                    status: outcome.status(),
                    steps: outcome.path().map(Path::steps),
                    shortest_steps,
                    proven: outcome.is_shortest(),
                    visited: outcome.visited(),
                    elapsed: outcome.elapsed(),
                    counters: outcome.stats().map(|stats| Counters::new(stats, is_first)),
                })?;
                done += u64::from(round != Round::Counted);
                stage.set(done, total);
            }
        }
    }
    Ok(Ending::Complete)
}
