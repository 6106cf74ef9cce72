//! Waypoints, masks, near misses, matrices and nearest starts, each against its plain definition.

use super::rules::{assert_close, cells, least_costs};
use super::stress::Random;
use crate::engine::Tuning;
use crate::{Corners, Cost, CostValues, Grid, Movement, NoPath, Point, Query, Solver, Status};

fn check_cases(test: impl Fn(&mut Random, &mut Solver, &Grid, Movement, &str)) {
    let mut solver = Solver::tuned(Tuning::eager(2));
    for seed in 0..std::env::var("PROPTEST_CASES").map_or(200, |cases| cases.parse().unwrap()) {
        let random = &mut Random::new(seed);
        let (grid, movement) = (random.ground(), random.movement());
        test(random, &mut solver, &grid, movement, &format!("seed {seed}: {grid:?} {movement:?}"));
    }
}

/// What a straight line costs, by clipping it to each cell. None if it is not legal.
fn line_cost(grid: &Grid, corners: Corners, from: Point, to: Point) -> Option<f64> {
    let (across, down) = (to.x as f64 - from.x as f64, to.y as f64 - from.y as f64);
    let inside = |at: u64, origin: u64, change: f64| {
        let [a, b] = [-0.5, 0.5].map(|side| (at as f64 + side - origin as f64) / change);
        (a.min(b).max(0.0), a.max(b).min(1.0))
    };
    let (mut cost, mut grazed_walls) = (0.0, Vec::new());
    for cell in cells(grid) {
        let (x, y) = (inside(cell.x, from.x, across), inside(cell.y, from.y, down));
        let (enters, leaves) = (x.0.max(y.0), x.1.min(y.1));
        if leaves - enters > 1e-9 {
            cost += grid.cost(cell)? * (leaves - enters) * across.hypot(down);
        } else if leaves - enters > -1e-9 && !grid.is_open(cell) {
            grazed_walls.push(enters);
        }
    }
    let at_one_corner = |a: &f64| grazed_walls.iter().filter(|&b| (a - b).abs() < 1e-9).count();
    let allowed = Corners::ALL.iter().position(|&rule| rule == corners).unwrap();
    grazed_walls.iter().all(|wall| at_one_corner(wall) <= allowed).then_some(cost)
}

#[test]
fn waypoints_are_joined_by_legal_lines_that_cost_no_more_and_none_is_spare() {
    check_cases(|random, solver, grid, movement, what| {
        let query = Query::many(random.ends(grid), random.ends(grid)).movement(movement);
        let Some(path) = solver.solve(grid, &query).unwrap().into_path() else { return };
        let points = path.waypoints(grid).unwrap();
        assert_eq!((points[0], points[points.len() - 1]), (path.start(), path.end()), "{what}");
        let line = |from, to| line_cost(grid, movement.corners().unwrap_or_default(), from, to);
        let total = |points: &[Point]| {
            points.windows(2).map(|ends| line(ends[0], ends[1])).sum::<Option<f64>>()
        };
        let of_path = total(&Vec::from_iter(path.cells())).unwrap();
        assert!(total(&points).is_some_and(|cost| cost <= of_path * (1.0 + 1e-8)), "{what}");
        let is_spare = |three: &[Point]| !grid.has_costs() && line(three[0], three[2]).is_some();
        assert!(!points.windows(3).any(is_spare), "{what}");
    });
}

#[test]
fn a_route_that_falls_short_is_the_cheapest_to_the_nearest_cell_in_reach() {
    check_cases(|random, solver, grid, movement, what| {
        let (starts, exits) = (random.ends(grid), [random.cell(grid), random.cell(grid)]);
        let least = least_costs(grid, movement, &starts);
        let reached = Grid::from_open_fn(grid.width(), grid.height(), |cell| {
            least[grid.index(cell)].is_finite()
        })
        .unwrap();
        let query = Query::many(starts, exits).movement(movement).nearest(true).mask(true);
        let mask = solver.reach(grid, &query).unwrap().into_mask();
        assert_eq!(mask, Some(reached.clone()).filter(|region| region.open_cells() > 0), "{what}");

        let gap = |cell: Point| exits.iter().map(|exit| exit.square_distance(cell)).min().unwrap();
        let rank = |cell| (gap(cell), least[grid.index(cell)].to_bits());
        let best = cells(grid).filter(|&cell| reached.is_open(cell)).map(rank).min();
        let outcome = solver.solve(grid, &query).unwrap();
        assert_close(outcome.cost(), best.map(|best| f64::from_bits(best.1)), what);
        assert_eq!(outcome.path().map(|path| gap(path.end())), best.map(|best| best.0), "{what}");
        let status = match best {
            None => Status::NoPath(NoPath::StartIsWall),
            Some((0, _)) => Status::Found,
            _ if exits.iter().any(|&exit| grid.is_open(exit)) => {
                Status::FellShort(NoPath::Unreachable)
            }
            _ => Status::FellShort(NoPath::ExitIsWall),
        };
        assert_eq!(outcome.status(), status, "{what}");
    });
}

