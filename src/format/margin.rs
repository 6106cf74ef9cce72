//! The ground outside a maze's outer wall, which is no way through the maze.

use super::Ends;
use super::cells::Cells;
use super::outer_wall::{Bounds, OuterWall, Outline};
use crate::grid::rows::{RowReader, span};
use crate::{Error, Grid, Point};

/// How many of its own widths a porch reaches from a door.
const PORCH_WIDTHS: u64 = 4;
/// Past so many doors there are no porches, since each is measured against all the others.
const MOST_PORCHES: usize = 64;

/// What the caller asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Margin {
    #[default]
    Auto,
    Open,
    Wall,
}

/// The door that an end outside belongs to: the one in whose porch it lies. A colour mark points at
/// the nearest of one or two from any distance.
pub(super) fn door_for(wall: &OuterWall, end: &Ends, is_mark: bool) -> Option<usize> {
    let (door, _) = wall.nearest_door(&end.cells)?;
    let in_porch =
        || porches(wall).get(door).is_some_and(|porch| porch.distance_to(&end.cells) == 0);
    (is_mark && wall.doors.len() <= 2 || in_porch()).then_some(door)
}

/// A margin that is about to be blocked.
pub(super) struct Outside {
    kept: Enclosure,
    porches: Vec<Bounds>,
    /// Whether later ends outside get only the porches, and not the whole margin.
    is_strict: bool,
}

impl Outside {
    pub(super) fn new(wall: &OuterWall, is_strict: bool) -> Self {
        let kept = Enclosure { outline: wall.outline.clone(), porches: Vec::new() };
        Self { kept, porches: porches(wall), is_strict }
    }

    /// Keeps the porches open in which these cells lie, and tells whether all lie in one.
    pub(super) fn admit(&mut self, cells: &[Point]) -> bool {
        let used = self.porches.iter().filter(|porch| porch.distance_to(cells) == 0);
        self.kept.porches.extend(used);
        cells.iter().all(|&cell| self.kept.porches.iter().any(|porch| porch.contains(cell)))
    }

    /// None if there is no margin.
    pub(super) fn block(self, grid: &mut impl Block) -> Option<Blocked> {
        let Self { kept, porches, is_strict } = self;
        if kept.outline.is_box(Bounds::of_grid(grid)) {
            return None;
        }
        let wider = is_strict.then(|| Enclosure { outline: kept.outline.clone(), porches });
        Some(Blocked { strays: grid.keep_only(&kept), kept, wider })
    }
}

/// The ground round a door from which an end outside may reach it. It stops short of any other
/// door's, and of any notch that another touches, so that porches are dead ends and shorten no path.
fn porches(wall: &OuterWall) -> Vec<Bounds> {
    if wall.doors.len() > MOST_PORCHES {
        return Vec::new();
    }
    let doors: Vec<Bounds> = wall.door_bounds().collect();
    let maze = wall.outline.bounds();
    let reach = |door: &Bounds| {
        let wanted = PORCH_WIDTHS * door.width().max(door.height());
        let wanted = wanted.max(maze.width().min(maze.height()) / 8);
        let others = doors.iter().filter(|other| *other != door);
        others.map(|other| other.distance(*door).saturating_sub(2) / 2).fold(wanted, u64::min)
    };
    let mut reaches: Vec<u64> = doors.iter().map(reach).collect();
    loop {
        let porches: Vec<Bounds> =
            doors.iter().zip(&reaches).map(|(door, &by)| door.grown(by)).collect();
        let joins_two =
            |notch: &Bounds| porches.iter().filter(|porch| porch.distance(*notch) <= 1).count() > 1;
        if !wall.notches.iter().any(joins_two) || reaches.iter().all(|&by| by == 0) {
            return porches;
        }
        reaches.iter_mut().for_each(|by| *by = *by * 3 / 4);
    }
}

/// The cells that stay as the file has them, while all others become walls.
#[derive(Debug, Clone)]
pub(super) struct Enclosure {
    outline: Outline,
    porches: Vec<Bounds>,
}

impl Enclosure {
    /// Sets `mask` to its cells in row `y`.
    pub(super) fn row(&self, y: u64, mask: &mut [u64]) {
        self.row_from(Point::new(0, y), mask);
    }

