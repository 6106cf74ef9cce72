//! Blocks against the textbook BFS, in every form and with no room to keep them.

use std::ops::Range;
use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::budget::Cut;
use super::{Here, Search, Shares};
use crate::bands::Source;
use crate::bands::halt::{Halt, Watch};
use crate::format::ReadError;
use crate::generate::{Family, Generator};
use crate::simd::Isa;
use crate::{Algorithm, Grid, Path, Point, Query, Solver, Status};

struct Whole(Grid);

impl Source for Whole {
    fn size(&self) -> (u64, u64) {
        (self.0.width(), self.0.height())
    }

    fn read_rows(&self, rows: Range<u64>) -> Result<Grid, ReadError> {
        let is_open = |cell: Point| self.0.is_open(Point::new(cell.x, rows.start + cell.y));
        Ok(Grid::from_open_fn(self.0.width(), rows.end - rows.start, is_open)?)
    }

    fn read_area(&self, x: Range<u64>, y: Range<u64>, rows: &mut [u64]) -> Result<(), ReadError> {
        let words = rows.len() / y.clone().count();
        for (row, y) in rows.chunks_mut(words).zip(y) {
            for (bit, x) in x.clone().enumerate() {
                row[bit / 64] |= u64::from(self.0.is_open(Point::new(x, y))) << (bit % 64);
            }
        }
        Ok(())
    }
}

/// The path, and the bytes of the temporary files.
fn solve(maze: &Whole, query: &Query, shares: Shares) -> Result<(Path, u64), Status> {
    let watch = Watch { query, began: Instant::now(), height: maze.0.height() };
    let hands = Here::new(maze, watch, shares.cut, shares.workers, Isa::best());
    let mut search = Search::new(hands, watch, shares).unwrap();
    match search.solve() {
        Ok(path) => Ok((path.to_path().unwrap(), search.store.spool.reserve(0) + path.steps() / 4)),
        Err(Halt::Ended(status)) => Err(status),
        Err(Halt::Failed(error)) => panic!("{error}"),
    }
}

/// A family's maze, or a shape that no family has, with a share of its cells flipped.
fn maze(shape: usize, (width, height): (u64, u64), seed: u64, flips: u64) -> Whole {
    let family = Family::ALL.get(shape);
    let made =
        family.map(|&family| Generator::new(family, width, height).seed(seed).grid().unwrap());
    let is_open = |cell @ Point { x, y }: Point| {
        let ring = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let is_open = match (&made, shape.wrapping_sub(Family::ALL.len())) {
            (Some(grid), _) => grid.is_open(cell),
            // Serpentines, whose corridors run along the lines, and rings with a gap in each.
            (_, 0) => y % 2 == 0 || x == [0, width - 1][y as usize / 2 % 2],
            (_, 1) => x % 4 != 3 || y == [0, height - 1][x as usize / 4 % 2],
            _ => ring % 2 == 0 || x == width / 2 && (y < height / 2) == (ring % 4 == 1),
        };
        let hash = (seed ^ x << 20 ^ y).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        is_open != ((hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 54 < flips)
    };
    Whole(Grid::from_open_fn(width, height, is_open).unwrap())
}

fn check(cases: u32, sizes: Range<u64>, sides: &'static [u64]) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let cells = || prop::collection::vec((0..1000u64, 0..1000u64, 0..4u8), 1..4);
    let pick = |values: &'static [u64]| prop::sample::select(values);
    // The bytes of a sketch, in eighths of a block's cells, make all blocks fields, some, or none.
    // So does the share of the disk, with those that go there.
    let eighths = || pick(&[0, 2, 8, 20, 40, 1000]);
    let tuning = (pick(sides), (eighths(), eighths()), pick(&[0, 3000, 1 << 30]), 1..4usize);
    proptest!(config, |(shape in 0..Family::ALL.len() + 3, size in (sizes.clone(), sizes), seed: u64,
                        flips in pick(&[0, 0, 3, 30]), starts in cells(), exits in cells(),
                        (side, (eighths, disk), store_bytes, workers) in tuning)| {
        let maze = maze(shape, size, seed, flips);
        // Nodes have odd coordinates, and lines are at multiples of 8.
        let end = |&(x, y, kind): &(u64, u64, u8)| {
            let [x, y] = [[x | 1, y | 1], [x | 1, y | 1], [x & !7, y | 1], [x & !7, y & !7]][kind as usize];
            Point::new(x % size.0, y % size.1)
        };
        let [starts, exits] = [&starts, &exits].map(|ends| Vec::from_iter(ends.iter().map(end)));
        let query = Query::many(starts.clone(), exits.clone());
        let best = Solver::with_threads(1)?.solve(&maze.0, &query.clone().algorithm(Algorithm::Bfs))?;

        let mut cut = Cut::new(size, side);
        cut.most_sketch_bytes = cut.plan().own_cells() * eighths / 8;
        cut.disk_bytes_per_16_cells = 4 * disk;
        match solve(&maze, &query, Shares { cut, workers, store_bytes }) {
            Ok((path, _)) => {
                prop_assert_eq!(Some(path.steps()), best.path().map(Path::steps));
                prop_assert_eq!(path.verify(&maze.0)?, Ok(()));
                prop_assert_eq!(Path::new(path.start(), path.moves()).end(), path.end());
                prop_assert!(starts.contains(&path.start()) && exits.contains(&path.end()));
            }
            Err(status) => prop_assert_eq!(status, best.status()),
        }
    });
}

#[test]
fn blocks_as_small_as_a_tile_agree_with_bfs() {
    check(600, 3..90, &[10, 10, 18, 26, 64]);
}

#[test]
fn blocks_with_a_halo_agree_with_bfs() {
    check(20, 330..700, &[330]);
}

#[test]
fn the_smallest_blocks_take_at_most_four_bits_a_cell_on_disk() {
    const SIDE: u64 = 601;
    let query = Query::new(Point::new(1, 1), Point::new(SIDE - 2, SIDE - 2));
    let mut most = 0;
    for shape in 0..Family::ALL.len() + 2 {
        let shares = Shares { cut: Cut::new((SIDE, SIDE), 128), workers: 1, store_bytes: 30_000 };
        let found = solve(&maze(shape, (SIDE, SIDE), 1, 0), &query, shares);
        most = most.max(found.map_or(0, |(_, bytes)| bytes));
    }
    assert!((SIDE * SIDE / 8..=SIDE * SIDE / 2).contains(&most), "{most}");
}
