//! A path as legs between cells on the seams, before any move is known.
//!
//! Invariant: the legs of a route lie in different regions of its rows. Splitting keeps that, since
//! it takes a leg through each region of the two halves at most once. So however the legs are
//! expanded, they share no cell, and the path never repeats one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::fmt;
use std::ops::Range;

use super::edge::{Label, WALL};
use super::seam::Seam;
use super::{Packed, Summary, unpack};
use crate::path::moves::Moves;
use crate::{Direction, Error, Path, Point};

/// The part of a path that lies in some rows, as pairs of cells that are connected within them.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    pub(super) rows: Range<u64>,
    /// That of the summary of the rows.
    pub(super) checksum: u64,
    pub(super) legs: Vec<Leg>,
    ends: [Packed; 2],
    is_shortest: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    pub(super) from: Packed,
    pub(super) to: Packed,
    /// The move over a seam to the next leg. The last has none.
    pub(super) then: Option<Direction>,
}

impl Route {
    pub(super) fn new(whole: &Summary, from: Packed, to: Packed, is_shortest: bool) -> Self {
        let legs = vec![Leg { from, to, then: None }];
        Self {
            rows: whole.rows.clone(),
            checksum: whole.checksum,
            legs,
            ends: [from, to],
            is_shortest,
        }
    }

    /// The first cell of the whole path.
    pub fn start(&self) -> Point {
        unpack(self.ends[0])
    }

    /// The last cell of the whole path.
    pub fn end(&self) -> Point {
        unpack(self.ends[1])
    }

    /// Whether the whole path is proved shortest: there is one start and one exit, and their
    /// region has no loop.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// Whether the path keeps out of these rows, so that they need not be read again.
    pub fn is_empty(&self) -> bool {
        self.legs.is_empty()
    }

    /// The routes of the two summaries that were merged into this route's.
    ///
    /// # Errors
    /// If they are other summaries.
    pub fn split(&self, upper: &Summary, lower: &Summary) -> Result<[Self; 2], Error> {
        let seam = Seam::new(upper, lower)?;
        let foreign = || Error::Invalid("the route is not that of these two summaries".into());
        if (upper.rows.start..lower.rows.end, seam.checksum()) != (self.rows.clone(), self.checksum)
        {
            return Err(foreign());
        }
        let mut legs = [Vec::new(), Vec::new()];
        if !self.is_empty() {
            let mut guide = Guide::new(seam);
            self.legs.iter().try_for_each(|&leg| guide.lead(leg, &mut legs)).ok_or_else(foreign)?;
        }
        let [above, below] = legs;
        Ok([(upper, above), (lower, below)].map(|(half, mut legs)| {
            legs.shrink_to_fit();
            Self { rows: half.rows.clone(), checksum: half.checksum, legs, ..*self }
        }))
    }

    /// The whole path, from what [`expand`](super::expand) gave for all the bands, in any order.
    ///
    /// # Errors
    /// If a leg is missing.
    pub fn join(&self, legs: impl IntoIterator<Item = Path>) -> Result<Path, Error> {
        let mut legs: HashMap<Point, Path> =
            legs.into_iter().map(|leg| (leg.start(), leg)).collect();
        let (mut at, mut moves) = (self.start(), Moves::default());
        while at != self.end() {
            let missing = || Error::Invalid(format!("the leg from {at} is missing"));
            let leg = legs.remove(&at).ok_or_else(missing)?;
            at = leg.end();
            moves.append(&leg.into_packed_moves());
        }
        Ok(Path::between(self.start(), at, moves))
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({} legs in rows {:?})", self.legs.len(), self.rows)
    }
}

/// Chooses where legs cross a seam: A* over regions, with distances as the crow flies. That knows
/// nothing of the walls inside a region, but keeps a path near the straight line where it can be.
struct Guide<'a> {
    seam: Seam<'a>,
    /// The labels of the first row and the last.
    outer: [Vec<Label>; 2],
    /// Each region's crossings, sorted.
    crossings: Vec<(Label, u32)>,
    /// The column by which each region was entered. Legs share no region, so it is never cleared.
    entered_at: Vec<Option<u32>>,
}

impl<'a> Guide<'a> {
    fn new(seam: Seam<'a>) -> Self {
        let both = |(x, regions): (u32, [Label; 2])| regions.map(|region| (region, x));
        let mut crossings: Vec<_> = seam.crossings().flat_map(both).collect();
        crossings.sort_unstable();
        let outer = [0, 1].map(|side| seam.sides[side].edges[side].columns(seam.sides[0].width));
        Self { entered_at: vec![None; seam.regions()], seam, outer, crossings }
    }

    /// The region of a cell that is an end or on an outer row.
    fn region_of(&self, cell @ [x, y]: Packed) -> Option<Label> {
        let side = usize::from(y >= self.seam.row(1));
        let on_edge = || self.outer[side].get(x as usize).copied().filter(|&label| label != WALL);
        let label = self.seam.sides[side].label_of_end(cell).or_else(on_edge)?;
        Some(self.seam.region(side, label))
    }

    /// Cuts a leg at the seam, and adds the parts to each side's legs.
    fn lead(&mut self, mut leg: Leg, legs: &mut [Vec<Leg>; 2]) -> Option<()> {
        let (first, mut region) = (self.region_of(leg.from)?, self.region_of(leg.to)?);
        self.search(leg, first, region)?;
        while region != first {
            let (x, side) = (self.entered_at[region as usize]?, self.seam.side_of(region));
            legs[side].push(Leg { from: [x, self.seam.row(side)], ..leg });
            leg.to = [x, self.seam.row(1 - side)];
            leg.then = Some([Direction::North, Direction::South][side]);
            region = self.seam.region_at(1 - side, x);
        }
        legs[self.seam.side_of(first)].push(leg);
        Some(())
    }

    /// Fills `entered_at` until the last region is entered.
    fn search(&mut self, leg: Leg, first: Label, last: Label) -> Option<()> {
        let (mut region, mut at, mut cost) = (first, leg.from, 0.0);
        self.entered_at[first as usize] = Some(at[0]);
        // The bits of floats that are not negative sort as the floats do.
        let mut waiting = BinaryHeap::new();
        while region != last {
            let beyond = 1 - self.seam.side_of(region);
            let own = self.crossings.partition_point(|&(other, _)| other < region);
            for &(_, x) in self.crossings[own..].iter().take_while(|(other, _)| *other == region) {
                let (next, door) = (self.seam.region_at(beyond, x), [x, self.seam.row(beyond)]);
                if self.entered_at[next as usize].is_none() {
                    let cost = cost + flight(at, door);
                    let estimate = cost + flight(door, leg.to);
                    waiting.push(Reverse((estimate.to_bits(), cost.to_bits(), next, x)));
                }
            }
            let is_new = |next: Label| self.entered_at[next as usize].is_none();
            let Reverse((_, bits, next, x)) =
                std::iter::from_fn(|| waiting.pop()).find(|entry| is_new(entry.0.2))?;
            self.entered_at[next as usize] = Some(x);
            (region, cost) = (next, f64::from_bits(bits));
            at = [x, self.seam.row(self.seam.side_of(next))];
        }
        Some(())
    }
}

fn flight(from: Packed, to: Packed) -> f64 {
    [0, 1].map(|axis| f64::from(from[axis].abs_diff(to[axis])).powi(2)).iter().sum::<f64>().sqrt()
}