    /// Sets `mask` to its cells in a row, from this one on.
    pub(super) fn row_from(&self, Point { x: left, y }: Point, mask: &mut [u64]) {
        let porches =
            self.porches.iter().filter(|porch| (porch.first.y..=porch.last.y).contains(&y));
        let porches = porches.map(|porch| porch.first.x..porch.last.x + 1);
        mask.fill(0);
        for columns in self.outline.spans(y).into_iter().chain(porches) {
            let columns = columns.start.saturating_sub(left)..columns.end.saturating_sub(left);
            let words =
                (columns.start / 64) as usize..mask.len().min(columns.end.div_ceil(64) as usize);
            if words.is_empty() {
                continue;
            }
            let (first, last) = (words.start, words.end - 1);
            mask[first] |= span(first, columns.clone());
            mask[last] |= span(last, columns);
            mask[(first + 1).min(last)..last].fill(u64::MAX);
        }
    }
}

/// Cells whose margin can be blocked.
pub(super) trait Block: Cells {
    /// Makes walls of all but the enclosure. Returns the walls that were outside it, where it is of
    /// use to know them.
    fn keep_only(&mut self, enclosure: &Enclosure) -> Vec<Stray>;
}

/// The walls in one word of a row of the margin, such as part of a caption.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stray {
    y: u64,
    word: usize,
    walls: u64,
}

impl Block for Grid {
    fn keep_only(&mut self, enclosure: &Enclosure) -> Vec<Stray> {
        let (words, width, height) = (self.row_words(), self.width(), self.height());
        let (mut masks, mut strays) = (vec![0; 8 * words], Vec::new());
        for top in (0..height).step_by(8) {
            let mut inside = vec![u64::MAX; words];
            for (y, mask) in (top..height).zip(masks.chunks_exact_mut(words)) {
                enclosure.row(y, mask);
                inside.iter_mut().zip(&*mask).for_each(|(all, kept)| *all &= kept);
            }
            for word in (0..words).filter(|&word| inside[word] != u64::MAX) {
                let (mut lines, columns) = (self.read_word(top, word), span(word, 0..width));
                for (line, (y, cells)) in (top..height).zip(&mut lines).enumerate() {
                    let kept = masks[line * words + word];
                    let walls = !(*cells | kept) & columns;
                    strays.extend((walls != 0).then_some(Stray { y, word, walls }));
                    *cells &= kept;
                }
                self.write_word(top, word, lines);
            }
        }
        strays.sort_unstable_by_key(|stray| stray.y);
        strays
    }
}

/// What it takes to open a blocked margin again, for ends that come later and lie outside.
#[derive(Debug)]
pub(super) struct Blocked {
    kept: Enclosure,
    strays: Vec<Stray>,
    /// What such ends may use, or none for the whole margin.
    wider: Option<Enclosure>,
}

impl Blocked {
    /// A copy of the blocked `grid` with the wider ground open.
    pub(super) fn reopened(&self, grid: &Grid) -> Result<Grid, Error> {
        let (mut rows, mut kept) = (RowReader::default(), vec![0; grid.row_words()]);
        let mut strays = self.strays.iter().peekable();
        Grid::from_rows(grid.width(), grid.height(), |y, row| {
            match &self.wider {
                Some(wider) => wider.row(y, row),
                None => row.fill(u64::MAX),
            }
            while let Some(stray) = strays.next_if(|stray| stray.y == y) {
                row[stray.word] &= !stray.walls;
            }
            self.kept.row(y, &mut kept);
            for ((cells, kept), inside) in row.iter_mut().zip(&kept).zip(rows.row(grid, y)) {
                *cells = *cells & !kept | inside;
            }
            Ok(())
        })
    }

    /// Whether [`reopened`](Self::reopened) may differ from the grid at this cell.
    pub(super) fn reopens(&self, cell: Point) -> bool {
        let in_porch = |wider: &Enclosure| wider.porches.iter().any(|porch| porch.contains(cell));
        !self.kept.outline.contains(cell) && self.wider.as_ref().is_none_or(in_porch)
    }
}
