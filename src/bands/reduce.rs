//! Reducing a band: a tile flood from each cell of its edges, and each end, that has no label yet.

use super::edge::{Edge, Label, WALL};
use super::{Band, Summary, pack};
use crate::base::list::List;
use crate::base::pages::Pages;
use crate::grid::flood::Terrain;
use crate::grid::layout::Patch;
use crate::grid::tile;
use crate::simd::{Isa, Kernel, LANES, Vector};
use crate::{Direction, Error, Grid, Point};

/// Finds which cells of a band's first and last row, and which of the ends that lie in it, are
/// connected within it. Give every band all the ends. It takes a bit a cell beside the band.
///
/// # Errors
/// If an end lies beyond the band's width, the band ends past [`Grid::MAX_SIDE`], or the system
/// refuses memory.
pub fn reduce(band: &Band, starts: &[Point], exits: &[Point]) -> Result<Summary, Error> {
    reduce_while(band, [starts, exits], Isa::best(), || Ok(()))
}

/// `poll` is called about once a millisecond, and can end the work.
pub(super) fn reduce_while<E: From<Error>>(
    band: &Band,
    ends: [&[Point]; 2],
    isa: Isa,
    poll: impl Fn() -> Result<(), E>,
) -> Result<Summary, E> {
    let (grid, rows) = (&band.grid, band.rows());
    let (width, last) = (grid.width(), grid.height() - 1);
    if rows.end > Grid::MAX_SIDE {
        return Err(Error::Size { width, height: rows.end }.into());
    }
    let mut own = [Vec::new(), Vec::new()];
    for ((role, ends), own) in ["start", "exit"].into_iter().zip(ends).zip(&mut own) {
        if let Some(&cell) = ends.iter().find(|end| end.x >= width && rows.contains(&end.y)) {
            return Err(Error::Outside { role, cell, width, height: rows.end }.into());
        }
        own.extend(ends.iter().filter(|&&end| grid.is_open(band.local(end))));
        own.sort_unstable();
        own.dedup();
    }

    let mut regions = Regions::new(grid, isa, own.iter().flatten().map(|&end| band.local(end)))?;
    // Nothing comes in above the maze's first row.
    let edge_rows = [(band.top > 0).then_some(0), Some(last)].into_iter().flatten();
    let edge_cells = edge_rows.flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
    for cell in edge_cells.chain(own.iter().flatten().map(|&end| band.local(end))) {
        regions.flood(cell, &poll)?;
    }

    let ends = own.map(|ends: Vec<Point>| {
        ends.into_iter().map(|end| (pack(end), regions.label_of_end(band.local(end)))).collect()
    });
    let [top, bottom] = &regions.edges;
    let edges = [if band.top > 0 { Edge::new(top) } else { Edge::default() }, Edge::new(bottom)];
    let Regions { has_loop, visited, .. } = regions;
    Ok(Summary { width, rows, edges, ends, has_loop, visited, checksum: band.checksum() })
}

struct Regions<'a> {
    grid: &'a Grid,
    isa: Isa,
    seen: Pages,
    /// The labels of the first and the last row.
    edges: [Vec<Label>; 2],
    /// The ends, sorted by tile, and their labels.
    ends: Vec<(Patch, Label)>,
    has_loop: Vec<bool>,
    visited: u64,
    /// The flood's tiles with their entry cells: those in hand, and those that follow.
    now: List<Patch>,
    next: List<Patch>,
    /// The tiles since the last poll.
    unpolled: usize,
    /// The pairs of neighbours in the region so far.
    links: u64,
}

/// The tiles between polls.
const TURN: usize = 1 << 14;

impl<'a> Regions<'a> {
    fn new(grid: &'a Grid, isa: Isa, ends: impl Iterator<Item = Point>) -> Result<Self, Error> {
        let mut ends: Vec<_> = ends.map(|end| (grid.layout().locate(end), WALL)).collect();
        ends.sort_unstable_by_key(|(end, _)| end.tile);
        Ok(Self {
            grid,
            isa,
            seen: Pages::zeroed(grid.layout().tiles())?.populated(),
            edges: [0, 1].map(|_| vec![WALL; grid.width() as usize]),
            ends,
            has_loop: Vec::new(),
            visited: 0,
            now: List::default(),
            next: List::default(),
            unpolled: 0,
            links: 0,
        })
    }

