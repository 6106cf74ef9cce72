//! Searches from disk, against the textbook BFS.
#![cfg(feature = "formats")]

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use mazerace::bands::{Band, BandSolver, Source, StoredPath, expand, merge, reduce};
#[cfg(feature = "serde")]
use mazerace::bands::{Reply, Task};
use mazerace::format::ReadError;
use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, CancelToken, Direction, Grid, Path, Point, Query, Solver, Status};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A grid that counts the rows read from it.
struct Counted(Grid, AtomicU64);

impl Source for Counted {
    fn size(&self) -> (u64, u64) {
        (self.0.width(), self.0.height())
    }

    fn read_rows(&self, rows: Range<u64>) -> Result<Grid, ReadError> {
        self.1.fetch_add(rows.end - rows.start, Relaxed);
        let is_open = |cell: Point| self.0.is_open(Point::new(cell.x, rows.start + cell.y));
        Ok(Grid::from_open_fn(self.0.width(), rows.end - rows.start, is_open)?)
    }
}

fn source(family: Family, width: u64, height: u64, seed: u64) -> Counted {
    Counted(Generator::new(family, width, height).seed(seed).grid().unwrap(), AtomicU64::new(0))
}

fn whole(stored: &StoredPath) -> Path {
    let pieces: Vec<Path> = stored.pieces().map(Result::unwrap).collect();
    assert!(pieces.windows(2).all(|pair| pair[0].end() == pair[1].start()));
    Path::new(stored.start(), pieces.iter().flat_map(Path::moves))
}

/// Whether the region of a cell has as many links as cells.
fn has_loop(grid: &Grid, from: Point) -> bool {
    let (mut seen, mut waiting) = (std::collections::HashSet::from([from]), vec![from]);
    let mut link_ends = 0;
    while let Some(cell) = waiting.pop() {
        let near = "NESW".chars().map(|way| Path::new(cell, Direction::from_letter(way)).end());
        for next in near.filter(|&next| grid.is_open(next)) {
            link_ends += 1;
            waiting.extend(seen.insert(next).then_some(next));
        }
    }
    link_ends / 2 >= seen.len()
}

fn config() -> Config {
    Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

#[test]
fn bands_agree_with_bfs() {
    let cells = || prop::collection::vec((0..1000u64, 0..1000u64), 1..3);
    let families = prop::sample::select(Family::ALL);
    let rows = prop::sample::select(&[1, 3, 8, 8, 9, 16, 24, 200][..]);
    let size = (3..110u64, 3..110u64);
    proptest!(config(), |(family in families, (width, height) in size, seed: u64, rows in rows,
                          starts in cells(), exits in cells(), flips in cells(), threads in 1..4usize)| {
        let at = |&(x, y): &(u64, u64)| Point::new(x % width, y % height);
        let mut maze = source(family, width, height, seed);
        let flips: Vec<Point> = flips[1..].iter().map(at).collect();
        maze.0 = Grid::from_open_fn(width, height, |cell| maze.0.is_open(cell) != flips.contains(&cell))?;
        // Nodes have odd coordinates, so most of these ends are open.
        let node = |cell| match at(cell) {
            cell if seed % 8 == 0 => cell,
            cell => Point::new((cell.x | 1) % width, (cell.y | 1) % height),
        };
        let [starts, exits] = [&starts, &exits].map(|ends| Vec::from_iter(ends.iter().map(node)));
        let query = Query::many(starts.clone(), exits.clone());

        let best = Solver::with_threads(1)?.solve(&maze.0, &query.clone().algorithm(Algorithm::Bfs))?;
        let solver = BandSolver::new(u64::MAX).threads(threads).band_rows(rows);
        let outcome = solver.solve(&maze, &query.algorithm(Algorithm::Race))?;
        prop_assert_eq!(outcome.status(), best.status());
        prop_assert!(maze.1.load(Relaxed) <= 2 * height);
        if let (Some(stored), Some(best)) = (outcome.path(), best.path()) {
            let path = whole(stored);
            prop_assert_eq!((path.verify(&maze.0)?, solver.verify(&maze, stored)?), (Ok(()), Ok(())));
            prop_assert_eq!((path.end(), path.steps()), (stored.end(), stored.steps()));
            prop_assert!(starts.contains(&path.start()) && exits.contains(&path.end()));
            prop_assert!(!outcome.is_shortest() || path.steps() == best.steps());
            if starts.len() + exits.len() == 2 {
                prop_assert_eq!(outcome.is_shortest(), !has_loop(&maze.0, starts[0]));
            }
        }
    });
}

/// Runs each task twice over, as after the loss of a worker.
#[cfg(feature = "serde")]
struct Forgetful<'a>(&'a Counted);

