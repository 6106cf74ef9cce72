//! Recursive division: cut a region across its longer side by a wall with one door, both placed at
//! random, and do the same to each part, down to corridors.
//!
//! Doors begin shut, so a wall is there already, and only its door and the corridors are written.

use super::lattice::{Doors, Lattice, NORTH, WEST};
use super::meter::Meter;
use super::random::Random;
use crate::Error;

/// A rectangle of nodes: the number of its top left one, and its columns and rows.
#[derive(Clone, Copy)]
struct Region {
    first: usize,
    size: [usize; 2],
}

pub(super) fn carve(
    lattice: Lattice,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Doors, Error> {
    let mut doors = Doors::new(lattice)?;
    // For each axis, the step to the next node and the door that leads back.
    let (step, back) = ([1, doors.stride()], [WEST, NORTH]);
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    let mut regions = vec![Region { first: 0, size: [lattice.columns, lattice.rows] }];
    meter.begin(lattice.nodes(), Meter::CARVED);
    while let Some(Region { first, size }) = regions.pop() {
        let long = if size[0] == size[1] { below(2) } else { usize::from(size[1] > size[0]) };
        let short = 1 - long;
        if size[short] == 1 {
            (1..size[long])
                .for_each(|node| doors.open(2 * (first + node * step[long]) + back[long]));
            meter.advance(size[long] as u64)?;
            continue;
        }
        let cut = 1 + below(size[long] - 1);
        let (mut near, mut far) =
            (Region { first, size }, Region { first: first + cut * step[long], size });
        near.size[long] = cut;
        far.size[long] -= cut;
        doors.open(2 * (far.first + below(size[short]) * step[short]) + back[long]);
        regions.extend([far, near]);
    }
    Ok(doors)
}
