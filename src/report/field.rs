//! The report of a field of distances.

use std::time::Duration;

use serde::Serialize;

use super::{milliseconds, x_y};
use crate::file::Loaded;
use crate::format::Frame;
use crate::{Cost, CostField, NoPath, Point, Status};

/// The object of `mazerace distances --json`.
#[derive(Debug, Clone, Serialize)]
pub struct FieldReport {
    status: &'static str,
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest_open: Option<[u64; 2]>,
    reached: u64,
    farthest: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<World>,
    load_ms: f64,
    search_ms: f64,
    width: u64,
    height: u64,
    format: &'static str,
}

/// The object under `world`.
#[derive(Debug, Clone, Serialize)]
struct World {
    farthest: Option<f64>,
    nearest_open: Option<[f64; 2]>,
}

impl FieldReport {
    /// The report of what [`Solver::cost_field`](crate::Solver::cost_field) gave after `elapsed`.
    pub fn new(loaded: &Loaded, field: &Result<CostField, Status>, elapsed: Duration) -> Self {
        let status = field.as_ref().err().copied().unwrap_or(Status::Done);
        let reason = if let Status::NoPath(reason) = status { Some(reason) } else { None };
        Self {
            status: status.name(),
            reason: reason.map(NoPath::name),
            nearest_open: None,
            reached: field.as_ref().map_or(0, CostField::reached),
            farthest: field.as_ref().ok().map(CostField::farthest),
            world: None,
            load_ms: milliseconds(loaded.elapsed),
            search_ms: milliseconds(elapsed),
            width: loaded.maze.grid().width(),
            height: loaded.maze.grid().height(),
            format: loaded.maze.format().name(),
        }
    }

    /// Names the cell that fits nearest to starts that a radius has closed.
    pub fn nearest_fit(self, cell: Option<Point>) -> Self {
        Self { nearest_open: cell.map(x_y), ..self }
    }

    /// Adds the greatest total and the nearest fit in metres, under `world`.
    pub fn in_world(self, frame: &Frame) -> Self {
        let farthest = self.farthest.map(|cost| frame.metres(cost.to_f64()));
        let nearest_open = self.nearest_open.map(|[x, y]| frame.centre(Point::new(x, y)));
        Self { world: Some(World { farthest, nearest_open }), ..self }
    }
}
