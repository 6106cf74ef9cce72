//! Measuring a set of pixels, held as the open cells of a grid.

use std::ops::Range;

use crate::grid::rows::{RowReader, span};
use crate::{Grid, Point};

/// Pixels side by side in a row.
pub(super) struct Run {
    pub(super) y: u64,
    pub(super) columns: Range<u64>,
}

impl Run {
    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        self.columns.clone().map(|x| Point::new(x, self.y))
    }
}

pub(super) fn length(range: &Range<u64>) -> u64 {
    range.end - range.start
}

/// The smallest range that holds both.
pub(super) fn hull(a: Range<u64>, b: Range<u64>) -> Range<u64> {
    a.start.min(b.start)..a.end.max(b.end)
}

/// The cell and the eight round it.
pub(super) fn around(Point { x, y }: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |i| Point::new((x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1)))
}

fn each_row(plane: &Grid, mut visit: impl FnMut(u64, &[u64])) {
    let mut rows = RowReader::default();
    (0..plane.height()).for_each(|y| visit(y, rows.row(plane, y)));
}

/// The runs from the top down, unless there are more than `most`.
pub(super) fn runs(plane: &Grid, most: u64) -> Option<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    each_row(plane, |y, row| {
        for (left, mut cells) in (0..).step_by(64).zip(row.iter().copied()) {
            while cells != 0 && runs.len() as u64 <= most {
                let first = u64::from(cells.trailing_zeros());
                let end = first + u64::from((cells >> first).trailing_ones());
                cells &= !span(0, first..end);
                match runs.last_mut() {
                    Some(run) if (run.y, run.columns.end) == (y, left + first) => {
                        run.columns.end = left + end;
                    }
                    _ => runs.push(Run { y, columns: left + first..left + end }),
                }
            }
        }
    });
    (runs.len() as u64 <= most).then_some(runs)
}

/// How many columns and how many rows have any of the pixels.
pub(super) fn occupied(plane: &Grid) -> [u64; 2] {
    let (mut columns, mut rows) = (vec![0; plane.row_words()], 0);
    each_row(plane, |_, row| {
        columns.iter_mut().zip(row).for_each(|(seen, cells)| *seen |= cells);
        rows += u64::from(row.iter().any(|&cells| cells != 0));
    });
    [columns.iter().map(|word: &u64| u64::from(word.count_ones())).sum(), rows]
}

/// The columns and the rows that the walls span.
pub(super) fn wall_bounds(grid: &Grid) -> Option<[Range<u64>; 2]> {
    let mut bounds: Option<[Range<u64>; 2]> = None;
    each_row(grid, |y, row| {
        let mut walls = (row.iter().enumerate())
            .map(|(word, open)| (64 * word as u64, !open & span(word, 0..grid.width())))
            .filter(|&(_, walls)| walls != 0);
        let Some(left) = walls.next() else { return };
        let right = walls.next_back().unwrap_or(left);
        let first = left.0 + u64::from(left.1.trailing_zeros());
        let end = right.0 + u64::from(right.1.ilog2()) + 1;
        let [columns, rows] = bounds.take().unwrap_or([first..end, y..y]);
        bounds = Some([hull(columns, first..end), rows.start..y + 1]);
    });
    bounds
}

/// How much there is of a set of pixels.
pub(super) struct Amount {
    pub(super) area: u64,
    /// The length of its top and left edges, which does not grow with the width of a stroke.
    pub(super) edge: u64,
}

/// Measures the walls that lie in any of the planes, and the other walls.
pub(super) fn walls_in_and_out(grid: &Grid, planes: &[&Grid]) -> [Amount; 2] {
    [0, u64::MAX].map(|outside| {
        let mut readers: Vec<_> = planes.iter().map(|_| RowReader::default()).collect();
        let (mut union, mut above) = (vec![0; grid.row_words()], vec![0; grid.row_words()]);
        let mut amount = Amount { area: 0, edge: 0 };
        each_row(grid, |y, open| {
            union.fill(0);
            for (reader, plane) in readers.iter_mut().zip(planes) {
                union.iter_mut().zip(reader.row(plane, y)).for_each(|(all, more)| *all |= more);
            }
            let mut before = 0;
            for (word, above) in above.iter_mut().enumerate() {
                let cells = !open[word] & (union[word] ^ outside) & span(word, 0..grid.width());
                let (top, left) = (cells & !*above, cells & !(cells << 1 | before >> 63));
                amount.area += u64::from(cells.count_ones());
                amount.edge += u64::from(top.count_ones() + left.count_ones());
                (*above, before) = (cells, cells);
            }
        });
        amount
    })
}

/// Opens every cell of the plane in the grid.
pub(super) fn open(grid: &mut Grid, plane: &Grid) {
    let (mut rows, mut more) = (vec![0; 8 * grid.row_words()], vec![0; 8 * grid.row_words()]);
    for top in (0..grid.height()).step_by(8) {
        grid.read_tile_row(top, &mut rows);
        plane.read_tile_row(top, &mut more);
        rows.iter_mut().zip(&more).for_each(|(cells, more)| *cells |= more);
        grid.write_tile_row(top, &rows);
    }
}
