//! Pictures, of a grid or of a file.

use std::fs::File;
use std::path::{Path as FilePath, PathBuf};

use mazerace::bands::StoredPath;
use mazerace::file::{FileSolver, Opened, Work};
use mazerace::format::{MoveReader, ReadError};
use mazerace::render::{Medium, Picture};
use mazerace::{CancelToken, MemoryBudget, Movement, MovesFault, Point, Query};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::budget::{self, Buffer};
use crate::error::{opening, raise, reading, writing};
use crate::files::{Reading, misnamed};
use crate::grid::Grid;
use crate::path::Path;
use crate::rules::Rules;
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

/// A picture whose region keeps to these rules.
fn reaching<'a>(picture: Picture<'a>, rules: &Rules) -> Picture<'a> {
    picture.movement(rules.movement).max_cost(rules.max_cost.unwrap_or(f64::INFINITY))
}

/// The bytes of a picture of a grid. With `region` it shows what the starts reach by those rules.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    grid: &Grid,
    path: Option<&Path>,
    ends: [Cells<'_>; 2],
    region: Option<Rules>,
    frame: Frame,
) -> PyResult<Vec<u8>> {
    let [starts, exits] = ends.map(points);
    budget::afford(py, GRIDS_TO_DRAW * grid.bytes())?;
    let budget = MemoryBudget::available();
    let movement = region.as_ref().map_or(Movement::new(), |rules| rules.movement);
    let drawn = interrupt::run(py, grid.work(movement), None, |token| {
        let layer = grid.0.grid_for(&Query::many(starts.clone(), exits.clone())).map_err(raise)?;
        let mut picture = Picture::new(layer).ends(&starts, &exits).map_err(raise)?;
        if let Some(path) = path {
            picture = picture.path(&path.0).map_err(raise)?;
        }
        if let Some(rules) = &region {
            picture = reaching(picture, rules).memory_budget(budget.bytes()).region();
        }
        frame.write(picture, token)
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
    /// A path knows its own rule, and a file of moves has the one that is given.
    fn movement(&self, given: Movement) -> Movement {
        match self {
            Self::Found(path) => path.get().0.movement(),
            Self::Saved(_) => given,
        }
    }

    /// For four moves only.
    fn stored(&self, opened: &Opened) -> PyResult<StoredPath> {
        match self {
            Self::Found(path) => Ok(StoredPath::new(path.get().0.start(), path.get().0.moves())?),
            Self::Saved(name) => read(name, |file| opened.read_moves(file)),
        }
    }

    fn held(&self, start: Point, movement: Movement) -> PyResult<mazerace::Path> {
        match self {
            Self::Found(path) => Ok(path.get().0.clone()),
            Self::Saved(name) => {
                read(name, |file| MoveReader::new(file).into_path(start, movement))
            }
        }
    }
}

fn read<T>(name: &FilePath, parse: impl FnOnce(File) -> Result<T, ReadError>) -> PyResult<T> {
    File::open(name).map_err(ReadError::from).and_then(parse).map_err(|error| reading(name, error))
}

/// The attributes of the package's `FileScene`. With no starts or no exits it takes the file's.
#[derive(FromPyObject)]
pub struct FileScene<'py> {
    source: PathBuf,
    starts: Cells<'py>,
    exits: Cells<'py>,
    memory: Option<u64>,
    keywords: Reading,
    rules: Rules,
}

/// The bytes of a picture of a file. With no moves it shows what the starts reach, if that fits in
/// the memory.
#[pyfunction]
pub fn draw_file(
    py: Python<'_>,
    scene: FileScene,
    moves: Option<Moves>,
    frame: Frame,
) -> PyResult<Vec<u8>> {
    frame.medium()?;
    let FileScene { source: file, starts, exits, memory, keywords, rules } = scene;
    let movement = moves.as_ref().map_or(rules.movement, |moves| moves.movement(rules.movement));
    let solver = memory.map_or_else(FileSolver::new, |bytes| FileSolver::new().memory(bytes));
    let solver = solver.movement(movement);
    let options = keywords.options()?.starts(points(starts)).exits(points(exits));
    let astray = |fault: MovesFault| {
        let why = format!("the moves do not lead from a start to an exit of {}", file.display());
        PyValueError::new_err(format!("{why}: they fail at step {}", fault.fault.step()))
    };
    let drawn = interrupt::run(py, u64::MAX, None, |token| {
        let opened = solver.open(&file, &options.cancel_token(token), Work::Draw);
        let opened = opened.map_err(|error| opening(&file, error))?;
        let picture = match &opened {
            Opened::InMemory(loaded) => solver.picture(loaded),
            Opened::OnDisk(loaded) => solver.picture_on_disk(loaded),
        };
        let picture = reaching(picture.map_err(raise)?, &rules);
        match (&moves, &opened) {
            (None, _) if picture.can_fill() => frame.write(picture.region(), token),
            (None, _) => frame.write(picture, token),
            // With diagonals the maze is never left on disk.
            (Some(moves), Opened::InMemory(loaded)) if movement.corners().is_some() => {
                let (starts, exits) = loaded.ends();
                let path = moves.held(starts[0], movement)?;
                let verdict = path.verify_moves(loaded.maze.grid(), starts, exits);
                let start = verdict.map_err(raise)?.map_err(astray)?.start;
                let path = mazerace::Path::under(movement, start, path.headings());
                frame.write(picture.path(&path).map_err(raise)?, token)
            }
            (Some(moves), _) => {
                let verdict = solver.follow(&opened, moves.stored(&opened)?);
                let path = verdict.map_err(|error| reading(&file, error))?.map_err(astray)?;
                frame.write(picture.stored_path(&path).map_err(raise)?, token)
            }
        }
    })?;
    drawn?.into_bytes(py)
}
