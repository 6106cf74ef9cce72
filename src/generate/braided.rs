//! A backtracker maze in which each door that is still shut gets one more chance to open.

use super::backtracker;
use super::random::{Chance, Random};
use super::rooms::Rooms;
use crate::{Error, Grid};

pub(super) fn generate(rooms: Rooms, loops: Chance, mut random: Random) -> Result<Grid, Error> {
    let doors = backtracker::carve(rooms, &mut random)?;
    rooms.grid(|row, words| {
        doors.read_row(row, words);
        words.iter_mut().for_each(|word| *word |= random.bits(loops));
    })
}
