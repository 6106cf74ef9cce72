//! Observation and simulation, with the shipped thresholds.

use mazerace::generate::{Family, Generator};
use mazerace::observe::Observation;
use mazerace::{Algorithm, Error, Grid, Outcome, Point, Query, Solver};

fn run(family: Family, side: u64, algorithm: Algorithm, observation: Observation) -> Outcome {
    let maze = Generator::new(family, side, side).seed(3);
    let query = Query::new(maze.start(), maze.exit()).algorithm(algorithm).observe(observation);
    Solver::with_threads(2).unwrap().solve(&maze.grid().unwrap(), &query).unwrap()
}

fn simulated(workers: usize, seed: u64) -> Observation {
    Observation::new().simulate(workers, seed)
}

#[test]
fn a_simulated_run_repeats_exactly() {
    for algorithm in [Algorithm::Race, Algorithm::RaceCells, Algorithm::ParBfs, Algorithm::Auto] {
        let run = |seed| run(Family::Braided, 1501, algorithm, simulated(8, seed).replay(true));
        let (first, again, other) = (run(1), run(1), run(2));
        assert_eq!((first.path(), first.stats()), (again.path(), again.stats()), "{algorithm}");
        assert_ne!(first.stats().unwrap().workers, other.stats().unwrap().workers, "{algorithm}");
    }
}

#[test]
fn a_replay_does_not_change_a_simulated_race() {
    let [plain, recorded] = [false, true]
        .map(|replay| run(Family::Braided, 801, Algorithm::Race, simulated(8, 1).replay(replay)));
    assert_eq!(plain.path(), recorded.path());
    assert_eq!(plain.stats().unwrap().duration, recorded.stats().unwrap().duration);
}

#[test]
fn a_thousand_virtual_workers_steal_and_one_wins() {
    let outcome = run(Family::Braided, 1501, Algorithm::RaceCells, simulated(1024, 5).replay(true));
    let stats = outcome.stats().unwrap();
    assert_eq!((outcome.threads(), stats.workers.len()), (1024, 1024));
    assert!(stats.workers.iter().filter(|worker| worker.cells > 0).count() > 100);
    let steals: Vec<_> = stats.workers.iter().flat_map(|worker| &worker.steals).collect();
    assert!(steals.len() <= 1 << 14 && steals.iter().any(|steal| steal.cell.is_some()));

    let (finish, simulation) = (stats.finish.unwrap(), stats.simulation.unwrap());
    assert!(finish.at + finish.stop_delay <= simulation.span);
    assert!(0 < finish.cells_after && finish.cells_after <= finish.tasks_after);
    assert!((2.0..1024.0).contains(&simulation.speedup()), "{simulation:?}");
}

#[test]
fn one_virtual_worker_predicts_no_speedup() {
    for &algorithm in Algorithm::ALL {
        let outcome = run(Family::Braided, 201, algorithm, simulated(1, 0));
        let simulation = outcome.stats().unwrap().simulation.unwrap();
        assert!(!simulation.work.is_zero() && simulation.speedup() == 1.0, "{algorithm}");
    }
}

#[test]
fn the_frontier_of_open_ground_grows_by_a_cell_a_level() {
    let grid = Grid::from_open_fn(60, 60, |_| true).unwrap();
    for algorithm in [Algorithm::Bfs, Algorithm::ParBfs] {
        let query = Query::new(Point::new(0, 0), Point::new(59, 59)).algorithm(algorithm);
        let outcome = Solver::new().solve(&grid, &query.observe(Observation::new())).unwrap();
        let levels = outcome.stats().unwrap().frontier.iter().take(60);
        let widths: Vec<_> = levels.map(|levels| (levels.first, levels.width())).collect();
        assert_eq!(widths, Vec::from_iter((0..60).map(|level| (level, level as f64 + 1.0))));
    }
}

#[test]
fn long_records_are_coarsened() {
    let outcome = run(Family::Backtracker, 2201, Algorithm::Bfs, Observation::new().replay(true));
    let stats = outcome.stats().unwrap();
    assert!((1000..=4096).contains(&stats.frontier.len()));
    assert!(
        stats.frontier.iter().map(|run| run.levels).sum::<u64>() > outcome.path().unwrap().steps()
    );
    let replay = stats.replay.as_ref().unwrap();
    assert_eq!((replay.block(), replay.columns(), replay.claims().len()), (4, 551, 551 * 551));
}

#[test]
fn the_number_of_virtual_workers_is_checked() {
    let grid = Grid::from_open_fn(2, 1, |_| true).unwrap();
    for workers in [0, 1025] {
        let query = Query::new(Point::new(0, 0), Point::new(1, 0)).observe(simulated(workers, 0));
        let error = Solver::new().solve(&grid, &query).unwrap_err();
        assert_eq!(error, Error::Invalid(format!("{workers} simulated workers: use 1 to 1024")));
    }
}
