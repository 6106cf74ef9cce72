//! Randomised Prim's algorithm: grow a tree from a random node, each time through a door drawn
//! evenly from all that lead out of the tree.
//!
//! Prim's algorithm on fixed random weights would give the same trees as Kruskal's. Drawing afresh
//! at each step is what gives this family its look of spreading from one place.

use super::lattice::{Doors, Lattice};
use super::meter::Meter;
use super::random::Random;
use super::walk::{JOINED, UNVISITED, Walk};
use crate::Error;

pub(super) fn carve(
    lattice: Lattice,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Doors, Error> {
    Walk::carve(lattice, |mut walk| {
        let [column, row] =
            [lattice.columns, lattice.rows].map(|n| random.below(n as u64) as usize);
        let mut newest = walk.node(column, row);
        // It follows the tree's edge, so it stays short. A door that has since come to lie within
        // the tree is dropped when it is drawn.
        let mut frontier = Vec::new();
        meter.begin(lattice.nodes(), Meter::CARVED);
        for _ in 1..lattice.nodes() {
            walk.marks[newest] = JOINED;
            let leads_out =
                |&(node, way): &(usize, u8)| walk.marks[walk.next(node, way)] == UNVISITED;
            frontier.extend((0..4).map(|way| (newest, way)).filter(leads_out));
            let (node, way) = loop {
                let door = frontier.swap_remove(random.below(frontier.len() as u64) as usize);
                if leads_out(&door) {
                    break door;
                }
            };
            newest = walk.open(node, way);
            meter.advance(1)?;
        }
        Ok(())
    })
}
