//! Eller's algorithm: a perfect maze, a row at a time, in memory that depends on the width alone.
//!
//! It knows only which nodes of the current row are already joined. In each row it joins
//! neighbours from different sets at random, and lets each set go south through at least one door.
//! The last row joins all that are left.
//!
//! A set is a ring of its nodes, linked from west to east. Passages cannot cross, so sets never
//! interleave: two neighbours share a set exactly when they are linked, and a merge is one splice.

use super::Rows;
use super::lattice::{Lattice, NORTH, WEST};
use super::random::{Chance, Random};
use crate::Error;
use crate::base::pages::Pages;

/// Loops have draws of their own, so they only take walls out of the seed's perfect maze.
pub(super) fn generate(
    lattice: Lattice,
    loops: Option<Chance>,
    mut random: Random,
) -> Result<Rows, Error> {
    let mut eller = Eller::new(lattice.columns)?;
    let mut braiding = random.fork();
    lattice.stream(move |row, doors| {
        eller.next_row(row + 1 == lattice.rows, doors, &mut random);
        if let Some(loops) = loops {
            braiding.braid(doors, loops);
        }
    })
}

/// The sets of the latest row.
pub(super) struct Eller(Pages);

impl Eller {
    pub(super) fn new(columns: usize) -> Result<Self, Error> {
        let mut links = Pages::zeroed(columns)?;
        let mut sets = Sets(bytemuck::cast_slice_mut(&mut links));
        (0..columns).for_each(|node| sets.link(node, node));
        Ok(Self(links))
    }

    /// Replaces `doors` by those of the next row of nodes.
    pub(super) fn next_row(&mut self, last: bool, doors: &mut [u64], random: &mut Random) {
        let columns = self.0.len();
        let mut sets = Sets(bytemuck::cast_slice_mut(&mut self.0));
        // Every door has a coin. The north doors come first: they decide which sets carry on.
        doors.fill_with(|| random.coins());
        for_each_door(columns, doors, NORTH, |node, heads| {
            let open = heads || sets.is_alone(node);
            if !open {
                sets.leave(node);
            }
            open
        });
        for_each_door(columns, doors, WEST, |node, heads| {
            let open = (heads || last) && node > 0 && !sets.joins_west(node);
            if open {
                sets.merge_west(node);
            }
            open
        });
    }
}

/// Replaces the coin of each node's door on one side by whether `opens` opens that door.
#[inline]
fn for_each_door(
    columns: usize,
    doors: &mut [u64],
    side: usize,
    mut opens: impl FnMut(usize, bool) -> bool,
) {
    for (word, doors) in doors.iter_mut().enumerate() {
        let coins = *doors;
        for node in 32 * word..columns.min(32 * word + 32) {
            let bit = 2 * (node % 32) + side;
            let heads = coins >> bit & 1 == 1;
            *doors ^= u64::from(opens(node, heads) != heads) << bit;
        }
    }
}

/// For each node, the previous and the next in its ring.
struct Sets<'a>(&'a mut [[u32; 2]]);

impl Sets<'_> {
    fn previous(&self, node: usize) -> usize {
        self.0[node][0] as usize
    }

    fn next(&self, node: usize) -> usize {
        self.0[node][1] as usize
    }

    fn link(&mut self, from: usize, to: usize) {
        self.0[from][1] = to as u32;
        self.0[to][0] = from as u32;
    }

    fn is_alone(&self, node: usize) -> bool {
        self.next(node) == node
    }

    fn joins_west(&self, node: usize) -> bool {
        self.previous(node) == node - 1
    }

    fn merge_west(&mut self, node: usize) {
        self.link(self.previous(node), self.next(node - 1));
        self.link(node - 1, node);
    }

    fn leave(&mut self, node: usize) {
        self.link(self.previous(node), self.next(node));
        self.link(node, node);
    }
}
