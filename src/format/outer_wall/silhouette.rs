//! The large connected walls as they are seen from the four sides, past any captions, arrows and
//! specks. Only the rims of the outermost walls are followed, so the cost is not that of the area.

use std::collections::HashMap;

use super::Bounds;
use crate::format::cells::Cells;
use crate::{Direction, Point};

/// So many rim cells for each cell of the area's width and height are no longer a few captions.
const MOST_CLUTTER: u64 = 32;

/// Tells large walls from small ones.
pub(super) struct Pieces<'a> {
    grid: &'a dyn Cells,
    area: Bounds,
    /// The width and height, added, of a large wall.
    large: u64,
    /// Whether each rim cell that was passed belongs to a large wall.
    known: HashMap<Point, bool>,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(grid: &'a dyn Cells, area: Bounds, large: u64) -> Self {
        Self { grid, area, large, known: HashMap::new() }
    }

    fn is_wall(&self, cell: Point) -> bool {
        self.area.contains(cell) && !self.grid.is_open(cell)
    }

    /// Whether a wall cell belongs to a large wall, found by walking round that with the open
    /// ground on the left hand. A ruled line is not large, however long.
    pub(super) fn is_large(&mut self, start: Point) -> bool {
        let is_clear = |&side: &Direction| !self.is_wall(start.step(side));
        let Some(first_side) = Direction::ALL.into_iter().find(is_clear) else { return true };
        let (mut cell, mut side) = (start, first_side);
        let (mut rim, mut extent) = (Vec::new(), Bounds::from(start));
        let is_large = loop {
            if let Some(&known) = self.known.get(&cell) {
                break known;
            }
            rim.push(cell);
            extent = extent.union(cell.into());
            let (width, height) = (extent.width(), extent.height());
            if width + height >= self.large && 16 * width.min(height) >= self.large
                || rim.len() as u64 > 64 * self.large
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
        self.known.extend(rim.into_iter().map(|cell| (cell, is_large)));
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
                    let bits = (0..if walls == 0 { 0 } else { 64 }).map(move |i| order(i, 64));
                    let bits = bits.filter(move |bit| walls >> bit & 1 != 0);
                    bits.map(move |bit| Point::new((64 * word + bit) as u64, y))
                };
                let behind = if backwards { Direction::East } else { Direction::West };
                let in_row = (0..words).map(|i| order(i, words));
                let mut in_row = in_row.flat_map(|word| cells(word, !row[word] & within[word]));
                seen.extend(in_row.find(|&at| !self.is_wall(at.step(behind)) && self.is_large(at)));
                for word in 0..words {
                    for cell in cells(word, !row[word] & unseen[word] & faces[word]) {
                        if self.is_large(cell) {
                            unseen[word] &= !(1 << (cell.x % 64));
                            seen.push(cell);
                        }
                    }
                }
                faces.copy_from_slice(row);
                if self.known.len() as u64 > MOST_CLUTTER * (area.width() + area.height()) {
                    return None;
                }
            }
        }
        Some(())
    }
}
