//! Kruskal's algorithm: take the doors in random order, and open each that joins two regions.

use super::random::Random;
use super::rooms::{Doors, NORTH, Rooms, WEST};
use crate::pages::Pages;
use crate::{Error, Grid};

/// The doors whose cache misses are taken together.
const BATCH: usize = 64;

pub(super) fn generate(rooms: Rooms, mut random: Random) -> Result<Grid, Error> {
    let doors = carve(rooms, &mut random)?;
    rooms.grid(|row, words| doors.read_row(row, words))
}

fn carve(rooms: Rooms, random: &mut Random) -> Result<Doors, Error> {
    if (rooms.columns as u64 + 1) * rooms.rows as u64 > u64::from(LINK) {
        return Err(Error::Invalid(format!(
            "a kruskal maze of {}x{} cells is too large: it has at most 2^31 rooms, \
             about 92000x92000 cells; eller makes perfect mazes of any size",
            rooms.width, rooms.height
        )));
    }
    let mut doors = Doors::new(rooms)?;
    let stride = doors.stride();
    let count = 2 * rooms.columns * rooms.rows - rooms.columns - rooms.rows;
    // One allocation, so that the system judges the whole need before any work is done.
    let mut memory = Pages::zeroed(count.div_ceil(2) + (stride * rooms.rows).div_ceil(2))?;
    let (order, links) = bytemuck::cast_slice_mut::<u64, u32>(&mut memory).split_at_mut(count);
    shuffle_doors(rooms, stride, order, random);

    let sides = |door: u32| {
        let room = door / 2;
        [room, room - if door as usize % 2 == NORTH { stride as u32 } else { 1 }]
    };
    let mut regions = Regions(links);
    for batch in order.chunks(BATCH) {
        // An ancestor stands for its room. These climbs wait on no branch, so their cache misses
        // overlap, which those in `join` cannot.
        let mut ancestors = [[0; 2]; BATCH];
        ancestors.iter_mut().zip(batch).for_each(|(pair, &door)| *pair = sides(door));
        for _ in 0..3 {
            ancestors.as_flattened_mut().iter_mut().for_each(|room| *room = regions.parent(*room));
        }
        let (mut joining, mut joined) = ([0; BATCH], 0);
        for (&door, pair) in batch.iter().zip(ancestors) {
            joining[joined] = door;
            joined += usize::from(regions.join(pair));
        }
        // These miss the cache too, so they also get a loop with no branch in it.
        joining[..joined].iter().for_each(|&door| doors.open(door as usize));
    }
    Ok(doors)
}

/// Fills `order` with the inner doors, by the inside-out Fisher-Yates shuffle.
fn shuffle_doors(rooms: Rooms, stride: usize, order: &mut [u32], random: &mut Random) {
    let mut filled = 0;
    let mut insert = |door: usize| {
        let place = random.below(filled as u64 + 1) as usize;
        order[filled] = order[place];
        order[place] = door as u32;
        filled += 1;
    };
    for row in 0..rooms.rows {
        let these = row * stride..row * stride + rooms.columns;
        these.clone().skip(1).for_each(|room| insert(2 * room + WEST));
        if row > 0 {
            these.for_each(|room| insert(2 * room + NORTH));
        }
    }
}

/// An entry with this bit holds the room's parent. One without is a root, and holds its rank.
const LINK: u32 = 1 << 31;

/// A disjoint-set forest of rooms, with union by rank and path halving.
struct Regions<'a>(&'a mut [u32]);

impl Regions<'_> {
    /// A root is its own parent.
    #[inline]
    fn parent(&self, room: u32) -> u32 {
        let entry = self.0[room as usize];
        std::hint::select_unpredictable(entry & LINK == 0, room, entry & !LINK)
    }

    #[inline]
    fn root(&mut self, mut room: u32) -> u32 {
        while self.0[room as usize] & LINK != 0 {
            let grandparent = self.parent(self.parent(room));
            self.0[room as usize] = LINK | grandparent;
            room = grandparent;
        }
        room
    }

    /// Merges the regions of two rooms. False if they were one already.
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
