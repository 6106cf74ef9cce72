//! The open cell nearest to a wall, for a message about a misplaced end.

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
        let mut radius = self.contains(cell).then_some(8)?;
        loop {
            let nearest = self.nearest_in_square(cell, radius);
            let is_sure = nearest.is_some_and(|open| open.distance(cell) <= radius);
            if is_sure || radius >= self.width.max(self.height) {
                return nearest;
            }
            radius *= 2;
        }
    }

    /// The nearest in the tiles that come within `radius` columns and rows of `centre`.
    fn nearest_in_square(&self, centre: Point, radius: u64) -> Option<Point> {
        let span =
            |at: u64, side: u64| at.saturating_sub(radius) / 8..=(at + radius).min(side - 1) / 8;
        let rank = |cell: &Point| (cell.distance(centre), cell.y, cell.x);
        let mut best: Option<Point> = None;
        for row in span(centre.y, self.height) {
            for column in span(centre.x, self.width) {
                let open = self.open[self.layout.tile_at(column as usize + 1, row as usize + 1)];
                if open == 0 {
                    continue;
                }
                let (left, top) = (8 * column, 8 * row);
                let bound =
                    Point::new(centre.x.clamp(left, left + 7), centre.y.clamp(top, top + 7));
                if best.is_none_or(|best| rank(&bound) < rank(&best)) {
                    let bits = (0..64).filter(|bit| open >> bit & 1 != 0);
                    let cells = bits.map(|bit| Point::new(left + bit % 8, top + bit / 8));
                    best = cells.chain(best).min_by_key(rank);
                }
            }
        }
        best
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
