//! Diagonals and costs under every rule, against relaxing every step until nothing changes.

use std::collections::VecDeque;

use super::stress::Random;
use crate::engine::Tuning;
use crate::engine::observe::Observation;
use crate::simd::Isa;
use crate::{
    Algorithm, Corners, Cost, CostValues, Error, Grid, Movement, NoPath, Outcome, Point, Query,
    Solver, Status, StepCost, Zero,
};

const WALL: f64 = f64::INFINITY;

/// Between them they reach each width of storage and each type of total.
const KINDS: [fn(&mut Random) -> f64; 8] = [
    |random| 1.0 + random.below(9) as f64,
    |random| 1.0 + random.below(60_000) as f64,
    |random| random.pick(&[1.0, 3.0, 2e7]),
    |random| random.pick(&[1.0, 7.0, (1u64 << 40) as f64]),
    |random| f64::from(0.1 + random.below(1000) as f32 / 7.0),
    |random| 10f64.powi(random.below(61) as i32 - 30),
    |random| random.pick(&[0.0, 0.0, 1.0, 4.0]),
    |random| random.pick(&[0.0, 0.0, 0.0, 0.3]),
];

impl Random {
    pub(super) fn movement(&mut self) -> Movement {
        let movement = Movement::new().step_cost(self.pick(StepCost::ALL));
        if self.below(4) == 0 { movement } else { movement.diagonal(self.pick(Corners::ALL)) }
    }

    /// The same walls, with costs of one kind.
    pub(super) fn with_costs(&mut self, walls: &Grid) -> Grid {
        let kind = self.pick(&KINDS);
        let costs: Vec<f64> =
            cells(walls).map(|cell| if walls.is_open(cell) { kind(self) } else { WALL }).collect();
        Grid::from_costs(walls.width(), walls.height(), &costs, Some(Zero::Free)).unwrap()
    }

    pub(super) fn ground(&mut self) -> Grid {
        let [width, height] = self.pick(&[[50, 50], [50, 50], [140, 18], [3, 140]]);
        let (width, height) = (1 + self.below(width), 1 + self.below(height));
        let percent = self.pick(&[0, 5, 25, 45]);
        let walls = Grid::from_walls_fn(width, height, |_| self.below(100) < percent).unwrap();
        if self.below(5) == 0 { walls } else { self.with_costs(&walls) }
    }
}

pub(super) fn cells(grid: &Grid) -> impl Iterator<Item = Point> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
}

/// The rules as the docs give them, with none of the library's own pricing.
pub(super) fn least_costs(grid: &Grid, movement: Movement, starts: &[Point]) -> Vec<f64> {
    let mut least = vec![f64::INFINITY; cells(grid).count()];
    let mut lowered: VecDeque<Point> =
        starts.iter().copied().filter(|&at| grid.is_open(at)).collect();
    lowered.iter().for_each(|&start| least[grid.index(start)] = 0.0);
    let walls_allowed =
        movement.corners().map(|rule| Corners::ALL.iter().position(|&each| each == rule));
    while let Some(from) = lowered.pop_front() {
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let to = Point::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy));
            let Some(entered) = grid.cost(to) else { continue };
            let beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
            let walls = beside.iter().filter(|&&cell| !grid.is_open(cell)).count();
            if dx * dy != 0 && Some(walls) > walls_allowed.flatten() {
                continue;
            }
            let left = if movement.takes_means() { grid.cost(from).unwrap() } else { entered };
            let cost =
                least[grid.index(from)] + (dx as f64).hypot(dy as f64) * (left + entered) / 2.0;
            if cost < least[grid.index(to)] {
                least[grid.index(to)] = cost;
                lowered.push_back(to);
            }
        }
    }
    least
}

pub(super) fn assert_close(ours: Option<Cost>, right: Option<f64>, what: &str) {
    let is_close = match (ours, right) {
        (Some(Cost::Whole(ours)), Some(right)) => ours as f64 == right,
        (Some(Cost::Real(ours)), Some(right)) => (ours - right).abs() <= 2e-6 * right,
        (ours, right) => ours.is_none() && right.is_none(),
    };
    assert!(is_close, "{ours:?} for {right:?}: {what}");
}

fn solvers() -> Vec<Solver> {
    let each_isa = Isa::available().map(|isa| Tuning { isa, ..Tuning::eager(2) });
    each_isa
        .chain([Tuning::eager(1), Tuning::eager(5), Tuning::new(2)])
        .map(Solver::tuned)
        .collect()
}

