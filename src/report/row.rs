//! The report of one query of a batch.

use serde::Serialize;

use super::world::World;
use super::{Finding, milliseconds, x_y};
use crate::format::{Frame, QueryRow};
use crate::{Cost, NoPath, Outcome};

/// A line of `mazerace batch`. It serializes as the object of `--json`.
#[derive(Debug, Clone, Serialize)]
pub struct RowReport<'a> {
    line: u64,
    status: &'static str,
    reason: Option<&'a str>,
    steps: Option<u64>,
    cost: Option<Cost>,
    shortest: bool,
    start: Option<[u64; 2]>,
    exit: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest_open: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    short_by: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<World>,
    algorithm: Option<&'static str>,
    visited: Option<u64>,
    search_ms: Option<f64>,
}

impl<'a> RowReport<'a> {
    /// The header for [`columns`](Self::columns).
    pub const COLUMNS: &'static [&'static str] =
        &["line", "start_x", "start_y", "exit_x", "exit_y", "status", "steps", "reason", "cost"];

    /// The report of a row, from its outcome or from why it has none.
    pub fn new(row: &QueryRow, answer: Result<&Outcome, &'a str>) -> Self {
        let finding = answer.ok().map(Finding::from);
        let (status, reason) = match answer.map(Finding::from) {
            Ok(finding) => (finding.status.name(), finding.reason().map(NoPath::name)),
            Err(why) => ("error", Some(why)),
        };
        Self {
            line: row.line(),
            status,
            reason,
            steps: finding.and_then(|finding| finding.path).map(|path| path.steps),
            cost: finding.and_then(|finding| finding.cost),
            shortest: finding.is_some_and(|finding| finding.is_shortest),
            start: row.ends().map(|[start, _]| x_y(start)),
            exit: row.ends().map(|[_, exit]| x_y(exit)),
            nearest_open: finding.and_then(|finding| finding.nearest_fit).map(x_y),
            end: finding.and_then(|it| it.shortfall.and(it.path)).map(|path| x_y(path.end)),
            short_by: finding.and_then(|finding| finding.shortfall).map(|(_, cells)| cells),
            world: None,
            algorithm: finding.map(|finding| finding.algorithm),
            visited: finding.map(|finding| finding.visited),
            search_ms: finding.map(|finding| milliseconds(finding.elapsed)),
        }
    }

    /// Adds the places and lengths of its outcome in metres, under `world`.
    pub fn in_world(self, frame: &Frame, outcome: &Outcome) -> Self {
        let cells = [self.start, self.exit, self.nearest_open];
        Self { world: Some(World::new(frame, outcome, cells)), ..self }
    }

    /// As [`columns`](Self::columns) after [`in_world`](Self::in_world): the ends and the cost are in metres.
    pub fn world_columns(&self) -> impl Serialize {
        let world = self.world.as_ref();
        let parts = |point: Option<[f64; 2]>| point.map_or([None; 2], |point| point.map(Some));
        let [start_x, start_y] = parts(world.and_then(|world| world.start));
        let [exit_x, exit_y] = parts(world.and_then(|world| world.exit));
        let length = world.and_then(|world| world.length);
        (self.line, start_x, start_y, exit_x, exit_y, self.status, self.steps, self.reason, length)
    }

    /// The row as a record of CSV.
    pub fn columns(&self) -> impl Serialize {
        let parts = |cell: Option<[u64; 2]>| cell.map_or([None; 2], |cell| cell.map(Some));
        let [start_x, start_y] = parts(self.start);
        let [exit_x, exit_y] = parts(self.exit);
        (
            self.line,
            start_x,
            start_y,
            exit_x,
            exit_y,
            self.status,
            self.steps,
            self.reason,
            self.cost,
        )
    }
}
