//! Timing searches, and printing tables.

use std::sync::OnceLock;
use std::time::Instant;

use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Grid, Path, Point, Query, Solver, Status, Vectors};

use crate::Result;

/// A grid and its ends.
pub struct Maze {
    pub grid: Grid,
    pub start: Point,
    pub exit: Point,
}

/// A search's time and answer.
#[derive(Clone, Copy)]
pub struct Run {
    pub ms: f64,
    pub steps: Option<u64>,
}

impl Run {
    /// The time, once the answer is known to be the reference's.
    pub fn agreeing(self, reference: Run, name: &str) -> f64 {
        assert_eq!(self.steps, reference.steps, "{name} disagrees on the steps");
        self.ms
    }
}

impl Maze {
    pub fn generate(family: Family, side: u64) -> Result<Self> {
        Self::made_by(Generator::new(family, side, side))
    }

    pub fn made_by(generator: Generator) -> Result<Self> {
        let maze = generator.seed(1);
        Ok(Self { grid: maze.grid()?, start: maze.start(), exit: maze.exit() })
    }

    pub fn query(&self, algorithm: Algorithm) -> Query {
        Query::new(self.start, self.exit).algorithm(algorithm)
    }

    /// Times a search on a new solver, and verifies its path. Also gives the algorithm that ran.
    pub fn solve(&self, algorithm: Algorithm, threads: usize, repeats: u32) -> (Run, Algorithm) {
        let query = self.query(algorithm);
        let (ms, outcome) = fresh(threads, repeats, |solver| solver.solve(&self.grid, &query));
        outcome.path().inspect(|path| self.verify(path));
        (Run { ms, steps: outcome.path().map(Path::steps) }, outcome.algorithm())
    }

    /// Times a whole flood on a new solver. Also gives the cells that it reached.
    pub fn reach(&self, threads: usize, repeats: u32) -> (f64, u64) {
        let query = Query::from_starts([self.start]);
        let (ms, outcome) = fresh(threads, repeats, |solver| solver.reach(&self.grid, &query));
        assert_eq!(outcome.status(), Status::Done);
        (ms, outcome.visited())
    }

    pub fn verify(&self, path: &Path) {
        assert_eq!(path.verify(&self.grid), Ok(Ok(())));
        assert_eq!((path.start(), path.cells().last()), (self.start, Some(self.exit)));
    }
}

static VECTORS: OnceLock<Vectors> = OnceLock::new();

/// Holds every solver of this run to these instructions.
pub fn use_vectors(vectors: Vectors) -> Result {
    VECTORS.get_or_init(|| vectors).check().map_err(Into::into)
}

pub fn solver(threads: usize) -> Result<Solver> {
    let solver = Solver::with_threads(threads)?;
    Ok(match VECTORS.get() {
        Some(&vectors) => solver.vectors(vectors)?,
        None => solver,
    })
}

/// Each run has a new solver, so it pays for its threads and its memory.
pub fn fresh<T>(
    threads: usize,
    repeats: u32,
    search: impl Fn(&mut Solver) -> std::result::Result<T, mazerace::Error>,
) -> (f64, T) {
    fastest(repeats, || {
        let mut solver = solver(threads).unwrap();
        timed(|| search(&mut solver).unwrap())
    })
}

/// The milliseconds that some work takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (began.elapsed().as_secs_f64() * 1e3, result)
}

pub fn fastest<T>(repeats: u32, mut run: impl FnMut() -> (f64, T)) -> (f64, T) {
    (0..repeats).map(|_| run()).min_by(|a, b| a.0.total_cmp(&b.0)).expect("at least one run")
}

pub fn percentile(mut times: Vec<f64>, percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}

/// At least three significant digits, down to 0.1.
pub fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}

/// A time, and how many times faster than the baseline it is.
pub fn with_gain(ms: f64, baseline: f64) -> String {
    format!("{} ({}×)", figure(ms), figure(baseline / ms))
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: impl IntoIterator<Item = String>) {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.replace('|', "\\|")).collect();
    println!("| {} |", cells.join(" | "));
}
