//! Loom models of whole searches, on the shipped code with eager thresholds. `.ci/loom` runs them.

use crate::engine::Tuning;
use crate::engine::observe::Observation;
use crate::sync::models::{Witness, check};
use crate::{Algorithm, Cost, Grid, NoPath, Outcome, Point, Query, Solver, Status};

fn solve(tuning: Tuning, grid: &Grid, query: Query) -> Outcome {
    let outcome = Solver::tuned(tuning).solve(grid, &query).unwrap();
    if let Some(path) = outcome.path() {
        assert_eq!(path.verify(grid), Ok(Ok(())));
        assert_eq!(path.cells().last(), Some(path.end()));
    }
    outcome
}

/// A ring of twelve cells round the corner where four tiles meet, and one cell apart from it.
fn ring() -> Grid {
    let within =
        |cell: Point, low, high| [cell.x, cell.y].iter().all(|at| (low..=high).contains(at));
    let open = |cell| within(cell, 6, 9) && !within(cell, 7, 8) || within(cell, 0, 0);
    Grid::from_open_fn(10, 10, open).unwrap()
}

/// A race in which a worker offers work after every task.
fn task_by_task() -> Tuning {
    Tuning { tile_burst: 1, ..Tuning::eager(2) }
}

/// Reading a parent that is not written yet would send the path astray.
#[test]
fn a_whole_race_writes_every_parent_before_the_path_is_read() {
    let stolen = Witness::default();
    let witness = stolen.clone();
    check(3, move || {
        let query = Query::new(Point::new(6, 6), Point::new(9, 9)).algorithm(Algorithm::Race);
        let outcome = solve(task_by_task(), &ring(), query);
        assert_eq!(outcome.path().map(|path| path.steps()), Some(6));
        // One worker alone goes one way round, through three tiles of three cells.
        witness.note(outcome.visited() > 9);
    });
    stolen.assert_seen("a worker on each side of the ring");
}

/// Two workers win different pieces of one tile, so they write doors into the same word.
#[test]
fn a_whole_race_into_one_tile_keeps_both_doors() {
    let stolen = Witness::default();
    let witness = stolen.clone();
    check(3, move || {
        let grid = Grid::from_open_fn(17, 1, |cell| [7, 8, 15, 16].contains(&cell.x)).unwrap();
        let [starts, exits] = [[7, 16], [8, 15]].map(|ends| ends.map(|x| Point::new(x, 0)));
        let query = Query::many(starts, exits).algorithm(Algorithm::Race);
        let outcome = solve(task_by_task(), &grid, query);
        assert_eq!(outcome.path().map(|path| path.steps()), Some(1));
        witness.note(outcome.visited() == 4);
    });
    stolen.assert_seen("both exits claimed");
}

#[test]
fn a_whole_race_with_no_path_claims_each_cell_once() {
    check(3, || {
        let query = Query::new(Point::new(6, 6), Point::new(0, 0)).algorithm(Algorithm::Race);
        let outcome = solve(task_by_task(), &ring(), query);
        assert_eq!(
            (outcome.status(), outcome.visited()),
            (Status::NoPath(NoPath::Unreachable), 12)
        );
    });
}

/// Two workers win different cells of one tile, so they write parents into the same words. They go
/// west and north because those two moves both set a bit in one plane.
#[test]
fn a_whole_race_of_cells_to_two_exits_has_one_path() {
    check(2, || {
        let grid = Grid::from_open_fn(3, 3, |cell| cell.x == 2 || cell.y == 2).unwrap();
        let query = Query::many([Point::new(2, 2)], [Point::new(0, 2), Point::new(2, 0)]);
        let outcome = solve(Tuning::eager(2), &grid, query.algorithm(Algorithm::RaceCells));
        assert_eq!(outcome.path().map(|path| path.steps()), Some(2));
    });
}

/// A corridor across the edge between two windows: two narrow levels, a wide round that both
/// workers share, a second that meets the exit and is dropped, then narrow levels again.
#[test]
fn a_whole_bfs_changes_between_narrow_and_wide_levels() {
    check(2, || {
        let grid = Grid::from_open_fn(60, 1, |cell| cell.x >= 37).unwrap();
        let query = Query::new(Point::new(47, 0), Point::new(59, 0)).algorithm(Algorithm::ParBfs);
        let outcome = solve(Tuning::eager(2), &grid, query);
        assert_eq!((outcome.path().map(|path| path.steps()), outcome.visited()), (Some(12), 23));
    });
}

