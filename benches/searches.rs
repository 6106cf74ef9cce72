//! Every search on every family of maze, corner to corner: `cargo bench --bench searches`.
//!
//! An argument picks benchmarks by name, as in `-- kruskal/par-bfs`. The solver is reused.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Query, Solver, Status};

const SIDE: u64 = 1025;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut solver = Solver::new();
    for &family in Family::ALL {
        let maze = Generator::new(family, SIDE, SIDE);
        let grid = maze.grid().unwrap();
        let query = Query::new(maze.start(), maze.exit());
        let mut group = criterion.benchmark_group(family.name());
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(SIDE * SIDE));
        for &algorithm in Algorithm::ALL {
            let query = query.clone().algorithm(algorithm);
            group.bench_function(algorithm.name(), |bencher| {
                bencher.iter(|| {
                    assert_eq!(solver.solve(&grid, &query).unwrap().status(), Status::Found)
                })
            });
        }
        group.bench_function("reach", |bencher| {
            bencher.iter(|| assert_eq!(solver.reach(&grid, &query).unwrap().status(), Status::Done))
        });
        group.finish();
    }
    criterion.final_summary();
}
