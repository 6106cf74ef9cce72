//! `auto` over a range of corridor widths and loop shares, between the families that it was tuned on.

use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Grid, Point};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::cliffs::{thick_spiral, wide_serpentine};
use crate::flat::Flat;
use crate::measure::{Maze, figure, heading, row};
use crate::{Options, Result};

const WIDTHS: [u64; 9] = [1, 2, 3, 4, 6, 8, 16, 32, 64];
const LOOP_SHARES: [f64; 7] = [0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
/// For each further pair of ends in a maze, how far apart they may be in each direction.
const SPREADS: [u64; 5] = [50, 150, 400, 400, u64::MAX];

/// The most milliseconds that one thread and two lose to the flat BFS.
#[derive(Default)]
struct Behind {
    own_ends: [f64; 2],
    other_ends: [f64; 2],
}

pub fn run(options: &Options) -> Result {
    let (side, repeats) = (options.side(), options.repeats);
    let shares = LOOP_SHARES.map(|share| format!("loops {share}"));
    let mut columns = vec!["width"];
    columns.extend(shares.iter().map(String::as_str).chain(["serpentine", "spiral"]));
    heading(&format!("Gain of auto over the flat BFS at {side}²: 1 thread, 2"), &columns);
    let (mut mazes, mut corridors) = (Behind::default(), Behind::default());
    let random = &mut SplitMix64::seed_from_u64(1);
    for width in WIDTHS {
        let mut cells = vec![width.to_string()];
        for share in LOOP_SHARES {
            let generator = Generator::new(Family::Braided, side, side);
            let maze = Maze::made_by(generator.loops(share).corridor(width))?;
            cells.push(try_ends(maze, repeats, random, &mut mazes));
        }
        for make in [wide_serpentine, thick_spiral] {
            cells.push(try_ends(make(side, width)?, repeats, random, &mut corridors));
        }
        row(cells);
    }
    let columns = ["", "own ends, 1 thread", "2", "other ends, 1 thread", "2"];
    heading("The most milliseconds that auto is behind", &columns);
    for (name, behind) in [("mazes", mazes), ("serpentines and spirals", corridors)] {
        let times = [behind.own_ends, behind.other_ends].concat().into_iter().map(figure);
        row([name.to_string()].into_iter().chain(times));
    }
    Ok(())
}

/// Gives the gains between the maze's own ends.
fn try_ends(mut maze: Maze, repeats: u32, random: &mut SplitMix64, behind: &mut Behind) -> String {
    let mut flat = Flat::new(&maze.grid);
    let own = gains(&maze, &mut flat, repeats, &mut behind.own_ends);
    for spread in SPREADS {
        maze.start = open_cell(&maze.grid, maze.start, u64::MAX, random);
        maze.exit = open_cell(&maze.grid, maze.start, spread, random);
        gains(&maze, &mut flat, repeats, &mut behind.other_ends);
    }
    own
}

fn open_cell(grid: &Grid, near: Point, spread: u64, random: &mut SplitMix64) -> Point {
    let mut within = |at: u64, side: u64| {
        let (first, last) = (at.saturating_sub(spread), at.saturating_add(spread).min(side - 1));
        first + random.next_u64() % (last - first + 1)
    };
    loop {
        let cell = Point::new(within(near.x, grid.width()), within(near.y, grid.height()));
        if grid.is_open(cell) {
            return cell;
        }
    }
}

/// Raises `behind` to the milliseconds that each count of threads loses to the flat BFS.
fn gains(maze: &Maze, flat: &mut Flat, repeats: u32, behind: &mut [f64; 2]) -> String {
    let base = flat.solve(maze.start, maze.exit, repeats);
    let runs = [1, 2].map(|threads| maze.solve(Algorithm::Auto, threads, repeats));
    let times = runs.map(|(run, _)| run.agreeing(base, "auto"));
    behind.iter_mut().zip(times).for_each(|(most, ms)| *most = most.max(ms - base.ms));
    let [one, two] = times.map(|ms| figure(base.ms / ms));
    format!("{one}, {two} {}", runs[1].1)
}