/// A corridor down each side of the edge between two windows, so that both workers list both
/// windows for the second round. One that was listed twice would have its cells counted twice.
#[test]
fn a_whole_bfs_lists_each_window_once() {
    check(2, || {
        let corridor = |cell: Point| cell.x == 46 || cell.x == 49 || cell.y == 0 && cell.x > 46;
        let grid = Grid::from_open_fn(50, 10, |cell| corridor(cell) || cell.x + cell.y == 0);
        let query = Query::new(Point::new(47, 0), Point::new(0, 0)).algorithm(Algorithm::ParBfs);
        let outcome = solve(Tuning::eager(2), &grid.unwrap(), query);
        assert_eq!(
            (outcome.status(), outcome.visited()),
            (Status::NoPath(NoPath::Unreachable), 23)
        );
    });
}

/// Shares nothing, so that a model can turn on one protocol and keep its schedules few.
fn unshared() -> Tuning {
    Tuning {
        first_stride: 16,
        shared_round: 1 << 10,
        wide_level: usize::MAX,
        long_path: u64::MAX,
        ..Tuning::eager(2)
    }
}

/// What ran, the steps of its path, and the cells that it visited.
fn summary(outcome: &Outcome) -> (Algorithm, Option<u64>, u64) {
    (outcome.algorithm(), outcome.path().map(|path| path.steps()), outcome.visited())
}

/// A corridor right across one tile, with an end on each side of it. It may drop a row half way.
fn corridor(drop: u64) -> (Grid, Query) {
    let open = |Point { x, y }| (7..=11).contains(&x) && y == 0 || x >= 11 && y == drop;
    (Grid::from_open_fn(17, 2, open).unwrap(), Query::new(Point::new(7, 0), Point::new(16, drop)))
}

/// Both sides go for the middle piece: by a sprint if it is straight, by a flood if it is bent.
/// Should both win it, or a collision be lost, the search would not end as a tree search.
#[test]
fn a_whole_tree_search_meets_on_one_edge() {
    for drop in [0, 1] {
        check(3, move || {
            let (grid, query) = corridor(drop);
            let tuning = Tuning { shared_round: 0, ..unshared() };
            let outcome = solve(tuning, &grid, query.algorithm(Algorithm::Tree));
            assert_eq!(summary(&outcome), (Algorithm::Tree, Some(9 + drop), 10 + drop));
        });
    }
}

/// The sides meet on both ways round the ring, of four steps and of eight. The BFS that takes over
/// uses the plane that held the doors.
#[test]
fn a_whole_tree_search_gives_up_at_a_loop() {
    check(2, || {
        let query = Query::new(Point::new(7, 6), Point::new(9, 8)).algorithm(Algorithm::Tree);
        let (algorithm, steps, _) =
            summary(&solve(Tuning { shared_round: 0, ..unshared() }, &ring(), query));
        assert_eq!((algorithm, steps), (Algorithm::BiBfs, Some(4)));
    });
}

/// The second worker walks to the exit, through doors or through marks, or never comes.
#[test]
fn the_two_halves_of_a_path_join_whoever_walks_them() {
    for algorithm in [Algorithm::Tree, Algorithm::BiBfs] {
        check(3, move || {
            // A dead end behind the start makes its ball the wider, so that the exit's grows too.
            let (mut grid, query) = corridor(1);
            (0..7).for_each(|x| grid.set(Point::new(x, 0), true));
            let tuning = Tuning { long_path: 1, ..unshared() };
            let outcome = solve(tuning, &grid, query.algorithm(algorithm));
            assert_eq!(outcome.algorithm(), algorithm);
            assert_eq!(outcome.path().map(|path| path.compass()).as_deref(), Some("EEEESEEEEE"));
        });
    }
}

/// The exit's ball is the narrower, so it grows: a shared round across the edge between two windows,
/// a second in which either worker meets the start's ball, then narrow levels to the very cell.
#[test]
fn a_whole_bfs_from_both_ends_drops_the_round_that_meets() {
    check(2, || {
        let grid = Grid::from_open_fn(61, 1, |cell| cell.x >= 43).unwrap();
        let query = Query::new(Point::new(56, 0), Point::new(43, 0)).algorithm(Algorithm::BiBfs);
        let outcome = solve(Tuning { wide_level: 1, ..unshared() }, &grid, query);
        assert_eq!(summary(&outcome), (Algorithm::BiBfs, Some(13), 15));
    });
}

