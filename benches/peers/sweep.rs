//! `auto` over a range of corridor widths and loop shares, between the families that it was tuned on.

use mazerace::Algorithm;
use mazerace::generate::{Family, Generator};

use crate::cliffs::{thick_spiral, wide_serpentine};
use crate::flat::Flat;
use crate::measure::{Maze, figure, heading, row};
use crate::{Options, Result};

const WIDTHS: [u64; 9] = [1, 2, 3, 4, 6, 8, 16, 32, 64];
const LOOP_SHARES: [f64; 7] = [0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3];

pub fn run(options: &Options) -> Result {
    let (side, repeats) = (options.side(), options.repeats);
    let shares = LOOP_SHARES.map(|share| format!("loops {share}"));
    let mut columns = vec!["width"];
    columns.extend(shares.iter().map(String::as_str).chain(["serpentine", "spiral"]));
    heading(&format!("Gain of auto over the flat BFS at {side}²: 1 thread, 2"), &columns);
    let mut behind = [0.0; 2];
    for width in WIDTHS {
        let mut cells = vec![width.to_string()];
        for share in LOOP_SHARES {
            let generator = Generator::new(Family::Braided, side, side);
            let maze = Maze::made_by(generator.loops(share).corridor(width))?;
            cells.push(gains(&maze, repeats, &mut behind));
        }
        for make in [wide_serpentine, thick_spiral] {
            cells.push(gains(&make(side, width)?, repeats, &mut behind));
        }
        row(cells);
    }
    let [one, two] = behind.map(figure);
    println!("\nAt most {one} ms behind on 1 thread, and {two} on 2.");
    Ok(())
}

/// Raises `behind` to the milliseconds that each count of threads loses to the flat BFS.
fn gains(maze: &Maze, repeats: u32, behind: &mut [f64; 2]) -> String {
    let base = Flat::new(&maze.grid).solve(maze.start, maze.exit, repeats);
    let runs = [1, 2].map(|threads| maze.solve(Algorithm::Auto, threads, repeats));
    let times = runs.map(|(run, _)| run.agreeing(base, "auto"));
    behind.iter_mut().zip(times).for_each(|(most, ms)| *most = most.max(ms - base.ms));
    let [one, two] = times.map(|ms| figure(base.ms / ms));
    format!("{one}, {two} {}", runs[1].1)
}
