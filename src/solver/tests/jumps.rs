//! `jump`, and `auto` with diagonals, against Dijkstra's search.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::Algorithm::{Auto, Dijkstra, Jump, Sweep};
use crate::engine::Tuning;
use crate::engine::observe::Observation;
use crate::generate::{Family, Generator};
use crate::{CancelToken, Corners, Error, Grid, Movement, NoPath, Outcome, Path, Point, Query};
use crate::{Solver, Status};

/// Sizes round the edges of tiles and blocks, and longer than a scan.
const SIZES: &[(u64, u64)] = &[
    (1, 1),
    (2, 9),
    (17, 16),
    (63, 65),
    (64, 64),
    (129, 40),
    (70, 130),
    (700, 17),
    (3, 400),
    (18, 660),
];

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    /// Often at the edge of a block.
    fn cell(&mut self, grid: &Grid) -> Point {
        let [x, y] = [grid.width(), grid.height()].map(|side| match self.below(4) {
            0 => (63 + self.below(2)) % side,
            _ => self.below(side),
        });
        Point::new(x, y)
    }

    fn ends(&mut self, grid: &Grid) -> Vec<Point> {
        (0..self.pick(&[1, 1, 1, 3, 20])).map(|_| self.cell(grid)).collect()
    }

    fn grid(&mut self) -> Grid {
        let ((width, height), family) = (self.pick(SIZES), self.pick(Family::ALL));
        let maze = Generator::new(family, width, height).seed(self.below(99)).grid();
        let (walls, size) = (self.pick(&[0, 1, 10, 100, 250, 350]), self.pick(&[1, 1, 5]));
        maze.ok().filter(|_| self.below(3) == 0).unwrap_or_else(|| {
            let open: Vec<bool> = (0..width * height).map(|_| self.below(1000) >= walls).collect();
            let is_open = |cell: Point| open[(cell.y / size * width + cell.x / size) as usize];
            Grid::from_open_fn(width, height, is_open).unwrap()
        })
    }
}

fn strict() -> Movement {
    Movement::new().diagonal(Corners::Strict)
}

fn between(start: (u64, u64), exit: (u64, u64)) -> Query {
    Query::new(Point::new(start.0, start.1), Point::new(exit.0, exit.1)).movement(strict())
}

fn assert_agrees(grid: &Grid, query: &Query, outcome: &Outcome, oracle: &Outcome) {
    let what = format!("{grid:?} {query:?}");
    assert_eq!(outcome.status(), oracle.status(), "{what}");
    let Some(path) = outcome.path() else { return };
    let [cost, least] = [outcome, oracle].map(|outcome| outcome.cost().unwrap().to_f64());
    let error = if outcome.algorithm() == Sweep { 2e-6 * least } else { 0.0 };
    assert!((cost - least).abs() <= error, "{cost} for {least}: {what}");
    assert_eq!(path.verify(grid), Ok(Ok(())), "{what}");
    assert_eq!(*path, Path::under(query.movement, path.start(), path.headings()), "{what}");
    assert!(query.starts.contains(&path.start()) && query.exits.contains(&path.end()), "{what}");
}

#[test]
fn jump_and_auto_agree_with_dijkstra_while_cells_change() {
    let mut random = Random(Xoshiro256PlusPlus::seed_from_u64(16));
    let mut solvers = [Tuning::new(1), Tuning::eager(2)].map(Solver::tuned);
    let mut ran = std::collections::HashSet::new();
    for _ in 0..80 {
        let mut grid = random.grid();
        for _ in 0..6 {
            let mut query = Query::many(random.ends(&grid), random.ends(&grid)).movement(strict());
            if random.below(5) == 0 {
                query = query.max_cost(random.below(90) as f64);
            }
            let oracle = solvers[0].solve(&grid, &query.clone().algorithm(Dijkstra)).unwrap();
            for (solver, algorithm) in [(0, Jump), (0, Auto), (1, Auto)] {
                let query = query.clone().algorithm(algorithm);
                let outcome = solvers[solver].solve(&grid, &query).unwrap();
                assert_agrees(&grid, &query, &outcome, &oracle);
                assert!(algorithm == Auto || outcome.algorithm() == Jump);
                ran.insert(outcome.algorithm());
            }
            for _ in 0..random.pick(&[0, 0, 1, 30]) {
                let cell = random.cell(&grid);
                grid.set_open(cell, !grid.is_open(cell)).unwrap();
            }
        }
    }
    assert!(ran.contains(&Sweep) && ran.len() > 3, "{ran:?}");
}

