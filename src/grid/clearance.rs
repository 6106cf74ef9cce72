//! How far each cell is from a wall, as the crow flies: closing the cells near walls, and pricing them.

use super::rows::{RowReader, span};
use super::{Grid, Point};
use crate::Error;
use crate::base::pages::zeroed_vec;

/// Up to this radius, spreading the walls as bits beats measuring each cell.
pub(crate) const SPREAD_UP_TO: u64 = 128;

/// Asked before each row. The work ends with its error.
pub(crate) type Proceed<'a> = &'a dyn Fn() -> Result<(), Error>;

impl Grid {
    /// The cells that a disc of this radius can stand on: those with no wall's centre within
    /// `radius` of their own, by exact Euclidean distance. Beyond the edge is not wall. Costs are kept.
    ///
    /// ```
    /// use mazerace::{Grid, Point};
    /// let grid = Grid::from_walls_fn(5, 5, |cell| cell == Point::new(2, 2))?;
    /// assert_eq!(grid.inflate(1.0)?.open_cells(), 25 - 5);
    /// assert_eq!(grid.inflate(1.5)?.open_cells(), 25 - 9);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn inflate(&self, radius: f64) -> Result<Self, Error> {
        self.inflate_while(radius, &|| Ok(()))
    }

    pub(crate) fn inflate_while(&self, radius: f64, proceed: Proceed) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Error::Invalid(format!("the radius is {radius}: use a number from 0 up")));
        }
        // The greatest squared distance whose root is within the radius.
        let about = radius.min(2.0 * Self::MAX_SIDE as f64).powi(2) as u64;
        let within = (0..=about + 1).rev().find(|&square| (square as f64).sqrt() <= radius);
        let within = within.unwrap_or(0);
        let inflated = if within.isqrt() <= SPREAD_UP_TO {
            self.with_walls_spread(within, proceed)?
        } else {
            self.with_walls_measured(within, proceed)?
        };
        match self.costs() {
            Some(costs) => Ok(inflated.with_costs(costs.copied()?)),
            None => Ok(inflated),
        }
    }

    /// As [`with_walls_spread`](Self::with_walls_spread), in a time that does not depend on `within`.
    /// The nearest wall in each column closes a stretch of the row.
    fn with_walls_measured(&self, within: u64, proceed: Proceed) -> Result<Self, Error> {
        let clearance = Clearance::new(self, proceed)?;
        // For each gap, the cells that it closes to one side, with its own. The last is for all greater gaps.
        let stretch = |gap: u64| (1 + (within - gap * gap).isqrt()).min(self.width);
        let stretches: Vec<u64> =
            (0..=within.isqrt().min(self.height)).map(stretch).chain([0]).collect();
        let stretch = |gap: u32| stretches[(gap as usize).min(stretches.len() - 1)];
        Self::from_rows(self.width, self.height, |y, open| {
            proceed()?;
            let (gaps, mut closed_to, mut closed_from) = (clearance.gaps_in(y), 0, i64::MAX);
            for ((first, gaps), word) in (0..).step_by(64).zip(gaps.chunks(64)).zip(&mut *open) {
                *word = (0..).zip(gaps).fold(0, |word, (bit, &gap)| {
                    closed_to = u64::max(closed_to, first + bit + stretch(gap));
                    word | u64::from(closed_to <= first + bit) << bit
                });
            }
            for (index, (gaps, word)) in gaps.chunks(64).zip(open).enumerate().rev() {
                *word &= gaps.iter().enumerate().rfold(0, |word, (bit, &gap)| {
                    let x = (64 * index + bit) as i64;
                    closed_from = closed_from.min(x + 1 - stretch(gap) as i64);
                    word << 1 | u64::from(x < closed_from)
                });
            }
            Ok(())
        })
    }

    /// Closes the cells whose squared distance from a wall is at most `within`.
    fn with_walls_spread(&self, within: u64, proceed: Proceed) -> Result<Self, Error> {
        let (words, reach) = (self.row_words(), within.isqrt());
        // The rows within reach, by their numbers modulo their count. Past the width they are open.
        let count = (2 * reach + 1).min(self.height);
        let mut near: Vec<u64> = zeroed_vec(count * words as u64)?;
        let place = |y: u64| (y % count) as usize * words..(y % count + 1) as usize * words;
        let (mut reader, mut unread) = (RowReader::default(), 0..self.height);
        let mut before = vec![u64::MAX; words + 2];
        Self::from_rows(self.width, self.height, |y, open| {
            proceed()?;
            for next in unread.by_ref().take(if y == 0 { reach as usize + 1 } else { 1 }) {
                let row = &mut near[place(next)];
                row.copy_from_slice(reader.row(self, next));
                row[words - 1] |= !span(words - 1, 0..self.width);
            }
            // A row joins when as many steps sideways are left as the disc is wide there.
            open.fill(u64::MAX);
            let mut gap = 0;
            for left in (0..=reach).rev() {
                while gap * gap + left * left <= within {
                    let rows = [y.wrapping_sub(gap), y + gap].into_iter();
                    for row in rows.filter(|&row| row < self.height) {
                        open.iter_mut()
                            .zip(&near[place(row)])
                            .for_each(|(cells, row)| *cells &= row);
                    }
                    gap += 1;
                }
                if left > 0 {
                    before[1..=words].copy_from_slice(open);
                    for (cells, &[west, own, east]) in open.iter_mut().zip(before.array_windows()) {
                        *cells = own & (own << 1 | west >> 63) & (own >> 1 | east << 63);
                    }
                }
            }
            Ok(())
        })
    }
}

