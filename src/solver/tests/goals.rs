//! The searches that head for the exit keep to a small part of the grid, and are still shortest.

use crate::engine::Tuning;
use crate::engine::observe::Observation;
use crate::{Algorithm, Grid, NoPath, Outcome, Path, Point, Query, Solver, Status};

fn steps(outcome: &Outcome) -> Option<u64> {
    outcome.path().map(Path::steps)
}

fn assert_shortest(grid: &Grid, query: &Query, outcome: &Outcome) {
    let oracle = Solver::new().solve(grid, &query.clone().algorithm(Algorithm::Bfs)).unwrap();
    assert_eq!(steps(outcome), steps(&oracle));
    assert!(outcome.path().is_none_or(|path| path.verify(grid) == Ok(Ok(()))));
}

/// Shelves, 20 cells long and 2 deep, with aisles round each.
fn warehouse() -> Grid {
    Grid::from_open_fn(500, 400, |Point { x, y }| x % 24 < 4 || y % 5 < 3).unwrap()
}

#[test]
fn a_few_exits_cost_no_more_than_a_query_to_each() {
    let (grid, mut solver, start) = (warehouse(), Solver::new(), Point::new(250, 200));
    let exits = [Point::new(10, 16), Point::new(490, 391), Point::new(466, 10)];
    let single = exits.map(|exit| solver.solve(&grid, &Query::new(start, exit)).unwrap());
    let query = Query::many([start], exits);
    let outcome = solver.solve(&grid, &query).unwrap();
    assert_shortest(&grid, &query, &outcome);
    assert_eq!(outcome.algorithm(), Algorithm::Detour);
    assert!(outcome.visited() <= single.iter().map(Outcome::visited).sum());
}

#[test]
fn the_nearest_exit_as_the_crow_walks_need_not_win() {
    let grid = Grid::from_open_fn(64, 64, |Point { x, y }| x != 30 || y == 63).unwrap();
    let query = Query::many([Point::new(29, 0)], [Point::new(31, 0), Point::new(0, 40)]);
    let outcome = Solver::new().solve(&grid, &query.algorithm(Algorithm::Detour)).unwrap();
    assert_eq!((outcome.algorithm(), steps(&outcome)), (Algorithm::Detour, Some(69)));
}

#[test]
fn a_walled_in_exit_is_seen_long_before_the_grid_is_flooded() {
    let exit = Point::new(32, 49_999);
    let grid = Grid::from_open_fn(33, 50_000, |cell| cell.distance(exit) != 3).unwrap();
    let outcome = Solver::new().solve(&grid, &Query::new(Point::new(0, 0), exit)).unwrap();
    assert_eq!(outcome.status(), Status::NoPath(NoPath::Unreachable));
    assert!(outcome.visited() < grid.open_cells() / 20, "{outcome:?}");
}

/// The way begins straight, so the scout guesses. A cup round the exit then makes the path longer by
/// less than the guess allows, or by more.
#[test]
fn the_scout_is_shortest_whether_its_guess_holds_or_fails() {
    let (start, exit) = (Point::new(1, 1), Point::new(560, 560));
    let [guessing, waiting] = [2, usize::MAX].map(|guessing_workers| Tuning {
        guessing_workers,
        beam: 12,
        ..Tuning::eager(2)
    });
    for depth in 0..6 {
        let is_cup = |Point { x, y }| x.min(y) == 557 && x.max(y) < 560 + depth;
        let grid = Grid::from_open_fn(600, 600, |cell| !is_cup(cell)).unwrap();
        let query = Query::new(start, exit).algorithm(Algorithm::Scout);
        for tuning in [guessing, waiting] {
            let outcome = Solver::tuned(tuning).solve(&grid, &query).unwrap();
            assert_eq!(outcome.algorithm(), Algorithm::Scout);
            assert_eq!(steps(&outcome), Some(start.distance(exit) + 2 * depth));
            assert_shortest(&grid, &query, &outcome);
        }
    }
}

/// The ends are in a corridor that keeps to one column of blocks. The others hold a lattice, which is
/// all junctions, and idle workers reduce those on a guess.
#[test]
fn a_dense_block_that_no_side_needs_does_not_end_a_skeleton() {
    let is_open = |Point { x, y }| x == 1 || x > 2 * 64 && (x % 2 == 0 || y % 2 == 0);
    let grid = Grid::from_open_fn(8 * 64, 8 * 64, is_open).unwrap();
    let query = Query::new(Point::new(1, 0), Point::new(1, 511)).algorithm(Algorithm::Skeleton);
    let tuning = Tuning { block_side: Some(64), spare_bytes: 0, ..Tuning::eager(32) };
    let simulated = query.observe(Observation::new().simulate(32, 1));
    let outcome = Solver::tuned(tuning).solve(&grid, &simulated).unwrap();
    assert_eq!((outcome.algorithm(), steps(&outcome)), (Algorithm::Skeleton, Some(511)));
    assert!(outcome.visited() > 512, "no block of the lattice was tried");
}

/// Levels turn narrow to find the very cell where the sides meet, which is no reason to begin again.
#[test]
fn auto_does_not_hand_over_a_wide_search_that_is_about_to_end() {
    let grid = Grid::from_open_fn(3000, 3000, |_| true).unwrap();
    let starts = (0..17).map(|place| Point::new(900 + 2 * place, 900));
    let query = Query::many(starts, [Point::new(2100, 2100)]).observe(Observation::new());
    let [auto, bi_bfs] = [Algorithm::Auto, Algorithm::BiBfs].map(|algorithm| {
        let mut solver = Solver::tuned(Tuning { first_handover: 1 << 20, ..Tuning::new(1) });
        let outcome = solver.solve(&grid, &query.clone().algorithm(algorithm)).unwrap();
        (outcome.algorithm(), outcome.stats().unwrap().workers[0].tasks)
    });
    assert_eq!(auto, bi_bfs);
}

#[test]
fn a_skeleton_between_near_ends_reduces_a_small_block() {
    let grid = Grid::from_open_fn(3200, 3200, |cell| cell.x % 2 == 0 || cell.y == 9).unwrap();
    let query = Query::new(Point::new(8, 8), Point::new(20, 30)).algorithm(Algorithm::Skeleton);
    let outcome = Solver::tuned(Tuning::new(1)).solve(&grid, &query).unwrap();
    assert_eq!(steps(&outcome), Some(34));
    assert!(outcome.visited() <= 512 * 512 / 2, "{}", outcome.visited());
}
