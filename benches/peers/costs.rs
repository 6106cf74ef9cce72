//! Cost maps, beside the flat Dijkstra that one would write first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;
use std::time::Instant;

use mazerace::generate::Family;
use mazerace::study::Terrain;
use mazerace::{Corners, Grid, Movement, Point, Query, StepCost};

use crate::measure::{Maze, figure, fresh, heading, row, with_gain};
use crate::{Options, Result};

pub const KINDS: [&str; 4] = ["smooth", "noise", "rough", "maze"];

/// A study's terrain, or `maze`: the costs of `noise` in the corridors of a backtracker.
pub fn terrain(kind: &str, side: u64) -> Result<Maze> {
    let (start, exit) = (Point::new(1, 1), Point::new(side - 2, side - 2));
    if kind != "maze" {
        return Ok(Maze { grid: kind.parse::<Terrain>()?.grid(side, side, 1)?, start, exit });
    }
    let walls = Maze::generate(Family::Backtracker, side)?.grid;
    let mut grid = Terrain::Noise.grid(side, side, 1)?;
    let cells = (0..side * side).map(|index| Point::new(index % side, index / side));
    for cell in cells.filter(|&cell| !walls.is_open(cell)) {
        grid.set_open(cell, false)?;
    }
    Ok(Maze { grid, start, exit })
}

/// Four moves that pay on entering, and eight that pay the mean.
pub fn movements() -> [(u32, Movement); 2] {
    let eight = Movement::new().diagonal(Corners::Strict).step_cost(StepCost::Mean);
    [(4, Movement::new()), (8, eight)]
}

/// Costs of a byte, with 0 for a wall, and a wall all round.
struct Bytes {
    side: usize,
    costs: Vec<u8>,
}

impl Bytes {
    fn of(grid: &Grid) -> Self {
        let side = grid.width() as usize + 2;
        let cost = |index: usize| {
            let [x, y] = [index % side, index / side].map(|it| (it as u64).wrapping_sub(1));
            grid.cost(Point::new(x, y)).filter(|cost| cost.is_finite()).map_or(0, |cost| cost as u8)
        };
        Self { side, costs: (0..side * side).map(cost).collect() }
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y as usize + 1) * self.side + cell.x as usize + 1
    }

    /// A whole field with four moves, by a ring of buckets. Gives the total at `exit`.
    fn by_buckets(&self, start: usize, exit: usize) -> f64 {
        let (mut totals, mut buckets) = (vec![u32::MAX; self.costs.len()], vec![Vec::new(); 256]);
        totals[start] = 0;
        buckets[0].push(start as u32);
        let (mut waiting, mut total) = (1, 0);
        while waiting > 0 {
            while let Some(cell) = buckets[total as usize % 256].pop().map(|cell| cell as usize) {
                waiting -= 1;
                for next in [cell + 1, cell + self.side, cell - 1, cell - self.side] {
                    if self.costs[next] != 0 && totals[next] == u32::MAX {
                        totals[next] = total + u32::from(self.costs[next]);
                        buckets[totals[next] as usize % 256].push(next as u32);
                        waiting += 1;
                    }
                }
            }
            total += 1;
        }
        totals[exit].into()
    }

    /// A whole field with eight moves and means, by a binary heap. Gives the total at `exit`.
    fn by_heap(&self, start: usize, exit: usize) -> f64 {
        let (mut totals, down) = (vec![f64::INFINITY; self.costs.len()], self.side as isize);
        totals[start] = 0.0;
        let mut heap = BinaryHeap::from([Reverse((0, start as u32))]);
        while let Some(Reverse((bits, cell))) = heap.pop() {
            let (total, cell) = (f64::from_bits(bits), cell as usize);
            if total > totals[cell] {
                continue;
            }
            let cost = |offset: isize| self.costs[cell.wrapping_add_signed(offset)];
            for (x, y) in [
                (1, 0),
                (-1, 0),
                (0, down),
                (0, -down),
                (1, down),
                (-1, down),
                (1, -down),
                (-1, -down),
            ] {
                let length = if x * y == 0 { 0.5 } else { SQRT_2 / 2.0 };
                let further = total + length * (f64::from(cost(0)) + f64::from(cost(x + y)));
                let next = cell.wrapping_add_signed(x + y);
                if cost(x + y) != 0 && cost(x) != 0 && cost(y) != 0 && further < totals[next] {
                    totals[next] = further;
                    heap.push(Reverse((further.to_bits(), next as u32)));
                }
            }
        }
        totals[exit]
    }
}

pub fn run(options: &Options) -> Result {
    let (side, repeats) = (options.side(), options.repeats);
    let columns = ["terrain", "moves", "flat Dijkstra", "field, 1 thread", "field, 2", "route, 2"];
    heading(&format!("Cost maps at {side}², corner to corner: ms (gain)"), &columns);
    for kind in KINDS {
        let Maze { grid, start, exit } = terrain(kind, side)?;
        let terrain = Bytes::of(&grid);
        let [first, last] = [start, exit].map(|cell| terrain.index(cell));
        for (moves, movement) in movements() {
            let began = Instant::now();
            let right = if moves == 4 {
                terrain.by_buckets(first, last)
            } else {
                terrain.by_heap(first, last)
            };
            let base = began.elapsed().as_secs_f64() * 1e3;
            let query = Query::new(start, exit).movement(movement);
            let field = |threads| {
                let (ms, field) =
                    fresh(threads, repeats, |solver| solver.cost_field(&grid, &query));
                (ms, field.ok().and_then(|field| field.get(exit)))
            };
            let (ms, route) = fresh(2, repeats, |solver| solver.solve(&grid, &query));
            let times = [field(1), field(2), (ms, route.cost())].map(|(ms, cost)| {
                assert!(
                    cost.is_some_and(|cost| (cost.to_f64() / right - 1.0).abs() < 1e-5),
                    "a cost differs"
                );
                with_gain(ms, base)
            });
            row([kind.to_string(), moves.to_string(), figure(base)].into_iter().chain(times));
        }
    }
    Ok(())
}
