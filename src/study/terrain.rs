//! Cost maps from a seed. They are made with integers, so a seed gives the same map on any machine.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::base::names::named;
use crate::{Error, Grid};

/// A kind of cost map. A study crosses it from the top left cell to the bottom right.
///
/// ```
/// use mazerace::Point;
/// use mazerace::study::Terrain;
/// let grid = Terrain::Noise.grid(64, 48, 1)?;
/// assert!(grid.cost(Point::new(63, 47)).is_some_and(|cost| (1.0..=255.0).contains(&cost)));
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// `smooth`: hills of costs from 1 to 255, about 128 cells across, with smaller ones on them.
    Smooth,
    /// `noise`: each cell costs from 1 to 255, at random.
    Noise,
    /// `rough`: a quarter of the cells are walls, and the others cost from 1 to 9.
    Rough,
}

named!(Terrain, "a terrain", Smooth = "smooth", Noise = "noise", Rough = "rough");

/// No wall is so few steps from an end, which would often shut it in.
const CLEARING: u64 = 16;

impl Terrain {
    /// The map of a study's row.
    pub fn grid(self, width: u64, height: u64, seed: u64) -> Result<Grid, Error> {
        let dice = Dice(SplitMix64::seed_from_u64(seed).next_u64());
        let cost = |x: u64, y: u64| {
            let is_by_an_end = (x + y).min(width + height - 2 - x - y) < CLEARING;
            match self {
                Self::Smooth => (1 + (3 * dice.hill(x, y, 128) + dice.hill(x, y, 24)) / 4) as f64,
                Self::Noise => (1 + dice.at(x, y) % 255) as f64,
                Self::Rough if dice.at(x, y) >> 62 == 0 && !is_by_an_end => f64::INFINITY,
                Self::Rough => (1 + dice.at(x, y) % 9) as f64,
            }
        };
        Grid::from_cost_rows(width, height, None, |y, row| {
            (0..).zip(row).for_each(|(x, place)| *place = cost(x, y));
            Ok(())
        })
    }
}

/// A random number for each cell.
#[derive(Clone, Copy)]
struct Dice(u64);

impl Dice {
    fn at(self, x: u64, y: u64) -> u64 {
        SplitMix64::seed_from_u64(self.0 ^ y.rotate_left(32) ^ x).next_u64()
    }

    /// A height below 255, interpolated between random ones that lie `pitch` cells apart.
    fn hill(self, x: u64, y: u64, pitch: u64) -> u64 {
        let nearest = |at: u64| {
            let past = at % pitch;
            [(at - past, pitch - past), (at - past + pitch, past)]
        };
        let row = |y| nearest(x).map(|(x, weight)| weight * (self.at(x, y) % 255));
        let rows = nearest(y).map(|(y, weight)| weight * row(y).iter().sum::<u64>());
        rows.iter().sum::<u64>() / (pitch * pitch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point;

    #[test]
    fn each_terrain_is_what_it_says() {
        for (terrain, most_cost, walls, slopes) in [
            (Terrain::Smooth, 255.0, 0.0..0.001, 0.1..3.0),
            (Terrain::Noise, 255.0, 0.0..0.001, 80.0..90.0),
            (Terrain::Rough, 9.0, 0.23..0.27, 2.8..3.1),
        ] {
            let grid = terrain.grid(200, 100, 1).unwrap();
            let cells = (0..200 * 100).map(|index| Point::new(index % 200, index / 200));
            let costs: Vec<f64> = cells.filter_map(|cell| grid.cost(cell)).collect();
            assert!(costs.iter().all(|cost| (1.0..=most_cost).contains(cost)), "{terrain}");
            assert!(walls.contains(&(1.0 - costs.len() as f64 / 2e4)), "{terrain}");
            let climb: f64 = costs.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
            assert!(slopes.contains(&(climb / costs.len() as f64)), "{terrain}: {climb}");
            assert!(grid == terrain.grid(200, 100, 1).unwrap());
            assert!(grid != terrain.grid(200, 100, 2).unwrap());
        }
    }
}