#[test]
fn a_greatest_cost_makes_a_route_fall_short() {
    let grid = Grid::from_open_fn(9, 1, |_| true).unwrap();
    let query = Query::new(Point::new(0, 0), Point::new(8, 0)).max_cost(3.0).nearest(true);
    let outcome = Solver::new().solve(&grid, &query).unwrap();
    assert_eq!(
        (outcome.status(), outcome.cost()),
        (Status::FellShort(NoPath::OverMaxCost), Some(Cost::Whole(3)))
    );
}

#[test]
fn matrices_and_nearest_starts_agree_with_a_field_from_each_cell() {
    check_cases(|random, solver, grid, movement, what| {
        let points: Vec<Point> = (0..1 + random.below(5)).map(|_| random.cell(grid)).collect();
        let fields: Vec<_> =
            points.iter().map(|&from| least_costs(grid, movement, &[from])).collect();
        let query = Query::from_starts(points.clone()).movement(movement);
        for nanos in [0, u64::MAX] {
            solver.tuning.field_cell_nanos = nanos;
            let costs: Vec<Option<Cost>> =
                match solver.distance_matrix(grid, &query).unwrap().unwrap() {
                    CostValues::I64(all) => {
                        all.iter().map(|&cost| cost.try_into().ok().map(Cost::Whole)).collect()
                    }
                    CostValues::F64(all) => {
                        all.iter().map(|&cost| (cost >= 0.0).then_some(Cost::Real(cost))).collect()
                    }
                    CostValues::I32(_) => unreachable!(),
                };
            let right =
                fields.iter().flat_map(|field| points.iter().map(|&to| field[grid.index(to)]));
            assert_eq!(costs.len(), points.len().pow(2));
            costs.iter().zip(right).for_each(|(&ours, right)| {
                assert_close(ours, right.is_finite().then_some(right), what)
            });
        }

        let Ok(field) = solver.cost_field(grid, &query.label_starts(true)).unwrap() else { return };
        for (index, &label) in field.labels().unwrap().iter().enumerate() {
            let least = fields.iter().map(|field| field[index]).fold(f64::INFINITY, f64::min);
            let first = fields.iter().position(|field| least.is_finite() && field[index] == least);
            match usize::try_from(label) {
                Ok(label) if !movement.is_whole_on(grid) => {
                    assert!(fields[label][index] <= least * (1.0 + 4e-6), "{what}")
                }
                label => assert_eq!(label.ok(), first, "{what}"),
            }
        }
    });
}

#[test]
fn a_centred_route_keeps_to_the_middle_round_a_bend() {
    let is_open =
        |Point { x, y }| (1..=40).contains(&x) && (1..=40).contains(&y) && (y <= 9 || x >= 32);
    let grid = Grid::from_open_fn(42, 42, is_open).unwrap();
    let query = Query::new(Point::new(5, 5), Point::new(36, 36));
    let path = Solver::new().solve(&grid.centred().unwrap(), &query).unwrap().into_path().unwrap();
    assert_eq!(path.verify(&grid.inflate(4.0).unwrap()), Ok(Ok(())));
    assert_eq!(path.length(), 62.0);
}

#[test]
fn the_lines_of_a_centred_route_are_no_dearer_on_the_map() {
    let costs = [9, 9, 9, 0, 1, 1, 1, 1, 9, 9, 9, 1u8];
    let grid = Grid::from_costs(6, 2, &costs, Some(crate::Zero::Wall)).unwrap();
    let movement = Movement::new().diagonal(Corners::Strict).step_cost(crate::StepCost::Mean);
    let query = Query::new(Point::new(2, 0), Point::new(0, 1)).movement(movement);
    let outcome = Solver::new().drive(&grid, &query, 0.0, true).unwrap();
    let points = outcome.waypoints(&grid).unwrap();
    let line = |&[from, to]: &[Point; 2]| line_cost(&grid, Corners::Strict, from, to).unwrap();
    let total: f64 = points.array_windows().map(line).sum();
    assert!(total <= outcome.cost().unwrap().to_f64() + 1e-9, "{points:?}");
}

#[test]
fn a_token_or_a_timeout_stops_the_making_of_a_course() {
    let grid = Grid::from_walls_fn(30, 7, |cell| cell.y % 6 == 0).unwrap();
    let token = crate::CancelToken::new();
    token.cancel();
    // On the map this has a path of no steps, and on a finished course its end is too near a wall.
    let query = Query::new(Point::new(0, 1), Point::new(0, 1));
    let cancelled = (query.clone().cancel_token(&token), Status::Cancelled);
    let late = (query.timeout(std::time::Duration::ZERO), Status::TimedOut);
    for (query, status) in [cancelled, late] {
        for (radius, centred) in [(1.0, false), (200.0, false), (0.0, true)] {
            let outcome = Solver::new().drive(&grid, &query, radius, centred).unwrap();
            assert_eq!((outcome.status(), outcome.path()), (status, None), "{radius} {centred}");
        }
    }
    let outside = Query::new(Point::new(0, 1), Point::new(99, 1)).cancel_token(&token);
    assert!(Solver::new().drive(&grid, &outside, 1.0, false).is_err());
}
