//! Rectangles of cells, and the ones that a maze's walls suggest.

use std::ops::Range;

use crate::Point;
use crate::format::cells::{Cells, WordReader};
use crate::grid::rows::span;
use crate::grid::tile;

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

    /// The smallest that holds every wall in this one. Little but the ground outside that is read.
    pub(in crate::format) fn of_walls(self, grid: &dyn Cells) -> Option<Self> {
        let (mut reader, words) = (WordReader::new(grid), self.words());
        let mut walls_in = |tile_row: u64, words: Range<usize>| {
            let boxes = words.filter_map(|word| self.walls_in_word(&mut reader, tile_row, word));
            boxes.reduce(Self::union)
        };
        let mut tile_rows = self.tile_rows();
        let highest = tile_rows.find_map(|row| walls_in(row, words.clone()))?;
        let lowest = tile_rows.by_ref().rev().find_map(|row| walls_in(row, words.clone()));
        let mut bounds = highest.union(lowest.unwrap_or(highest));
        while bounds.width() < self.width()
            && let Some(row) = tile_rows.next()
        {
            let known = bounds.words();
            let sides = [words.start..known.start + 1, known.end - 1..words.end];
            let more = sides.into_iter().filter_map(|side| walls_in(row, side));
            bounds = more.fold(bounds, Self::union);
        }
        Some(bounds)
    }

    /// The box round the walls that this rectangle has in one word of a tile row.
    fn walls_in_word(self, reader: &mut WordReader, tile_row: u64, word: usize) -> Option<Self> {
        let (top, left) = (8 * tile_row, 64 * word as u64);
        let lines = reader.lines(top, word);
        if tile::are_open(lines) {
            return None;
        }
        let columns = self.columns_in(word);
        let rows = (top..=self.last.y).zip(lines.map(|open| !open & columns));
        let walled = rows.filter(|&(y, walls)| y >= self.first.y && walls != 0);
        let ends = walled.map(|(y, walls)| Self {
            first: Point::new(left + u64::from(walls.trailing_zeros()), y),
            last: Point::new(left + u64::from(walls.ilog2()), y),
        });
        ends.reduce(Self::union)
    }

    /// Whether there is a wall in any of a few tile rows, evenly spread. Walls that lie between them
    /// are too small a part of the rectangle to be its maze.
    fn shows_walls(self, grid: &dyn Cells) -> bool {
        const LOOKS: u64 = 64;
        let mut reader = WordReader::new(grid);
        self.tile_rows().step_by((self.height() / 8 / LOOKS).max(1) as usize).any(|row| {
            self.words().any(|word| self.walls_in_word(&mut reader, row, word).is_some())
        })
    }

    pub(super) fn tile_rows(self) -> Range<u64> {
        self.first.y / 8..self.last.y / 8 + 1
    }

    /// The words of a row that hold its columns.
    pub(super) fn words(self) -> Range<usize> {
        (self.first.x / 64) as usize..(self.last.x / 64) as usize + 1
    }

    /// The rectangle's cells in one word of a row.
    pub(super) fn columns_in(self, word: usize) -> u64 {
        span(word, self.first.x..self.last.x + 1)
    }

    /// What is left without the bands of wall along any of the sides, if open ground runs all the
    /// way round within them, and round other walls. Such bands are a frame, or the edges of a window
    /// in a screenshot.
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
        let mut across = ([inner.first.y, inner.last.y].into_iter())
            .flat_map(|y| (inner.first.x..=inner.last.x).map(move |x| Point::new(x, y)));
        let mut down = (inner.first.y..=inner.last.y)
            .flat_map(|y| [inner.first.x, inner.last.x].map(|x| Point::new(x, y)));
        // In a file, each cell of a column takes a read of its own, so those come last.
        let is_open = |cell| grid.is_open(cell);
        (inner != self && across.all(is_open) && inner.shows_walls(grid) && down.all(is_open))
            .then_some(inner)
    }

    pub(in crate::format) fn width(self) -> u64 {
        self.last.x - self.first.x + 1
    }

    pub(in crate::format) fn height(self) -> u64 {
        self.last.y - self.first.y + 1
    }

    pub(in crate::format) fn middle(self) -> Point {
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
