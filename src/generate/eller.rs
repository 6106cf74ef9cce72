//! Eller's algorithm: a perfect maze, a row at a time, in memory that depends on the width alone.
//!
//! It knows only which rooms of the current row are already joined. In each row it joins
//! neighbours from different sets at random, and lets each set go south through at least one door.
//! The last row joins all that are left.
//!
//! A set is a ring of its rooms, linked from west to east. Passages cannot cross, so sets never
//! interleave: two neighbours share a set exactly when they are linked, and a merge is one splice.

use super::random::Random;
use super::rooms::{NORTH, Rooms, WEST};
use crate::pages::Pages;
use crate::{Error, Grid};

pub(super) fn generate(rooms: Rooms, random: Random) -> Result<Grid, Error> {
    rooms.grid(rows_of_doors(rooms, random)?)
}

/// The doors of each row of rooms, from the top down, for [`Rooms::stream`].
fn rows_of_doors(rooms: Rooms, mut random: Random) -> Result<impl FnMut(usize, &mut [u64]), Error> {
    let mut links = Pages::zeroed(rooms.columns)?;
    Ok(move |row: usize, doors: &mut [u64]| {
        let mut sets = Sets(bytemuck::cast_slice_mut(&mut links));
        if row == 0 {
            (0..rooms.columns).for_each(|room| sets.link(room, room));
        }
        let last = row + 1 == rooms.rows;
        // Every door has a coin. The north doors come first: they decide which sets carry on.
        doors.fill_with(|| random.coins());
        for_each_door(rooms, doors, NORTH, |room, heads| {
            let open = heads || sets.is_alone(room);
            if !open {
                sets.leave(room);
            }
            open
        });
        for_each_door(rooms, doors, WEST, |room, heads| {
            let open = (heads || last) && room > 0 && !sets.joins_west(room);
            if open {
                sets.merge_west(room);
            }
            open
        });
    })
}

/// Replaces the coin of each room's door on one side by whether `opens` opens that door.
#[inline]
fn for_each_door(
    rooms: Rooms,
    doors: &mut [u64],
    side: usize,
    mut opens: impl FnMut(usize, bool) -> bool,
) {
    for (word, doors) in doors.iter_mut().enumerate() {
        let coins = *doors;
        for room in 32 * word..rooms.columns.min(32 * word + 32) {
            let bit = 2 * (room % 32) + side;
            let heads = coins >> bit & 1 == 1;
            *doors ^= u64::from(opens(room, heads) != heads) << bit;
        }
    }
}

/// For each room, the previous and the next in its ring.
struct Sets<'a>(&'a mut [[u32; 2]]);

impl Sets<'_> {
    fn previous(&self, room: usize) -> usize {
        self.0[room][0] as usize
    }

    fn next(&self, room: usize) -> usize {
        self.0[room][1] as usize
    }

    fn link(&mut self, from: usize, to: usize) {
        self.0[from][1] = to as u32;
        self.0[to][0] = from as u32;
    }

    fn is_alone(&self, room: usize) -> bool {
        self.next(room) == room
    }

    fn joins_west(&self, room: usize) -> bool {
        self.previous(room) == room - 1
    }

    fn merge_west(&mut self, room: usize) {
        self.link(self.previous(room), self.next(room - 1));
        self.link(room - 1, room);
    }

    fn leave(&mut self, room: usize) {
        self.link(self.previous(room), self.next(room));
        self.link(room, room);
    }
}
