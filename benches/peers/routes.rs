//! What follows from searches: a matrix of distances, and a path's waypoints.

use std::fs::File;
use std::io::BufReader;

use mazerace::format::{Maze, QueryReader};
use mazerace::{Corners, Movement, Point, Query};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::measure::{self, fastest, figure, fresh, heading, row, timed};
use crate::{Options, Result};

const CELLS: usize = 50;

pub fn matrix(options: &Options) -> Result {
    let side = options.side_or(1025);
    let columns = ["family", "a field from each", "a batch of the pairs", "distance_matrix"];
    heading(&format!("All pairs of {CELLS} cells at {side}², 2 threads: ms"), &columns);
    for family in options.shapes() {
        let (grid, mut random) = (family.maze(side)?.grid, SplitMix64::seed_from_u64(1));
        let any =
            || grid.nearest_open(Point::new(random.next_u64() % side, random.next_u64() % side));
        let cells: Vec<Point> = std::iter::from_fn(any).take(CELLS).collect();
        let (fields, ()) = fresh(2, options.repeats, |solver| {
            cells.iter().try_for_each(|&cell| {
                solver.distances(&grid, &Query::from_starts([cell])).map(drop)
            })
        });
        let later = |(index, &from)| cells[index..].iter().map(move |&to| Query::new(from, to));
        let pairs: Vec<Query> = cells.iter().enumerate().flat_map(later).collect();
        let (batch, _) = fresh(2, options.repeats, |solver| Ok(solver.solve_many(&grid, &pairs)));
        let query = Query::from_starts(cells.iter().copied());
        let (matrix, _) = fresh(2, options.repeats, |solver| solver.distance_matrix(&grid, &query));
        row([family.to_string()].into_iter().chain([fields, batch, matrix].map(figure)));
    }
    Ok(())
}

pub fn waypoints(options: &Options) -> Result {
    let columns = ["map", "moves", "search", "waypoints", "most waypoints"];
    heading("A scenario's queries on a warm solver: mean µs", &columns);
    for map in &options.map {
        let (grid, mut solver) = (Maze::open(map)?.into_grid(), measure::solver(2)?);
        for (moves, movement) in
            [(4, Movement::new()), (8, Movement::new().diagonal(Corners::Strict))]
        {
            let (mut times, mut count, mut most) = ([0.0; 2], 0.0, 0);
            let scenario = BufReader::new(File::open(map.with_added_extension("scen"))?);
            for query in QueryReader::new(scenario, map)? {
                let [start, exit] = query?.ends().ok_or("a row has no ends")?;
                let query = Query::new(start, exit).movement(movement);
                let (search, outcome) =
                    fastest(options.repeats, || timed(|| solver.solve(&grid, &query)));
                let path = outcome?.into_path().ok_or("a query has no path")?;
                let (ms, points) = fastest(options.repeats, || timed(|| path.waypoints(&grid)));
                (times, count, most) =
                    ([times[0] + search, times[1] + ms], count + 1.0, most.max(points?.len()));
            }
            let name = map.file_name().unwrap_or_default().display().to_string();
            let means = times.map(|ms| figure(1e3 * ms / count));
            row([name, moves.to_string()].into_iter().chain(means).chain([most.to_string()]));
        }
    }
    Ok(())
}
