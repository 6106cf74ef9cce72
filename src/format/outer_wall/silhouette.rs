//! The large connected walls as they are seen from the four sides, past any captions, arrows and
//! specks. Only the rims of the outermost walls are followed, so the cost is not that of the area.

use std::collections::HashMap;
use std::iter::successors;

use foldhash::fast::RandomState;

use super::Bounds;
use crate::format::cells::Cells;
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

fn tile_and_bit(cell: Point) -> (Point, u64) {
    (Point::new(cell.x / 8, cell.y / 8), 1 << (cell.y % 8 * 8 + cell.x % 8))
}

/// Tells large walls from small ones.
pub(super) struct Pieces<'a> {
    grid: &'a dyn Cells,
    area: Bounds,
    /// The width and height, added, of a large wall.
    large: u64,
    known: HashMap<Point, Known, RandomState>,
    steps_left: u64,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(grid: &'a dyn Cells, area: Bounds, large: u64) -> Self {
        Self { grid, area, large, known: HashMap::default(), steps_left: most_steps(area) }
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
            let (tile, bit) = tile_and_bit(cell);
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
        for (tile, bit) in rim.into_iter().map(tile_and_bit) {
            let known = self.known.entry(tile).or_default();
            known.passed |= bit;
            known.large |= if is_large { bit } else { 0 };
        }
        is_large
    }

    /// The first cell of a large wall from each end of each row and column. None if there is too
    /// much clutter in the way.
    pub(super) fn silhouette(&mut self) -> Option<Vec<Point>> {
        let tile_rows = self.area.first.y / 8..self.area.last.y / 8 + 1;
        let mut seen = Vec::new();
        self.sweep(tile_rows.clone(), false, &mut seen)?;
        self.sweep(tile_rows.rev(), true, &mut seen)?;
        Some(seen)
    }

    /// Looks down every column and along the rows from the left; or up, and from the right.
    fn sweep(
        &mut self,
        tile_rows: impl Iterator<Item = u64>,
        backwards: bool,
        seen: &mut Vec<Point>,
    ) -> Option<()> {
        let (area, words) = (self.area, self.grid.row_words());
        let within: Vec<u64> = (0..words).map(|word| area.columns_in(word)).collect();
        let mut unseen = within.clone();
        // A wall counts only where it faces open ground, so that each is asked about at its rim.
        let mut faces = vec![u64::MAX; words];
        let mut rows = vec![0; 8 * words];
        let order = |i: usize, count: usize| if backwards { count - 1 - i } else { i };
        for top in tile_rows.map(|tile_row| 8 * tile_row) {
            self.grid.read_tile_row(top, &mut rows);
            for line in (0..8).map(|i| order(i, 8)) {
                let (y, row) = (top + line as u64, &rows[line * words..][..words]);
                if !(area.first.y..=area.last.y).contains(&y) {
                    continue;
                }
                let cells = |word: usize, walls: u64| {
                    let first = move |walls: u64| {
                        if backwards { walls.ilog2() } else { walls.trailing_zeros() }
                    };
                    let some = |walls: u64| (walls != 0).then_some(walls);
                    let rests =
                        successors(some(walls), move |&walls| some(walls & !(1 << first(walls))));
                    rests
                        .map(move |walls| Point::new(64 * word as u64 + u64::from(first(walls)), y))
                };
                let mut behind = 0;
                let mut in_row = (0..words).map(|i| order(i, words)).flat_map(|word| {
                    let walls = !row[word] & within[word];
                    let hidden = if backwards {
                        walls >> 1 | behind << 63
                    } else {
                        walls << 1 | behind >> 63
                    };
                    behind = walls;
                    cells(word, walls & !hidden)
                });
                seen.extend(in_row.find(|&cell| self.is_large(cell)));
                for word in 0..words {
                    for cell in cells(word, !row[word] & unseen[word] & faces[word]) {
                        if self.is_large(cell) {
                            unseen[word] &= !(1 << (cell.x % 64));
                            seen.push(cell);
                        }
                    }
                }
                faces.copy_from_slice(row);
                if self.steps_left == 0 {
                    return None;
                }
            }
        }
        Some(())
    }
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
