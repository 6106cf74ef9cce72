//! Fitting the simulation's costs to real runs, for the table in src/engine/observe/work.rs.

use mazerace::observe::{Observation, Stats, WorkDone};
use mazerace::{Algorithm, Corners, Movement, Query};

use crate::measure::{self, Maze, figure, fresh, heading, row};
use crate::{Options, Result, costs};

/// How firmly a cost keeps its present value, against the error of one run. Some kinds of work nearly
/// always come together, so runs alone cannot tell their costs apart.
const INERTIA: f64 = 0.01;

/// One search on one thread.
struct Sample {
    name: String,
    real_ms: f64,
    /// What the present model charges for each kind of work, over the real time.
    shares: Vec<f64>,
}

fn charged_ms(done: &WorkDone) -> f64 {
    done.count as f64 * done.cost / 1e6
}

fn observed(maze: &Maze, query: &Query, threads: usize) -> Result<Stats> {
    let outcome =
        measure::solver(threads)?.solve(&maze.grid, &query.clone().observe(Observation::new()))?;
    Ok(outcome.stats().ok_or("the search was not observed")?.clone())
}

/// The workers' busy time for each millisecond that the model charges one alone.
fn pace(stats: &Stats) -> f64 {
    let busy: f64 = stats.workers.iter().map(|worker| worker.busy.as_secs_f64() * 1e3).sum();
    busy / stats.work_done().iter().map(charged_ms).sum::<f64>()
}

/// The pace of one worker while a separate search runs. What two cores of this machine take from each
/// other is no cost of sharing.
fn pace_beside_a_stranger(maze: &Maze, query: &Query) -> f64 {
    let alone = || pace(&observed(maze, query, 1).expect("it has run before"));
    std::thread::scope(|scope| {
        let stranger = scope.spawn(alone);
        f64::midpoint(alone(), stranger.join().expect("it has run before"))
    })
}

/// The runs so far.
#[derive(Default)]
struct Runs {
    samples: Vec<Sample>,
    /// The pace of two workers of one search, over that of two strangers.
    slowdowns: Vec<f64>,
    kinds: Vec<WorkDone>,
}

impl Runs {
    fn add(&mut self, name: &str, maze: &Maze, query: &Query, repeats: u32) -> Result {
        let (real_ms, outcome) = fresh(1, repeats, |solver| solver.solve(&maze.grid, query));
        let [alone, shared] = [observed(maze, query, 1)?, observed(maze, query, 2)?];
        if shared.workers.get(1).is_some_and(|helper| 2 * helper.busy > shared.duration) {
            self.slowdowns.push(pace(&shared) / pace_beside_a_stranger(maze, query));
        }
        self.kinds = alone.work_done().to_vec();
        let shares = self.kinds.iter().map(|done| charged_ms(done) / real_ms).collect();
        let name = format!("{name} {}², {}", maze.grid.width(), outcome.algorithm());
        self.samples.extend((real_ms > 2.0).then_some(Sample { name, real_ms, shares }));
        Ok(())
    }
}

fn measured(options: &Options) -> Result<Runs> {
    use Algorithm::{Auto, Bfs, Dijkstra, Jump, ParBfs, Race, RaceCells, Sweep, Tree};
    let (mut runs, repeats) = (Runs::default(), options.repeats);
    let large = options.side_or(8193);
    let [medium, small] = [large / 4, large / 8].map(|side| side | 1);
    for shape in options.shapes() {
        let (name, maze) = (shape.to_string(), shape.maze(large)?);
        for algorithm in [Auto, ParBfs, Race, Tree] {
            runs.add(&name, &maze, &maze.query(algorithm), repeats)?;
        }
        let maze = shape.maze(medium)?;
        let jump = maze.query(Jump).movement(Movement::new().diagonal(Corners::Strict));
        for query in [maze.query(Auto), maze.query(Bfs), maze.query(RaceCells), jump] {
            runs.add(&name, &maze, &query, repeats)?;
        }
    }
    for kind in costs::KINDS {
        for (side, algorithm) in [(medium, Sweep), (small, Dijkstra)] {
            let maze = costs::terrain(kind, side)?;
            for (moves, movement) in costs::movements() {
                let query = maze.query(algorithm).movement(movement);
                runs.add(&format!("{kind}, {moves} moves,"), &maze, &query, repeats)?;
            }
        }
    }
    Ok(runs)
}

pub fn run(options: &Options) -> Result {
    let Runs { samples, mut slowdowns, kinds } = measured(options)?;
    let factors = fit(&samples, kinds.len());
    heading(
        "Simulated over real time on one thread",
        &["run", "real, ms", "present costs", "fitted costs"],
    );
    for Sample { name, real_ms, shares } in &samples {
        row([
            name.clone(),
            figure(*real_ms),
            figure(shares.iter().sum()),
            figure(weighted(shares, &factors)),
        ]);
    }
    heading("Costs, in picoseconds", &["kind", "present", "fitted"]);
    for (done, factor) in kinds.iter().zip(factors) {
        row([done.kind.into(), figure(1e3 * done.cost), figure(1e3 * done.cost * factor)]);
    }
    slowdowns.sort_by(f64::total_cmp);
    let median = slowdowns.get(slowdowns.len() / 2).ok_or("no second worker worked")?;
    println!(
        "\nBeside another worker, work costs {:.0}% of that, by the median of {} runs.",
        100.0 * median,
        slowdowns.len()
    );
    Ok(())
}

fn weighted(shares: &[f64], factors: &[f64]) -> f64 {
    shares.iter().zip(factors).map(|(share, factor)| share * factor).sum()
}

/// The factor for each cost that gives the least squared relative error, by coordinate descent.
fn fit(samples: &[Sample], kinds: usize) -> Vec<f64> {
    let mut factors = vec![1.0; kinds];
    for kind in (0..kinds).cycle().take(1000 * kinds) {
        let (mut slope, mut curve) = (INERTIA * (factors[kind] - 1.0), INERTIA);
        for Sample { shares, .. } in samples {
            slope += shares[kind] * (weighted(shares, &factors) - 1.0);
            curve += shares[kind] * shares[kind];
        }
        factors[kind] = f64::max(factors[kind] - slope / curve, 0.1);
    }
    factors
}