#[cfg(feature = "serde")]
impl mazerace::bands::Cluster for Forgetful<'_> {
    fn size(&self) -> (u64, u64) {
        self.0.size()
    }

    fn workers(&self) -> usize {
        3
    }

    fn run(&mut self, tasks: Vec<Task>) -> Result<Vec<Reply>, ReadError> {
        let send = |task| {
            let sent = serde_json::to_string(&task).unwrap();
            let [lost, reply] = [(); 2].map(|()| {
                let reply = serde_json::from_str::<Task>(&sent).unwrap().run(self.0);
                serde_json::to_string(&reply.unwrap()).unwrap()
            });
            assert_eq!(lost, reply);
            serde_json::from_str(&reply).unwrap()
        };
        Ok(tasks.into_iter().map(send).collect())
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_cluster_agrees_with_bfs() {
    let cells = |ends: [(u64, u64); 2]| ends.map(|(x, y)| Point::new(x, y));
    let query = Query::many(cells([(1, 1), (149, 1)]), cells([(75, 119), (149, 119)]));
    for &family in Family::ALL {
        let maze = source(family, 151, 121, 1);
        let best = Solver::new().solve(&maze.0, &query.clone().algorithm(Algorithm::Bfs)).unwrap();
        let solver = BandSolver::new(40_000).block_side(40);
        let outcome = solver.solve_on(&mut Forgetful(&maze), &query).unwrap();
        let path = outcome.path().map(whole);
        assert_eq!(path.as_ref().map(Path::steps), best.path().map(Path::steps), "{family}");
        assert!(path.is_none_or(|path| path.verify(&maze.0).unwrap().is_ok()), "{family}");
    }
}

#[test]
fn the_short_side_of_a_loop_is_taken_though_it_dips_into_the_next_block() {
    // Some of these dips cross a block's edge, wherever those lie.
    for y in 30..70 {
        let is_open = |cell: Point| match cell.x {
            5 | 7 => cell.y <= y + 1,
            6 => cell.y == 0 || cell.y == y + 1,
            _ => false,
        };
        let maze = Counted(Grid::from_open_fn(90, 90, is_open).unwrap(), AtomicU64::new(0));
        let query = Query::new(Point::new(5, y), Point::new(7, y));
        let outcome = BandSolver::new(u64::MAX).block_side(32).solve(&maze, &query).unwrap();
        assert_eq!(whole(outcome.path().unwrap()).compass(), "SEEN");
    }
}

#[test]
fn verifying_by_bands_finds_the_same_first_fault() {
    let letters = "E{0,9}(S{1,9}[EW]{0,3}N{0,9}[EW]{0,3}){0,4}";
    proptest!(config(), |(letters in letters, rows in 1..9u64, wall in (0..20u64, 0..20u64))| {
        let grid = Grid::from_open_fn(12, 14, |cell| (cell.x, cell.y) != wall)?;
        let maze = Counted(grid, AtomicU64::new(0));
        let (start, moves) = (Point::new(1, 1), letters.chars().filter_map(Direction::from_letter));
        let stored = StoredPath::new(start, moves.clone())?;
        let verdict = BandSolver::new(u64::MAX).band_rows(rows).verify(&maze, &stored)?;
        prop_assert_eq!(verdict, Path::new(start, moves).verify(&maze.0)?);
    });
}

#[test]
fn a_repeat_is_found_across_the_pieces_of_a_long_path() {
    let (maze, start) = (source(Family::Open, 40_003, 5, 0), Point::new(1, 1));
    let run = |way, steps| std::iter::repeat_n(way, steps);
    let there_and_back =
        run(Direction::East, 40_000).chain([Direction::South]).chain(run(Direction::West, 39_999));
    let moves = there_and_back.chain([Direction::North]);
    let stored = StoredPath::new(start, moves.clone()).unwrap();
    let fault = BandSolver::new(u64::MAX).band_rows(2).verify(&maze, &stored).unwrap().unwrap_err();
    assert_eq!(fault.to_string(), "step 80001 comes back to 2,1");
    assert_eq!(whole(&stored), Path::new(start, moves));
}

#[test]
fn a_stored_path_keeps_cells_far_outside_any_grid() {
    let (start, moves) = (Point::new(5_000_000_000, 0), [Direction::East; 3]);
    let stored = StoredPath::new(start, moves).unwrap();
    assert_eq!(stored.pieces().next().unwrap().unwrap(), Path::new(start, moves));
}

#[test]
fn a_path_over_open_ground_is_straight_but_not_proved_shortest() {
    let query = Query::new(Point::new(290, 3), Point::new(7, 280)).algorithm(Algorithm::Race);
    let solver = BandSolver::new(u64::MAX).band_rows(8);
    let outcome = solver.solve(&source(Family::Open, 301, 301, 0), &query).unwrap();
    assert_eq!((outcome.path().unwrap().steps(), outcome.is_shortest()), (283 + 277, false));
}

#[test]
fn a_budget_too_small_is_refused_with_the_least_that_does() {
    let maze = source(Family::Backtracker, 1001, 1001, 1);
    let query = Query::new(Point::new(1, 1), Point::new(999, 999));
    for query in [query.clone(), query.algorithm(Algorithm::Race)] {
        let solve = |budget| BandSolver::new(budget).solve(&maze, &query);
        let message = solve(1000).unwrap_err().to_string();
        let kib: u64 = message
            .split(' ')
            .find_map(|word| word.strip_suffix("KiB,")?.parse().ok())
            .expect(&message);
        assert!(solve((kib - 1) << 10).is_err(), "{message}");
        let outcome = solve(kib << 10).unwrap();
        assert!(outcome.is_shortest() && outcome.bands() > 2, "{outcome:?}");
        assert_eq!(outcome.threads(), 1);
    }
}

#[test]
fn the_token_and_the_deadline_stop_it() {
    for algorithm in [Algorithm::Auto, Algorithm::Race] {
        let (maze, token) = (source(Family::Backtracker, 201, 201, 1), CancelToken::new());
        let query = Query::new(Point::new(1, 1), Point::new(199, 199)).algorithm(algorithm);
        let solver = BandSolver::new(u64::MAX).threads(1).band_rows(8).block_side(32);
        let solve = |query: Query| solver.solve(&maze, &query).unwrap().status();
        assert_eq!(solve(query.clone().timeout(Duration::ZERO)), Status::TimedOut);
        assert_eq!(solve(query.clone()), Status::Found);
        let all_rows = maze.1.swap(0, Relaxed);
        let early = query.cancel_token(&token).on_progress(move |progress| {
            if 8 * progress.done > progress.total {
                token.cancel();
            }
        });
        assert_eq!(solve(early), Status::Cancelled);
        assert!(maze.1.load(Relaxed) < all_rows / 2);
    }
}

#[test]
fn parts_that_do_not_belong_together_are_refused() {
    let band = |top, wall| {
        let grid = Grid::from_open_fn(9, 4, |cell| cell != Point::new(wall, 2));
        Band::new(top, grid.unwrap())
    };
    let ends = ([Point::new(0, 0)], [Point::new(0, 7)]);
    let [upper, lower, other] = [(0, 8), (4, 8), (4, 7)]
        .map(|(top, wall)| reduce(&band(top, wall), &ends.0, &ends.1).unwrap());
    assert!(merge(&lower, &upper).unwrap_err().to_string().contains("directly above"));
    let route = merge(&upper, &lower).unwrap().route().unwrap();
    assert!(route.split(&upper, &other).unwrap_err().to_string().contains("not that of"));
    let [above, below] = route.split(&upper, &lower).unwrap();
    let changed = expand(&band(4, 7), &below).unwrap_err().to_string();
    assert_eq!(changed, "rows 4 to 7 have changed since they were first read");
    let half = expand(&band(0, 8), &above).unwrap();
    assert_eq!(route.join(half).unwrap_err().to_string(), "the leg from 0,4 is missing");
}
