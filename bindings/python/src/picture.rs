//! Pictures, of a grid or of a file.

use std::fs::File;
use std::path::PathBuf;

use mazerace::bands::StoredPath;
use mazerace::file::{FileSolver, Opened, Work};
use mazerace::format::ReadError;
use mazerace::render::{Medium, Picture};
use mazerace::{CancelToken, Query};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::budget::{self, Buffer};
use crate::error::{opening, raise, reading, writing};
use crate::files::{Reading, misnamed};
use crate::grid::Grid;
use crate::path::Path;
use crate::{Cell, Cells, interrupt, point, points};

/// A picture marks the region, the cells still to reach, and the path.
const GRIDS_TO_DRAW: u64 = 3;

/// A picture's kind, the most pixels on a side, and the corner and the shape of a crop.
#[derive(FromPyObject)]
pub struct Frame {
    extension: String,
    fit: Option<u64>,
    crop: Option<[Cell; 2]>,
}

impl Frame {
    fn medium(&self) -> PyResult<Medium> {
        Medium::from_extension(&self.extension).ok_or_else(|| misnamed(Medium::extensions()))
    }

    fn write(&self, mut picture: Picture, token: &CancelToken) -> PyResult<Buffer> {
        if let Some([corner, [rows, columns]]) = self.crop {
            picture = picture.crop(point(corner), columns, rows).map_err(raise)?;
        }
        if let Some(side) = self.fit {
            picture = picture.fit(side, side);
        }
        let mut bytes = Buffer::default();
        picture.cancel_token(token).write(self.medium()?, &mut bytes).map_err(writing)?;
        Ok(bytes)
    }
}

/// The bytes of a picture of a grid.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    grid: &Grid,
    path: Option<&Path>,
    ends: [Cells<'_>; 2],
    region: bool,
    frame: Frame,
) -> PyResult<Vec<u8>> {
    let [starts, exits] = ends.map(points);
    budget::afford(py, GRIDS_TO_DRAW * grid.bytes())?;
    let drawn = interrupt::run(py, grid.cells(), None, |token| {
        let layer = grid.0.grid_for(&Query::many(starts.clone(), exits.clone())).map_err(raise)?;
        let mut picture = Picture::new(layer).ends(&starts, &exits).map_err(raise)?;
        if let Some(path) = path {
            picture = picture.path(&path.0).map_err(raise)?;
        }
        frame.write(if region { picture.region() } else { picture }, token)
    })?;
    drawn?.into_bytes(py)
}

/// A path, or a file of moves.
#[derive(FromPyObject)]
pub enum Moves {
    Found(Py<Path>),
    Saved(PathBuf),
}

impl Moves {
    fn stored(&self, opened: &Opened) -> PyResult<StoredPath> {
        match self {
            Self::Found(path) => Ok(StoredPath::new(path.get().0.start(), path.get().0.moves())?),
            Self::Saved(name) => {
                let file = File::open(name).map_err(ReadError::from);
                file.and_then(|file| opened.read_moves(file)).map_err(|error| reading(name, error))
            }
        }
    }
}

/// The bytes of a picture of a file. With no starts or no exits it takes the file's. With no moves
/// it shows what the starts reach, if that fits in the memory.
#[pyfunction]
pub fn draw_file(
    py: Python<'_>,
    file: PathBuf,
    moves: Option<Moves>,
    ends: [Cells<'_>; 2],
    memory: Option<u64>,
    keywords: Reading,
    frame: Frame,
) -> PyResult<Vec<u8>> {
    frame.medium()?;
    let solver = memory.map_or_else(FileSolver::new, |bytes| FileSolver::new().memory(bytes));
    let [starts, exits] = ends.map(points);
    let options = keywords.options()?.starts(starts).exits(exits);
    let drawn = interrupt::run(py, u64::MAX, None, |token| {
        let opened = solver.open(&file, &options.cancel_token(token), Work::Draw);
        let opened = opened.map_err(|error| opening(&file, error))?;
        let picture = match &opened {
            Opened::InMemory(loaded) => solver.picture(loaded),
            Opened::OnDisk(loaded) => solver.picture_on_disk(loaded),
        };
        let picture = picture.map_err(raise)?;
        let Some(moves) = &moves else {
            return frame.write(if picture.can_fill() { picture.region() } else { picture }, token);
        };
        let verdict = solver.follow(&opened, moves.stored(&opened)?);
        let path = verdict.map_err(|error| reading(&file, error))?.map_err(|fault| {
            let why =
                format!("the moves do not lead from a start to an exit of {}", file.display());
            PyValueError::new_err(format!("{why}: they fail at step {}", fault.fault.step()))
        })?;
        frame.write(picture.stored_path(&path).map_err(raise)?, token)
    })?;
    drawn?.into_bytes(py)
}
