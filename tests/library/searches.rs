//! Every search, through the public API.

use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use mazerace::generate::{Family, Generator};
use mazerace::{
    Algorithm, CancelToken, Direction, Error, Grid, NoPath, Outcome, Path, PathFault, Point, Query,
    Solver, Status,
};

const ORIGIN: Point = Point::new(0, 0);

/// Each algorithm, with a new solver of one worker and of three.
fn searches() -> impl Iterator<Item = (Algorithm, Solver)> {
    Algorithm::ALL.iter().flat_map(|&algorithm| {
        [1, 3].map(|threads| (algorithm, Solver::with_threads(threads).unwrap()))
    })
}

/// A maze, its ends, and the steps of a shortest path.
struct Case {
    grid: Grid,
    start: Point,
    exit: Point,
    steps: u64,
}

impl Case {
    fn generated(maze: Generator) -> Self {
        let (grid, start, exit) = (maze.grid().unwrap(), maze.start(), maze.exit());
        let oracle = Query::new(start, exit).algorithm(Algorithm::Bfs);
        let steps = Solver::new().solve(&grid, &oracle).unwrap().path().unwrap().steps();
        Self { grid, start, exit, steps }
    }

    /// One corridor through every other row. The side is one more than a multiple of 4.
    fn serpentine(side: u64) -> Self {
        let is_open = |cell: Point| match cell.y % 4 {
            1 => cell.x == side - 1,
            3 => cell.x == 0,
            _ => true,
        };
        let grid = Grid::from_open_fn(side, side, is_open).unwrap();
        let steps = grid.open_cells() - 1;
        Self { grid, start: ORIGIN, exit: Point::new(side - 1, side - 1), steps }
    }

    fn query(&self, algorithm: Algorithm) -> Query {
        Query::new(self.start, self.exit).algorithm(algorithm)
    }

    fn check(&self, outcome: &Outcome) {
        let path = outcome.path().unwrap_or_else(|| panic!("no path in {outcome:?}"));
        assert_eq!(path.verify(&self.grid), Ok(Ok(())), "{outcome:?}");
        assert_eq!((path.start(), path.cells().last()), (self.start, Some(self.exit)));
        if outcome.is_shortest() {
            assert_eq!(path.steps(), self.steps, "{outcome:?}");
        }
    }

    fn solve(&self, solver: &mut Solver, algorithm: Algorithm) {
        let outcome = solver.solve(&self.grid, &self.query(algorithm)).unwrap();
        self.check(&outcome);
        assert!(algorithm != Algorithm::Auto || outcome.is_shortest());
    }
}

/// The moves to the exit that true recursion finds.
fn recurse(case: &Case, order: &str, cell: Point, seen: &mut HashSet<Point>) -> Option<String> {
    if !case.grid.is_open(cell) || !seen.insert(cell) {
        return None;
    }
    if cell == case.exit {
        return Some(String::new());
    }
    order.chars().find_map(|letter| {
        let next = Path::new(cell, Direction::from_letter(letter)).end();
        recurse(case, order, next, seen).map(|rest| format!("{letter}{rest}"))
    })
}

#[test]
fn recursive_visits_in_the_order_of_recursion() {
    let orders: Vec<String> = (0..256)
        .map(|code| (0..4).map(|i| ['N', 'E', 'S', 'W'][(code >> (2 * i)) & 3]).collect::<String>())
        .filter(|order| "NESW".chars().all(|letter| order.contains(letter)))
        .collect();
    assert_eq!(orders.len(), 24);
    let mut case = Case::generated(Generator::new(Family::Braided, 15, 11).loops(0.4));
    case.start = Point::new(7, 5);
    let mut solver = Solver::new();
    for order in &orders {
        // The count of cells visited on the way to each exit gives that cell's turn.
        for exit in (0..15 * 11).map(|i| Point::new(i % 15, i / 15)) {
            if !case.grid.is_open(exit) {
                continue;
            }
            case.exit = exit;
            let mut seen = HashSet::new();
            let moves = recurse(&case, order, case.start, &mut seen);
            let query = case.query(Algorithm::Recursive).order(order.parse().unwrap());
            let outcome = solver.solve(&case.grid, &query).unwrap();
            assert_eq!(outcome.path().map(Path::compass), moves, "{order} to {exit}");
            assert_eq!(outcome.visited(), seen.len() as u64, "{order} to {exit}");
        }
    }
}

#[test]
fn a_long_corridor_overflows_nothing() {
    let case = Case::serpentine(1001);
    searches().for_each(|(algorithm, mut solver)| case.solve(&mut solver, algorithm));
}

