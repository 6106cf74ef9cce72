//! Maze files.

use std::path::PathBuf;

use mazerace::MemoryBudget;
use mazerace::format::{Ends, Format, Padding, ReadError, ReadOptions, Writer};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::budget::Buffer;
use crate::error::{raise, reading, writing};
use crate::frame::MapFrame;
use crate::grid::Grid;
use crate::{Cells, cells, interrupt, points, wording};

/// A file's starts or exits, or why they cannot be told.
#[derive(IntoPyObject)]
pub enum Found {
    Cells(Py<PyArray2<u64>>),
    Unknown(String),
}

impl Found {
    fn new(py: Python<'_>, role: &str, ends: Result<&Ends, ReadError>) -> Self {
        match ends {
            Ok(ends) => Self::Cells(cells::array(py, ends.cells()).unbind()),
            Err(error) => Self::Unknown(wording::for_missing(role, &error.message())),
        }
    }
}

/// Reading holds the grid and at most as much again.
const GRIDS_TO_READ: u64 = 2;

/// The package's `Reading`, which always has `costs`, and the others if they were given.
#[derive(FromPyObject)]
pub struct Reading {
    #[pyo3(item, default)]
    format: Option<String>,
    #[pyo3(item, default)]
    invert: bool,
    #[pyo3(item, default)]
    threshold: Option<u8>,
    #[pyo3(item, default)]
    keep_margin: bool,
    #[pyo3(item, default)]
    block_margin: bool,
    #[pyo3(item, default)]
    pad: Option<String>,
    #[pyo3(item, default)]
    wall_chars: String,
    #[pyo3(item, default)]
    open_chars: String,
    #[pyo3(item, default)]
    start_chars: String,
    #[pyo3(item, default)]
    exit_chars: String,
    #[pyo3(item)]
    costs: bool,
    #[pyo3(item, default)]
    zero: Option<String>,
}

impl Reading {
    pub fn options(&self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::new()
            .costs(self.costs)
            .invert(self.invert)
            .keep_margin(self.keep_margin)
            .block_margin(self.block_margin)
            .wall_chars(&self.wall_chars)
            .open_chars(&self.open_chars)
            .start_chars(&self.start_chars)
            .exit_chars(&self.exit_chars);
        if let Some(shade) = self.threshold {
            options = options.threshold(shade);
        }
        if let Some(name) = &self.zero {
            options = options.zero(name.parse().map_err(raise)?);
        }
        if let Some(name) = &self.format {
            options = options.format(name.parse().map_err(raise)?);
        }
        match self.pad.as_deref() {
            None => Ok(options),
            Some("wall") => Ok(options.pad(Padding::Wall)),
            Some("open") => Ok(options.pad(Padding::Open)),
            Some(pad) => {
                Err(PyValueError::new_err(format!("pad is 'wall' or 'open', not '{pad}'")))
            }
        }
    }
}

#[pyfunction]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    keywords: Reading,
) -> PyResult<(Grid, Found, Found, Option<MapFrame>)> {
    let budget = MemoryBudget::available();
    let options = keywords.options()?.admit_with_costs(move |width, height, costs| {
        let grids = mazerace::Grid::memory_estimate(width, height).saturating_mul(GRIDS_TO_READ);
        budget.afford(grids.saturating_add(costs))
    });

    let read = |token: &_| options.cancel_token(token).open(&path);
    let maze = interrupt::run(py, u64::MAX, None, read)?.map_err(|error| reading(&path, error))?;
    let starts = Found::new(py, "start", maze.starts());
    let exits = Found::new(py, "exit", maze.exits());
    let frame = maze.frame().map(MapFrame::from);
    Ok((Grid::of(maze.into_layers()), starts, exits, frame))
}

pub fn misnamed(extensions: String) -> PyErr {
    PyValueError::new_err(format!("end the name with {extensions}"))
}

/// The bytes of a maze file with this extension.
#[pyfunction]
pub fn write(
    py: Python<'_>,
    grid: &Grid,
    starts: Cells<'_>,
    exits: Cells<'_>,
    extension: &str,
) -> PyResult<Vec<u8>> {
    let format = Format::from_extension(extension).ok_or_else(|| misnamed(Format::extensions()))?;
    let writer = Writer::new(grid.own()).starts(points(starts)).exits(points(exits));
    let mut bytes = Buffer::default();
    py.detach(|| writer.write(format, &mut bytes)).map_err(writing)?;
    bytes.into_bytes(py)
}