#[test]
fn routes_fields_and_floods_obey_every_rule() {
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let mut solvers = solvers();
    for seed in 0..cases {
        let random = &mut Random::new(seed);
        let (mut grid, movement) = (random.ground(), random.movement());
        for _ in 0..if grid.has_costs() { random.below(3) } else { 0 } {
            let (cell, cost) =
                (random.cell(&grid), random.pick(&[WALL, 0.0, -0.0, 0.1, 2.0, 300.0]));
            grid.set_cost(cell, cost).unwrap();
        }
        let (starts, exits) = (random.ends(&grid), random.ends(&grid));
        let least = least_costs(&grid, movement, &starts);
        let mut query = Query::many(starts.clone(), exits.clone()).movement(movement);
        let what = format!("seed {seed}: {grid:?} {movement:?} from {starts:?} to {exits:?}");
        let solver = &mut solvers[..][random.below(6) as usize % (Isa::available().count() + 3)];

        let reachable = least.iter().filter(|cost| cost.is_finite()).count() as u64;
        assert_eq!(solver.reach(&grid, &query).unwrap().visited(), reachable, "{what}");

        // A bound that no total is near, so that rounding cannot move a cell across it.
        let bound = 1.01 * least[grid.index(random.cell(&grid))];
        let is_clear = least.iter().all(|cost| *cost == 0.0 || (cost / bound - 1.0).abs() > 1e-5);
        let bound = if is_clear && random.below(3) == 0 { bound } else { f64::INFINITY };
        query = query.max_cost(bound);
        let right =
            |cell| Some(least[grid.index(cell)]).filter(|&cost| cost <= bound && cost < WALL);

        if let Ok(field) = solver.cost_field(&grid, &query).unwrap() {
            cells(&grid).for_each(|cell| assert_close(field.get(cell), right(cell), &what));
            let totals = || cells(&grid).filter_map(right);
            assert_eq!(field.reached(), totals().count() as u64, "{what}");
            assert_close(Some(field.farthest()), totals().reduce(f64::max), &what);
        } else {
            assert_eq!(reachable, 0, "{what}");
        }

        let best = exits.iter().copied().filter_map(right).reduce(f64::min);
        let simulated = Observation::new().simulate(2 + random.below(9) as usize, seed);
        let able = Algorithm::ALL.iter().filter(|algorithm| algorithm.honours(&grid, movement));
        let queries = able
            .filter(|_| !movement.is_plain_on(&grid))
            .map(|&able| query.clone().algorithm(able));
        for query in queries.chain([query.clone().observe(simulated.replay(true))]) {
            let outcome = solver.solve(&grid, &query).unwrap();
            let what = format!("{} with {what}", outcome.algorithm());
            assert_close(outcome.cost(), best, &what);
            assert_legal(&grid, movement, [&starts, &exits], &outcome, &what);
        }
    }
}

pub(super) fn assert_legal(
    grid: &Grid,
    movement: Movement,
    [starts, exits]: [&[Point]; 2],
    outcome: &Outcome,
    what: &str,
) {
    if let Some(stats) = outcome.stats() {
        let cells: u64 = stats.workers.iter().map(|worker| worker.cells).sum();
        assert!(cells == outcome.visited() && cells <= grid.open_cells(), "{what}");
    }
    let Some(path) = outcome.path() else { return };
    assert_eq!((path.movement(), path.verify(grid)), (movement, Ok(Ok(()))), "{what}");
    assert_eq!(path.cells().last(), Some(path.end()), "{what}");
    assert!(starts.contains(&path.start()) && exits.contains(&path.end()), "{what}");
    assert!(outcome.is_shortest(), "{what}");
}

/// One corridor that winds through every other row.
fn serpentine(side: u64, cost: f64) -> (Grid, Query, u64) {
    let is_open = |Point { x, y }| y % 2 == 0 || x == if y % 4 == 1 { side - 1 } else { 0 };
    let walls = Grid::from_open_fn(side, side, is_open).unwrap();
    let costs: Vec<f64> =
        cells(&walls).map(|cell| if is_open(cell) { cost } else { WALL }).collect();
    let query = Query::new(Point::new(0, 0), Point::new(side - 1, side - 1));
    (Grid::from_costs(side, side, &costs, None).unwrap(), query, walls.open_cells() - 1)
}

#[test]
fn a_total_that_outgrows_its_type_is_found_in_a_wider_one() {
    // Each crossing of the map fits the narrower type, and the whole corridor does not.
    for (cost, is_exact) in [(5_000_001, true), ((1u64 << 52) + 1, false)] {
        let (grid, query, steps) = serpentine(65, cost as f64);
        let total = u128::from(cost) * u128::from(steps);
        assert_eq!(Solver::new().solve(&grid, &query).unwrap().cost(), Some(Cost::Whole(total)));
        let field = Solver::new().cost_field(&grid, &query).unwrap().unwrap();
        assert_eq!(matches!(field.values(), CostValues::I64(_)), is_exact);
        assert_close(Some(field.farthest()), Some(total as f64), "the field");
    }
}

#[test]
fn a_long_sum_of_small_costs_does_not_drift() {
    let (grid, query, steps) = serpentine(161, 0.1);
    let field = Solver::new().cost_field(&grid, &query).unwrap().unwrap();
    assert!((field.farthest().to_f64() / (0.1 * steps as f64) - 1.0).abs() < 1e-11);
}