#[test]
fn ends_outside_the_grid_or_missing_are_errors() {
    let grid = Grid::from_open_fn(5, 3, |_| true).unwrap();
    for (algorithm, mut solver) in searches() {
        let mut error =
            |query: Query| solver.solve(&grid, &query.algorithm(algorithm)).unwrap_err();
        for far in [Point::new(5, 0), Point::new(0, 3), Point::new(u64::MAX, u64::MAX)] {
            let start = error(Query::new(far, ORIGIN));
            assert!(matches!(start, Error::Outside { role: "start", cell, .. } if cell == far));
            let exit = error(Query::many([ORIGIN], [ORIGIN, far]));
            assert!(matches!(exit, Error::Outside { role: "exit", cell, .. } if cell == far));
        }
        assert!(error(Query::many([], [ORIGIN])).to_string().contains("no start"));
        assert!(error(Query::many([ORIGIN], [])).to_string().contains("no exit"));
    }
}

#[test]
fn ends_on_walls_are_named_or_passed_over() {
    let grid = Grid::from_open_fn(5, 1, |cell| cell.x != 2).unwrap();
    let [near, wall, beyond] = [1, 2, 3].map(|x| Point::new(x, 0));
    for (algorithm, mut solver) in searches() {
        let mut solve = |query: Query| solver.solve(&grid, &query.algorithm(algorithm)).unwrap();
        for (start, exit, reason) in [
            (wall, near, NoPath::StartIsWall),
            (near, wall, NoPath::ExitIsWall),
            (near, beyond, NoPath::Unreachable),
        ] {
            assert_eq!(solve(Query::new(start, exit)).status(), Status::NoPath(reason));
        }
        let outcome = solve(Query::many([wall, ORIGIN], [wall, near]));
        assert_eq!(outcome.path().unwrap().compass(), "E", "{algorithm}");
    }
}

#[test]
fn a_grid_of_one_cell_has_a_path_of_no_steps() {
    let [grid, wall] = [true, false].map(|open| Grid::from_open_fn(1, 1, |_| open).unwrap());
    let case = Case { grid, start: ORIGIN, exit: ORIGIN, steps: 0 };
    for (algorithm, mut solver) in searches() {
        case.solve(&mut solver, algorithm);
        let outcome = solver.solve(&wall, &case.query(algorithm)).unwrap();
        assert_eq!(outcome.status(), Status::NoPath(NoPath::StartIsWall));
    }
}

#[test]
fn a_search_stopped_beforehand_says_why() {
    let case = Case::serpentine(41);
    let token = CancelToken::new();
    token.cancel();
    for (algorithm, mut solver) in searches() {
        for (query, status) in [
            (case.query(algorithm).cancel_token(&token), Status::Cancelled),
            (case.query(algorithm).deadline(Instant::now()), Status::TimedOut),
            (case.query(algorithm).timeout(Duration::ZERO), Status::TimedOut),
        ] {
            let outcome = solver.solve(&case.grid, &query).unwrap();
            assert_eq!((outcome.status(), outcome.path()), (status, None), "{algorithm}");
            case.solve(&mut solver, algorithm);
        }
    }
}

/// Tries delays until one stops each search under way, so that the machine's speed does not matter.
fn stop_midway(status: Status, run: impl Fn(&mut Solver, &Grid, Query, Duration) -> Outcome) {
    let mut case = Case::generated(Generator::new(Family::Braided, 1501, 1501));
    let far = (case.exit, case.steps);
    let near = Point::new(201, 201);
    let oracle = Query::new(case.start, near).algorithm(Algorithm::Bfs);
    let near = (near, Solver::new().solve(&case.grid, &oracle).unwrap().path().unwrap().steps());
    let corridor = Case::serpentine(1501);
    for (algorithm, mut solver) in searches() {
        let mut delay = Duration::from_micros(500);
        (case.exit, case.steps) = far;
        // A depth-first search can cross the braided maze at once, but none can skip a corridor.
        let stopped = [&case, &corridor].into_iter().cycle().take(200).any(|case| {
            let outcome = run(&mut solver, &case.grid, case.query(algorithm), delay);
            if outcome.status() == Status::Found {
                case.check(&outcome);
                delay /= 2;
                return false;
            }
            assert_eq!((outcome.status(), outcome.path()), (status, None), "{algorithm}");
            delay = (delay * 2).min(Duration::from_millis(100));
            outcome.visited() > 0
        });
        assert!(stopped, "{algorithm} never stopped midway on {solver:?}");
        // The same grid, over the cells that the stopped search had marked.
        (case.exit, case.steps) = near;
        case.solve(&mut solver, algorithm);
    }
}

