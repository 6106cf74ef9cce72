//! A backtracker maze in which each door that is still shut gets one more chance to open.

use super::lattice::Lattice;
use super::meter::Meter;
use super::random::{Chance, Random};
use super::{Rows, backtracker};
use crate::Error;

pub(super) fn generate(
    lattice: Lattice,
    loops: Chance,
    mut random: Random,
    meter: &mut Meter,
) -> Result<Rows, Error> {
    let doors = backtracker::carve(lattice, &mut random, meter)?;
    lattice.stream(move |row, words| {
        doors.read_row(row, words);
        random.braid(words, loops);
    })
}
