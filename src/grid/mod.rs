//! The grid and its tiles. Nothing here knows about threads.

mod cells;
pub(crate) mod census;
pub(crate) mod clearance;
pub(crate) mod costs;
pub(crate) mod distances;
pub(crate) mod flood;
mod heading;
pub(crate) mod layout;
pub(crate) mod lines;
mod movement;
mod nearest;
mod point;
pub(crate) mod region;
pub(crate) mod rows;
mod squares;
pub(crate) mod store;
pub(crate) mod tile;

use std::alloc;
use std::fmt;
use std::sync::OnceLock;

pub use costs::Zero;
pub use heading::Heading;
pub use movement::{Corners, Movement, StepCost};
pub use point::{Direction, Point};

use crate::Error;
use crate::base::pages::Pages;
use layout::Layout;

/// A maze: a rectangle of cells, each open or a wall, at one bit a cell. It may give each
/// cell a [cost](Self::from_costs). Searches only read the grid, so any number of them can share it.
///
/// ```
/// use mazerace::{Grid, Point};
/// let grid = Grid::from_open_fn(5, 3, |cell| cell.x != 2 || cell.y == 0)?;
/// assert!(grid.is_open(Point::new(2, 0)));
/// assert!(!grid.is_open(Point::new(2, 1)));
/// # Ok::<(), mazerace::Error>(())
/// ```
pub struct Grid {
    width: u64,
    height: u64,
    layout: Layout,
    /// A set bit is an open cell. Every bit outside the rectangle is clear.
    open: Pages,
    costs: Option<Box<costs::Costs>>,
    /// In a box, so that the compiler knows that nothing in a shared grid's own fields changes.
    derived: Box<Derived>,
}

/// What searches with diagonals have worked out from the open cells. It is empty until one asks.
#[derive(Default)]
struct Derived {
    lines: lines::Blocks,
    edition: OnceLock<u64>,
    /// The first cell of some square, or None if there is no square.
    square: OnceLock<Option<Point>>,
}

impl Grid {
    /// The longest side, in cells.
    pub const MAX_SIDE: u64 = 1_000_000_000;

    /// A grid of walls only. Its memory is not touched until cells are opened.
    pub(crate) fn solid(width: u64, height: u64) -> Result<Self, Error> {
        let layout = Self::layout_for(width, height)?;
        let open = Pages::zeroed(layout.tiles())?;
        Ok(Self { width, height, layout, open, costs: None, derived: Box::default() })
    }

    /// A grid of the same size, with no costs, whose open cells are those that `tile` gives by index.
    pub(crate) fn with_tiles(&self, tile: impl Fn(usize) -> u64) -> Result<Self, Error> {
        let mut grid = Self::solid(self.width, self.height)?;
        grid.open.iter_mut().enumerate().for_each(|(index, cells)| *cells = tile(index));
        Ok(grid)
    }

    /// Fails unless a maze can have this size, in memory or not.
    pub(crate) fn check_size(width: u64, height: u64) -> Result<(), Error> {
        let fits = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        if fits { Ok(()) } else { Err(Error::Size { width, height }) }
    }

    /// Fails unless a grid can have this size.
    pub(crate) fn layout_for(width: u64, height: u64) -> Result<Layout, Error> {
        Self::check_size(width, height)?;
        Layout::new(width, height).ok_or(Error::OutOfMemory { bytes: width * height / 8 })
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// Whether the cell lies in the grid.
    #[inline]
    pub fn contains(&self, cell: Point) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Whether the cell lies in the grid and is not a wall.
    #[inline]
    pub fn is_open(&self, cell: Point) -> bool {
        self.contains(cell) && {
            let place = self.layout.locate(cell);
            self.open[place.tile] & place.cells != 0
        }
    }

    /// The number of open cells, counted anew on each call.
    pub fn open_cells(&self) -> u64 {
        self.open.iter().map(|tile| u64::from(tile.count_ones())).sum()
    }

    /// Opens or walls up a cell, in constant time. The next query sees the change, whichever
    /// solver answers it. In a cost map the cell keeps its cost, which is 1 if it never had one.
    ///
    /// ```
    /// use mazerace::{Grid, Point};
    /// let mut grid = Grid::from_open_fn(5, 3, |_| true)?;
    /// grid.set_open(Point::new(2, 1), false)?;
    /// assert_eq!(grid.open_cells(), 14);
    /// assert!(grid.set_open(Point::new(5, 0), true).is_err());
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn set_open(&mut self, cell: Point, open: bool) -> Result<(), Error> {
        self.require("cell", cell)?;
        let index = self.index(cell);
        if let Some(costs) = self.costs.as_mut().filter(|_| open) {
            costs.admit(index);
        }
        self.set(cell, open);
        self.derived.lines.forget(cell, self.width);
        self.derived.edition.take();
        self.review_squares(cell);
        Ok(())
    }

    /// Opens or walls up a cell, which must lie in the grid. It leaves what was [`Derived`] as it is,
    /// so it is for a grid that is being made, or that has costs.
    #[inline]
    pub(crate) fn set(&mut self, cell: Point, open: bool) {
        assert!(self.contains(cell), "{cell} is outside the grid");
        let place = self.layout.locate(cell);
        let tile = &mut self.open[place.tile];
        *tile = if open { *tile | place.cells } else { *tile & !place.cells };
    }

    /// Fails unless the cell lies in the grid. `role` names it in the error.
    pub(crate) fn require(&self, role: &'static str, cell: Point) -> Result<(), Error> {
        cell.require(role, (self.width, self.height))
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    /// The open cells of every tile, in the order of the [`layout`](Self::layout).
    #[inline]
    pub(crate) fn tiles(&self) -> &[u64] {
        &self.open
    }
}

impl Clone for Grid {
    /// Copies every cell. If the system refuses the memory it aborts, as a `Vec`'s clone does.
    ///
    /// ```
    /// use mazerace::{Grid, Point};
    /// let grid = Grid::from_open_fn(70, 9, |cell| cell.x != cell.y)?;
    /// let mut copy = grid.clone();
    /// assert_eq!(copy, grid);
    /// copy.set_open(Point::new(69, 8), false)?;
    /// assert!(grid.is_open(Point::new(69, 8)));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    fn clone(&self) -> Self {
        let copy = || {
            let mut open = Pages::zeroed(self.tiles().len())?;
            open.copy_from_slice(self.tiles());
            let costs = self.costs().map(costs::Costs::copied).transpose()?.map(Box::new);
            Ok::<_, Error>(Self { open, costs, derived: Box::default(), ..*self })
        };
        copy().unwrap_or_else(|_| alloc::handle_alloc_error(alloc::Layout::for_value(self.tiles())))
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height)
            && self.tiles() == other.tiles()
            && self.has_costs_of(other)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{})", self.width, self.height)
    }
}
