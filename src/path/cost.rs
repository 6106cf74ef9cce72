//! What a path costs.

use std::f64::consts::SQRT_2;
use std::fmt;

use super::Path;
use crate::Grid;

/// The total of some steps. It prints, and serializes, as a plain number.
/// [`Grid::from_costs`] has an example.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Cost {
    /// An exact total, where every total is whole: four moves, and no costs or whole ones paid on entering.
    Whole(u128),
    /// Any other.
    Real(f64),
}

impl Cost {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(total) => total as f64,
            Self::Real(total) => total,
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(total) => total.fmt(f),
            Self::Real(total) => total.fmt(f),
        }
    }
}

impl Path {
    /// Its length in cells: 1 for each straight step, and √2 for each diagonal one.
    pub fn length(&self) -> f64 {
        let diagonals = self.headings.iter().filter(|way| way.is_diagonal()).count() as u64;
        (self.steps() - diagonals) as f64 + SQRT_2 * diagonals as f64
    }

    /// The total of its steps on a grid, under its [`movement`](Self::movement). With four moves and
    /// no costs that is [`steps`](Self::steps). It means nothing unless the path is
    /// [legal](Self::verify).
    ///
    /// ```
    /// use mazerace::{Cost, Direction, Grid, Path, Point};
    /// let path = Path::new(Point::new(0, 0), [Direction::East; 2]);
    /// assert_eq!(path.cost(&Grid::from_costs(3, 1, &[5, 6, 7], None)?), Cost::Whole(13));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn cost(&self, grid: &Grid) -> Cost {
        let movement = self.movement;
        if movement.is_plain_on(grid) {
            return Cost::Whole(self.steps().into());
        }
        if !grid.has_costs() {
            return Cost::Real(self.length());
        }
        let steps = self.cells().zip(self.cells().skip(1));
        let steps = steps.filter(|&(from, to)| grid.contains(from) && grid.contains(to));
        if movement.is_whole_on(grid) {
            return Cost::Whole(steps.map(|(_, to)| u128::from(grid.cost_at(to) as u64)).sum());
        }
        let (mut straight, mut diagonal) = (0.0, 0.0);
        for (from, to) in steps {
            let sum = if from.distance(to) == 1 { &mut straight } else { &mut diagonal };
            *sum += movement.rate(grid, from, to);
        }
        Cost::Real(straight + SQRT_2 * diagonal)
    }
}
