//! How large the blocks are, and how a budget is shared between the workers and the store.

use super::field::Lines;
use super::label::Label;
use crate::search::skeleton::block::{Frame, Plan};
use crate::{Error, Point};

/// A worker's bytes for each cell that a block has room for: the rows and planes of a reduction, its
/// lists of nodes, a canvas, and the blocks of a wave.
const WORKER_CELL_BYTES: u64 = 5;

/// The bytes for each block, wherever it is kept: its entries in the store and in the queues, and
/// those of its share of the path's pieces.
const BLOCK_BYTES: u64 = 256;

/// A block's share of the disk, for every 16 of its cells: 2½ bits a cell. A shortest path touches
/// itself nowhere, so it has at most three cells in four, and its moves take the other 1½.
const DISK_BYTES_PER_16_CELLS: u64 = 5;

/// Below this side, a field's labels would take more than that share.
const LEAST_SIDE: u64 = 128;

/// A sketch's bytes for each cell of a line in a wide corridor: a node, its arcs and its label.
const PORT_BYTES: u64 = 64;

/// How a maze is cut into blocks.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::bands) struct Cut {
    pub(super) size: (u64, u64),
    side: u64,
    /// A block is a field if its sketch would take more than this.
    pub(super) most_sketch_bytes: u64,
    pub(super) disk_bytes_per_16_cells: u64,
}

impl Cut {
    pub(super) fn new(size: (u64, u64), side: u64) -> Self {
        let plan = Plan::new(size.0, size.1, side);
        let middle = plan.frame(plan.block_of(Point::new(size.0 / 2, size.1 / 2)));
        let as_field = plan.own_cells() * 9 / 32;
        let most_sketch_bytes = as_field.max(PORT_BYTES * Lines::new(&middle).len() as u64);
        Self { size, side, most_sketch_bytes, disk_bytes_per_16_cells: DISK_BYTES_PER_16_CELLS }
    }

    /// Whether a block's share of the disk holds a sketch of so many bytes, and an offer for each door.
    pub(super) fn can_shelve(self, frame: &Frame, sketch_bytes: u64) -> bool {
        let [columns, rows] = [&frame.columns, &frame.rows].map(|span| span.counted());
        let cells = (columns.end - columns.start) * (rows.end - rows.start);
        let offer_bytes = (Lines::new(frame).len() * size_of::<Label>()) as u64;
        sketch_bytes + offer_bytes <= cells * self.disk_bytes_per_16_cells / 16
    }

    pub(in crate::bands) fn plan(self) -> Plan {
        Plan::new(self.size.0, self.size.1, self.side)
    }

    fn worker_bytes(self) -> u64 {
        WORKER_CELL_BYTES * self.plan().room_cells()
    }

    fn table_bytes(self) -> u64 {
        let (across, down) = self.plan().shape();
        BLOCK_BYTES.saturating_mul(across * down)
    }

    /// The store gets at least as much as the workers.
    fn least_bytes(self, workers: usize) -> u64 {
        self.table_bytes().saturating_add(2 * workers as u64 * self.worker_bytes())
    }
}

#[derive(Debug, Clone, Copy)]
pub(in crate::bands) struct Shares {
    pub(in crate::bands) cut: Cut,
    pub(in crate::bands) workers: usize,
    /// For the blocks that stay in memory, and then for the part of the path that is in hand.
    pub(super) store_bytes: u64,
}

impl Shares {
    /// Blocks of this side, or else of the one that suits the budget. A block of half the side has
    /// twice the lines for its area, whose offers one thread hands on. So it must make room for twice
    /// the workers, and the side is halved for their sake only once.
    pub(in crate::bands) fn new(
        size: (u64, u64),
        budget: u64,
        threads: usize,
        side: Option<u64>,
    ) -> Result<Self, Error> {
        let halved = |&side: &u64| (side > LEAST_SIDE).then_some(side / 2);
        let sides = match side {
            Some(side) => vec![side],
            None => {
                let longest = Plan::side_for(size.0.saturating_mul(size.1), 1);
                std::iter::successors(Some(longest), halved).collect()
            }
        };
        let cuts = sides.into_iter().map(|side| Cut::new(size, side));
        let shares = |cut: Cut| {
            let workers = (1..=threads).rev().find(|&count| cut.least_bytes(count) <= budget)?;
            let store_bytes = budget - cut.table_bytes() - workers as u64 * cut.worker_bytes();
            // An allocator cannot fill all the gaps between blocks that come and go.
            Some(Self { cut, workers, store_bytes: store_bytes / 8 * 7 })
        };
        let worth = |shares: &Self| (shares.workers as u64).saturating_mul(shares.cut.side);
        cuts.clone().filter_map(shares).take(2).max_by_key(worth).ok_or_else(|| Error::OverBudget {
            needed: cuts.map(|cut| cut.least_bytes(1)).min().unwrap_or(u64::MAX),
            budget,
        })
    }
}
