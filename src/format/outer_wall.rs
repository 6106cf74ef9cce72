//! The wall round a maze: the border of the walls' bounding box, if that is mostly wall.

use std::iter::successors;
use std::ops::Range;

use super::MOST_END_CELLS;
use super::cells::Cells;
use crate::Point;
use crate::grid::rows::span;

/// The gaps whose places are kept. Any more are only counted.
const GAPS_KEPT: usize = 4;
/// How far into a thick wall its clean outline is looked for.
const MOST_LAYERS: usize = 16;

#[derive(Clone)]
pub(super) struct OuterWall {
    bounds: Bounds,
    /// The first few runs of open cells, as distances clockwise from the top-left corner.
    gaps: Vec<Range<u64>>,
    gap_count: u64,
    open_cells: u64,
}

impl OuterWall {
    pub(super) fn find(grid: &impl Cells) -> Option<Self> {
        let bounds = Bounds::of_walls(grid)?;
        let wall = Self::along(grid, bounds);
        if wall.as_ref().is_some_and(Self::has_two_gaps) || !bounds.has_margin(grid) {
            return wall;
        }
        // A caption, a speck or a blurred edge in the margin makes the box larger than the maze.
        let walls = Self::within(grid, bounds);
        let plain = || walls.iter().find(|wall| wall.is_solid()).cloned();
        walls.iter().find(|wall| wall.has_two_gaps()).cloned().or(wall).or_else(plain)
    }

    /// The wall with two gaps that this one holds, if this is only a frame round a margin.
    pub(super) fn framed(&self, grid: &impl Cells) -> Option<Self> {
        let unbroken = |bounds| Self::along(grid, bounds).is_some_and(|wall| wall.gap_count == 0);
        let mut layers = successors(Some(self.bounds), |bounds| bounds.inset()).take(MOST_LAYERS);
        let margin = layers.find(|&bounds| !unbroken(bounds))?;
        let clear =
            (0..margin.perimeter()).all(|distance| grid.is_open(margin.border_cell(distance)));
        clear.then(|| Self::within(grid, margin))?.into_iter().find(Self::has_two_gaps)
    }

    /// The borders inside `bounds` that could be the wall, the likeliest first.
    fn within(grid: &impl Cells, bounds: Bounds) -> Vec<Self> {
        let trimmed = [4, 7].into_iter().filter_map(|eighths| bounds.trimmed(grid, eighths));
        let mut walls: Vec<Self> = trimmed.filter_map(|bounds| Self::along(grid, bounds)).collect();
        // Round or notched corners and ragged edges are gaps in a thick wall's outer layers only.
        let layers = walls.iter().flat_map(|wall| {
            successors(wall.next_layer(grid), |layer| layer.next_layer(grid)).take(MOST_LAYERS)
        });
        walls.extend(layers.collect::<Vec<_>>());
        walls
    }

    /// The border one cell further in, if this has too many gaps and that is still the wall.
    fn next_layer(&self, grid: &impl Cells) -> Option<Self> {
        let bounds = self.bounds.inset().filter(|_| self.gap_count > 2)?;
        Self::along(grid, bounds).filter(Self::is_solid)
    }

    fn has_two_gaps(&self) -> bool {
        self.gap_count == 2
    }

    /// Whether seven eighths are wall, which is no accident.
    fn is_solid(&self) -> bool {
        8 * self.open_cells <= self.bounds.perimeter()
    }

    pub(super) fn gap_count(&self) -> u64 {
        self.gap_count
    }

    fn along(grid: &impl Cells, bounds: Bounds) -> Option<Self> {
        // A box with no inside is an obstacle.
        if bounds.across() < 2 || bounds.down() < 2 {
            return None;
        }
        let is_open = |distance| grid.is_open(bounds.border_cell(distance));
        // Setting out from a wall keeps a gap that turns the first corner in one piece.
        let from = (0..bounds.perimeter()).find(|&distance| !is_open(distance))?;
        let mut wall = Self { bounds, gaps: Vec::new(), gap_count: 0, open_cells: 0 };
        let mut last_wall = from;
        for distance in (from + 1..=from + bounds.perimeter()).filter(|&d| !is_open(d)) {
            let gap = last_wall + 1..distance;
            last_wall = distance;
            if !gap.is_empty() {
                wall.open_cells += gap.end - gap.start;
                wall.gap_count += 1;
                if wall.gaps.len() < GAPS_KEPT {
                    wall.gaps.push(gap);
                }
            }
        }
        (2 * wall.open_cells < bounds.perimeter()).then_some(wall)
    }

    /// The cells of each gap if there are exactly two, the one nearer the top left first.
    /// Otherwise, what there is instead.
    pub(super) fn two_gaps(&self) -> Result<[Vec<Point>; 2], String> {
        let cell = |distance| self.bounds.border_cell(distance);
        if let [a, b] = &self.gaps[..] {
            if self.open_cells > MOST_END_CELLS {
                return Err(format!("the outer wall's gaps have over {MOST_END_CELLS} cells"));
            }
            let mut gaps = [a, b].map(|gap| gap.clone().map(cell).collect::<Vec<_>>());
            gaps.iter_mut().for_each(|gap| gap.sort_unstable());
            gaps.sort_by_key(|gap| gap.iter().map(|cell| (cell.x + cell.y, cell.y)).min());
            return Ok(gaps);
        }
        let places: Vec<String> = self.gaps.iter().map(|gap| cell(gap.start).to_string()).collect();
        let (places, count) = (places.join(" and "), self.gap_count);
        Err(match count {
            0 => "the outer wall has no gap".into(),
            1 => format!("the outer wall has only one gap, at {places}"),
            _ if count > GAPS_KEPT as u64 => format!("the outer wall has {count} gaps, not two"),
            _ => format!("the outer wall has {count} gaps, not two, at {places}"),
        })
    }

