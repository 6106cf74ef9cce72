//! The queries of a Moving AI scenario, one at a time, beside a short hand-written A*.

use std::fs::File;
use std::io::BufReader;

use mazerace::format::{Maze, QueryReader};
use mazerace::{Grid, Path, Point, Query};

use crate::measure::{self, fastest, figure, heading, percentile, row, timed};
use crate::{Options, Result};

/// With four moves, a step leaves the estimate of the whole path as it is or adds two. So two stacks
/// serve as the queue.
struct AStar {
    stride: usize,
    is_open: Vec<bool>,
    /// The number of the query that last closed each cell, and the cell before it.
    closed: Vec<(u32, u32)>,
    query: u32,
    now: Vec<(u32, u32)>,
    later: Vec<(u32, u32)>,
}

impl AStar {
    fn new(grid: &Grid) -> Self {
        let (stride, rows) = (grid.width() + 2, grid.height() + 2);
        let cell =
            |at: u64| Point::new((at % stride).wrapping_sub(1), (at / stride).wrapping_sub(1));
        let is_open: Vec<bool> = (0..stride * rows).map(|at| grid.is_open(cell(at))).collect();
        let closed = vec![(0, 0); is_open.len()];
        Self {
            stride: stride as usize,
            is_open,
            closed,
            query: 0,
            now: Vec::new(),
            later: Vec::new(),
        }
    }

    fn steps(&mut self, ends: [Point; 2]) -> Option<u64> {
        let stride = self.stride as u32;
        let [start, exit] = ends.map(|end| (end.y as u32 + 1) * stride + end.x as u32 + 1);
        let (exit_x, exit_y) = (exit % stride, exit / stride);
        self.query += 1;
        self.now.clear();
        self.later.clear();
        self.now.push((start, start));
        loop {
            if self.now.is_empty() {
                std::mem::swap(&mut self.now, &mut self.later);
            }
            let (cell, before) = self.now.pop()?;
            if self.closed[cell as usize].0 == self.query {
                continue;
            }
            self.closed[cell as usize] = (self.query, before);
            if cell == exit {
                let back = |&cell: &u32| (cell != start).then(|| self.closed[cell as usize].1);
                return Some(std::iter::successors(Some(exit), back).count() as u64 - 1);
            }
            let (x, y) = (cell % stride, cell / stride);
            for (next, is_nearer) in [
                (cell + 1, x < exit_x),
                (cell - 1, x > exit_x),
                (cell + stride, y < exit_y),
                (cell - stride, y > exit_y),
            ] {
                if self.is_open[next as usize] && self.closed[next as usize].0 != self.query {
                    if is_nearer { &mut self.now } else { &mut self.later }.push((next, cell));
                }
            }
        }
    }
}

pub fn run(options: &Options) -> Result {
    let columns = ["map", "A*, median", "auto, median", "A*, mean", "auto, mean"];
    heading("A scenario's queries on a warm solver, 2 threads: µs", &columns);
    for map in &options.map {
        let grid = Maze::open(map)?.into_grid();
        let (mut a_star, mut solver) = (AStar::new(&grid), measure::solver(2)?);
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        let scenario = BufReader::new(File::open(map.with_added_extension("scen"))?);
        for query in QueryReader::new(scenario, map)? {
            let ends = query?.ends().ok_or("a row has no ends")?;
            let query = Query::new(ends[0], ends[1]);
            let (their_ms, steps) = fastest(options.repeats, || timed(|| a_star.steps(ends)));
            let (ms, outcome) = fastest(options.repeats, || timed(|| solver.solve(&grid, &query)));
            assert_eq!(outcome?.path().map(Path::steps), steps);
            theirs.push(1e3 * their_ms);
            ours.push(1e3 * ms);
        }
        let means = [&theirs, &ours].map(|times| times.iter().sum::<f64>() / times.len() as f64);
        let medians = [theirs, ours].map(|times| percentile(times, 50));
        let name = map.file_name().unwrap_or_default().display().to_string();
        row([name].into_iter().chain(medians.into_iter().chain(means).map(figure)));
    }
    Ok(())
}
