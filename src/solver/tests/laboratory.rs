//! What an experiment rests on: knobs keep answers right, a simulation runs the real search, and an
//! outcome knows whether it was shared.

use std::time::Duration;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::engine::Tuning;
use crate::generate::{Family, Generator};
use crate::observe::Observation;
use crate::simd::Isa;
use crate::{Algorithm, Corners, Grid, Knob, Knobs, Movement, Point, Query, Solver};

fn maze(family: Family, side: u64, seed: u64) -> (Grid, Query) {
    let maze = Generator::new(family, side, side).seed(seed);
    (maze.grid().unwrap(), Query::new(maze.start(), maze.exit()))
}

/// A maze of random family, size and ends. One in four has diagonals, and one in four has costs.
fn random_case(seed: u64, most_side: u64) -> (Grid, Query) {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut below = |bound: u64| random.next_u64() % bound;
    let family = Family::ALL[seed as usize % Family::ALL.len()];
    let [width, height] = [(); 2].map(|()| most_side / 2 + below(most_side / 2));
    let maze = Generator::new(family, width, height).seed(seed);
    let maze =
        if family == Family::Braided { maze.loops(0.1 / (1 + below(50)) as f64) } else { maze };
    let mut grid = maze.grid().unwrap();
    let mut end = || grid.nearest_open(Point::new(below(width), below(height))).unwrap();
    let mut query = Query::new(end(), end());
    match below(4) {
        0 => query = query.movement(Movement::new().diagonal(Corners::Strict)),
        1 => {
            let cost = |index| match grid.is_open(Point::new(index % width, index / width)) {
                true => (1 + below(9)) as f64,
                false => f64::INFINITY,
            };
            let costs: Vec<f64> = (0..width * height).map(cost).collect();
            grid = Grid::from_costs(width, height, &costs, None).unwrap();
        }
        _ => {}
    }
    (grid, query)
}

fn able(grid: &Grid, query: &Query) -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.honours(grid, query.movement))
}