/// Two blocks are reduced by whichever workers come, and the route is spelt out in parts.
#[test]
fn a_skeleton_takes_each_block_and_each_part_of_its_route_once() {
    check(1, || {
        let grid = Grid::from_open_fn(12, 2, |cell| cell.y == 0 || cell.x == 11).unwrap();
        let query = Query::new(Point::new(0, 0), Point::new(11, 1)).algorithm(Algorithm::Skeleton);
        let outcome = solve(Tuning { block_side: Some(10), ..Tuning::eager(2) }, &grid, query);
        assert_eq!((outcome.algorithm(), outcome.visited()), (Algorithm::Skeleton, 13));
        assert_eq!(outcome.path().map(|path| path.steps()), Some(12));
    });
}

/// A ring. The sides meet first by the long way round, which is one arc. The short way crosses a line.
#[test]
fn the_sides_of_a_skeleton_run_at_once_and_stop_at_the_shorter_way() {
    let together = Witness::default();
    let witness = together.clone();
    check(2, move || {
        let is_open = |Point { x, y }| (3..=9).contains(&x) && (y != 1 || x == 3 || x == 9);
        let grid = Grid::from_open_fn(12, 3, is_open).unwrap();
        let query = Query::new(Point::new(7, 0), Point::new(7, 2)).algorithm(Algorithm::Skeleton);
        let tuning =
            Tuning { block_side: Some(10), first_turn: 1, arcs_per_part: 64, ..unshared() };
        let outcome = solve(tuning, &grid, query.observe(Observation::new()));
        assert_eq!(outcome.algorithm(), Algorithm::Skeleton);
        assert_eq!(outcome.path().map(|path| path.steps()), Some(6));
        witness.note(outcome.stats().unwrap().workers.iter().all(|worker| worker.tasks > 2));
    });
    together.assert_seen("nodes settled by both workers");
}

#[test]
fn a_field_is_written_whole_while_its_wave_goes_on() {
    check(2, || {
        let grid = Grid::from_open_fn(1, 34, |cell| cell.y > 30).unwrap();
        let query = Query::from_starts([Point::new(0, 31)]);
        let field = Solver::tuned(Tuning::eager(2)).distances(&grid, &query).unwrap().unwrap();
        assert_eq!(
            [30, 31, 32, 33].map(|y| field.get(Point::new(0, y))),
            [None, Some(0), Some(1), Some(2)]
        );
    });
}

/// Two blocks, with a start in each. The dear start is beside the exit, and the cheap one's total has
/// to cross, at times while the exit's block is out with the other worker.
#[test]
fn a_sweep_waits_for_the_news_from_a_block_that_is_out() {
    let together = Witness::default();
    let witness = together.clone();
    check(3, move || {
        let cost = |x| match x {
            14..=17 => 1.0,
            18 | 19 => 50.0,
            _ => f64::INFINITY,
        };
        let grid = Grid::from_costs(20, 1, &Vec::from_iter((0..20).map(cost)), None).unwrap();
        let query = Query::many([14, 19].map(|x| Point::new(x, 0)), [Point::new(17, 0)]);
        let outcome = solve(Tuning::eager(2), &grid, query.observe(Observation::new()));
        assert_eq!((outcome.cost(), outcome.visited()), (Some(Cost::Whole(3)), 6));
        witness.note(outcome.stats().unwrap().workers.iter().all(|worker| worker.tasks > 0));
    });
    together.assert_seen("tiles settled by both workers");
}

/// The two workers step diagonally into one cell, from two other tiles.
#[test]
fn a_flood_that_squeezes_claims_each_cell_once() {
    check(2, || {
        let is_open = |Point { x, y }| [(7, 7), (8, 8), (9, 7)].contains(&(x, y));
        let grid = Grid::from_open_fn(10, 9, is_open).unwrap();
        let movement = crate::Movement::new().diagonal(crate::Corners::Squeeze);
        let query = Query::from_starts([Point::new(7, 7), Point::new(9, 7)]).movement(movement);
        assert_eq!(Solver::tuned(Tuning::eager(2)).reach(&grid, &query).unwrap().visited(), 3);
    });
}
