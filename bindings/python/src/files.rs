//! Maze files and pictures.

use std::path::PathBuf;

use mazerace::format::{Ends, Format, ReadError, ReadOptions, Writer};
use mazerace::render::Picture;
use mazerace::{MemoryBudget, Query};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::budget::{self, Buffer};
use crate::error::{raise, reading, writing};
use crate::grid::Grid;
use crate::path::Path;
use crate::{Cells, cells, interrupt, points};

/// A file's starts or exits, or why they cannot be told.
#[derive(IntoPyObject)]
pub enum Found {
    Cells(Py<PyArray2<u64>>),
    Unknown(String),
}

impl Found {
    fn new(py: Python<'_>, ends: Result<&Ends, ReadError>) -> Self {
        match ends {
            Ok(ends) => Self::Cells(cells::array(py, ends.cells()).unbind()),
            Err(error) => Self::Unknown(error.to_string()),
        }
    }
}

/// Reading holds the grid and at most as much again.
const GRIDS_TO_READ: u64 = 2;

/// A picture marks the region, the cells still to reach, and the path.
const GRIDS_TO_DRAW: u64 = 3;

/// `characters` are those for wall, open, start and exit.
#[pyfunction]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    invert: bool,
    threshold: Option<u8>,
    keep_margin: bool,
    block_margin: bool,
    characters: [Option<String>; 4],
) -> PyResult<(Grid, Found, Found)> {
    let options =
        ReadOptions::new().invert(invert).keep_margin(keep_margin).block_margin(block_margin);
    let options = threshold.into_iter().fold(options, ReadOptions::threshold);
    let [wall, open, start, exit] = characters.each_ref().map(|it| it.as_deref().into_iter());
    let options = open.fold(wall.fold(options, ReadOptions::wall_chars), ReadOptions::open_chars);
    let options = exit.fold(start.fold(options, ReadOptions::start_chars), ReadOptions::exit_chars);
    let budget = MemoryBudget::available();
    let options = options.admit(move |width, height| {
        budget.afford(mazerace::Grid::memory_estimate(width, height).saturating_mul(GRIDS_TO_READ))
    });

    let read = |token: &_| options.on_progress(interrupt::unwinder(token)).open(&path);
    let maze = interrupt::run(py, u64::MAX, None, read)?.map_err(|error| reading(&path, error))?;
    let (starts, exits) = (Found::new(py, maze.starts()), Found::new(py, maze.exits()));
    Ok((Grid(maze.into_layers()), starts, exits))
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
    let format = match extension {
        ".png" => Format::Png,
        ".pbm" => Format::Pbm,
        ".txt" => Format::Text,
        ".map" => Format::Map,
        ".npy" => Format::Npy,
        _ => return Err(PyValueError::new_err("end the name with .png, .pbm, .txt, .map or .npy")),
    };
    let writer = Writer::new(grid.own()).starts(points(starts)).exits(points(exits));
    let mut bytes = Buffer::default();
    py.detach(|| writer.write(format, &mut bytes)).map_err(writing)?;
    bytes.into_bytes(py)
}

/// The bytes of a picture with this extension, at most `fit` pixels a side.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    grid: &Grid,
    path: Option<&Path>,
    ends: [Cells<'_>; 2],
    region: bool,
    extension: &str,
    fit: Option<u64>,
) -> PyResult<Vec<u8>> {
    let [starts, exits] = ends.map(points);
    budget::afford(py, GRIDS_TO_DRAW * grid.bytes())?;
    let drawn = interrupt::run(py, grid.cells(), None, |token| {
        let layer = grid.0.grid_for(&Query::many(starts.clone(), exits.clone())).map_err(raise)?;
        let picture = Picture::new(layer).ends(&starts, &exits).map_err(raise)?;
        let picture = path.map(|path| &path.0).into_iter().try_fold(picture, Picture::path);
        let picture = picture.map_err(raise)?.on_progress(interrupt::unwinder(token));
        let picture = if region { picture.region() } else { picture };
        let picture = fit.into_iter().fold(picture, |picture, side| picture.fit(side, side));
        let mut bytes = Buffer::default();
        let drawn = match extension {
            ".png" => picture.write_png(&mut bytes),
            ".svg" => picture.write_svg(&mut bytes),
            ".txt" => picture.write_text(&mut bytes),
            _ => return Err(PyValueError::new_err("end the name with .png, .svg or .txt")),
        };
        drawn.map(|_| bytes).map_err(writing)
    })?;
    drawn?.into_bytes(py)
}
