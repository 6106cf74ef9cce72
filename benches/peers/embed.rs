//! What an embedder pays: a near query on a warm solver, a batch, a grid from an array, and a field.

use mazerace::{Algorithm, Grid, Path, Point, Query, Solver};

use crate::measure::{self, fastest, figure, heading, percentile, row, timed};
use crate::{Options, Result};

const NEAR: usize = 20;

pub fn near(options: &Options) -> Result {
    let side = options.side.map_or(16385, |side| side | 1);
    let title = format!("Ends {NEAR} steps apart at {side}², warm solver, 2 threads: µs");
    heading(&title, &["family", "median", "99th percentile", "first after a flood", "second"]);
    for family in options.shapes() {
        let (maze, mut solver) = (family.maze(side)?, measure::solver(2)?);
        let path = solver.solve(&maze.grid, &maze.query(Algorithm::Auto))?.into_path();
        let cells: Vec<Point> = path.ok_or("no path")?.cells().collect();
        // Each query is in a new place, along the whole path.
        let places = cells.windows(NEAR + 1).step_by(cells.len().div_ceil(1000));
        let queries: Vec<_> = places.map(|place| Query::new(place[0], place[NEAR])).collect();
        let time = |solver: &mut Solver, query| {
            let (ms, outcome) = timed(|| solver.solve(&maze.grid, query).unwrap());
            assert_eq!(outcome.path().map(Path::steps), Some(NEAR as u64));
            ms * 1e3
        };
        let warm: Vec<_> = queries.iter().map(|query| time(&mut solver, query)).collect();
        let (mut first, mut second) = (Vec::new(), Vec::new());
        for pair in queries.chunks_exact(queries.len() / 5) {
            solver.reach(&maze.grid, &Query::from_starts([maze.start]))?;
            first.push(time(&mut solver, &pair[0]));
            second.push(time(&mut solver, &pair[pair.len() / 2]));
        }
        let times = [(warm.clone(), 50), (warm, 99), (first, 50), (second, 50)];
        let times = times.map(|(times, percent)| figure(percentile(times, percent)));
        row([family.to_string()].into_iter().chain(times));
    }
    Ok(())
}

pub fn batch(options: &Options) -> Result {
    let side = options.side.map_or(1025, |side| side | 1);
    let columns = ["family", "batch, 1 thread", "2 threads", "speedup", "from_walls", "distances"];
    heading(
        &format!("400 scattered pairs, a grid from bytes, and a field at {side}²: ms"),
        &columns,
    );
    for family in options.shapes() {
        let maze = family.maze(side)?;
        let queries = pairs(&maze.grid);
        let mut solvers = [measure::solver(1)?, measure::solver(2)?];
        let (mut best, mut steps) = ([f64::MAX; 2], [0; 2]);
        for turn in (0..2).cycle().take(2 * options.repeats as usize) {
            let (ms, results) = timed(|| solvers[turn].solve_many(&maze.grid, &queries));
            best[turn] = best[turn].min(ms);
            steps[turn] = results.iter().flatten().flat_map(|o| o.path()).map(Path::steps).sum();
        }
        assert_eq!(steps[0], steps[1]);

        let is_wall = |i| u8::from(!maze.grid.is_open(Point::new(i % side, i / side)));
        let walls: Vec<u8> = (0..side * side).map(is_wall).collect();
        let (build, grid) =
            fastest(options.repeats, || timed(|| Grid::from_walls(side, side, &walls)));
        assert_eq!(grid?, maze.grid);
        let query = Query::from_starts([maze.start]);
        let (field, _) =
            fastest(options.repeats, || timed(|| solvers[0].distances(&maze.grid, &query)));
        let figures = [best[0], best[1], best[0] / best[1], build, field].map(figure);
        row([family.to_string()].into_iter().chain(figures));
    }
    Ok(())
}

fn pairs(grid: &Grid) -> Vec<Query> {
    let cells = (0..).map(|i| Point::new(i * 7919 % grid.width(), i * i * 613 % grid.height()));
    let open: Vec<_> = cells.filter(|&cell| grid.is_open(cell)).take(800).collect();
    open.chunks(2).map(|ends| Query::new(ends[0], ends[1])).collect()
}
