//! Mazes too large for the peers.

use mazerace::generate::Family;
use mazerace::{Algorithm, Path, Solver};

use crate::measure::{Maze, figure, fresh, heading, row, timed};
use crate::peak::peak_bytes;
use crate::{Options, Result};

/// The time per cell, at one size and at ten times the cells.
pub fn growth(options: &Options) -> Result {
    let small = options.side_or(16385);
    let large = (10 * (small - 1).pow(2)).isqrt() | 1;
    heading(
        "Growth, 2 threads: ns per cell visited",
        &["family", "search", &format!("{small}²"), &format!("{large}²"), "ratio", "per grid cell"],
    );
    for family in options.shapes() {
        // How much of a maze lies between its ends is luck, which differs from size to size.
        let per_cell = |side: u64| -> Result<[[f64; 2]; 3]> {
            let maze = family.maze(side)?;
            let [auto, par_bfs] = [Algorithm::Auto, Algorithm::ParBfs].map(|algorithm| {
                fresh(2, options.repeats, |solver| solver.solve(&maze.grid, &maze.query(algorithm)))
            });
            assert_eq!(auto.1.path().map(Path::steps), par_bfs.1.path().map(Path::steps));
            let [auto, par_bfs] = [auto, par_bfs].map(|(ms, outcome)| (ms, outcome.visited()));
            let runs = [auto, par_bfs, maze.reach(2, options.repeats)];
            Ok(runs.map(|(ms, visited)| [visited, side.pow(2)].map(|all| ms * 1e6 / all as f64)))
        };
        let times = per_cell(small)?.into_iter().zip(per_cell(large)?);
        for (search, (small, large)) in ["auto", "par-bfs", "reach"].into_iter().zip(times) {
            let figures =
                [small[0], large[0], large[0] / small[0], large[1] / small[1]].map(figure);
            row([family.to_string(), search.into()].into_iter().chain(figures));
        }
    }
    Ok(())
}

/// One perfect maze of more than 2³² cells: made, solved and verified.
pub fn huge(options: &Options) -> Result {
    let side = options.side_or(100_001);
    heading(
        &format!("An eller maze of {side}²"),
        &[
            "steps",
            "auto ran",
            "threads",
            "generate, s",
            "solve, s",
            "verify, s",
            "process peak, GB",
        ],
    );
    let (generate_ms, maze) = timed(|| Maze::generate(Family::Eller, side));
    let maze = maze?;
    let (solve_ms, outcome) =
        timed(|| Solver::new().solve(&maze.grid, &maze.query(Algorithm::Auto)));
    let outcome = outcome?;
    let path = outcome.path().ok_or("auto found no path")?;
    let (verify_ms, ()) = timed(|| maze.verify(path));
    row([path.steps().to_string(), outcome.algorithm().to_string(), outcome.threads().to_string()]
        .into_iter()
        .chain([generate_ms, solve_ms, verify_ms].map(|ms| figure(ms / 1e3)))
        .chain([peak_bytes().map_or("unknown".into(), |bytes| figure(bytes / 1e9))]));
    Ok(())
}
