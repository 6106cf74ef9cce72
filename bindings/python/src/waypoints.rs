//! What a path holds so that it can give its waypoints.

use std::sync::OnceLock;

use mazerace::{Error, Path, Point};
use pyo3::prelude::*;

use crate::budget;
use crate::edition::Edition;
use crate::error::raise;
use crate::grid::Grid;

/// What finding the waypoints takes for each turn of a path, in vectors that double.
const TURN_BYTES: u64 = 112;

#[derive(Default)]
pub struct Waypoints {
    /// A bit for each cell of the path, set at a waypoint.
    marks: OnceLock<Vec<u8>>,
    /// That of the maze's own layer which was searched, if they can be found there later.
    edition: Option<Edition>,
}

impl Waypoints {
    pub fn later(edition: Edition) -> Self {
        Self { marks: OnceLock::new(), edition: Some(edition) }
    }

    pub fn marked(marks: Vec<u8>) -> Self {
        Self { marks: marks.into(), edition: None }
    }

    pub fn of(path: &Path, cells: &[Point]) -> Self {
        Self::marked(mark(path, cells))
    }

    pub fn marks(&self) -> Option<&[u8]> {
        self.marks.get().map(Vec::as_slice)
    }

    /// Finds them, if they were left for later. `grid` is the one that was searched.
    pub fn settle(&self, py: Python<'_>, path: &Path, grid: &Grid) -> PyResult<()> {
        let (None, Some(edition)) = (self.marks(), &self.edition) else { return Ok(()) };
        let ways = path.headings().zip(path.headings().skip(1));
        let turns = py.detach(|| ways.filter(|(before, after)| before != after).count()) as u64;
        let copy = if edition.is_latest() { 0 } else { grid.bytes_with_costs() };
        budget::afford(py, copy + TURN_BYTES * turns)?;
        let marks = py.detach(|| {
            let cells = match edition.is_latest() {
                true => path.waypoints(grid.own())?,
                false => path.waypoints(&edition.restore(grid.own().clone())?)?,
            };
            Ok::<_, Error>(mark(path, &cells))
        });
        let marks = marks.map_err(raise)?;
        self.marks.get_or_init(|| marks);
        Ok(())
    }
}

/// The bytes of a path's marks.
pub fn bytes_for(path: &Path) -> usize {
    (path.steps() + 1).div_ceil(8) as usize
}

fn mark(path: &Path, waypoints: &[Point]) -> Vec<u8> {
    let (mut marks, mut waypoints) = (vec![0; bytes_for(path)], waypoints.iter().peekable());
    for (index, cell) in path.cells().enumerate() {
        marks[index / 8] |= u8::from(waypoints.next_if_eq(&&cell).is_some()) << (index % 8);
    }
    marks
}

/// The cells of a path that are marked.
pub fn cells<'a>(path: &'a Path, marks: &'a [u8]) -> impl Iterator<Item = Point> + 'a {
    let is_marked = |index: usize| marks[index / 8] >> (index % 8) & 1 == 1;
    path.cells().enumerate().filter_map(move |(index, cell)| is_marked(index).then_some(cell))
}
