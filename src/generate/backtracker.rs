//! The recursive backtracker: walk to a random unvisited room, and step back when there is none.
//!
//! Each room remembers the move that entered it, so there is no stack. At a byte and two doors a
//! room, the peak is 2.5 bits a cell.

use super::random::Random;
use super::rooms::{Doors, NORTH, Rooms, WEST};
use crate::pages::Pages;
use crate::{Error, Grid};

const UNVISITED: u8 = 0;
const FENCE: u8 = 1;
/// The two bits below this one are the move that entered the room.
const VISITED: u8 = 4;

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

pub(super) fn generate(rooms: Rooms, mut random: Random) -> Result<Grid, Error> {
    let doors = carve(rooms, &mut random)?;
    rooms.grid(|row, words| doors.read_row(row, words))
}

pub(super) fn carve(rooms: Rooms, random: &mut Random) -> Result<Doors, Error> {
    let mut doors = Doors::new(rooms)?;
    let stride = doors.stride();
    // A row of fence lies above the rooms, so a room's mark is `stride` past its number.
    let end = (rooms.rows + 1) * stride;
    let mut marks = Pages::zeroed((end + stride).div_ceil(8))?;
    let marks: &mut [u8] = bytemuck::cast_slice_mut(&mut marks);
    marks[..stride].fill(FENCE);
    marks[end..].fill(FENCE);
    marks[rooms.columns..].iter_mut().step_by(stride).for_each(|mark| *mark = FENCE);

    // East, south, west and north.
    let offsets = [1, stride as isize, -1, -(stride as isize)];
    let door_offsets = [2 + WEST, 2 * stride + NORTH, WEST, NORTH];
    let mut here = stride;
    marks[here] = VISITED;
    let mut unvisited = rooms.columns * rooms.rows - 1;
    while unvisited > 0 {
        let ways = (0..4).fold(0, |ways, way| {
            ways | usize::from(marks[here.wrapping_add_signed(offsets[way])] == UNVISITED) << way
        });
        if ways == 0 {
            here = here.wrapping_add_signed(-offsets[usize::from(marks[here] % 4)]);
            continue;
        }
        let way = CHOICE[ways][random.below(DRAWS as u64) as usize] % 4;
        doors.open(2 * (here - stride) + door_offsets[usize::from(way)]);
        here = here.wrapping_add_signed(offsets[usize::from(way)]);
        marks[here] = VISITED | way;
        unvisited -= 1;
    }
    Ok(doors)
}
