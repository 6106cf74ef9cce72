//! Rectangles of cells, and the ones that a maze's walls suggest.

use crate::Point;
use crate::format::cells::Cells;
use crate::grid::rows::span;

/// A rectangle, by its top-left and bottom-right cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) struct Bounds {
    pub(in crate::format) first: Point,
    pub(in crate::format) last: Point,
}

impl Bounds {
    pub(in crate::format) fn of_grid(grid: &dyn Cells) -> Self {
        Self { first: Point::new(0, 0), last: Point::new(grid.width() - 1, grid.height() - 1) }
    }

    /// The smallest that holds the cells.
    pub(in crate::format) fn round(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(Self::union)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            first: Point::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            last: Point::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    /// The smallest that holds every wall in this one. Without a margin, only the outermost rows
    /// are read.
    pub(in crate::format) fn of_walls(self, grid: &dyn Cells) -> Option<Self> {
        let mut rows = vec![0; 8 * grid.row_words()];
        let mut walls_below = |top| {
            grid.read_tile_row(top, &mut rows);
            let rows = (top..=self.last.y).zip(rows.chunks_exact(grid.row_words()));
            Self::round(rows.filter_map(|(y, row)| self.outermost_walls(y, row)).flatten())
        };
        let mut tops = (self.first.y / 8..self.last.y / 8 + 1).map(|tile_row| 8 * tile_row);
        let mut bounds = tops.find_map(&mut walls_below)?;
        while bounds.width() < self.width()
            && let Some(top) = tops.next()
        {
            bounds = walls_below(top).map_or(bounds, |more| bounds.union(more));
        }
        // If rows are left, the box is as wide as it can be, and only the lowest wall matters.
        Some(tops.rev().find_map(walls_below).map_or(bounds, |more| bounds.union(more)))
    }

    /// The first and the last wall that this rectangle has in row `y`.
    fn outermost_walls(self, y: u64, row: &[u64]) -> Option<[Point; 2]> {
        let mut walls = (row.iter().enumerate())
            .filter(|&(_, &open)| open != u64::MAX && y >= self.first.y)
            .map(|(word, open)| (64 * word as u64, !open & self.columns_in(word)))
            .filter(|&(_, walls)| walls != 0);
        let left = walls.next()?;
        let right = walls.next_back().unwrap_or(left);
        let columns =
            [left.0 + u64::from(left.1.trailing_zeros()), right.0 + u64::from(right.1.ilog2())];
        Some(columns.map(|x| Point::new(x, y)))
    }

    /// The rectangle's cells in one word of a row.
    pub(super) fn columns_in(self, word: usize) -> u64 {
        span(word, self.first.x..self.last.x + 1)
    }

    /// What is left without the bands of wall along any of the sides, if open ground runs all the
    /// way round within them. Such bands are a frame, or the edges of a window in a screenshot.
    pub(super) fn unframed(self, grid: &dyn Cells) -> Option<Self> {
        let Self { first, last } = self;
        let middle = self.middle();
        let depth = |side: u64, cell: &dyn Fn(u64) -> Point| {
            (0..side / 3).find(|&by| grid.is_open(cell(by)))
        };
        let left = depth(self.width(), &|by| Point::new(first.x + by, middle.y))?;
        let right = depth(self.width(), &|by| Point::new(last.x - by, middle.y))?;
        let top = depth(self.height(), &|by| Point::new(middle.x, first.y + by))?;
        let bottom = depth(self.height(), &|by| Point::new(middle.x, last.y - by))?;
        let inner = Self {
            first: Point::new(first.x + left, first.y + top),
            last: Point::new(last.x - right, last.y - bottom),
        };
        let across = (inner.first.x..=inner.last.x)
            .flat_map(|x| [inner.first.y, inner.last.y].map(|y| Point::new(x, y)));
        let down = (inner.first.y..=inner.last.y)
            .flat_map(|y| [inner.first.x, inner.last.x].map(|x| Point::new(x, y)));
        (inner != self && across.chain(down).all(|cell| grid.is_open(cell))).then_some(inner)
    }

    pub(in crate::format) fn width(self) -> u64 {
        self.last.x - self.first.x + 1
    }

    pub(in crate::format) fn height(self) -> u64 {
        self.last.y - self.first.y + 1
    }

    pub(super) fn middle(self) -> Point {
        Point::new(self.first.x.midpoint(self.last.x), self.first.y.midpoint(self.last.y))
    }

    /// So many cells, evenly spread.
    pub(in crate::format) fn sample(self, count: usize) -> impl Iterator<Item = Point> {
        // Irrational strides keep the sample from falling in step with a lattice.
        const STRIDES: [f64; 2] = [0.754_877_666, 0.569_840_291];
        (0..count).map(move |index| {
            let [across, down] = STRIDES.map(|stride| (index as f64 * stride).fract());
            let x = self.first.x + (across * self.width() as f64) as u64;
            Point::new(x, self.first.y + (down * self.height() as f64) as u64)
        })
    }

    /// Clockwise from the top left.
    pub(in crate::format) fn corners(self) -> [Point; 4] {
        let Self { first, last } = self;
        [first, Point::new(last.x, first.y), last, Point::new(first.x, last.y)]
    }

    /// Larger by so many cells on each side, but for what would lie above or left of the grid.
    pub(in crate::format) fn grown(self, by: u64) -> Self {
        Self {
            first: Point::new(self.first.x.saturating_sub(by), self.first.y.saturating_sub(by)),
            last: Point::new(self.last.x + by, self.last.y + by),
        }
    }

    pub(in crate::format) fn contains(self, cell: Point) -> bool {
        self.distance(cell.into()) == 0
    }

    /// The part of this that lies in `area`, which it must overlap.
    pub(super) fn within(self, area: Self) -> Self {
        Self {
            first: Point::new(self.first.x.max(area.first.x), self.first.y.max(area.first.y)),
            last: Point::new(self.last.x.min(area.last.x), self.last.y.min(area.last.y)),
        }
    }

    /// Smaller by one cell on each side, if that leaves something with an inside.
    pub(in crate::format) fn inset(self) -> Option<Self> {
        let Self { first, last } = self;
        (self.width() >= 5 && self.height() >= 5).then(|| Self {
            first: Point::new(first.x + 1, first.y + 1),
            last: Point::new(last.x - 1, last.y - 1),
        })
    }

    /// The [`distance`](Self::distance) to the nearest of the cells.
    pub(in crate::format) fn distance_to(self, cells: &[Point]) -> u64 {
        cells.iter().map(|&cell| self.distance(cell.into())).min().unwrap_or(u64::MAX)
    }

    /// By how much this must [grow](Self::grown) to share a cell with `other`.
    pub(in crate::format) fn distance(self, other: Self) -> u64 {
        let ahead = |a: Self, b: Self| {
            b.first.x.saturating_sub(a.last.x).max(b.first.y.saturating_sub(a.last.y))
        };
        ahead(self, other).max(ahead(other, self))
    }
}

impl From<Point> for Bounds {
    fn from(cell: Point) -> Self {
        Self { first: cell, last: cell }
    }
}
