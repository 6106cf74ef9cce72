//! The open cells that are nearest to some cell.

use super::{Grid, Point};

impl Grid {
    /// The open cell that would be the fewest steps from `cell` if no wall were in the way; of
    /// several, the first in reading order. None if `cell` is outside the grid or all is wall.
    ///
    /// The time grows with the area within that distance, not with the grid.
    ///
    /// ```
    /// use mazerace::{Grid, Point};
    /// let grid = Grid::from_open_fn(9, 9, |cell| cell.x > 4)?;
    /// assert_eq!(grid.nearest_open(Point::new(1, 2)), Some(Point::new(5, 2)));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn nearest_open(&self, cell: Point) -> Option<Point> {
        let square = |cell: Point, other: Point| cell.distance(other).pow(2);
        let (_, cells) = self.contains(cell).then(|| self.nearest_by(cell, square, u64::MAX))?;
        cells.into_iter().min_by_key(|cell| (cell.y, cell.x))
    }

    /// The open cells that are nearest to a cell in the grid, and their squared distance. If that
    /// would be above `most`, there are none, and the distance is `most`.
    pub(crate) fn nearest_as_the_crow_flies(&self, cell: Point, most: u64) -> (u64, Vec<Point>) {
        self.nearest_by(cell, Point::square_distance, most)
    }

    /// It looks in ever larger squares. `square` gives the square of a distance.
    fn nearest_by(
        &self,
        centre: Point,
        square: impl Fn(Point, Point) -> u64,
        most: u64,
    ) -> (u64, Vec<Point>) {
        let (mut least, mut radius) = (most, 8);
        loop {
            let span = |at: u64, side: u64| {
                at.saturating_sub(radius) / 8..=(at + radius).min(side - 1) / 8
            };
            let mut nearest = Vec::new();
            for row in span(centre.y, self.height) {
                for column in span(centre.x, self.width) {
                    let open =
                        self.open[self.layout.tile_at(column as usize + 1, row as usize + 1)];
                    let (left, top) = (8 * column, 8 * row);
                    let bound =
                        Point::new(centre.x.clamp(left, left + 7), centre.y.clamp(top, top + 7));
                    if open == 0 || square(bound, centre) > least {
                        continue;
                    }
                    for bit in (0..64).filter(|bit| open >> bit & 1 != 0) {
                        let cell = Point::new(left + bit % 8, top + bit / 8);
                        if square(cell, centre) < least {
                            least = square(cell, centre);
                            nearest.clear();
                        }
                        nearest.extend((square(cell, centre) == least).then_some(cell));
                    }
                }
            }
            if least <= radius * radius || radius >= self.width.max(self.height) {
                return (least, nearest);
            }
            radius *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;

    #[test]
    fn the_nearest_is_that_of_a_scan_of_every_cell() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
        let mut below = |limit: u64| random.next_u64() % limit;
        for _ in 0..400 {
            let (width, height, rarity) = (1 + below(150), 1 + below(150), 1 << below(14));
            let grid = Grid::from_open_fn(width, height, |_| below(rarity) == 0).unwrap();
            let from = Point::new(below(width), below(height));
            let cells = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
            let nearest = cells.filter(|&cell| grid.is_open(cell)).min_by_key(|c| c.distance(from));
            assert_eq!(grid.nearest_open(from), nearest, "{grid:?} from {from}");
            assert_eq!(grid.nearest_open(Point::new(width, 0)), None);
        }
    }
}
