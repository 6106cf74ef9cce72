//! Every search against the textbook BFS and the verifier, on seeded random mazes.
//!
//! These are unit tests so that they can lower the thresholds until small mazes are shared between
//! workers, and can run every instruction set that the machine has.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::engine::Tuning;
use crate::engine::observe::Observation;
use crate::generate::{Family, Generator};
use crate::simd::Isa;
use crate::solver::algorithm::Proof;
use crate::{Algorithm, Direction, Grid, Outcome, Path, Point, Query, Solver, Status};

/// Sides round the edges of tiles, windows and strips.
const SIDES: &[u64] = &[1, 2, 3, 7, 8, 9, 15, 16, 17, 47, 48, 49, 56, 57, 64, 65, 97, 121, 200];

#[derive(Debug, Clone)]
struct Case {
    size: (u64, u64),
    /// None for plain noise, which has no outer wall.
    family: Option<Family>,
    seed: u64,
    /// Cells to turn from wall to open or back, which makes loops and sealed parts.
    flips: Vec<(u64, u64)>,
    /// Each query's starts and exits.
    queries: Vec<[Vec<(u64, u64)>; 2]>,
}

fn cases() -> impl Strategy<Value = Case> {
    let cells = |count| prop::collection::vec((0..1000u64, 0..1000u64), count);
    let ends = || prop_oneof![3 => cells(1..2), 2 => cells(2..5), 1 => cells(20..60)];
    let family = prop::option::weighted(0.7, select(Family::ALL));
    let flips = prop_oneof![cells(0..1), cells(1..12)];
    let queries = prop::collection::vec([ends(), ends()], 3);
    ((select(SIDES), select(SIDES)), family, any::<u64>(), flips, queries).prop_map(
        |(size, family, seed, flips, queries)| Case { size, family, seed, flips, queries },
    )
}

impl Case {
    fn cell(&self, &(x, y): &(u64, u64)) -> Point {
        Point::new(x % self.size.0, y % self.size.1)
    }

    fn grid(&self) -> Grid {
        let (width, height) = self.size;
        let made = self.family.map(|family| Generator::new(family, width, height).seed(self.seed));
        let mut grid = made.and_then(|generator| generator.grid().ok()).unwrap_or_else(|| {
            let mut state = self.seed;
            let noise = |_| {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                (state >> 33) % 100 >= self.seed % 50
            };
            Grid::from_open_fn(width, height, noise).unwrap()
        });
        for cell in self.flips.iter().map(|flip| self.cell(flip)) {
            grid.set(cell, !grid.is_open(cell));
        }
        grid
    }

    /// Ends on walls are rare enough to be worth moving to an open neighbour.
    fn ends(&self, grid: &Grid, cells: &[(u64, u64)]) -> Vec<Point> {
        let nudge = |cell: Point| {
            let near = Direction::ALL.map(|way| cell.step(way));
            [cell].into_iter().chain(near).find(|&cell| grid.is_open(cell)).unwrap_or(cell)
        };
        cells.iter().map(|cell| nudge(self.cell(cell))).collect()
    }
}

/// One of each kind of solver. They are reused, so state that leaks between queries shows.
fn solvers() -> Vec<Solver> {
    let eager = [1, 2, 3, 8].map(Tuning::eager);
    let each_isa =
        Isa::available().map(|isa| Tuning { isa, burst: 64, tile_burst: 256, ..Tuning::eager(2) });
    eager.into_iter().chain(each_isa).chain([Tuning::new(2)]).map(Solver::tuned).collect()
}

