//! The large connected walls as they are seen from the four sides, past any captions, arrows and
//! specks. Only the rims of the outermost walls are followed, so the cost is not that of the area.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::Bounds;
use crate::format::cells::{Cells, WordReader};
use crate::grid::rows::span;
use crate::grid::tile;
use crate::{Direction, Point};

/// The steps round walls after which those are no longer a few captions: so many for each cell of the
/// area's width and height. A large area gets fewer, so that it still loads at the speed of its file.
fn most_steps(area: Bounds) -> u64 {
    let sides = area.width() + area.height();
    (64 * sides).min((1 << 18) + 8 * sides)
}

/// The rim cells of one tile that were passed, and those of them that belong to a large wall.
#[derive(Default, Clone, Copy)]
struct Known {
    passed: u64,
    large: u64,
}

fn tile_of(cell: Point) -> Point {
    Point::new(cell.x / 8, cell.y / 8)
}

/// Tells large walls from small ones.
pub(super) struct Pieces<'a> {
    grid: &'a dyn Cells,
    area: Bounds,
    /// The width and height, added, of a large wall.
    large: u64,
    known: HashMap<Point, Known, RandomState>,
    steps_left: u64,
    met_small: bool,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(grid: &'a dyn Cells, area: Bounds, large: u64) -> Self {
        let (known, steps_left) = (HashMap::default(), most_steps(area));
        Self { grid, area, large, known, steps_left, met_small: false }
    }

    /// Whether any wall has turned out small. If not, a lower bar would show no more.
    pub(super) fn into_met_small(self) -> bool {
        self.met_small
    }

    fn is_wall(&self, cell: Point) -> bool {
        self.area.contains(cell) && !self.grid.is_open(cell)
    }

    /// Whether a wall cell belongs to a large wall, found by walking round that with the open
    /// ground on the left hand. A ruled line is not large, however long. Once the steps are used up,
    /// every wall is taken to be large.
    pub(super) fn is_large(&mut self, start: Point) -> bool {
        let is_clear = |&side: &Direction| !self.is_wall(start.step(side));
        let Some(first_side) = Direction::ALL.into_iter().find(is_clear) else { return true };
        let (mut cell, mut side) = (start, first_side);
        let (mut rim, mut extent) = (Vec::new(), Bounds::from(start));
        let longest_rim = (64 * self.large).min((1 << 16) + 8 * self.large);
        let is_large = loop {
            let (tile, bit) = (tile_of(cell), tile::bit(cell));
            if let Some(known) = self.known.get(&tile).filter(|known| known.passed & bit != 0) {
                break known.large & bit != 0;
            }
            if self.steps_left == 0 {
                return true;
            }
            self.steps_left -= 1;
            rim.push(cell);
            extent = extent.union(cell.into());
            let (width, height) = (extent.width(), extent.height());
            if width + height >= self.large && 16 * width.min(height) >= self.large
                || rim.len() as u64 > longest_rim
            {
                break true;
            }
            let ahead = Direction::from_code(side as u64 + 1);
            (cell, side) = match cell.step(ahead) {
                next if self.is_wall(next.step(side)) => (next.step(side), ahead.opposite()),
                next if self.is_wall(next) => (next, side),
                _ => (cell, ahead),
            };
            if (cell, side) == (start, first_side) {
                break false;
            }
        };
        self.met_small |= !is_large;
        for cell in rim {
            let (known, bit) = (self.known.entry(tile_of(cell)).or_default(), tile::bit(cell));
            known.passed |= bit;
            known.large |= if is_large { bit } else { 0 };
        }
        is_large
    }

    /// Whether there is a large wall, or too much clutter to tell. Such a wall is tall enough to cross
    /// one of a few rows.
    pub(super) fn has_large(mut self) -> bool {
        let apart = (self.large / 16).min(self.area.height() / 64) / 8;
        let (mut reader, mut seen) = (WordReader::new(self.grid), Vec::new());
        self.area.tile_rows().step_by(apart.max(1) as usize).any(|tile_row| {
            let rows = self.rows_from(8 * tile_row);
            let rows = if apart == 0 { rows } else { tile::first(rows) };
            self.look_along(&mut reader, 8 * tile_row, rows, false, &mut seen);
            !seen.is_empty()
        })
    }

    /// The first cell of a large wall from each end of each row and column. None if there is too
    /// much clutter in the way.
    pub(super) fn silhouette(&mut self) -> Option<Vec<Point>> {
        let mut seen = Vec::new();
        self.sweep(self.area.tile_rows(), false, &mut seen)?;
        self.sweep(self.area.tile_rows().rev(), true, &mut seen)?;
        Some(seen)
    }

    /// Looks down every column and along the rows from the left; or up, and from the right.
    fn sweep(
        &mut self,
        tile_rows: impl Iterator<Item = u64>,
        backwards: bool,
        seen: &mut Vec<Point>,
    ) -> Option<()> {
        let (area, mut reader) = (self.area, WordReader::new(self.grid));
        let view = |word| View { word, unseen: area.columns_in(word), faces: u64::MAX };
        let mut views: Vec<View> = area.words().map(view).collect();
        for top in tile_rows.map(|tile_row| 8 * tile_row) {
            let rows = self.rows_from(top);
            self.look_along(&mut reader, top, rows, backwards, seen);
            for view in &mut views {
                let lines = reader.lines(top, view.word);
                if tile::are_open(lines) {
                    view.faces = u64::MAX;
                    continue;
                }
                for line in tile::places(rows, backwards) {
                    let open = lines[line as usize];
                    for column in tile::places(!open & view.unseen & view.faces, backwards) {
                        let cell = Point::new(64 * view.word as u64 + column, top + line);
                        if self.is_large(cell) {
                            view.unseen &= !(1 << column);
                            seen.push(cell);
                        }
                    }
                    view.faces = open;
                }
            }
            views.retain(|view| view.unseen != 0);
            if self.steps_left == 0 {
                return None;
            }
        }
        Some(())
    }

    /// Finds the first cell of a large wall in some of the rows from `top`, from the left or the right.
    fn look_along(
        &mut self,
        reader: &mut WordReader,
        top: u64,
        rows: u64,
        backwards: bool,
        seen: &mut Vec<Point>,
    ) {
        let (mut unseen, mut words) = (rows, self.area.words());
        let mut behind = [0; 8];
        while unseen != 0
            && let Some(word) = if backwards { words.next_back() } else { words.next() }
        {
            let lines = reader.lines(top, word);
            if tile::are_open(lines) {
                behind = [0; 8];
                continue;
            }
            let lines = lines.map(|open| !open & self.area.columns_in(word));
            for line in tile::places(unseen, backwards) {
                let (walls, behind) = (lines[line as usize], behind[line as usize]);
                let hidden =
                    if backwards { walls >> 1 | behind << 63 } else { walls << 1 | behind >> 63 };
                let mut cells = tile::places(walls & !hidden, backwards)
                    .map(|column| Point::new(64 * word as u64 + column, top + line));
                if let Some(cell) = cells.find(|&cell| self.is_large(cell)) {
                    unseen &= !(1 << line);
                    seen.push(cell);
                }
            }
            behind = lines;
        }
    }

    /// A bit for each of the eight rows from `top` that lies in the area.
    fn rows_from(&self, top: u64) -> u64 {
        span(0, self.area.first.y.saturating_sub(top)..(self.area.last.y + 1 - top).min(8))
    }
}

/// The columns of one word, as a sweep looks down or up them.
struct View {
    word: usize,
    /// Those in which it has met no large wall.
    unseen: u64,
    /// Those that were open in the last row. A wall counts only where it faces open ground, so that
    /// each is asked about at its rim.
    faces: u64,
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    const SIDE: u64 = 2048;

    /// Lines that run from top to bottom, and a count of the cells that were looked at singly.
    #[derive(Default)]
    struct Ruled(Cell<u64>);

    impl Cells for Ruled {
        fn width(&self) -> u64 {
            SIDE
        }

        fn height(&self) -> u64 {
            SIDE
        }

        fn is_open(&self, cell: Point) -> bool {
            self.0.set(self.0.get() + 1);
            cell.x.is_multiple_of(2)
        }

        fn read_tile_row(&self, _: u64, rows: &mut [u64]) {
            rows.fill(u64::MAX / 3);
        }
    }

    #[test]
    fn clutter_in_one_row_is_not_followed_over_the_whole_area() {
        let grid = Ruled::default();
        assert_eq!(Pieces::new(&grid, Bounds::of_grid(&grid), SIDE).silhouette(), None);
        assert!(grid.0.get() < SIDE * SIDE / 4, "{} cells", grid.0.get());
    }
}
