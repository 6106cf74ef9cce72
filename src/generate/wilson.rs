//! Wilson's algorithm: from each node outside the tree, walk at random until the tree is met, and
//! add the walk with its loops erased. Every spanning tree is equally likely.
//!
//! A node keeps only the way by which the walk last left it, and that erases the loops.

use super::lattice::{Doors, Lattice};
use super::meter::Meter;
use super::random::Random;
use super::walk::{FENCE, JOINED, Walk};
use crate::Error;

/// Why no lattice of this size can be carved, if none can.
pub(super) fn limit(lattice: Lattice) -> Option<&'static str> {
    (lattice.width.max(lattice.height) > 200_001).then_some(
        "a side is at most 200001 cells, since a random walk takes the square of that to cross it",
    )
}

pub(super) fn carve(
    lattice: Lattice,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Doors, Error> {
    Walk::carve(lattice, |mut walk| {
        // Any root gives the same odds, and the walks find the middle soonest.
        let root = walk.node(lattice.columns / 2, lattice.rows / 2);
        walk.marks[root] = JOINED;
        // The first walk takes much of the time and adds few nodes, so it is moves that are counted.
        // This is roughly their mean number, on a square and on a strip.
        let side = lattice.columns.max(lattice.rows) as u64;
        meter.begin(lattice.nodes() * u64::from(side.ilog2()) + side * side / 2, Meter::CARVED);
        let mut ways = std::iter::repeat_with(|| random.coins())
            .flat_map(|coins| (0..32).map(move |pair| (coins >> (2 * pair)) as u8 % 4));
        for first in 0..walk.marks.len() {
            let mut here = first;
            while walk.marks[here] & (JOINED | FENCE) == 0
                && let Some(way) = ways.next()
            {
                walk.marks[here] = way;
                meter.advance(1)?;
                let next = walk.next(here, way);
                if walk.marks[next] != FENCE {
                    here = next;
                }
            }
            here = first;
            while let way @ 0..JOINED = walk.marks[here] {
                walk.marks[here] = JOINED;
                here = walk.open(here, way);
            }
        }
        Ok(())
    })
}
