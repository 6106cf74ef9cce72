//! Seeded random searches against the oracle, with every way of stopping one. `.ci/stress` runs it.
//!
//! Several callers share each maze, and each keeps its solvers, so whatever a stopped search
//! leaves behind meets the next. Half the solvers have eager thresholds, to reach every protocol.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::properties::assert_right;
use super::rules::{assert_close, assert_legal};
use crate::engine::Tuning;
use crate::generate::{Family, Generator};
use crate::{Algorithm, CancelToken, Cost, Grid, Movement, Outcome, Point, Query, Solver, Status};

const CALLERS: u64 = 3;
const SEARCHES_A_TURN: u64 = 11;
/// A turn takes milliseconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(super) fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    fn maze(&mut self) -> Grid {
        let most = self.pick(&[20, 60, 150, 300]);
        let (width, height) = (5 + self.below(most), 5 + self.below(most));
        let maze = Generator::new(self.pick(Family::ALL), width, height).seed(self.0.next_u64());
        let mut grid = maze.grid().unwrap();
        for _ in 0..self.below(4) {
            let cell = self.cell(&grid);
            grid.set(cell, !grid.is_open(cell));
        }
        if self.below(5) == 0 { self.with_costs(&grid) } else { grid }
    }

    pub(super) fn cell(&mut self, grid: &Grid) -> Point {
        Point::new(self.below(grid.width()), self.below(grid.height()))
    }

    /// Mostly one open cell.
    pub(super) fn ends(&mut self, grid: &Grid) -> Vec<Point> {
        let count = self.pick(&[1, 1, 1, 2, 5]);
        let end = |_| (0..6).map(|_| self.cell(grid)).find(|&cell| grid.is_open(cell));
        (0..count).map(end).map(|cell| cell.unwrap_or(Point::new(0, 0))).collect()
    }

    fn solver(&mut self) -> Solver {
        let most = self.pick(&[2, 4, 8, 64]);
        let threads = 1 + self.below(most) as usize;
        Solver::tuned(self.pick(&[Tuning::new, Tuning::eager])(threads))
    }
}

/// How many searches gave an answer, were cancelled, timed out, and panicked.
type Tally = [u64; 4];

/// Runs a query with one kind of trouble, or none. Gives none if the planted panic came out.
fn disturbed(
    random: &mut Random,
    solver: &mut Solver,
    grid: &Grid,
    query: Query,
) -> Option<Outcome> {
    let (token, moment) = (CancelToken::new(), Duration::from_micros(random.below(300)));
    let (query, cells) = (query.cancel_token(&token), random.below(3000));
    let query = match random.below(8) {
        0 => query.timeout(moment),
        1 => query.on_progress(move |progress| {
            if progress.done > cells {
                token.cancel();
            }
        }),
        // Whichever worker reports progress is the one that panics.
        2 => query.on_progress(move |progress| {
            if progress.done > cells {
                resume_unwind(Box::new("planted"));
            }
        }),
        3 => {
            let at = Instant::now() + moment;
            return thread::scope(|scope| {
                scope.spawn(|| {
                    thread::sleep(at.saturating_duration_since(Instant::now()));
                    token.cancel();
                });
                Some(solver.solve(grid, &query).unwrap())
            });
        }
        _ => query,
    };
    match catch_unwind(AssertUnwindSafe(|| solver.solve(grid, &query))) {
        Err(panic) if panic.downcast_ref() == Some(&"planted") => None,
        result => Some(result.unwrap().unwrap()),
    }
}

fn turn(seed: u64, solver: &mut Solver, grid: &Grid) -> Tally {
    let (mut random, mut tally) = (Random::new(seed), Tally::default());
    for _ in 0..SEARCHES_A_TURN {
        let (starts, exits) = (random.ends(grid), random.ends(grid));
        let movement = if random.below(4) == 0 { random.movement() } else { Movement::new() };
        let is_plain = movement.is_plain_on(grid);
        let query = Query::many(starts.clone(), exits.clone()).movement(movement);
        let query = |algorithm| query.clone().algorithm(algorithm);
        let oracle = if is_plain { Algorithm::Bfs } else { Algorithm::Dijkstra };
        let oracle = solver.solve(grid, &query(oracle)).unwrap();
        let able = Algorithm::ALL.iter().copied().filter(|able| able.honours(grid, movement));
        let algorithm = random.pick(&Vec::from_iter(able));
        let what = format!("turn {seed}: {algorithm} on {solver:?} from {starts:?} to {exits:?}");
        let kind = match disturbed(&mut random, solver, grid, query(algorithm)) {
            None => 3,
            Some(outcome) if outcome.status() == Status::TimedOut => 2,
            Some(outcome) if outcome.status() == Status::Cancelled => 1,
            Some(outcome) if is_plain => {
                assert_right(grid, [&starts, &exits], &outcome, &oracle, &what);
                0
            }
            Some(outcome) => {
                assert_close(outcome.cost(), oracle.cost().map(Cost::to_f64), &what);
                assert_legal(grid, movement, [&starts, &exits], &outcome, &what);
                0
            }
        };
        tally[kind] += 1;
    }
    tally
}

fn rounds(count: u64, beat: impl Fn()) -> Tally {
    let (mut random, mut tally) = (Random::new(1), Tally::default());
    let mut solvers: Vec<Solver> = (0..CALLERS).map(|_| random.solver()).collect();
    for round in 0..count {
        let grid = &random.maze();
        solvers[(round % CALLERS) as usize] = random.solver();
        thread::scope(|scope| {
            let callers = (CALLERS * round..).zip(&mut solvers);
            let callers =
                callers.map(|(seed, solver)| scope.spawn(move || turn(seed, solver, grid)));
            for caller in Vec::from_iter(callers) {
                tally.iter_mut().zip(caller.join().unwrap()).for_each(|(all, own)| *all += own);
            }
        });
        beat();
    }
    tally
}

/// The threads of any solver in this process. Only Linux tells.
fn workers() -> usize {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let names = threads.filter_map(|thread| fs::read_to_string(thread.path().join("comm")).ok());
    names.filter(|name| name.starts_with("mazerace-")).count()
}

#[test]
#[ignore = "it counts the process's threads, so .ci/stress runs it alone"]
fn stress() {
    let searches: u64 = env::var("SEARCHES").map_or(3000, |count| count.parse().unwrap());
    let (before, (beat, beats)) = (workers(), channel());
    let count = searches.div_ceil(CALLERS * SEARCHES_A_TURN);
    let runner = thread::spawn(move || rounds(count, || beat.send(()).unwrap()));
    let last = std::iter::repeat_with(|| beats.recv_timeout(PATIENCE)).find_map(Result::err);
    assert_eq!(last, Some(RecvTimeoutError::Disconnected), "a search hangs");

    let tally @ [answered, cancelled, timed_out, panicked] = runner.join().unwrap();
    println!(
        "{answered} answered, {cancelled} cancelled, {timed_out} timed out, {panicked} panicked"
    );
    assert!(tally.iter().all(|&count| count > 0), "some kind of trouble never came");
    // A thread that has been joined may stay listed for a moment.
    let mut looks = (0..100).inspect(|_| thread::sleep(Duration::from_millis(10)));
    let settled = looks.any(|_| workers() == before);
    assert!(settled, "{} threads have leaked", workers() - before);
}
