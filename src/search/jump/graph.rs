//! The jump points that searches have met, and the jumps between them.
//!
//! Jumps do not depend on a query's ends, so they are kept until the grid changes, and a later
//! search follows them without a scan. What it finds does not depend on what was kept.

use super::scan::{Cell, Ways, may_cross, scan};
use super::{DIAGONAL, STRAIGHT};
use crate::base::pages::expect_many;
use crate::grid::lines::Lines;
use crate::simd::prefetch;

/// A scan is cut short at the first edge of a block that is so far away.
pub(super) const REACH: i32 = 256;
/// A diagonal is cut short after so many steps.
pub(super) const SLANT: i32 = 32;

/// No node's number.
pub(super) const NONE: u32 = u32::MAX;
/// Marks a fan that has not been made. Its ways are in the low bits.
const UNMADE: u32 = 1 << 31;

/// The table has at least so many slots for each node, so that few look-ups need a second.
const SLOTS_PER_NODE: usize = 2;
const FIRST_SLOTS: usize = 1 << 10;

/// A larger graph is not kept for the next search.
const MOST_KEPT_BYTES: u64 = 64 << 20;

/// It fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node {
    pub(super) cell: Cell,
    /// For each heading that it can be entered by, the first edge of its *fan*: the jumps onward.
    fans: [u32; 8],
    /// The search that `label` belongs to.
    pub(super) search: u32,
    pub(super) label: Label,
}

impl Node {
    /// The first edge of a fan, or a number past every edge if it has not been made.
    #[inline(always)]
    pub(super) fn fan(&self, entry: u32) -> usize {
        self.fans[entry as usize % 8] as usize
    }
}

/// Pushes an item. A long list gets huge pages, since a search reads all over it.
#[inline(always)]
fn push<T: Copy>(list: &mut Vec<T>, item: T) {
    #[cold]
    fn grow<T: Copy>(list: &mut Vec<T>) {
        let mut longer = Vec::with_capacity((2 * list.len()).max(64));
        expect_many(&longer);
        longer.extend_from_slice(list);
        *list = longer;
    }
    if list.len() == list.capacity() {
        grow(list);
    }
    list.push(item);
}

/// What one search knows of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub(super) cost: u64,
    /// The way from it goes diagonally, and then straight.
    pub(super) parent: u32,
    /// The headings that enter at this cost, and those whose fans have not been followed yet.
    pub(super) entries: Ways,
    pub(super) waiting: Ways,
    pub(super) is_visited: bool,
}

/// A jump: some diagonal steps, and then some straight ones.
///
/// A fan ends with an edge to [`NONE`], whose straight steps count the cells that its scans crossed.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) straight: u16,
    diagonal: u8,
    /// The code of the last step's heading.
    pub(super) entry: u8,
}

impl Edge {
    #[inline(always)]
    pub(super) fn length(self) -> u64 {
        u64::from(self.straight) * STRAIGHT + u64::from(self.diagonal) * DIAGONAL
    }
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// A hash table of the nodes by their cells. A slot holds a node's number plus `base`. Anything
    /// less is left from an earlier graph and is free, so the table needs no clearing.
    slots: Vec<u32>,
    base: u32,
    /// The [edition](Lines::edition) of the grid.
    edition: u64,
    /// The number of the search that is running.
    pub(super) search: u32,
}

impl Graph {
    /// Numbers would overflow in a graph much larger.
    pub(super) const MOST_BYTES: u64 = 8 << 30;

    /// The bytes in use. Vectors that double can take three times as many.
    pub(super) fn bytes(&self) -> u64 {
        // A node has up to twice its share of slots, and about one link in the queue.
        let node = size_of::<Node>() + 2 * SLOTS_PER_NODE * 4 + 8;
        (self.nodes.len() * node + self.edges.len() * size_of::<Edge>()) as u64
    }

    /// Begins a search of a grid.
    pub(super) fn begin(&mut self, edition: u64) {
        if self.bytes() > MOST_KEPT_BYTES || self.search == u32::MAX || self.base > u32::MAX / 2 {
            *self = Self::default();
        }
        if std::mem::replace(&mut self.edition, edition) != edition {
            self.base += self.nodes.len() as u32;
            self.nodes.clear();
            self.edges.clear();
        }
        if self.slots.is_empty() {
            self.rebuild(FIRST_SLOTS);
        }
        self.search += 1;
    }

    #[cold]
    fn rebuild(&mut self, slots: usize) {
        (self.slots, self.base) = (vec![0; slots], 1);
        for number in 0..self.nodes.len() {
            if let Err(slot) = self.find(self.nodes[number].cell) {
                self.slots[slot] = self.base + number as u32;
            }
        }
    }