fn check_cases(test: impl Fn(&Grid, &[Point], &[Point], &mut [Solver])) {
    let config = Config {
        cases: std::env::var("PROPTEST_CASES").map_or(400, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let solvers = std::cell::RefCell::new(solvers());
    proptest!(config, |(case in cases())| {
        let grid = case.grid();
        for [starts, exits] in &case.queries {
            let (starts, exits) = (case.ends(&grid, starts), case.ends(&grid, exits));
            test(&grid, &starts, &exits, &mut solvers.borrow_mut());
        }
    });
}

pub(super) fn assert_right(
    grid: &Grid,
    [starts, exits]: [&[Point]; 2],
    outcome: &Outcome,
    oracle: &Outcome,
    what: &str,
) {
    assert_eq!(outcome.status(), oracle.status(), "{what}");
    let (Some(path), Some(best)) = (outcome.path(), oracle.path()) else { return };
    assert_eq!(path.verify(grid), Ok(Ok(())), "{what}");
    assert_eq!(path.cells().last(), Some(path.end()), "{what}");
    assert!(starts.contains(&path.start()) && exits.contains(&path.end()), "{what}");
    assert!(!outcome.is_shortest() || path.steps() == best.steps(), "{what}");
}

#[test]
fn every_search_agrees_with_bfs() {
    check_cases(|grid, starts, exits, solvers| {
        let query = |algorithm| Query::many(starts.to_vec(), exits.to_vec()).algorithm(algorithm);
        let oracle = solvers[0].solve(grid, &query(Algorithm::Bfs)).unwrap();
        for &algorithm in Algorithm::ALL {
            let kinds = if algorithm.is_parallel() { solvers.len() } else { 1 };
            for solver in &mut solvers[..kinds] {
                let outcome = solver.solve(grid, &query(algorithm)).unwrap();
                let what = format!("{algorithm} on {solver:?} from {starts:?} to {exits:?}");
                assert_right(grid, [starts, exits], &outcome, &oracle, &what);
                assert_eq!(
                    outcome.is_shortest(),
                    outcome.path().is_some() && algorithm.traits().proves == Proof::Shortest,
                    "{what}"
                );
            }
        }
    });
}

#[test]
fn observed_and_simulated_searches_agree_with_bfs_and_their_counters_add_up() {
    check_cases(|grid, starts, exits, solvers| {
        let query = |algorithm| Query::many(starts.to_vec(), exits.to_vec()).algorithm(algorithm);
        let oracle = solvers[0].solve(grid, &query(Algorithm::Bfs)).unwrap();
        let (real, seed) = (Observation::new(), grid.width() * starts[0].x);
        let kinds =
            [real, real.replay(true), real.simulate(2 + seed as usize % 9, seed).replay(true)];
        for (&algorithm, observation) in
            Algorithm::ALL.iter().zip(kinds.iter().cycle().skip(seed as usize % 3))
        {
            let outcome = solvers[2].solve(grid, &query(algorithm).observe(*observation)).unwrap();
            let what = format!("{algorithm} with {observation:?} from {starts:?} to {exits:?}");
            assert_right(grid, [starts, exits], &outcome, &oracle, &what);
            assert_adds_up(&outcome, &what);
            // Starts of both colours can take a second search, whose replay lacks the path. A sweep's
            // path may run along the edge of a block that was never taken up.
            if let (Some(replay), [_]) = (&outcome.stats().unwrap().replay, starts)
                && algorithm != Algorithm::Sweep
            {
                let claims: Vec<_> = replay.claims().collect();
                let is_shown =
                    |cell: Point| claims[(cell.y * grid.width() + cell.x) as usize].is_some();
                assert!(outcome.path().is_none_or(|path| path.cells().all(is_shown)), "{what}");
            }
        }
    });
}

pub(super) fn assert_adds_up(outcome: &Outcome, what: &str) {
    let (stats, visited) = (outcome.stats().unwrap(), outcome.visited());
    assert_eq!(stats.workers.len(), outcome.threads(), "{what}");
    assert_eq!(stats.workers.iter().map(|worker| worker.cells).sum::<u64>(), visited, "{what}");
    for worker in &stats.workers {
        assert_eq!(worker.busy + worker.idle, stats.duration, "{what}");
        assert!(worker.barrier_wait <= worker.idle, "{what}");
        assert!(worker.steals_won <= worker.steals_tried, "{what}");
        assert!(worker.claims_lost <= worker.tasks, "{what}");
    }
    use Algorithm::{Bfs, BiBfs, ParBfs, Race, RaceCells, Scout};
    let in_levels = matches!(outcome.algorithm(), Bfs | BiBfs | ParBfs | Scout);
    let level_cells: u64 = stats.frontier.iter().map(|levels| levels.cells).sum();
    assert_eq!(level_cells, if in_levels { visited } else { 0 }, "{what}");
    let is_won = matches!(outcome.algorithm(), Race | RaceCells) && outcome.path().is_some();
    assert_eq!(stats.finish.is_some(), is_won, "{what}");

    let Some(replay) = &stats.replay else { return };
    let claims: Vec<_> = replay.claims().collect();
    for (number, worker) in stats.workers.iter().enumerate() {
        let own = claims.iter().flatten().filter(|claim| claim.worker == number);
        assert_eq!(own.count() as u64, worker.cells, "{what}");
    }
    assert_eq!(claims.iter().flatten().count() as u64, visited, "{what}");
}

#[test]
fn reach_counts_the_region_exactly() {
    check_cases(|grid, starts, _, solvers| {
        let (mut region, mut waiting) = (HashSet::new(), starts.to_vec());
        while let Some(cell) = waiting.pop() {
            if grid.is_open(cell) && region.insert(cell) {
                waiting.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
        for solver in solvers {
            let outcome = solver.reach(grid, &Query::from_starts(starts.to_vec())).unwrap();
            assert_eq!(outcome.visited(), region.len() as u64, "{solver:?}");
            assert_eq!(outcome.status() == Status::Done, !region.is_empty());
        }
    });
}

#[test]
fn a_field_is_the_same_on_any_number_of_workers() {
    check_cases(|grid, starts, exits, solvers| {
        let query = Query::many(starts.to_vec(), exits[..1].to_vec()).algorithm(Algorithm::Bfs);
        let steps = solvers[0].solve(grid, &query).unwrap().path().map(Path::steps);
        let tunings = [Tuning::new(1), Tuning { field_batch: 97, ..Tuning::eager(3) }];
        let [alone, shared] =
            tunings.map(|tuning| Solver::tuned(tuning).distances(grid, &query).unwrap().ok());
        assert_eq!(shared.as_ref().and_then(|field| field.get(exits[0])), steps);
        assert_eq!(alone, shared);
    });
}

/// Only mazes that are many windows across leave the scout's fence anything to cut off.
#[test]
fn the_scout_is_shortest_although_it_drops_windows() {
    let (mut solver, mut fenced) = (Solver::tuned(Tuning { beam: 12, ..Tuning::eager(3) }), 0);
    for seed in 0..60 {
        let (side, density) = (401 + 2 * seed, [0.05, 0.15, 0.25][seed as usize % 3]);
        let maze = Generator::new(Family::Scattered, side, side).density(density).seed(seed);
        let mut grid = maze.grid().unwrap();
        let (start, exit) = (Point::new(side / 2, side / 2), Point::new(side - 2, 1 + 6 * seed));
        [start, exit].into_iter().for_each(|end| grid.set(end, true));
        let [bfs, scout] = [Algorithm::Bfs, Algorithm::Scout].map(|algorithm| {
            solver.solve(&grid, &Query::new(start, exit).algorithm(algorithm)).unwrap()
        });
        assert_eq!(scout.path().map(Path::steps), bfs.path().map(Path::steps), "seed {seed}");
        assert!(scout.path().is_none_or(|path| path.verify(&grid) == Ok(Ok(()))), "seed {seed}");
        fenced += u32::from(
            scout.algorithm() == Algorithm::Scout && scout.visited() < bfs.visited() / 4 * 3,
        );
    }
    assert!(fenced >= 20, "the fence saved work in only {fenced} mazes");
}

/// Long straight corridors, which are claimed and walked back a tile at a time. They cross, touch
/// and run along the edges of tiles.
#[test]
fn straight_corridors_give_shortest_paths() {
    let mut solver = Solver::with_threads(1).unwrap();
    for seed in 0..300u64 {
        let (mut grid, start) = (Grid::solid(300, 300).unwrap(), Point::new(150, 150));
        let (mut state, mut exit) = (seed, start);
        grid.set(start, true);
        for _ in 0..12 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            for _ in 0..(state >> 40) % 120 {
                let next = exit.step(Direction::from_code(state >> 62));
                exit = if next.x < 300 && next.y < 300 { next } else { exit };
                grid.set(exit, true);
            }
        }
        let mut steps = |algorithm| {
            let outcome = solver.solve(&grid, &Query::new(start, exit).algorithm(algorithm));
            let path = outcome.unwrap().into_path().unwrap();
            assert_eq!(path.verify(&grid), Ok(Ok(())), "{algorithm}, seed {seed}");
            path.steps()
        };
        let best = steps(Algorithm::Bfs);
        for algorithm in [Algorithm::ParBfs, Algorithm::BiBfs, Algorithm::Detour] {
            assert_eq!(steps(algorithm), best, "{algorithm}, seed {seed}");
        }
    }
}
