//! What a program that embeds the library relies on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use mazerace::generate::{Family, Generator};
use mazerace::{
    Algorithm, CancelToken, DistanceValues, Error, Grid, NoPath, Outcome, Point, Query, Solver,
    Status,
};

fn cells(width: u64, height: u64) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
}

fn summary(result: Result<Outcome, Error>) -> Result<(Status, Option<u64>), Error> {
    result.map(|outcome| (outcome.status(), outcome.path().map(|path| path.steps())))
}

/// Pairs all over a grid and a little beyond it, walls included.
fn pairs(grid: &Grid, count: u64) -> Vec<Query> {
    let cell = |i: u64| Point::new(i * 37 % (grid.width() + 3), i * i % grid.height());
    (0..count).map(|i| Query::new(cell(i), cell(7 * i + 5))).collect()
}

#[test]
fn every_constructor_keeps_its_polarity_and_its_axes() {
    let is_wall = |cell: Point| (cell.x * cell.x + 3 * cell.y) % 7 < 3;
    for (width, height) in [(1, 1), (63, 9), (64, 8), (65, 3), (200, 17), (2, 130)] {
        let walls: Vec<bool> = cells(width, height).map(is_wall).collect();
        let bytes: Vec<u8> = walls.iter().map(|&wall| 254 * u8::from(wall)).collect();
        let open: Vec<f64> = walls.iter().map(|&wall| if wall { -0.0 } else { 0.5 }).collect();
        let grids = [
            Grid::from_walls(width, height, &walls),
            Grid::from_walls(width, height, &bytes),
            Grid::from_open(width, height, &open),
            Grid::from_walls_fn(width, height, is_wall),
        ];
        for grid in grids.map(Result::unwrap) {
            assert!(cells(width, height).all(|cell| grid.is_open(cell) != is_wall(cell)));
            assert_eq!(grid.open_cells(), walls.iter().filter(|&&wall| !wall).count() as u64);
        }
    }
}

#[test]
fn a_slice_of_the_wrong_length_is_refused() {
    let error = Grid::from_walls(3, 2, &[0; 7]).unwrap_err();
    assert_eq!(error.to_string(), "a grid of 3x2 cells takes 6 values, and 7 were given");
    assert!(matches!(Grid::from_open(u64::MAX, 2, &[0]), Err(Error::Size { .. })));
    assert!(matches!(Grid::from_open::<u8>(0, 2, &[]), Err(Error::Size { .. })));
}

#[test]
fn a_warm_solver_sees_a_changed_wall() {
    let mut grid = Grid::from_walls_fn(41, 41, |cell| cell.x == 20).unwrap();
    let (mut solver, query) = (Solver::new(), Query::new(Point::new(0, 0), Point::new(40, 0)));
    for (y, open, steps) in [(30, true, Some(100)), (5, true, Some(50)), (5, false, Some(100))] {
        grid.set_open(Point::new(20, y), open).unwrap();
        assert_eq!(summary(solver.solve(&grid, &query)).unwrap().1, steps);
    }
}

#[test]
fn a_batch_gives_the_textbook_answers_in_order() {
    let mut solver = Solver::with_threads(3).unwrap();
    for (family, side) in [(Family::Scattered, 101), (Family::Braided, 301), (Family::Kruskal, 61)]
    {
        let grid = Generator::new(family, side, side).seed(1).grid().unwrap();
        let queries = pairs(&grid, 200);
        let textbook = |query: &Query| query.clone().algorithm(Algorithm::Bfs);
        let expected: Vec<_> =
            queries.iter().map(|query| summary(solver.solve(&grid, &textbook(query)))).collect();
        assert!(expected.iter().any(Result::is_err));
        for count in [200, 0, 1, 2] {
            let results = solver.solve_many(&grid, &queries[..count]);
            assert_eq!(results.into_iter().map(summary).collect::<Vec<_>>(), expected[..count]);
        }
    }
}

#[test]
fn a_budget_admits_its_estimate_and_no_more() {
    let grid = Grid::from_open_fn(300, 200, |_| true).unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(9, 9));
    let estimate = Solver::memory_estimate(300, 200, Algorithm::Auto);
    let with = |budget| Solver::with_threads(2).unwrap().memory_budget(budget);
    let refusal = with(estimate - 1).solve(&grid, &query).unwrap_err();
    assert!(matches!(refusal, Error::OverBudget { needed, .. } if needed == estimate));
    assert!(matches!(with(estimate).distances(&grid, &query), Err(Error::OverBudget { .. })));

    // With room for one search, the queries take turns and each has all the threads.
    let queries = [query.clone(), query.clone().algorithm(Algorithm::Bfs)];
    let queries = [&queries[..], &[query.algorithm(Algorithm::Race)]].concat();
    for (budget, threads) in [(estimate, 2), (2 * estimate, 1)] {
        let results = with(budget).solve_many(&grid, &queries);
        assert!(results[0].is_ok() && matches!(results[1], Err(Error::OverBudget { .. })));
        assert_eq!(results[2].as_ref().unwrap().threads(), threads);
    }
    assert_eq!(Solver::memory_estimate(u64::MAX, 1, Algorithm::Auto), u64::MAX);
}

#[test]
fn distances_are_the_lengths_of_shortest_paths() {
    let mut solver = Solver::new();
    for (width, height) in [(45, 31), (131, 5)] {
        let grid = Generator::new(Family::Scattered, width, height).seed(2).grid().unwrap();
        let starts = [Point::new(1, 1), Point::new(width - 2, height - 2), Point::new(0, 0)];
        let field = solver.distances(&grid, &Query::from_starts(starts)).unwrap().unwrap();
        let steps = |cell| {
            let query = Query::many(starts, [cell]).algorithm(Algorithm::Bfs);
            summary(solver.solve(&grid, &query)).unwrap().1
        };
        let expected: Vec<_> = cells(width, height).map(steps).collect();
        assert!(cells(width, height).map(|cell| field.get(cell)).eq(expected.iter().copied()));
        assert_eq!(field.get(Point::new(width + 1, 0)), None);
        assert_eq!(field.reached(), expected.iter().flatten().count() as u64);
        assert_eq!(Some(&field.farthest()), expected.iter().flatten().max());
        let values = expected.iter().map(|steps| steps.map_or(-1, |steps| steps as i32));
        assert_eq!(field.into_values(), DistanceValues::I32(values.collect()));
    }
}

#[test]
fn a_field_that_is_stopped_is_not_given() {
    let grid = Grid::from_walls_fn(1500, 1500, |cell| cell == Point::new(5, 5)).unwrap();
    let why = |query: Query| Solver::new().distances(&grid, &query).unwrap().unwrap_err();
    let from = |x, y| Query::from_starts([Point::new(x, y)]);
    assert_eq!(why(from(5, 5)), Status::NoPath(NoPath::StartIsWall));
    assert_eq!(why(from(0, 0).timeout(Duration::ZERO)), Status::TimedOut);

    let (token, seen) = (CancelToken::new(), Arc::new(AtomicU64::new(0)));
    let (query, done) = (from(0, 0).cancel_token(&token), Arc::clone(&seen));
    let query = query.on_progress(move |progress| {
        done.store(progress.done, Relaxed);
        token.cancel();
    });
    assert_eq!(why(query), Status::Cancelled);
    assert!((1..1500 * 1500 * 3 / 4).contains(&seen.load(Relaxed)));
}