    /// The number of a cell's node, or else the free slot for it.
    #[inline(always)]
    fn find(&self, cell: Cell) -> Result<u32, usize> {
        let key = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
        let key = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = ((key ^ key >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let number = self.slots[slot].checked_sub(self.base).ok_or(slot)?;
            if self.nodes[number as usize].cell == cell {
                return Ok(number);
            }
            slot += 1;
        }
    }

    /// The number of a cell's node, which is added if it is new.
    #[inline]
    pub(super) fn node_at(&mut self, cell: Cell) -> u32 {
        self.find(cell).unwrap_or_else(|slot| {
            let number = self.nodes.len() as u32;
            self.slots[slot] = self.base + number;
            push(
                &mut self.nodes,
                Node { cell, fans: [UNMADE; 8], search: 0, label: Label::default() },
            );
            if self.nodes.len() * SLOTS_PER_NODE > self.slots.len() {
                self.rebuild(2 * self.slots.len());
            }
            number
        })
    }

    /// The first edge of the fan of a node that some edge enters by this heading.
    #[inline(always)]
    pub(super) fn fan(&mut self, lines: &Lines, number: u32, entry: usize) -> usize {
        let node = &self.nodes[number as usize];
        let fan = node.fans[entry % 8];
        if fan & UNMADE == 0 {
            return fan as usize;
        }
        let first = self.new_fan(lines, node.cell, fan as Ways);
        self.nodes[number as usize].fans[entry % 8] = first as u32;
        first
    }

    /// Asks for the nodes that a waiting fan leads to, as a cluttered map's graph outgrows the cache.
    #[inline(always)]
    pub(super) fn prefetch_ends(&self, number: u32) {
        let node = &self.nodes[number as usize];
        let edges = self.edges.get(node.fan(node.label.waiting.trailing_zeros())..);
        if let Some(edges) = edges.and_then(<[Edge]>::first_chunk::<3>) {
            edges.iter().for_each(|edge| prefetch(&self.nodes, edge.to as usize));
        }
    }

    /// Adds the jumps from a cell along some ways, after all other edges, and gives the first.
    #[inline(never)]
    pub(super) fn new_fan(&mut self, lines: &Lines, from: Cell, ways: Ways) -> usize {
        let (first, mut scanned) = (self.edges.len(), 0);
        let (mut straight, mut diagonal) = (ways & 0x55, ways & 0xaa);
        while straight != 0 {
            scanned += self.go_straight(lines, from, 0, straight.trailing_zeros() as usize / 2);
            straight &= straight - 1;
        }
        while diagonal != 0 {
            scanned += self.go_diagonally(lines, from, diagonal.trailing_zeros() as usize);
            diagonal &= diagonal - 1;
        }
        let straight = u16::try_from(scanned).unwrap_or(u16::MAX);
        push(&mut self.edges, Edge { to: NONE, straight, diagonal: 0, entry: 0 });
        first
    }

    /// Gives the cells that it crossed.
    #[inline(always)]
    fn go_straight(&mut self, lines: &Lines, from: Cell, slant: i32, direction: usize) -> i32 {
        let leap = scan(lines, from, direction, REACH);
        if leap.ways != 0 {
            let heading = 2 * direction;
            self.link(from.moved(heading, leap.steps), [slant, leap.steps], heading, leap.ways);
        }
        leap.steps
    }

    /// Gives the cells that its scans crossed.
    #[inline(always)]
    fn go_diagonally(&mut self, lines: &Lines, mut cell: Cell, heading: usize) -> i32 {
        let mut scanned = 0;
        for slant in 1..=SLANT {
            let next = cell.moved(heading, 1);
            if !may_cross(lines, cell, next) {
                return scanned;
            }
            cell = next;
            scanned += self.go_straight(lines, cell, slant, heading / 2);
            scanned += self.go_straight(lines, cell, slant, heading.div_ceil(2) % 4);
        }
        self.link(cell, [SLANT, 0], heading, 1 << heading);
        scanned
    }

    #[inline(always)]
    fn link(&mut self, cell: Cell, [diagonal, straight]: [i32; 2], entry: usize, ways: Ways) {
        let to = self.node_at(cell);
        let fan = &mut self.nodes[to as usize].fans[entry % 8];
        *fan |= if *fan == UNMADE { u32::from(ways) } else { 0 };
        let (straight, diagonal) = (straight as u16, diagonal as u8);
        push(&mut self.edges, Edge { to, straight, diagonal, entry: entry as u8 });
    }
}