#[test]
fn what_is_kept_from_earlier_queries_changes_no_result() {
    let mut random = Random(Xoshiro256PlusPlus::seed_from_u64(17));
    let grid = Grid::from_open_fn(150, 130, |_| random.below(9) > 0).unwrap();
    let query = |_| Query::many(random.ends(&grid), random.ends(&grid)).movement(strict());
    let queries: Vec<Query> = (0..30).map(query).collect();
    let batch = Solver::with_threads(2).unwrap().solve_many(&grid, &queries);
    for (query, kept) in queries.iter().zip(batch) {
        let (kept, fresh) = (kept.unwrap(), Solver::new().solve(&grid.clone(), query).unwrap());
        assert_eq!((kept.path(), kept.visited()), (fresh.path(), fresh.visited()));
    }
}

#[test]
fn a_grid_knows_whether_it_has_a_square_as_cells_change() {
    let mut random = Random(Xoshiro256PlusPlus::seed_from_u64(18));
    for (width, height) in [(70, 18), (3, 120), (120, 3), (9, 9)] {
        let mut grid = Grid::from_open_fn(width, height, |cell| cell.x & cell.y & 1 == 0).unwrap();
        for _ in 0..60 {
            let cell = random.cell(&grid);
            let was_open = grid.is_open(cell);
            for open in [!was_open, was_open] {
                grid.set_open(cell, open).unwrap();
                let expected = open && cell.x & cell.y & 1 == 1;
                assert_eq!(grid.has_square(|| Err(())).unwrap_or(expected), expected, "{cell}");
                assert_eq!(grid.clone().has_square(|| Ok::<_, ()>(())), Ok(expected), "{cell}");
                assert_eq!(grid.has_square(|| Ok::<_, ()>(())), Ok(expected), "{cell}");
            }
        }
    }
}

#[test]
fn a_near_exit_takes_no_look_at_the_whole_grid() {
    let grid = Grid::from_open_fn(999, 999, |cell| cell.x & cell.y & 1 == 0).unwrap();
    let outcome = Solver::new().solve(&grid, &between((500, 500), (504, 506))).unwrap();
    assert_eq!((outcome.algorithm(), outcome.path().map(Path::steps)), (Jump, Some(10)));
    assert_eq!(grid.known_to_have_square(), None);
}

#[test]
fn no_path_is_left_to_a_flood_and_not_to_a_sweep() {
    let grid =
        Grid::from_open_fn(200, 200, |Point { x, y }| x != 150 && (x * x + y * y * y) % 7 != 3);
    let query = between((0, 0), (196, 196));
    let outcome = Solver::tuned(Tuning::eager(2)).solve(&grid.unwrap(), &query).unwrap();
    assert_eq!(
        (outcome.status(), outcome.algorithm()),
        (Status::NoPath(NoPath::Unreachable), Jump)
    );
    assert!(outcome.visited() < 100, "{outcome:?}");
}

#[test]
fn jump_counts_its_nodes_and_heeds_its_limits() {
    let grid = Grid::from_open_fn(200, 200, |cell| cell.x & cell.y & 1 == 0).unwrap();
    let (query, token) = (between((0, 0), (198, 198)).algorithm(Jump), CancelToken::new());
    let observed = query.clone().observe(Observation::new().replay(true));
    let outcome = Solver::new().solve(&grid, &observed).unwrap();
    let stats = outcome.stats().unwrap();
    let shown = stats.replay.as_ref().unwrap().claims().flatten().count() as u64;
    assert_eq!((stats.workers[0].cells, shown), (outcome.visited(), outcome.visited()));

    let stopped = query.clone().cancel_token(&token).on_progress(move |_| token.cancel());
    assert_eq!(Solver::new().solve(&grid, &stopped).unwrap().status(), Status::Cancelled);

    let needed = Solver::memory_estimate(200, 200, Jump);
    let within = |bytes| Solver::new().memory_budget(bytes).solve(&grid, &query);
    assert_eq!(within(needed).unwrap().cost(), outcome.cost());
    assert!(matches!(within(needed / 2), Err(Error::OverBudget { .. })));
}

#[test]
fn jump_refuses_the_other_corner_rules() {
    let grid = Grid::from_open_fn(20, 20, |_| true).unwrap();
    let query = between((0, 0), (9, 9)).movement(Movement::new().diagonal(Corners::Cut));
    let refusal = Solver::new().solve(&grid, &query.algorithm(Jump)).unwrap_err().to_string();
    assert!(
        refusal.starts_with("jump cannot search with the corner rule cut: use auto"),
        "{refusal}"
    );
}
