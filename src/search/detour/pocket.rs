//! A slow flood from the exit, which shows a walled-in exit long before the search has filled the
//! start's side of the wall.

use std::collections::HashMap;

use crate::grid::flood::Terrain;
use crate::grid::layout::Patch;
use crate::grid::tile;
use crate::{Direction, Grid, Point};

/// The floods in a turn. They cost a few percent of the search's own floods between turns.
const TURN: usize = 2;
/// A larger pocket is left to the search, which bounds the memory here.
const MOST_TILES: usize = 1 << 10;

pub(super) struct Pocket<'a> {
    grid: &'a Grid,
    start: Patch,
    /// The cells of each tile that have been reached. It is no plane, because clearing one more
    /// would touch its pages along the whole search.
    reached: HashMap<usize, u64>,
    waiting: Vec<Patch>,
    is_open: bool,
}

impl<'a> Pocket<'a> {
    pub(super) fn new(grid: &'a Grid, start: Point, exit: Point) -> Self {
        let [start, exit] = [start, exit].map(|end| grid.layout().locate(end));
        Self { grid, start, reached: HashMap::new(), waiting: vec![exit], is_open: false }
    }

    /// Floods a little further, and tells whether that has proved the exit out of the start's reach.
    pub(super) fn is_sealed(&mut self) -> bool {
        let (layout, open) = (self.grid.layout(), self.grid.tiles());
        let mut floods = 0;
        while floods < TURN && !self.is_open {
            let Some(Patch { tile, cells }) = self.waiting.pop() else { return true };
            let reached = self.reached.entry(tile).or_default();
            if cells & !*reached == 0 {
                continue;
            }
            let flooded = Terrain::new(open[tile]).flood(cells & !*reached);
            *reached |= flooded;
            floods += 1;
            for way in Direction::ALL {
                let next = layout.next(tile, way);
                let cells = tile::spill(flooded, way) & open[next];
                if cells != 0 {
                    self.waiting.push(Patch { tile: next, cells });
                }
            }
            let holds_start = tile == self.start.tile && flooded & self.start.cells != 0;
            self.is_open = holds_start || self.reached.len() > MOST_TILES;
        }
        false
    }
}
