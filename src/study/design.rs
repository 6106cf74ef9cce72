//! What a caller asks of a study.

use std::fmt;
use std::rc::Rc;

use super::mazes::Maze;
use super::{Search, Terrain};
use crate::base::progress::Reporter;
use crate::generate::Family;
use crate::{Algorithm, CancelToken, Grid, Knobs, Movement, Point, Progress, Vectors};

pub(super) type Listener<'a> = Box<dyn FnMut(&str) + 'a>;

/// The design of a study. A list that is left empty takes its default. The [module](super) has an
/// example.
#[must_use]
pub struct Study<'a> {
    pub(super) families: Vec<Family>,
    pub(super) terrains: Vec<Terrain>,
    pub(super) sizes: Vec<(u64, u64)>,
    pub(super) loops: Vec<f64>,
    pub(super) mazes: Option<u64>,
    pub(super) seed: u64,
    pub(super) given: Vec<(String, Rc<Maze>)>,
    pub(super) movement: Movement,
    pub(super) algorithms: Vec<Algorithm>,
    pub(super) own: Vec<Box<dyn Search + 'a>>,
    pub(super) knobs: Knobs,
    pub(super) varied: Vec<(String, Vec<String>)>,
    pub(super) threads: Vec<usize>,
    pub(super) vectors: Option<Vectors>,
    pub(super) simulate: Vec<usize>,
    pub(super) schedule_seed: u64,
    pub(super) repeats: u64,
    pub(super) warmup: u64,
    pub(super) replace: bool,
    pub(super) progress: Reporter,
    pub(super) on_warning: Listener<'a>,
}

impl Default for Study<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Study<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Study").finish_non_exhaustive()
    }
}

impl<'a> Study<'a> {
    /// The study that `mazerace study` runs with no flags.
    pub fn new() -> Self {
        Self {
            families: Vec::new(),
            terrains: Vec::new(),
            sizes: Vec::new(),
            loops: Vec::new(),
            mazes: None,
            seed: 1,
            given: Vec::new(),
            movement: Movement::new(),
            algorithms: Vec::new(),
            own: Vec::new(),
            knobs: Knobs::new(),
            varied: Vec::new(),
            threads: Vec::new(),
            vectors: None,
            simulate: Vec::new(),
            schedule_seed: 0,
            repeats: 3,
            warmup: 1,
            replace: false,
            progress: Reporter::default(),
            on_warning: Box::new(|_| {}),
        }
    }

    /// The families of maze to generate. With no other mazes, the default is `kruskal`, `braided` and
    /// `scattered`.
    pub fn families(self, families: impl IntoIterator<Item = Family>) -> Self {
        Self { families: families.into_iter().collect(), ..self }
    }

    /// The kinds of cost map to generate.
    pub fn terrains(self, terrains: impl IntoIterator<Item = Terrain>) -> Self {
        Self { terrains: terrains.into_iter().collect(), ..self }
    }

    /// The widths and heights to generate. The default is squares of side 257 and 1025, and of 4097 if
    /// several real threads are to search with four moves and no costs.
    pub fn sizes(self, sizes: impl IntoIterator<Item = (u64, u64)>) -> Self {
        Self { sizes: sizes.into_iter().collect(), ..self }
    }

    /// The shares of inner walls that `braided` removes. The default is 0.1.
    pub fn loops(self, loops: impl IntoIterator<Item = f64>) -> Self {
        Self { loops: loops.into_iter().collect(), ..self }
    }

    /// The mazes of each kind. The default is 10, and 3 of the default side 4097.
    pub fn mazes(self, mazes: u64) -> Self {
        Self { mazes: Some(mazes), ..self }
    }

    /// The seed of the first maze of each kind. The others count on from it. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds a maze or a cost map of your own, as a kind by itself.
    pub fn maze(mut self, name: &str, grid: Grid, starts: &[Point], exits: &[Point]) -> Self {
        let maze = Maze { grid, starts: starts.to_vec(), exits: exits.to_vec() };
        self.given.push((name.into(), Rc::new(maze)));
        self
    }

    /// The rule of movement for every search.
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// The built-in searches. The default is `recursive`, `dfs`, `bfs`, `race`, `race-cells` and
    /// `par-bfs`; with diagonals or costs, those of `dijkstra`, `astar`, `jump` and `sweep` that can.
    pub fn algorithms(self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        Self { algorithms: algorithms.into_iter().collect(), ..self }
    }

    /// Adds a search of your own.
    pub fn search(mut self, search: impl Search + 'a) -> Self {
        self.own.push(Box::new(search));
        self
    }

    /// Sets knobs for every search that they bear on.
    pub fn tune(self, knobs: Knobs) -> Self {
        Self { knobs, ..self }
    }

    /// Runs each search that this [knob](crate::Knob) bears on with each of these values, of which one
    /// may be `default`. Several calls give every combination.
    pub fn vary(mut self, name: &str, values: impl IntoIterator<Item: fmt::Display>) -> Self {
        self.varied.push((name.into(), values.into_iter().map(|it| it.to_string()).collect()));
        self
    }

    /// The counts of real threads. The default is 1, 2, 4 and so on up to the cores, or none if there
    /// are [virtual workers](Self::simulate).
    pub fn threads(self, threads: impl IntoIterator<Item = usize>) -> Self {
        Self { threads: threads.into_iter().collect(), ..self }
    }

    /// As [`Solver::vectors`](crate::Solver::vectors).
    pub fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors: Some(vectors), ..self }
    }

    /// The counts of [virtual workers](crate::observe::Observation::simulate).
    pub fn simulate(self, workers: impl IntoIterator<Item = usize>) -> Self {
        Self { simulate: workers.into_iter().collect(), ..self }
    }

    /// The schedule of a simulation's first repeat. The others count on from it. The default is 0.
    pub fn schedule_seed(self, schedule_seed: u64) -> Self {
        Self { schedule_seed, ..self }
    }

    /// The runs of each search on each maze. The default is 3.
    pub fn repeats(self, repeats: u64) -> Self {
        Self { repeats, ..self }
    }

    /// The unrecorded runs on real threads before those. The default is 1.
    pub fn warmup(self, warmup: u64) -> Self {
        Self { warmup, ..self }
    }

    /// Whether to replace an earlier study in the folder. If not, one there is an error.
    pub fn replace(self, replace: bool) -> Self {
        Self { replace, ..self }
    }

    /// Ends the study when the token is cancelled, with a report on the runs so far.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { progress: self.progress.obeying(token), ..self }
    }

    /// Calls `callback` between runs, with the rows so far and all the rows.
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: self.progress.calling(callback), ..self }
    }

    /// Calls `callback` with each of the [warnings](super::Summary::warnings) as it arises.
    pub fn on_warning(self, callback: impl FnMut(&str) + 'a) -> Self {
        Self { on_warning: Box::new(callback), ..self }
    }
}
