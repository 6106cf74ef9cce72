//! Breadth-first levels along straight corridors, against the textbook search.

use std::collections::{HashMap, VecDeque};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::properties::{assert_adds_up, assert_right};
use super::shapes::Dice;
use crate::engine::Tuning;
use crate::observe::Observation;
use crate::{Algorithm, Direction, Grid, Point, Query, Solver};

/// Rings of corridor, in which frontiers run into each other, with a few cells turned over.
fn rings(dice: &mut Dice) -> Grid {
    let [long, short] = [60 + dice.below(160), [5, 22, 70, 120][dice.below(4) as usize]];
    let (width, height) = if dice.below(2) == 0 { (long, short) } else { (short, long) };
    let mut grid = Grid::from_open_fn(width, height, |_| false).unwrap();
    for _ in 0..1 + dice.below(2) {
        let (first, inset) = (dice.cell(&grid), dice.cell(&grid));
        let first = Point::new(first.x / 4 * dice.below(2), first.y / 4 * dice.below(2));
        let last = Point::new(width - 1 - inset.x / 4, height - 1 - inset.y / 4 * dice.below(2));
        let widest = [2, 4, 14][dice.below(3) as usize];
        let [left, top, right, bottom] = [0; 4].map(|_| 1 + dice.below(widest));
        for (x, y) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y))) {
            if x < first.x + left || x + right > last.x || y < first.y + top || y + bottom > last.y
            {
                grid.set_open(Point::new(x, y), true).unwrap();
            }
        }
    }
    for _ in 0..dice.below(6) {
        let cell = grid.nearest_open(dice.cell(&grid)).unwrap();
        let beside = cell.step(Direction::from_code(dice.below(4)));
        let _ = grid.set_open(beside, !grid.is_open(beside));
    }
    grid
}

/// The number of cells at each distance from a start.
fn level_sizes(grid: &Grid, start: Point) -> Vec<u64> {
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    let mut sizes = Vec::new();
    while let Some(cell) = queue.pop_front() {
        let distance = distances[&cell];
        sizes.resize(distance + 1, 0);
        sizes[distance] += 1;
        for next in Direction::ALL.map(|way| cell.step(way)) {
            if grid.is_open(next) && !distances.contains_key(&next) {
                distances.insert(next, distance + 1);
                queue.push_back(next);
            }
        }
    }
    sizes
}

#[test]
fn levels_that_glide_are_those_of_a_plain_search() {
    let cases = std::env::var("PROPTEST_CASES").map_or(400, |cases| cases.parse().unwrap());
    let (mut oracle, mut long_runs) = (Solver::with_threads(1).unwrap(), 0);
    for seed in 0..cases {
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
        let grid = rings(&mut dice);
        let (runway, narrow_turn) = (1 + dice.below(3) as usize, 1 << dice.below(6));
        let mut solver = Solver::tuned(Tuning { runway, narrow_turn, ..Tuning::new(1) });
        for count in [1, 1, 2] {
            let mut end = |_| grid.nearest_open(dice.cell(&grid)).unwrap();
            let [starts, exits]: [Vec<Point>; 2] =
                [0, 1].map(|_| (0..count).map(&mut end).collect());
            let query = |algorithm| Query::many(starts.clone(), exits.clone()).algorithm(algorithm);
            let best = oracle.solve(&grid, &query(Algorithm::Bfs)).unwrap();
            for algorithm in [Algorithm::ParBfs, Algorithm::BiBfs, Algorithm::Scout] {
                let observed = query(algorithm).observe(Observation::new().replay(seed % 4 == 0));
                let outcome = solver.solve(&grid, &observed).unwrap();
                let what = format!("seed {seed}, {algorithm}");
                assert_right(&grid, [&starts, &exits], &outcome, &best, &what);
                assert_adds_up(&outcome, &what);
                if (algorithm, count) != (Algorithm::ParBfs, 1) {
                    continue;
                }
                let (sizes, runs) =
                    (level_sizes(&grid, starts[0]), &outcome.stats().unwrap().frontier);
                let steps = outcome.path().map_or(u64::MAX, |path| path.steps());
                for run in
                    runs.iter().filter(|run| !run.from_exits && run.first + run.levels <= steps)
                {
                    let levels = sizes.iter().skip(run.first as usize).take(run.levels as usize);
                    assert_eq!(run.cells, levels.sum::<u64>(), "{what}: {run:?}");
                    long_runs += u64::from(run.levels >= 16 && run.cells > run.levels);
                }
            }
        }
    }
    assert!(long_runs > cases / 2, "only {long_runs} glides");
}

#[test]
fn auto_stays_with_levels_that_glide_unless_many_workers_can_share_the_area() {
    const SIDE: u64 = 1025;
    let from_turn = |cell: Point| if cell.y % 16 < 8 { SIDE - 1 - cell.x } else { cell.x };
    let grid =
        Grid::from_open_fn(SIDE, SIDE, |cell| cell.y % 8 != 7 || from_turn(cell) < 7).unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(0, SIDE - 1));
    let best = Solver::new().solve(&grid, &query.clone().algorithm(Algorithm::Bfs)).unwrap();
    for (workers, algorithm) in [(1, Algorithm::BiBfs), (16, Algorithm::Skeleton)] {
        let simulated = query.clone().observe(Observation::new().simulate(workers, 1));
        let outcome = Solver::new().solve(&grid, &simulated).unwrap();
        assert_eq!((outcome.algorithm(), outcome.cost()), (algorithm, best.cost()));
    }
}
