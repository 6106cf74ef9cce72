//! Pictures of a maze, a path through it, and what its starts reach.
//!
//! A [`Picture`] says what to show, and is written as PNG, SVG or text, a row at a time. Unless it
//! is given a [`scale`](Picture::scale), a small maze is scaled up and a large one becomes an
//! overview, in which a square *block* of cells is shaded by its share of wall. A cost map
//! is drawn as terrain, darker where it is dearer.

#[cfg(feature = "formats")]
mod backdrop;
mod ink;
mod lines;
mod marks;
mod medium;
#[cfg(feature = "formats")]
mod png;
mod reach;
mod rings;
mod room;
mod rows;
mod shades;
mod svg;
mod terrain;
mod text;
mod trail;
mod view;

pub use medium::Medium;
pub(crate) use trail::Route;

use crate::base::progress::Reporter;
use crate::{CancelToken, Error, Grid, Movement, Path, Point, Progress};
use lines::Cells;
use view::{Area, Size};

/// The most pixels on a side of any picture whose size is left to us.
const LONGEST_SIDE: u64 = 2500;

/// A maze with marks on it, ready to be drawn.
///
/// ```
/// use mazerace::render::Picture;
/// use mazerace::{Grid, Point, Query, Solver};
/// let grid = Grid::from_open_fn(3, 2, |cell| cell != Point::new(1, 0))?;
/// let outcome = Solver::new().solve(&grid, &Query::new(Point::new(0, 0), Point::new(2, 0)))?;
/// let mut text = Vec::new();
/// Picture::new(&grid).path(outcome.path().unwrap())?.write_text(&mut text)?;
/// assert_eq!(text, b"S#E\n...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Picture<'a> {
    cells: Cells<'a>,
    path: Option<&'a dyn Route>,
    waypoints: &'a [Point],
    /// With the first that is coloured.
    labels: Option<(&'a [i32], i32)>,
    /// What the fill spreads through, if not the cells.
    within: Option<&'a Grid>,
    starts: Vec<Point>,
    exits: Vec<Point>,
    fill: Fill,
    movement: Movement,
    max_cost: f64,
    area: Area,
    size: Size,
    budget: u64,
    #[cfg(feature = "formats")]
    backdrop: Option<std::path::PathBuf>,
    reporter: Reporter,
}

/// How the cells that the starts reach are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fill {
    None,
    Region,
    Distances,
}

/// What a [`Picture`] came out as. In text, a pixel is a character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawn {
    /// The pixels across.
    pub width: u64,
    /// The pixels down.
    pub height: u64,
    /// The cells across a block: a power of two, and 1 unless this is an overview.
    pub block: u64,
}

impl<'a> Picture<'a> {
    /// The walls alone, or the terrain of a cost map.
    pub fn new(grid: &'a Grid) -> Self {
        Self::of(Cells::InMemory(grid))
    }

    /// The walls of a maze that is left in its file. Only the cells that are shown are read, a few
    /// rows at a time. It [cannot](Self::can_fill) show a region or distances.
    #[cfg(feature = "formats")]
    pub fn on_disk(file: &'a crate::format::PbmFile) -> Self {
        Self::of(Cells::OnDisk(file))
    }

    fn of(cells: Cells<'a>) -> Self {
        let (width, height) = cells.size();
        Self {
            cells,
            path: None,
            waypoints: &[],
            labels: None,
            within: None,
            starts: Vec::new(),
            exits: Vec::new(),
            fill: Fill::None,
            movement: Movement::new(),
            max_cost: f64::INFINITY,
            area: Area { corner: Point::new(0, 0), width, height },
            size: Size::Default,
            budget: u64::MAX,
            #[cfg(feature = "formats")]
            backdrop: None,
            reporter: Reporter::default(),
        }
    }

    /// Shows this path and its two ends, and takes its [`movement`](Self::movement). It fails if
    /// the path leaves the grid.
    pub fn path(self, path: &'a Path) -> Result<Self, Error> {
        self.movement(path.movement()).route(path, path.cells())
    }

    /// Shows a path, unless one of these cells of it is outside the grid.
    pub(crate) fn route(
        mut self,
        path: &'a dyn Route,
        cells: impl IntoIterator<Item = Point>,
    ) -> Result<Self, Error> {
        let size = self.cells.size();
        cells.into_iter().try_for_each(|cell| cell.require("cell", size))?;
        self.path = Some(path);
        Ok(self)
    }