    /// Gives the cell's region the next label, unless it has one.
    fn flood<E>(&mut self, cell: Point, poll: impl Fn() -> Result<(), E>) -> Result<(), E> {
        let seed = self.grid.layout().locate(cell);
        if seed.cells & self.grid.tiles()[seed.tile] & !self.seen[seed.tile] == 0 {
            return Ok(());
        }
        let before = self.visited;
        self.links = 0;
        self.next.push(seed);
        while !self.next.is_empty() {
            self.isa.run(Turn(self));
            if self.unpolled >= TURN {
                self.unpolled = 0;
                poll()?;
            }
        }
        self.has_loop.push(self.links >= self.visited - before);
        Ok(())
    }

    fn ends_in(&mut self, tile: usize) -> impl Iterator<Item = &mut (Patch, Label)> {
        let first = self.ends.partition_point(|(end, _)| end.tile < tile);
        self.ends[first..].iter_mut().take_while(move |(end, _)| end.tile == tile)
    }

    fn label_of_end(&mut self, end: Point) -> Label {
        let end = self.grid.layout().locate(end);
        self.ends_in(end.tile)
            .find(|(other, _)| *other == end)
            .map_or(WALL, |&mut (_, label)| label)
    }

    /// Labels those of the newly won cells that are ends or on an edge.
    #[inline(always)]
    fn label(&mut self, won: Patch) {
        let label = self.has_loop.len() as Label;
        let (column, row) = self.grid.layout().column_and_row(won.tile);
        for (edge, y) in self.edges.iter_mut().zip([0, self.grid.height() as usize - 1]) {
            let mut cells = if row == y / 8 + 1 { (won.cells >> (y % 8 * 8)) as u8 } else { 0 };
            while cells != 0 {
                edge[(column - 1) * 8 + cells.trailing_zeros() as usize] = label;
                cells &= cells - 1;
            }
        }
        if !self.ends.is_empty() {
            let reached = self.ends_in(won.tile).filter(|(end, _)| end.cells & won.cells != 0);
            reached.for_each(|end| end.1 = label);
        }
    }
}

/// Floods on, a generation of tiles at a time, which keeps the lists as short as a frontier.
struct Turn<'a, 'grid>(&'a mut Regions<'grid>);

impl Kernel for Turn<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(regions) = self;
        let open = regions.grid.tiles();
        let mut now = std::mem::take(&mut regions.now);
        while !regions.next.is_empty() && regions.unpolled < TURN {
            regions.next.move_newest(usize::MAX, &mut now);
            regions.unpolled += now.len();
            for batch in now.as_slice().chunks(LANES) {
                let (mut terrain, mut flooded) = ([0; LANES], [0; LANES]);
                for (lane, task) in batch.iter().enumerate() {
                    (terrain[lane], flooded[lane]) = (open[task.tile], task.cells);
                }
                match batch {
                    [_] => flooded[0] = Terrain::new(terrain[0]).flood(flooded[0]),
                    _ => flooded = Terrain::new(V::new(terrain)).flood(V::new(flooded)).words(),
                }
                for (task, cells) in batch.iter().zip(flooded) {
                    claim(regions, Patch { tile: task.tile, cells });
                }
            }
        }
        regions.now = now;
    }
}

/// Takes what is new of whole pieces, counts its cells and links, and lists the ways out of it.
#[inline(always)]
fn claim(regions: &mut Regions, Patch { tile, cells }: Patch) {
    use Direction::{East, South};
    let (open, seen) = (regions.grid.tiles(), &mut *regions.seen);
    let won = cells & !seen[tile];
    seen[tile] |= won;
    let next = regions.grid.layout().around(tile);
    let spills = Direction::ALL.map(|way| tile::spill(won, way) & open[next[way as usize]]);
    // Each link is counted from its western or northern cell.
    let links = |way: Direction| (tile::shift(won, way) & won | spills[way as usize]).count_ones();
    regions.links += u64::from(links(East) + links(South));
    regions.visited += u64::from(won.count_ones());
    regions.next.with_room(
        4,
        #[inline(always)]
        |tail| {
            for (tile, spill) in next.into_iter().zip(spills) {
                let cells = spill & !seen[tile];
                tail.push_if(cells != 0, Patch { tile, cells });
            }
        },
    );
    regions.label(Patch { tile, cells: won });
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator};

    #[test]
    fn every_instruction_set_gives_the_same_summary() {
        for &family in Family::ALL {
            let maze = Generator::new(family, 203, 61).seed(1);
            let (band, ends) = (Band::new(8, maze.grid().unwrap()), [Point::new(1, 9)]);
            let summary = |isa| reduce_while(&band, [&ends, &[]], isa, || Ok::<_, Error>(()));
            assert!(Isa::available().all(|isa| summary(isa) == summary(Isa::PORTABLE)), "{family}");
        }
    }
}