fn cases(usual: u64) -> u64 {
    std::env::var("PROPTEST_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[test]
fn one_simulated_worker_visits_the_cells_of_one_real_one() {
    // The second tuning reaches wide levels, blocks and hand-overs in a small maze.
    let (usual, eager) = (Tuning::new(1), Tuning::eager(1));
    let mut cases: Vec<_> = (0..cases(30)).map(|seed| random_case(seed, 260)).collect();
    cases.extend([Family::Kruskal, Family::Braided, Family::Scattered].map(|it| maze(it, 601, 1)));
    for (case, (grid, query)) in cases.iter().enumerate() {
        for (algorithm, tuning) in able(grid, query).flat_map(|it| [(it, usual), (it, eager)]) {
            // The textbook searches have neither thresholds nor kernels for vectors.
            let has_kernels = algorithm.is_parallel() || algorithm == Algorithm::Detour;
            if !has_kernels && (tuning.burst == eager.burst || grid.width() > 200) {
                continue;
            }
            let query = query.clone().algorithm(algorithm);
            let run = |isa, query: &Query| {
                let outcome = Solver::tuned(Tuning { isa, ..tuning }).solve(grid, query).unwrap();
                (outcome.algorithm(), outcome.visited(), outcome.into_path())
            };
            let watched = query.clone().observe(Observation::new().simulate(1, case as u64));
            let simulated = run(Isa::best(), &watched);
            for isa in Isa::available().take(if has_kernels { usize::MAX } else { 1 }) {
                let real = run(isa, &query);
                let what = format!("case {case}, {algorithm}, {isa:?}, burst {}", tuning.burst);
                assert_eq!((real.0, real.1), (simulated.0, simulated.1), "{what}");
                assert!(real.2 == simulated.2, "the paths differ: {what}");
            }
        }
    }
}

#[test]
fn knobs_at_their_extremes_keep_every_answer_right() {
    let mut solvers = [Tuning::new(1), Tuning::new(3), Tuning::eager(2)].map(Solver::tuned);
    for seed in 0..cases(30) {
        let (grid, query) = random_case(seed, 200);
        let query = query.timeout(Duration::from_secs(60));
        let truth = solvers[0].solve(&grid, &query.clone().algorithm(Algorithm::Dijkstra)).unwrap();
        let mut random = SplitMix64::seed_from_u64(!seed);
        for algorithm in able(&grid, &query).filter(|algorithm| algorithm.is_parallel()) {
            let mut knobs = Knobs::new();
            for knob in Knob::ALL {
                let values = [knob.extremes(), vec!["default".into()]].concat();
                let value = &values[random.next_u64() as usize % values.len()];
                knobs = knobs.set(knob.name(), value).unwrap();
            }
            let what = format!("seed {seed}, {algorithm}, {knobs}");
            let real = query.clone().algorithm(algorithm).tune(knobs);
            let simulated = real.clone().observe(Observation::new().simulate(7, seed));
            for (solver, query) in [(0, &simulated), (1, &real), (2, &real)] {
                let outcome = solvers[solver].solve(&grid, query).unwrap();
                assert_eq!(outcome.status(), truth.status(), "{what}");
                let Some(path) = outcome.path() else { continue };
                assert_eq!(path.verify(&grid), Ok(Ok(())), "{what}");
                assert_eq!([path.start(), path.end()], [query.starts[0], query.exits[0]], "{what}");
                let [cost, least] = [&outcome, &truth].map(|it| it.cost().unwrap().to_f64());
                assert!(!outcome.is_shortest() || cost <= least * (1.0 + 2e-6), "{what}");
            }
        }
    }
}

#[test]
fn a_flood_reaches_every_cell_under_every_stealing_policy() {
    let (grid, query) = maze(Family::Scattered, 401, 1);
    let mut solver = Solver::tuned(Tuning { cores: 3, ..Tuning::new(3) });
    let region = solver.reach(&grid, &query).unwrap().visited();
    for policy in 0..24 {
        let knobs = format!(
            "burst=1 alone=0 share={} amount={} end={} victim={}",
            ["idle", "always"][policy % 2],
            ["half", "one"][policy / 2 % 2],
            ["oldest", "newest"][policy / 4 % 2],
            ["next", "random", "last"][policy / 8],
        );
        let real = query.clone().tune(knobs.parse().unwrap());
        for query in [real.clone().observe(Observation::new().simulate(5, 1)), real] {
            assert_eq!(solver.reach(&grid, &query).unwrap().visited(), region, "{knobs}");
        }
    }
}

#[test]
fn every_knob_changes_the_search_that_it_names() {
    let [tree, loops, field] =
        [Family::Kruskal, Family::Braided, Family::Scattered].map(|family| maze(family, 801, 1));
    let corridors = maze(Family::Backtracker, 801, 1);
    for knob in Knob::ALL {
        let ((grid, query), algorithm) = match knob.name() {
            "shared-round" => (&tree, Algorithm::Tree),
            "block-side" => (&tree, Algorithm::Skeleton),
            "beam" => (&field, Algorithm::Scout),
            "handover" => (&corridors, Algorithm::Auto),
            _ if knob.bears_on(Algorithm::Race) => (&loops, Algorithm::RaceCells),
            _ if knob.bears_on(Algorithm::Sweep) => (&field, Algorithm::Sweep),
            _ => (&field, Algorithm::ParBfs),
        };
        // A thief has a choice only if several workers have something on offer.
        let (workers, others) =
            if knob.name() == "victim" { (16, "share=always burst=4") } else { (4, "") };
        let query =
            query.clone().algorithm(algorithm).observe(Observation::new().simulate(workers, 1));
        let span = |value: &String| {
            let knobs = others.parse::<Knobs>().unwrap().set(knob.name(), value).unwrap();
            let query = query.clone().tune(knobs);
            Solver::new().solve(grid, &query).unwrap().stats().unwrap().duration
        };
        let spans: std::collections::HashSet<_> = knob.extremes().iter().map(span).collect();
        assert_eq!(spans.len(), knob.extremes().len(), "{}", knob.name());
    }
}

#[test]
fn with_a_burst_of_one_a_race_does_one_task_after_another_has_won() {
    let (grid, query) = maze(Family::Scattered, 401, 1);
    for algorithm in [Algorithm::Race, Algorithm::RaceCells] {
        let query = query.clone().algorithm(algorithm).tune("burst=1 alone=0".parse().unwrap());
        let query = query.observe(Observation::new().simulate(4, 1));
        let outcome = Solver::new().solve(&grid, &query).unwrap();
        let after = outcome.stats().unwrap().finish.unwrap().tasks_after;
        assert!((1..=3).contains(&after), "{algorithm}: {after}");
    }
}

#[test]
fn an_outcome_knows_whether_a_second_worker_worked() {
    let (grid, query) = maze(Family::Kruskal, 301, 1);
    let mut solver = Solver::tuned(Tuning::eager(2));
    for algorithm in [Algorithm::Race, Algorithm::ParBfs, Algorithm::Skeleton, Algorithm::Sweep] {
        let query = query.clone().algorithm(algorithm);
        let simulated = query.clone().observe(Observation::new().simulate(4, 1));
        assert!(solver.solve(&grid, &simulated).unwrap().was_shared(), "{algorithm}");
        // A real helper may come too late, but not every time.
        assert!((0..2000).any(|_| solver.solve(&grid, &query).unwrap().was_shared()));
        assert!(!Solver::tuned(Tuning::eager(1)).solve(&grid, &query).unwrap().was_shared());
    }
    // The helpers are called, and are offered nothing. A real one may still be first to the starts.
    let hoarding = query.algorithm(Algorithm::Race).tune("least-stack=1048576".parse().unwrap());
    let simulated = hoarding.clone().observe(Observation::new().simulate(4, 1));
    assert!(!solver.solve(&grid, &simulated).unwrap().was_shared());
    assert!((0..2000).any(|_| !solver.solve(&grid, &hoarding).unwrap().was_shared()));
}
