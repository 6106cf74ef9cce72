//! Solving a file within a budget, and its report.
#![cfg(feature = "report")]

use mazerace::bands::StoredPath;
use mazerace::file::{FileError, FileSolver, Opened, Solution};
use mazerace::format::{Format, ReadOptions, Writer};
use mazerace::generate::{Family, Generator};
use mazerace::observe::Observation;
use mazerace::render::Picture;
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

#[test]
fn a_search_that_outgrows_the_budget_goes_to_disk_if_it_may() {
    let maze = Generator::new(Family::Braided, 4001, 4001).seed(1);
    let (grid, mut file) = (maze.grid().unwrap(), NamedTempFile::new().unwrap());
    Writer::new(&grid).write(Format::Pbm, &mut file).unwrap();
    let query = Query::new(maze.start(), Point::new(801, 801));
    let steps = Solver::new().solve(&grid, &query).unwrap().path().unwrap().steps();

    let (solver, options) = (FileSolver::new().memory(7 << 20), ReadOptions::new());
    let ends = options.clone().starts([maze.start()]).exits([maze.exit()]);
    assert!(matches!(solver.open(&file, &ends, Algorithm::Auto), Ok(Opened::InMemory(_))));
    let solution = solver.solve(&file, &options, &query).unwrap();
    assert!(matches!(solution, Solution::OnDisk(..)));
    assert_eq!(solution.into_path().unwrap().unwrap().steps(), steps);
    let by_name = solver.solve(&file, &options, &query.algorithm(Algorithm::Tree));
    assert!(matches!(by_name, Err(FileError::NeedsWhole(_))));
}

#[test]
fn a_picture_is_the_same_from_disk_and_in_any_budget() {
    let (file, grid) = (saved(Format::Pbm), maze().grid().unwrap());
    let query = Query::new(maze().start(), maze().exit());
    let path = Solver::new().solve(&grid, &query).unwrap().into_path().unwrap();
    let stored = StoredPath::new(path.start(), path.moves()).unwrap();
    let on_disk = ReadOptions::new().open_on_disk(&file).unwrap().into_grid();
    for (x, y, width, height, side) in
        [(0, 0, 1001, 1001, 500), (5, 9, 700, 333, 700), (937, 1, 99, 999, 70), (63, 8, 1, 1, 9)]
    {
        let text = |picture: Picture| {
            let (picture, mut svg) = (picture.crop(Point::new(x, y), width, height), Vec::new());
            picture.unwrap().fit(side, side).write_svg(&mut svg).map(|_| svg)
        };
        let whole = text(Picture::new(&grid).path(&path).unwrap()).unwrap();
        let picture = Picture::on_disk(&on_disk).stored_path(&stored).unwrap();
        assert!(text(picture.clone().memory_budget(20_000)).unwrap() == whole, "{x},{y}");
        assert!(!picture.can_fill() && text(picture.region()).is_err());
    }
    assert!(Picture::new(&grid).can_fill());
    assert!(!Picture::new(&grid).memory_budget(100_000).can_fill());
}