    /// Shows these starts and exits. A path that ends at none of the exits has fallen short, and its
    /// end gets no mark. It fails if one lies outside the grid.
    pub fn ends(mut self, starts: &[Point], exits: &[Point]) -> Result<Self, Error> {
        starts.iter().try_for_each(|&cell| cell.require("start", self.cells.size()))?;
        exits.iter().try_for_each(|&cell| cell.require("exit", self.cells.size()))?;
        (self.starts, self.exits) = (starts.to_vec(), exits.to_vec());
        Ok(self)
    }

    /// Tints all that the starts reach, which takes one more bit a cell.
    pub fn region(self) -> Self {
        Self { fill: Fill::Region, ..self }
    }

    /// Colours what the starts reach by its distance from the nearest, in place of the
    /// [`region`](Self::region). With a path, the colours go as far as its last cell is distant.
    /// This takes one more bit a cell, and a byte a block up to 150 MB. With diagonals or costs, a
    /// distance is a least cost, which takes the memory of a [field](crate::Solver::cost_field).
    pub fn distances(self) -> Self {
        Self { fill: Fill::Distances, ..self }
    }

    /// The rule by which the [`region`](Self::region) and the [`distances`](Self::distances) spread.
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// Keeps the [`region`](Self::region) and the [`distances`](Self::distances) to the cells that
    /// cost no more than this to reach.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: cost, ..self }
    }

    /// Shows only this many cells from `corner`, the top left, or as many as the grid has there.
    /// It fails if that is none.
    pub fn crop(self, corner: Point, width: u64, height: u64) -> Result<Self, Error> {
        let (columns, rows) = self.cells.size();
        corner.require("crop's corner", (columns, rows))?;
        if width == 0 || height == 0 {
            return Err(Error::Invalid(format!("a crop of {width}x{height} cells is empty")));
        }
        let width = width.min(columns - corner.x);
        let height = height.min(rows - corner.y);
        Ok(Self { area: Area { corner, width, height }, ..self })
    }

    /// Keeps the picture within this many pixels, in place of a [`scale`](Self::scale).
    pub fn fit(self, width: u64, height: u64) -> Self {
        Self { size: Size::Within(width.max(1), height.max(1)), ..self }
    }

    /// Draws every cell as a square of this many pixels across, however large the picture gets:
    /// 1 is full resolution. Nothing is widened or ringed. Text has one character a cell.
    pub fn scale(self, pixels: std::num::NonZeroU32) -> Self {
        Self { size: Size::Scale(pixels.get().into()), ..self }
    }

    /// Draws a PNG or an SVG over this image, in place of black walls on white. The image has one
    /// pixel a cell, and is read when the picture is written. A cost map takes none, since its
    /// terrain would be hidden.
    #[cfg(feature = "formats")]
    pub fn backdrop(self, image: impl Into<std::path::PathBuf>) -> Self {
        Self { backdrop: self.cells.terrain().is_none().then(|| image.into()), ..self }
    }

    /// Keeps the drawing, and a path that is in memory, within about this many bytes beside the
    /// grid. A large picture is then made in bands, with a walk along the path for each. If that
    /// is not enough, the writing fails with an error that wraps [`Error::OverBudget`].
    pub fn memory_budget(self, bytes: u64) -> Self {
        Self { budget: bytes, ..self }
    }

    /// Calls `callback` now and then while the picture is written. It counts rows of cells.
    /// With [`distances`](Self::distances), the searches for them count as three quarters of those.
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { reporter: self.reporter.calling(callback), ..self }
    }

    /// Makes the writing fail soon after the token is cancelled, with an error that wraps
    /// [`Error::Cancelled`].
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { reporter: self.reporter.obeying(token), ..self }
    }

    /// The starts, that of the path first.
    fn all_starts(&self) -> Vec<Point> {
        let first = self.path.map(|path| path.extent().start);
        first.into_iter().chain(self.starts.iter().copied()).collect()
    }

    /// The exits and then the starts, each with that of the path first.
    fn kinds_of_end(&self) -> [(Vec<Point>, ink::Ink); 2] {
        let end = self.path.map(|path| path.extent().end);
        let first = end.filter(|end| self.exits.is_empty() || self.exits.contains(end));
        let exits = first.into_iter().chain(self.exits.iter().copied());
        [(exits.collect(), ink::EXIT), (self.all_starts(), ink::START)]
    }
}
