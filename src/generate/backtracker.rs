//! The recursive backtracker: walk to a random unvisited node, and step back when there is none.
//!
//! Each node remembers the move that entered it, so there is no stack. At a byte and two doors a
//! node, the peak is 2.5 bits a cell.

use super::lattice::{Doors, Lattice};
use super::meter::Meter;
use super::random::Random;
use super::walk::{JOINED, UNVISITED, Walk};
use crate::Error;

/// Divisible by any number of ways, so the draw need not wait until they are counted.
const DRAWS: usize = 12;

/// The move for each set of ways and each draw.
const CHOICE: [[u8; DRAWS]; 16] = {
    let mut table = [[0; DRAWS]; 16];
    let mut ways = 1;
    while ways < 16 {
        let (mut draw, mut way) = (0, 0);
        while draw < DRAWS {
            if ways >> way & 1 == 1 {
                table[ways][draw] = way;
                draw += 1;
            }
            way = (way + 1) % 4;
        }
        ways += 1;
    }
    table
};

pub(super) fn carve(
    lattice: Lattice,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Doors, Error> {
    Walk::carve(lattice, |mut walk| {
        let mut here = walk.node(0, 0);
        walk.marks[here] = JOINED;
        let mut unvisited = lattice.nodes() - 1;
        meter.begin(unvisited, Meter::CARVED);
        while unvisited > 0 {
            let ways = (0..4).fold(0, |ways, way| {
                ways | usize::from(walk.marks[walk.next(here, way)] == UNVISITED) << way
            });
            if ways == 0 {
                // The opposite of a way is two turns on.
                here = walk.next(here, walk.marks[here] ^ 2);
                continue;
            }
            let way = CHOICE[ways][random.below(DRAWS as u64) as usize];
            here = walk.open(here, way);
            walk.marks[here] = JOINED | way;
            unvisited -= 1;
            meter.advance(1)?;
        }
        Ok(())
    })
}