/// Squared distances to the nearest wall, a row at a time, by the method of Meijster and others.
pub(crate) struct Clearance {
    width: usize,
    /// For each cell, the rows to the nearest wall in its column.
    gaps: Vec<u32>,
    /// The columns whose walls are nearest to some of the row, each with the first cell of those.
    nearest: Vec<(u64, u64)>,
    squares: Vec<u64>,
}

impl Clearance {
    /// The gap in a column with no wall.
    const NO_WALL: u32 = u32::MAX;

    pub(crate) fn new(grid: &Grid, proceed: Proceed) -> Result<Self, Error> {
        let width = grid.width as usize;
        let mut gaps: Vec<u32> = zeroed_vec(grid.width * grid.height)?;
        let (mut reader, mut last) = (RowReader::default(), vec![Self::NO_WALL; width]);
        for (y, row) in (0..).zip(gaps.chunks_mut(width)) {
            proceed()?;
            let open = reader.row(grid, y);
            for (x, gap) in last.iter_mut().enumerate() {
                *gap = gap.saturating_add(1) * (open[x / 64] >> (x % 64) & 1) as u32;
            }
            row.copy_from_slice(&last);
        }
        for row in gaps.chunks_mut(width).rev() {
            proceed()?;
            for (gap, below) in row.iter_mut().zip(&mut last) {
                *gap = below.saturating_add(1).min(*gap);
                *below = *gap;
            }
        }
        Ok(Self { width, gaps, nearest: Vec::new(), squares: vec![u64::MAX; width] })
    }

    fn gaps_in(&self, y: u64) -> &[u32] {
        &self.gaps[y as usize * self.width..][..self.width]
    }

    /// They are `u64::MAX` in a grid with no wall.
    pub(crate) fn row(&mut self, y: u64) -> &[u64] {
        let gaps = &self.gaps[y as usize * self.width..][..self.width];
        let square = |column: u64, x: u64| {
            let wall = Point::new(x.abs_diff(column), gaps[column as usize].into());
            wall.x * wall.x + wall.y * wall.y
        };
        self.nearest.clear();
        for column in (0..self.width as u64).filter(|&x| gaps[x as usize] != Self::NO_WALL) {
            let is_beaten = |&mut (known, from): &mut _| square(known, from) > square(column, from);
            while self.nearest.pop_if(is_beaten).is_some() {}
            let from = self.nearest.last().map_or(0, |&(known, _)| {
                1 + (square(column, 0) - square(known, 0)) / (2 * (column - known))
            });
            self.nearest.extend((from < self.width as u64).then_some((column, from)));
        }
        let mut end = self.width as u64;
        for &(column, from) in self.nearest.iter().rev() {
            (from..end).for_each(|x| self.squares[x as usize] = square(column, x));
            end = from;
        }
        &self.squares
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;

    #[test]
    fn inflation_and_clearance_are_those_of_a_scan_of_every_wall() {
        let mut random = SplitMix64::seed_from_u64(2);
        let mut below = |limit: u64| random.next_u64() % limit;
        for case in 0..150 {
            let (width, height) =
                if case % 10 == 0 { (700, 4) } else { (1 + below(135), 1 + below(30)) };
            let rarity = 16 << below(9);
            let grid = Grid::from_walls_fn(width, height, |_| below(rarity) == 0).unwrap();
            let cells = || (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
            let walls: Vec<Point> = cells().filter(|&cell| !grid.is_open(cell)).collect();
            let square = |cell: Point| walls.iter().map(|wall| wall.square_distance(cell)).min();
            let radius = ((below(90) as f64).sqrt()) * if case % 10 == 0 { 50.0 } else { 1.0 };
            let fits = |cell| square(cell).is_none_or(|square| (square as f64).sqrt() > radius);
            assert_eq!(
                grid.inflate(radius),
                Grid::from_open_fn(width, height, fits),
                "case {case}"
            );
            let within = below(200);
            assert_eq!(
                grid.with_walls_measured(within, &|| Ok(())),
                grid.with_walls_spread(within, &|| Ok(())),
                "case {case}"
            );

            let (mut clearance, y) = (Clearance::new(&grid, &|| Ok(())).unwrap(), below(height));
            let right = (0..width).map(|x| square(Point::new(x, y)).unwrap_or(u64::MAX));
            assert_eq!(clearance.row(y), Vec::from_iter(right), "case {case}");
            assert!([-1.0, f64::NAN, f64::INFINITY].iter().all(|&bad| grid.inflate(bad).is_err()));
        }
    }
}
