//! Whether a grid has a *square*: four open cells round one corner. Without one, no diagonal step is
//! legal under the strict rule, as in a maze whose corridors are one cell wide.

use super::Direction::{East, North, South, West};
use super::layout::Patch;
use super::{Grid, Point, tile};

/// The tiles that are looked at between polls.
const BURST: usize = 1 << 16;

impl Grid {
    /// Whether it has a square, if that is known without a look.
    pub(crate) fn known_to_have_square(&self) -> Option<bool> {
        self.derived.square.get().map(Option::is_some)
    }

    /// Whether it has a square. The first call looks until it finds one, or until `poll` fails.
    pub(crate) fn has_square<E>(&self, poll: impl Fn() -> Result<(), E>) -> Result<bool, E> {
        if let Some(known) = self.known_to_have_square() {
            return Ok(known);
        }
        let mut found = None;
        for tile in 0..self.open.len() {
            if tile.is_multiple_of(BURST) {
                poll()?;
            }
            let cells = if self.open[tile] == 0 { 0 } else { self.squares_from(tile) };
            if cells != 0 {
                found = Some(self.layout.point(Patch { tile, cells }));
                break;
            }
        }
        Ok(self.derived.square.get_or_init(|| found).is_some())
    }

    /// The cells of a tile that are the first of a square. The tile must have an open cell.
    #[inline(always)]
    fn squares_from(&self, tile: usize) -> u64 {
        let pairs = |tile: usize| {
            let (cells, next) = (self.open[tile], self.open.get(self.layout.next(tile, East)));
            cells & (tile::shift(cells, West) | tile::spill(*next.unwrap_or(&0), West))
        };
        let (here, below) = (pairs(tile), pairs(self.layout.next(tile, South)));
        here & (tile::shift(here, North) | tile::spill(below, North))
    }

    fn is_square(&self, first: Point) -> bool {
        let cells = [first, first.step(East), first.step(South), first.step(East).step(South)];
        cells.into_iter().all(|cell| self.is_open(cell))
    }

    /// Keeps what is known true after a cell has changed.
    #[inline]
    pub(super) fn review_squares(&mut self, cell: Point) {
        let Some(&known) = self.derived.square.get() else { return };
        let near = [cell, cell.step(West), cell.step(North), cell.step(West).step(North)];
        let found = known.into_iter().chain(near).find(|&first| self.is_square(first));
        self.derived.square.take();
        // With the known square gone, there may still be one anywhere.
        if found.is_some() || known.is_none() {
            self.derived.square = found.into();
        }
    }
}
