//! Kruskal's algorithm: take the doors in random order, and open each that joins two regions.

use super::lattice::{Doors, Lattice, NORTH, WEST};
use super::meter::Meter;
use super::random::Random;
use crate::Error;
use crate::base::pages::Pages;

/// The doors whose cache misses are taken together.
const BATCH: usize = 64;

/// Why no lattice of this size can be carved, if none can.
pub(super) fn limit(lattice: Lattice) -> Option<&'static str> {
    ((lattice.columns as u64 + 1) * lattice.rows as u64 > u64::from(LINK))
        .then_some("it has at most 2^33 cells, about 92000x92000")
}

pub(super) fn carve(
    lattice: Lattice,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Doors, Error> {
    let mut doors = Doors::new(lattice)?;
    let stride = doors.stride();
    let count = 2 * lattice.columns * lattice.rows - lattice.columns - lattice.rows;
    // One allocation, so that the system judges the whole need before any work is done.
    let mut memory = Pages::zeroed(count.div_ceil(2) + (stride * lattice.rows).div_ceil(2))?;
    let (order, links) = bytemuck::cast_slice_mut::<u64, u32>(&mut memory).split_at_mut(count);
    meter.begin(2 * count as u64, Meter::CARVED);
    shuffle_doors(lattice, stride, order, random, meter)?;

    let sides = |door: u32| {
        let node = door / 2;
        [node, node - if door as usize % 2 == NORTH { stride as u32 } else { 1 }]
    };
    let mut regions = Regions(links);
    for batch in order.chunks(BATCH) {
        // An ancestor stands for its node. These climbs wait on no branch, so their cache misses
        // overlap, which those in `join` cannot.
        let mut ancestors = [[0; 2]; BATCH];
        ancestors.iter_mut().zip(batch).for_each(|(pair, &door)| *pair = sides(door));
        for _ in 0..3 {
            ancestors.as_flattened_mut().iter_mut().for_each(|node| *node = regions.parent(*node));
        }
        let (mut joining, mut joined) = ([0; BATCH], 0);
        for (&door, pair) in batch.iter().zip(ancestors) {
            joining[joined] = door;
            joined += usize::from(regions.join(pair));
        }
        // These miss the cache too, so they also get a loop with no branch in it.
        joining[..joined].iter().for_each(|&door| doors.open(door as usize));
        meter.advance(batch.len() as u64)?;
    }
    Ok(doors)
}

/// Fills `order` with the inner doors, by the inside-out Fisher-Yates shuffle.
fn shuffle_doors(
    lattice: Lattice,
    stride: usize,
    order: &mut [u32],
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Error> {
    let mut filled = 0;
    let mut insert = |door: usize| {
        let place = random.below(filled as u64 + 1) as usize;
        order[filled] = order[place];
        order[place] = door as u32;
        filled += 1;
        meter.advance(1)
    };
    for row in 0..lattice.rows {
        let mut these = row * stride..row * stride + lattice.columns;
        these.clone().skip(1).try_for_each(|node| insert(2 * node + WEST))?;
        if row > 0 {
            these.try_for_each(|node| insert(2 * node + NORTH))?;
        }
    }
    Ok(())
}

/// An entry with this bit holds the node's parent. One without is a root, and holds its rank.
const LINK: u32 = 1 << 31;

/// A disjoint-set forest of nodes, with union by rank and path halving.
struct Regions<'a>(&'a mut [u32]);

impl Regions<'_> {
    /// A root is its own parent.
    #[inline]
    fn parent(&self, node: u32) -> u32 {
        let entry = self.0[node as usize];
        std::hint::select_unpredictable(entry & LINK == 0, node, entry & !LINK)
    }

    #[inline]
    fn root(&mut self, mut node: u32) -> u32 {
        while self.0[node as usize] & LINK != 0 {
            let grandparent = self.parent(self.parent(node));
            self.0[node as usize] = LINK | grandparent;
            node = grandparent;
        }
        node
    }

    /// Merges the regions of two nodes. False if they were one already.
    #[inline]
    fn join(&mut self, [a, b]: [u32; 2]) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a == b {
            return false;
        }
        let (low, high) = if self.0[a] < self.0[b] { (a, b) } else { (b, a) };
        self.0[high] += u32::from(self.0[low] == self.0[high]);
        self.0[low] = LINK | high as u32;
        true
    }
}
