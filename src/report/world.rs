//! A search's places and lengths in metres.

use serde::Serialize;

use crate::format::Frame;
use crate::{Outcome, Path, Point};

/// The object under `world`.
#[derive(Debug, Clone, Serialize)]
pub(super) struct World {
    pub(super) start: Option<[f64; 2]>,
    pub(super) exit: Option<[f64; 2]>,
    end: Option<[f64; 2]>,
    nearest_open: Option<[f64; 2]>,
    pub(super) length: Option<f64>,
    short_by: Option<f64>,
}

impl World {
    /// `cells` are the start, the exit and the nearest open cell.
    pub(super) fn new(frame: &Frame, outcome: &Outcome, cells: [Option<[u64; 2]>; 3]) -> Self {
        let [start, exit, nearest_open] =
            cells.map(|cell| cell.map(|[x, y]| frame.centre(Point::new(x, y))));
        Self {
            start,
            exit,
            end: outcome.path().map(|path| frame.centre(path.end())),
            nearest_open,
            length: outcome.path().map(Path::length).map(|cells| frame.metres(cells)),
            short_by: outcome.shortfall().map(|(_, cells)| frame.metres(cells)),
        }
    }
}
