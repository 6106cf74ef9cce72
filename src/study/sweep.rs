//! Running a plan, a maze at a time.

use std::collections::BTreeMap;
use std::io;
use std::time::Instant;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::entrants::Method;
use super::mazes::Maze;
use super::plan::{Mode, Plan, Setting};
use super::record::Record;
use super::referee::{Length, Referee};
use super::run::{Counters, Effort, Run};
use super::{Answer, Search, StudyError, Trial};
use crate::base::progress::Reporter;
use crate::observe::Observation;
use crate::{Algorithm, CancelToken, Error, NoPath, Path, Point, Query, Solver, Status};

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

impl Round {
    fn repeat(self) -> u64 {
        if let Self::Repeat(repeat) = self { repeat } else { 1 }
    }
}

pub struct Sweep<'a, 's> {
    plan: &'a Plan,
    own: &'a mut [Box<dyn Search + 's>],
    progress: &'a Reporter,
    record: &'a mut Record<'s>,
    token: CancelToken,
    /// By their threads. A solver keeps those and its scratch memory, and the warm-up pays for them.
    solvers: BTreeMap<usize, Solver>,
}

impl<'a, 's> Sweep<'a, 's> {
    pub fn new(
        plan: &'a Plan,
        own: &'a mut [Box<dyn Search + 's>],
        progress: &'a Reporter,
        record: &'a mut Record<'s>,
    ) -> Self {
        let token = progress.token().cloned().unwrap_or_default();
        Self { plan, own, progress, record, token, solvers: BTreeMap::new() }
    }

    /// Hands each verified run to `keep`.
    pub fn run(
        mut self,
        mut keep: impl FnMut(Run) -> io::Result<()>,
    ) -> Result<Ending, StudyError> {
        let plan = self.plan;
        let (mut done, total) = (0, plan.rows());
        self.progress.report(done, total);
        let mut turns = plan.settings.clone();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(plan.first_seed);

        for (kind, seed) in plan.order() {
            self.record.watch_load(plan);
            let maze = match plan.kinds[kind].maze(seed, &self.token) {
                Err(Error::Cancelled) => return Ok(Ending::Interrupted),
                maze => maze?,
            };
            let referee = Referee::new(&maze, plan.movement, &self.query(&maze))?;
            let rounds = (0..plan.warmup).map(|_| Round::Warmup);
            for round in rounds.chain((1..=plan.repeats).map(Round::Repeat)).chain([Round::Counted])
            {
                // A search runs faster straight after its like, which has trained the processor's caches
                // and branch predictor, so no setting may always follow another.
                turns.sort_by_cached_key(|_| random.next_u64());
                let is_repeat = matches!(round, Round::Repeat(_));
                for &setting in turns.iter().filter(|turn| is_repeat || turn.mode == Mode::Real) {
                    let entrant = &plan.entrants[setting.entrant];
                    let (path, effort) = match entrant.method {
                        Method::BuiltIn(search) => {
                            self.built_in(search, &maze, seed, setting, round)?
                        }
                        Method::Own(index) => self.own(index, &maze, setting.workers, round),
                    };
                    if self.token.is_cancelled() {
                        return Ok(Ending::Interrupted);
                    }
                    if let Some(fault) = referee.fault(path.as_ref(), effort.proven)? {
                        return Ok(Ending::Wrong(format!(
                            "{} with {} {} workers is wrong on {} (seed {seed}): {fault}",
                            entrant.label,
                            setting.workers,
                            setting.mode.name(),
                            plan.kinds[kind].label(),
                        )));
                    }
                    if round != Round::Warmup {
                        let length = path.map(|path| Length::of(&path, &maze));
                        let (repeat, least) = (round.repeat(), referee.least);
                        keep(Run { kind, seed, setting, repeat, length, least, effort })?;
                    }
                    done += u64::from(is_repeat);
                    self.progress.report(done, total);
                }
                self.record.watch_load(plan);
            }
        }
        Ok(Ending::Complete)
    }

    fn query(&self, maze: &Maze) -> Query {
        maze.query().movement(self.plan.movement).cancel_token(&self.token)
    }

    fn built_in(
        &mut self,
        algorithm: Algorithm,
        maze: &Maze,
        seed: u64,
        Setting { mode, entrant, workers, .. }: Setting,
        round: Round,
    ) -> Result<(Option<Path>, Effort), Error> {
        let plan = self.plan;
        let query =
            self.query(maze).algorithm(algorithm).tune(plan.entrants[entrant].knobs.clone());
        let schedule = plan.first_schedule.wrapping_add(round.repeat() - 1);
        let (threads, query) = match (mode, round) {
            (Mode::Simulated, _) => {
                (1, query.observe(Observation::new().simulate(workers, schedule)))
            }
            (Mode::Real, Round::Counted) => (workers, query.observe(Observation::new())),
            (Mode::Real, _) => (workers, query),
        };
        let mut solver = match (self.solvers.remove(&threads), plan.vectors) {
            (Some(solver), _) => solver,
            (None, Some(vectors)) => Solver::with_threads(threads)?.vectors(vectors)?,
            (None, None) => Solver::with_threads(threads)?,
        };
        let outcome = solver.solve(&maze.grid, &query)?;
        self.solvers.insert(threads, solver);
        let is_first = seed == plan.first_seed && round.repeat() == 1;
        let effort = Effort {
            answered_by: Some(outcome.algorithm()),
            status: outcome.status(),
            proven: outcome.is_shortest(),
            visited: outcome.visited(),
            shared: outcome.was_shared(),
            elapsed: outcome.elapsed(),
            counters: outcome.stats().map(|stats| Counters::new(stats, is_first)),
        };
        Ok((outcome.into_path(), effort))
    }

    fn own(
        &mut self,
        index: usize,
        maze: &Maze,
        threads: usize,
        round: Round,
    ) -> (Option<Path>, Effort) {
        let (grid, movement) = (&maze.grid, self.plan.movement);
        let [starts, exits] = &[&maze.starts, &maze.exits].map(|ends| -> Vec<Point> {
            ends.iter().copied().filter(|&end| grid.is_open(end)).collect()
        });
        let trial = Trial { grid, starts, exits, movement, threads, cancel: &self.token };
        let began = Instant::now();
        let Answer { path, cells, is_shortest } = self.own[index].search(&trial);
        let effort = Effort {
            elapsed: began.elapsed(),
            answered_by: None,
            status: if path.is_some() {
                Status::Found
            } else {
                Status::NoPath(NoPath::Unreachable)
            },
            proven: is_shortest,
            visited: cells.iter().sum(),
            shared: cells.iter().filter(|&&cells| cells > 0).count() > 1,
            counters: (round == Round::Counted).then(|| Counters::of_cells(&cells, threads)),
        };
        // It is judged by the study's rule, whichever it was made under.
        (path.map(|path| path.obeying(movement)), effort)
    }
}
