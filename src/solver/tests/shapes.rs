//! The searches that take corridors of any width apart, on floors of rooms and wide passages.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::properties::assert_right;
use crate::engine::Tuning;
use crate::simd::Isa;
use crate::{Algorithm, Grid, Point, Query, Solver};

pub(super) struct Dice(pub(super) Xoshiro256PlusPlus);

impl Dice {
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    pub(super) fn cell(&mut self, grid: &Grid) -> Point {
        Point::new(self.below(grid.width()), self.below(grid.height()))
    }
}

/// Bars, level or slanted, that are carved out of rock or stand in open ground.
fn floor(dice: &mut Dice) -> Grid {
    let (width, height) = [(150, 130), (330, 50), (21, 700), (90, 90)][dice.below(4) as usize];
    let is_carved = dice.below(3) > 0;
    let mut grid =
        Grid::from_open_fn(width + dice.below(9), height + dice.below(9), |_| !is_carved).unwrap();
    let widest = [1, 2, 5, 20][dice.below(4) as usize];
    let mut at = dice.cell(&grid);
    for _ in 0..3 + dice.below(60) {
        let (to, thickness, kind) = (dice.cell(&grid), 1 + dice.below(widest), dice.below(9));
        let to = match kind {
            0 => to,
            1..5 => Point::new(to.x, at.y),
            _ => Point::new(at.x, to.y),
        };
        while at != to {
            for (dx, dy) in (0..thickness * thickness).map(|i| (i % thickness, i / thickness)) {
                let _ = grid.set_open(Point::new(at.x + dx, at.y + dy), is_carved);
            }
            let axis = if at.x.abs_diff(to.x) > at.y.abs_diff(to.y) {
                (&mut at.x, to.x)
            } else {
                (&mut at.y, to.y)
            };
            *axis.0 = if *axis.0 < axis.1 { *axis.0 + 1 } else { *axis.0 - 1 };
        }
        if !is_carved {
            at = dice.cell(&grid);
        }
    }
    grid
}

#[test]
fn the_skeleton_is_shortest_in_wide_corridors_with_blocks_of_any_size() {
    let cases = std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap());
    let (mut oracle, sets) = (Solver::with_threads(1).unwrap(), Vec::from_iter(Isa::available()));
    for seed in 0..cases {
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
        let grid = floor(&mut dice);
        let (block_side, isa) = (
            Some([24, 48, 64, 128, 320][dice.below(5) as usize]),
            sets[seed as usize % sets.len()],
        );
        let tuning = Tuning {
            block_side,
            isa,
            spare_bytes: 1 << 30,
            ..Tuning::eager(1 + seed as usize % 3)
        };
        let mut solver = Solver::tuned(tuning);
        for count in [1, 1, 3] {
            // Ends on the blocks' lines are the hard ones.
            let mut end = |_| {
                let cell = dice.cell(&grid);
                let cell = [cell, Point::new(cell.x & !7, cell.y & !7)][dice.below(2) as usize];
                grid.nearest_open(cell).unwrap_or(cell)
            };
            let [starts, exits]: [Vec<Point>; 2] =
                [0, 1].map(|_| (0..count).map(&mut end).collect());
            let query = |algorithm| Query::many(starts.clone(), exits.clone()).algorithm(algorithm);
            let best = oracle.solve(&grid, &query(Algorithm::Bfs)).unwrap();
            let outcome = solver.solve(&grid, &query(Algorithm::Skeleton)).unwrap();
            assert_eq!(outcome.algorithm(), Algorithm::Skeleton);
            assert_right(&grid, [&starts, &exits], &outcome, &best, &format!("seed {seed}"));
        }
    }
}

/// A block's line cuts some of these corridors lengthwise. That leaves an open stretch with ports on two
/// sides and no corner to wear down, and a node in each of its cells would be too many.
#[test]
fn a_skeleton_has_room_for_a_serpentine_of_any_width() {
    const SIDE: u64 = 1100;
    for width in [2, 5, 8, 17, 32, 47, 64] {
        let is_open = |Point { x, y }| {
            let from_turn = if y / (width + 1) % 2 == 1 { SIDE - 1 - x } else { x };
            y % (width + 1) != width || from_turn < width
        };
        let grid = Grid::from_open_fn(SIDE, SIDE, is_open).unwrap();
        let ends = [Point::new(0, 0), grid.nearest_open(Point::new(SIDE / 2, SIDE - 1)).unwrap()];
        let mut solver = Solver::tuned(Tuning { block_side: Some(1024), ..Tuning::new(1) });
        let [best, outcome] = [Algorithm::ParBfs, Algorithm::Skeleton].map(|algorithm| {
            solver.solve(&grid, &Query::new(ends[0], ends[1]).algorithm(algorithm)).unwrap()
        });
        assert_eq!(outcome.algorithm(), Algorithm::Skeleton, "width {width}");
        assert_right(&grid, [&ends[..1], &ends[1..]], &outcome, &best, &format!("width {width}"));
    }
}
