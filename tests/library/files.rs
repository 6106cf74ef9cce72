//! Solving a file within a budget, and its report.
#![cfg(feature = "report")]

use mazerace::file::{FileError, FileSolver, Solution};
use mazerace::format::{Format, ReadOptions, Writer};
use mazerace::generate::{Family, Generator};
use mazerace::observe::Observation;
use mazerace::{Algorithm, Point, Query, Solver};
use tempfile::NamedTempFile;

/// Too little for a search of 1001², and enough for its bands.
const TIGHT: u64 = 400 << 10;

fn maze() -> Generator {
    Generator::new(Family::Backtracker, 1001, 1001).seed(3)
}

fn saved(format: Format) -> NamedTempFile {
    let (grid, mut file) = (maze().grid().unwrap(), NamedTempFile::new().unwrap());
    let writer = Writer::new(&grid).starts([maze().start()]).exits([maze().exit()]);
    writer.write(format, &mut file).unwrap();
    file
}

#[test]
fn a_perfect_maze_has_one_path_in_memory_and_from_disk() {
    let (file, grid) = (saved(Format::Pbm), maze().grid().unwrap());
    let middle = Point::new(501, 501);
    for (asked, meant) in [
        (Query::many([], []), Query::new(maze().start(), maze().exit())),
        (Query::from_starts([middle]), Query::new(middle, maze().exit())),
        (Query::many([], [middle]), Query::new(maze().start(), middle)),
    ] {
        let path = Solver::new().solve(&grid, &meant).unwrap().into_path();
        for (memory, is_on_disk) in [(1 << 30, false), (TIGHT, true)] {
            let solver = FileSolver::new().memory(memory);
            let solution = solver.solve(&file, &ReadOptions::new(), &asked).unwrap();
            assert_eq!(matches!(solution, Solution::OnDisk(..)), is_on_disk);
            assert_eq!(solution.into_path().unwrap(), path);
        }
    }
}

#[test]
fn what_cannot_be_solved_from_disk_says_why() {
    let failure = |format, query: Query| {
        let solver = FileSolver::new().memory(TIGHT);
        solver.solve(saved(format), &ReadOptions::new(), &query).unwrap_err()
    };
    let query = || Query::many([], []);
    assert!(matches!(failure(Format::Png, query()), FileError::NotStreamable(_)));
    for query in [query().algorithm(Algorithm::Bfs), query().observe(Observation::new())] {
        assert!(matches!(failure(Format::Pbm, query), FileError::NeedsWhole(_)));
    }
}
