//! A solver of one thread starts no other. This is alone in its process, so threads can be counted.
#![cfg(target_os = "linux")]

use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Grid, Query, Solver};

fn threads() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

#[test]
fn one_thread_spawns_none() {
    let maze = Generator::new(Family::Braided, 1001, 1001).seed(1);
    let grid: Grid = maze.grid().unwrap();
    let query = Query::new(maze.start(), maze.exit());
    let queries: Vec<_> = Algorithm::ALL.iter().map(|&a| query.clone().algorithm(a)).collect();
    // A solver keeps its threads, so any that it started are there to count.
    let started_by = |workers| {
        let (before, mut solver) = (threads(), Solver::with_threads(workers).unwrap());
        assert!(solver.solve_many(&grid, &queries).iter().all(Result::is_ok));
        solver.reach(&grid, &query).unwrap();
        solver.distances(&grid, &query).unwrap().unwrap();
        threads().saturating_sub(before)
    };
    assert_eq!(started_by(1), 0);
    assert_eq!(started_by(3), 2);
}
