//! The report of one search of a file.

use serde::Serialize;

use super::world::World;
use super::{Cells, Finding, milliseconds, x_y};
use crate::file::Loaded;
use crate::format::{Ends, Frame};
use crate::observe::{Simulation, Stats};
use crate::{Cost, Knobs, NoPath, Outcome, Point};

/// The object of `mazerace solve --json`. The [module](super) has an example.
#[derive(Debug, Clone, Serialize)]
#[must_use]
pub struct Report<'a> {
    status: &'static str,
    reason: Option<&'static str>,
    nearest_open: Option<[u64; 2]>,
    steps: Option<u64>,
    cost: Option<Cost>,
    shortest: bool,
    start: Option<[u64; 2]>,
    exit: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    short_by: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<World>,
    algorithm: &'static str,
    bands: Option<usize>,
    blocks: Option<usize>,
    threads: usize,
    tuning: Option<&'a Knobs>,
    visited: u64,
    load_ms: f64,
    search_ms: f64,
    width: u64,
    height: u64,
    format: &'static str,
    walls: String,
    start_source: &'static str,
    exit_source: Option<&'static str>,
    margin_blocked: bool,
    simulation: Option<Simulation>,
    stats: Option<&'a Stats>,
    #[serde(skip_serializing_if = "Compared::is_within_another")]
    compared: Compared<'a>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum Compared<'a> {
    WithNone,
    With(Vec<Report<'a>>),
    WithinAnother,
}

impl Compared<'_> {
    fn is_within_another(&self) -> bool {
        matches!(self, Self::WithinAnother)
    }
}

impl<'a> Report<'a> {
    /// The report of a search of this maze, with its counters if it was observed.
    pub fn new(loaded: &Loaded<impl Cells>, finding: impl Into<Finding<'a>>) -> Self {
        let finding = finding.into();
        let (maze, path) = (&loaded.maze, finding.path);
        let (width, height) = maze.grid().size();
        let nearest_open =
            finding.nearest_fit.or_else(|| maze.grid().nearest_open(finding.walled_end(loaded)?));
        let start = path.map(|path| path.start).or(only_cell(&loaded.starts));
        let exit = path.map(|path| path.end).or(loaded.exits.as_ref().and_then(only_cell));
        let exit = finding.shortfall.map(|(exit, _)| exit).or(exit);
        Self {
            status: finding.status.name(),
            reason: finding.reason().map(NoPath::name),
            nearest_open: nearest_open.map(x_y),
            steps: path.map(|path| path.steps),
            cost: finding.cost,
            shortest: finding.is_shortest,
            start: start.map(x_y),
            exit: exit.map(x_y),
            end: finding.shortfall.and(path).map(|path| x_y(path.end)),
            short_by: finding.shortfall.map(|(_, cells)| cells),
            world: None,
            algorithm: finding.algorithm,
            bands: finding.bands,
            blocks: finding.blocks,
            threads: finding.threads,
            tuning: finding.knobs,
            visited: finding.visited,
            load_ms: milliseconds(loaded.elapsed),
            search_ms: milliseconds(finding.elapsed),
            width,
            height,
            format: maze.format().name(),
            walls: maze.wall_message().to_string(),
            start_source: loaded.starts.source().name(),
            exit_source: loaded.exits.as_ref().map(|exits| exits.source().name()),
            margin_blocked: maze.margin_blocked(),
            simulation: finding.simulation(),
            stats: finding.stats,
            compared: Compared::WithNone,
        }
    }

    /// Words [what was taken as wall](crate::format::Maze::wall_message) in the caller's own way.
    pub fn walls(self, walls: String) -> Self {
        Self { walls, ..self }
    }

    /// Adds the places and lengths of its outcome in metres, under `world`.
    pub fn in_world(self, frame: &Frame, outcome: &Outcome) -> Self {
        let cells = [self.start, self.exit, self.nearest_open];
        Self { world: Some(World::new(frame, outcome, cells)), ..self }
    }

    /// Leaves out the workers' counters, but not a simulation's prediction.
    pub fn without_stats(self) -> Self {
        Self { stats: None, ..self }
    }

    /// Puts the reports of other searches, if there are any, under `compared`.
    pub fn compared_with(self, others: impl IntoIterator<Item = Self>) -> Self {
        let within = |other| Self { compared: Compared::WithinAnother, ..other };
        let others: Vec<_> = others.into_iter().map(within).collect();
        let compared = if others.is_empty() { Compared::WithNone } else { Compared::With(others) };
        Self { compared, ..self }
    }
}

/// Without a path, an end is named only if there was no other to choose.
fn only_cell(ends: &Ends) -> Option<Point> {
    match ends.cells() {
        [cell] => Some(*cell),
        _ => None,
    }
}
