//! A floor of open rooms, in columns and rows of random sizes, with doors in the walls between them.
//!
//! Eller's algorithm, with a room for each node, picks doors that join all the rooms. Half of the
//! other walls get one too. So this family also needs memory for one row alone.

use std::ops::Range;

use super::Rows;
use super::eller::Eller;
use super::lattice::{Lattice, NORTH, WEST};
use super::random::Random;
use crate::Error;
use crate::base::pages::Pages;
use crate::grid::rows::span;

/// The columns or rows of cells inside a room. They begin and end with odd ones.
type Side = Range<u64>;

pub(super) fn generate(lattice: Lattice, mut random: Random) -> Result<Rows, Error> {
    let (east_wall, south_wall) = (2 * lattice.columns as u64, 2 * lattice.rows as u64);
    let mut floor = Pages::zeroed(lattice.width.div_ceil(64) as usize)?;
    floor.iter_mut().enumerate().for_each(|(word, cells)| *cells = span(word, 1..east_wall));
    let (mut columns, mut wall) = (Vec::new(), 0);
    while wall < east_wall {
        let side = side_after(wall, east_wall, &mut random);
        wall = side.end;
        floor[(wall / 64) as usize] &= !(1 << (wall % 64));
        columns.push(side);
    }

    let mut eller = Eller::new(columns.len())?;
    let mut doors = Pages::zeroed(columns.len().div_ceil(32))?;
    // The row of each room's west door, or 0 if it has none.
    let mut west_doors = Pages::zeroed(columns.len())?;
    let mut rows = 0..0;
    Ok(Box::new(move |y, cells| {
        let open = |cells: &mut [u64], x: u64| cells[(x / 64) as usize] |= 1 << (x % 64);
        if rows.contains(&y) {
            cells.copy_from_slice(&floor);
            let here = columns.iter().zip(&*west_doors).filter(|&(_, &row)| row == y);
            here.for_each(|(side, _)| open(cells, side.start - 1));
        } else if y < south_wall {
            rows = side_after(y, south_wall, &mut random);
            eller.next_row(rows.end == south_wall, &mut doors, &mut random);
            doors.iter_mut().for_each(|doors| *doors |= random.coins());
            for (room, side) in columns.iter().enumerate() {
                let has = |door: usize| doors[room / 32] >> (2 * (room % 32) + door) & 1 == 1;
                if y > 0 && has(NORTH) {
                    open(cells, door_in(side, &mut random));
                }
                west_doors[room] =
                    if room > 0 && has(WEST) { door_in(&rows, &mut random) } else { 0 };
            }
        }
    }))
}

/// A side of 3 to 15 cells after `wall`, which leaves no sliver before the outer wall.
fn side_after(wall: u64, outer_wall: u64, random: &mut Random) -> Side {
    let end = outer_wall.min(wall + 4 + 2 * random.below(7));
    wall + 1..match outer_wall - end {
        2 if end - wall > 4 => end - 2,
        2 => outer_wall,
        _ => end,
    }
}

fn door_in(side: &Side, random: &mut Random) -> u64 {
    side.start + 2 * random.below((side.end - side.start).div_ceil(2))
}
