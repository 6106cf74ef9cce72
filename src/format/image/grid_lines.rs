//! Thin lines ruled between the squares of a picture, which are no walls.
//!
//! No maze has unbroken walls at even steps both across and down, since they would shut in every
//! square. So such lines are erased: each pixel of one is open if both its sides are.

use std::ops::Range;

use super::plane::{self, length};
use crate::{Grid, Point};

/// A square is at least this many times as wide as a line.
const THINNESS: u64 = 2;
/// If no more than one square in so many is wall, the walls may lie along the lines.
const FEW: usize = 20;

/// The cell that is so far along a line, and so far across the lines.
type Axis = fn(u64, u64) -> Point;

const ROWS: Axis = Point::new;
const COLUMNS: Axis = |along, across| Point::new(across, along);

pub(super) struct GridLines([Ruling; 2]);

/// The lines that run one way.
struct Ruling {
    cell: Axis,
    along: Range<u64>,
    lines: Vec<Range<u64>>,
}

impl GridLines {
    pub(super) fn find(grid: &Grid) -> Option<Self> {
        let [columns, rows] = plane::wall_bounds(grid)?;
        let across = Ruling::find(grid, ROWS, &columns, &rows)?;
        Some(Self([across, Ruling::find(grid, COLUMNS, &rows, &columns)?]))
    }

    /// Erases the lines, unless too few squares are walls for it to be a maze of squares.
    pub(super) fn erase(&self, grid: &mut Grid) -> bool {
        let [rows, columns] = &self.0;
        let squares =
            || rows.middles().flat_map(|y| columns.middles().map(move |x| Point::new(x, y)));
        let solid = FEW * squares().filter(|&cell| !grid.is_open(cell)).count() > squares().count();
        if solid {
            self.0.iter().for_each(|ruling| ruling.erase(grid));
        }
        solid
    }
}

impl Ruling {
    fn find(grid: &Grid, cell: Axis, along: &Range<u64>, across: &Range<u64>) -> Option<Self> {
        // Every line passes the middle, and from there most other walls soon end.
        let middle = along.start.midpoint(along.end);
        let wall = |at| {
            // Noise may take single pixels from a line, but not every other one.
            let is_wall = |x: u64| !grid.is_open(cell(x, at));
            let goes_on = |&x: &u64| {
                is_wall(x)
                    || [-2, -1, 1, 2].into_iter().all(|by| is_wall(x.wrapping_add_signed(by)))
            };
            let before = (along.start..middle).rev().take_while(goes_on).count() as u64;
            middle - before..middle + (middle..along.end).take_while(goes_on).count() as u64
        };
        let longest = across.clone().map(wall).max_by_key(length)?;
        let mut bands: Vec<Range<u64>> = Vec::new();
        for at in across.clone().filter(|&at| length(&wall(at)) + 3 >= length(&longest)) {
            match bands.last_mut() {
                Some(band) if band.end == at => band.end += 1,
                _ => bands.push(at..at + 1),
            }
        }
        let mut squares: Vec<u64> = bands.windows(2).map(|two| two[1].start - two[0].end).collect();
        squares.sort_unstable();
        let square = *squares.get(squares.len() / 2)?;
        let even = squares.iter().filter(|other| other.abs_diff(square) <= 2 + square / 8).count();
        let thin = || bands.iter().map(length).filter(|width| THINNESS * width <= square);
        let ruled = even >= 3 && 4 * even >= 3 * squares.len() && 2 * thin().count() >= even;
        if !ruled || 2 * length(&longest) <= length(along) {
            return None;
        }
        let width = thin().sum::<u64>() / thin().count() as u64;
        let lines = bands.iter().flat_map(|band| lines_in(band, width, square)).collect();
        Some(Self { cell, along: longest, lines })
    }

    /// The middle of each square.
    fn middles(&self) -> impl Iterator<Item = u64> {
        self.lines.windows(2).map(|two| two[0].end.midpoint(two[1].start))
    }

    fn erase(&self, grid: &mut Grid) {
        for line in &self.lines {
            let is_clear = |grid: &Grid, x| {
                let sides = [line.start.wrapping_sub(1), line.end].map(|at| (self.cell)(x, at));
                sides.iter().all(|&side| grid.is_open(side) || !grid.contains(side))
            };
            // A frame round open squares keeps a path from leaving by the margin.
            let is_frame = [self.lines.first(), self.lines.last()].contains(&Some(line));
            let clear = self.along.clone().filter(|&x| is_clear(grid, x)).count() as u64;
            if is_frame && 2 * clear > length(&self.along) {
                continue;
            }
            for x in self.along.clone() {
                let open = is_clear(grid, x);
                line.clone().for_each(|at| grid.set((self.cell)(x, at), open));
            }
        }
    }
}

/// The lines in a band of unbroken wall. A thick one is whole rows of squares, with their lines.
fn lines_in(band: &Range<u64>, width: u64, square: u64) -> Vec<Range<u64>> {
    if THINNESS * length(band) <= square {
        return vec![band.clone()];
    }
    let (between, step) = (length(band) - width, square + width);
    let squares = (between + step / 2) / step;
    let starts =
        (0..=squares).filter_map(|i| Some(band.start + (i * between).checked_div(squares)?));
    starts.map(|start| start..start + width).collect()
}