#[test]
fn a_token_stops_a_search_midway() {
    stop_midway(Status::Cancelled, |solver, grid, query, delay| {
        let token = CancelToken::new();
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(delay);
                token.cancel();
            });
            solver.solve(grid, &query.cancel_token(&token)).unwrap()
        })
    });
}

#[test]
fn a_timeout_stops_a_search_midway() {
    stop_midway(Status::TimedOut, |solver, grid, query, delay| {
        solver.solve(grid, &query.timeout(delay)).unwrap()
    });
}

#[test]
fn one_solver_serves_grids_of_different_sizes() {
    let mut solver = Solver::with_threads(3).unwrap();
    for (width, height) in [(65, 65), (301, 201), (5, 5), (201, 301), (3, 999), (999, 3), (65, 65)]
    {
        let case = Case::generated(Generator::new(Family::Braided, width, height).seed(width));
        Algorithm::ALL.iter().for_each(|&algorithm| case.solve(&mut solver, algorithm));
        let flood = solver.reach(&case.grid, &Query::from_starts([case.start])).unwrap();
        assert_eq!((flood.status(), flood.visited()), (Status::Done, case.grid.open_cells()));
    }
}

#[test]
fn verify_names_the_first_fault() {
    let grid = Grid::from_open_fn(3, 3, |cell| cell != Point::new(2, 0)).unwrap();
    let verify = |moves: &str| {
        Path::new(ORIGIN, moves.chars().filter_map(Direction::from_letter)).verify(&grid).unwrap()
    };
    assert_eq!(verify("ESES"), Ok(()));
    assert!(matches!(verify("N"), Err(PathFault::Outside { step: 1, .. })));
    assert!(matches!(verify("SSSN"), Err(PathFault::Outside { step: 3, .. })));
    let wall = Point::new(2, 0);
    assert!(matches!(verify("EEE"), Err(PathFault::Wall { step: 2, cell, .. }) if cell == wall));
    assert!(matches!(verify("ESWN"), Err(PathFault::Repeat { step: 4, cell: ORIGIN, .. })));
}

/// Large enough that the default thresholds call in the other workers.
#[test]
fn mid_size_mazes_agree_with_bfs() {
    use Algorithm::{AStar, Bfs, Dfs, Dijkstra, Recursive};
    let textbook = [Recursive, Dfs, Bfs, Dijkstra, AStar];
    for &family in Family::ALL {
        for (seed, width, height) in [(1, 1501, 1501), (2, 1790, 1283)] {
            let case = Case::generated(Generator::new(family, width, height).seed(seed));
            searches()
                .filter(|(algorithm, _)| !textbook.contains(algorithm))
                .for_each(|(algorithm, mut solver)| case.solve(&mut solver, algorithm));
        }
    }
}

#[test]
fn wide_levels_report_about_every_million_cells() {
    let grid = Grid::from_open_fn(4001, 4001, |_| true).unwrap();
    let (sender, heard) = std::sync::mpsc::channel();
    let query = Query::new(Point::new(2000, 2000), ORIGIN)
        .algorithm(Algorithm::ParBfs)
        .on_progress(move |progress| sender.send(progress.done).unwrap());
    let visited = Solver::with_threads(2).unwrap().solve(&grid, &query).unwrap().visited();
    let mut millions: Vec<u64> = heard.try_iter().map(|done| done >> 20).collect();
    millions.sort_unstable();
    assert_eq!(millions, (1..=visited >> 20).collect::<Vec<_>>());
}

#[test]
fn every_search_reports_progress_and_can_be_cancelled_from_the_callback() {
    // One corridor, so that every search visits all of it.
    let serpentine = Grid::from_open_fn(2501, 2501, |cell| {
        cell.y % 2 == 0 || cell.x == if cell.y % 4 == 1 { 2500 } else { 0 }
    })
    .unwrap();
    let open = serpentine.open_cells();
    for &algorithm in Algorithm::ALL {
        let token = CancelToken::new();
        let stop = token.clone();
        let query = Query::new(Point::new(0, 0), Point::new(0, 2500))
            .algorithm(algorithm)
            .cancel_token(&token)
            .on_progress(move |progress| {
                assert!((open / 2..2 * open).contains(&progress.total), "{progress:?}");
                assert!((1 << 20..open).contains(&progress.done), "{progress:?}");
                stop.cancel();
            });
        let outcome = Solver::with_threads(2).unwrap().solve(&serpentine, &query).unwrap();
        assert_eq!(outcome.status(), Status::Cancelled, "{algorithm}");
    }
}