#[test]
fn a_greatest_cost_bounds_the_work_and_takes_in_a_total_that_equals_it() {
    let grid = Grid::from_costs(600, 600, &vec![2u8; 600 * 600], None).unwrap();
    let diagonal = Movement::new().diagonal(Corners::Strict);
    let to = |x, y| Query::new(Point::new(0, 0), Point::new(x, y)).movement(diagonal);
    let (mut solver, bound) = (Solver::new(), 6.0 * 2f64.sqrt());
    assert!(solver.solve(&grid, &to(3, 3).max_cost(bound)).unwrap().path().is_some());
    let beyond = Query::many([Point::new(0, 0)], [Point::new(599, 0), Point::new(0, 599)]);
    let outcome = solver.solve(&grid, &beyond.max_cost(bound)).unwrap();
    assert_eq!(outcome.status(), Status::NoPath(NoPath::OverMaxCost));
    assert!(outcome.visited() <= 16 * 16);
    assert!(solver.solve(&grid, &to(3, 3).max_cost(f64::NAN)).is_err());
}

#[test]
fn a_search_that_cannot_honour_a_rule_refuses_it() {
    let plain = Grid::from_open_fn(2, 2, |_| true).unwrap();
    let costs = Grid::from_costs(2, 2, &[1, 2, 3, 4], None).unwrap();
    let diagonal = Movement::new().diagonal(Corners::Cut);
    for (grid, movement, ignored) in
        [(&plain, diagonal, "diagonal moves"), (&costs, Movement::new(), "costs")]
    {
        let query = Query::new(Point::new(0, 0), Point::new(1, 1)).movement(movement);
        for algorithm in [Algorithm::Race, Algorithm::BiBfs, Algorithm::Skeleton, Algorithm::Bfs] {
            let error = Solver::new().solve(grid, &query.clone().algorithm(algorithm)).unwrap_err();
            let start = format!("{algorithm} cannot search with {ignored}: use auto, ");
            assert!(error.to_string().starts_with(&start), "{error}");
        }
    }
}

#[test]
fn a_cost_that_has_no_meaning_is_refused_with_its_cell() {
    let with = |cost: f64, zero| {
        let mut costs = [1.0; 40];
        costs[37] = cost;
        Grid::from_costs(20, 2, &costs, zero)
    };
    let cell = Point::new(17, 1);
    for cost in [-1e-9, f64::NEG_INFINITY, f64::MAX] {
        let error = Error::Cost { cell, value: format!("{cost:?}") };
        assert_eq!(with(cost, Some(Zero::Free)), Err(error.clone()));
        assert_eq!(with(1.0, None).unwrap().set_cost(cell, cost), Err(error));
    }
    assert_eq!(with(-0.0, None), Err(Error::ZeroCost { cell }));
    assert_eq!(with(0.0, Some(Zero::Free)).unwrap().cost(cell), Some(0.0));
    assert_eq!(with(0.0, Some(Zero::Wall)), with(f64::NAN, None));
    assert_ne!(with(2.0, None), with(2.5, None));
}

#[test]
fn a_thin_diagonal_is_followed_through_the_corners_of_tiles_and_blocks() {
    let movement = Movement::new().diagonal(Corners::Squeeze);
    for ends in [[(0, 0), (150, 150)], [(150, 0), (0, 150)]] {
        let [a, b] = ends.map(|(x, y)| Point::new(x, y));
        let grid = Grid::from_open_fn(151, 151, |cell| cell.x.abs_diff(a.x) == cell.y).unwrap();
        for (start, exit) in [(a, b), (b, a)] {
            let query = Query::new(start, exit).movement(movement).algorithm(Algorithm::Sweep);
            let outcome = Solver::new().solve(&grid, &query).unwrap();
            assert_eq!(outcome.path().map(|path| path.steps()), Some(150));
        }
    }
}

#[test]
fn huge_whole_costs_are_told_apart_by_one() {
    let huge = 1u64 << 52;
    let mut grid = Grid::from_costs(1100, 2, &[huge as f64; 2200], None).unwrap();
    grid.set_cost(Point::new(0, 1), 1e19).unwrap();
    for cell in [Point::new(8, 0), Point::new(0, 1)] {
        grid.set_cost(cell, (huge + 1) as f64).unwrap();
    }
    let outcome = Solver::new().solve(&grid, &Query::new(Point::new(0, 0), Point::new(8, 1)));
    assert_eq!(outcome.unwrap().cost(), Some(Cost::Whole(9 * u128::from(huge))));
}

#[test]
fn ties_on_even_ground_do_not_settle_the_whole_rectangle() {
    let grid = Grid::from_costs(600, 600, &vec![0.1; 600 * 600], None).unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(599, 599));
    let outcome = Solver::with_threads(1).unwrap().solve(&grid, &query).unwrap();
    assert!(outcome.visited() < 600 * 600 / 2, "{}", outcome.visited());
}
