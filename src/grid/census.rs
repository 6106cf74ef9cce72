//! Counts of a grid's cells by their four neighbours.

use super::Direction::{self, East, North, South, West};
use super::{Grid, tile};

#[derive(Default)]
pub(crate) struct Census {
    pub(crate) open: u64,
    /// The pairs of open neighbours.
    pub(crate) links: u64,
    /// The squares of two by two open cells.
    pub(crate) squares: u64,
    /// The open cells with one open neighbour, and those with three or four.
    pub(crate) dead_ends: u64,
    pub(crate) junctions: u64,
}

impl Census {
    /// Of the tiles with these indices.
    #[inline(always)]
    pub(crate) fn add(&mut self, grid: &Grid, tiles: std::ops::Range<usize>) {
        let (layout, open) = (grid.layout(), grid.tiles());
        let count = |cells: u64| u64::from(cells.count_ones());
        // The cells whose neighbour that way is in `own`, or in the next tile's `beyond`.
        let before = |way: Direction, own, beyond| {
            tile::shift(own, way.opposite()) | tile::spill(beyond, way.opposite())
        };
        for tile in tiles.filter(|&tile| open[tile] != 0) {
            let (own, next) = (open[tile], layout.around(tile));
            let linked = |way: Direction| own & before(way, own, open[next[way as usize]]);
            let (east, south, west, north) =
                (linked(East), linked(South), linked(West), linked(North));
            let below = next[South as usize];
            let east_below =
                open[below] & before(East, open[below], open[layout.next(below, East)]);
            self.open += count(own);
            self.links += count(east) + count(south);
            self.squares += count(east & before(South, east, east_below));
            let three = east & west & (north | south) | north & south & (east | west);
            self.junctions += count(three);
            self.dead_ends += count((east ^ south ^ west ^ north) & !three);
        }
    }
}