    /// Whether the cell is in the wall or within it.
    pub(super) fn encloses(&self, cell: Point) -> bool {
        let Bounds { first, last } = self.bounds;
        (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y)
    }

    /// Makes walls of the cells outside, and tells whether there were any.
    pub(super) fn block_margin(&self, grid: &mut impl Cells) -> bool {
        let Bounds { first, last } = self.bounds;
        if (self.bounds.across() + 1, self.bounds.down() + 1) == (grid.width(), grid.height()) {
            return false;
        }
        grid.keep_only([first, last]);
        true
    }
}

/// The width and height of the smallest box that holds every wall.
pub(super) fn extent(grid: &impl Cells) -> Option<(u64, u64)> {
    Bounds::of_walls(grid).map(|bounds| (bounds.across() + 1, bounds.down() + 1))
}

/// A rectangle, by its top-left and bottom-right cells.
#[derive(Clone, Copy)]
struct Bounds {
    first: Point,
    last: Point,
}

impl Bounds {
    /// The smallest that holds every wall. Without a margin, only the outermost rows are read.
    fn of_walls(grid: &impl Cells) -> Option<Self> {
        let mut rows = vec![0; 8 * grid.row_words()];
        let mut bounds = None;
        let mut tops = (0..grid.height().div_ceil(8)).map(|tile_row| 8 * tile_row);
        for top in tops.by_ref() {
            Self::include(&mut bounds, grid, top, &mut rows);
            if bounds.is_some_and(|bounds| bounds.across() + 1 == grid.width()) {
                break;
            }
        }
        // If rows are left, the box is as wide as it can be, and only the lowest wall matters.
        tops.rfind(|&top| Self::include(&mut bounds, grid, top, &mut rows));
        bounds
    }

    /// Grows `bounds` round the walls of the eight rows from `top`, and tells whether they have any.
    fn include(bounds: &mut Option<Self>, grid: &impl Cells, top: u64, rows: &mut [u64]) -> bool {
        grid.read_tile_row(top, rows);
        let mut found = false;
        for (y, row) in (top..grid.height()).zip(rows.chunks_exact(grid.row_words())) {
            let mut walls = (row.iter().enumerate())
                .map(|(word, open)| (64 * word as u64, !open & span(word, 0..grid.width())))
                .filter(|&(_, walls)| walls != 0);
            let Some(left) = walls.next() else { continue };
            let right = walls.next_back().unwrap_or(left);
            let first = Point::new(left.0 + u64::from(left.1.trailing_zeros()), y);
            let last = Point::new(right.0 + u64::from(right.1.ilog2()), y);
            let old = bounds.unwrap_or(Self { first, last });
            *bounds = Some(Self {
                first: Point::new(old.first.x.min(first.x), old.first.y.min(y)),
                last: Point::new(old.last.x.max(last.x), old.last.y.max(y)),
            });
            found = true;
        }
        found
    }

    /// Whether open cells lie on every side.
    fn has_margin(self, grid: &impl Cells) -> bool {
        let Self { first, last } = self;
        first.x > 0 && first.y > 0 && last.x + 1 < grid.width() && last.y + 1 < grid.height()
    }

    /// Moves each side in, by a third at most, to a line of more than so many eighths wall.
    fn trimmed(self, grid: &impl Cells, eighths: u64) -> Option<Self> {
        let trim = |lines: [u64; 2], along: [u64; 2], cell: fn(u64, u64) -> Point| {
            let solid = |&line: &u64| {
                let walls = (along[0]..=along[1]).filter(|&at| !grid.is_open(cell(line, at)));
                8 * walls.count() as u64 > eighths * (along[1] - along[0] + 1)
            };
            let inset = 0..=(lines[1] - lines[0]) / 3;
            let low = inset.clone().map(|by| lines[0] + by).find(solid)?;
            Some([low, inset.map(|by| lines[1] - by).find(solid)?])
        };
        let columns = [self.first.x, self.last.x];
        let [top, bottom] = trim([self.first.y, self.last.y], columns, |y, x| Point::new(x, y))?;
        let [left, right] = trim(columns, [top, bottom], Point::new)?;
        Some(Self { first: Point::new(left, top), last: Point::new(right, bottom) })
    }

    /// Moves each side in by one, unless nothing would be left.
    fn inset(self) -> Option<Self> {
        let Self { first, last } = self;
        (self.across() >= 2 && self.down() >= 2).then(|| Self {
            first: Point::new(first.x + 1, first.y + 1),
            last: Point::new(last.x - 1, last.y - 1),
        })
    }

    /// The steps along the top.
    fn across(self) -> u64 {
        self.last.x - self.first.x
    }

    /// The steps down a side.
    fn down(self) -> u64 {
        self.last.y - self.first.y
    }

    fn perimeter(self) -> u64 {
        2 * (self.across() + self.down())
    }

    /// The cell of the border that lies this far clockwise from the top-left corner.
    fn border_cell(self, distance: u64) -> Point {
        let half = self.perimeter() / 2;
        let along = distance % half;
        let (dx, dy) = (along.min(self.across()), along.saturating_sub(self.across()));
        if (distance / half).is_multiple_of(2) {
            Point::new(self.first.x + dx, self.first.y + dy)
        } else {
            Point::new(self.last.x - dx, self.last.y - dy)
        }
    }
}
