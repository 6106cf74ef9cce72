//! The regions of a stripe of rows. A *run* is a stretch of open cells in a row.

use std::collections::HashMap;
use std::ops::Range;

use super::forest::Forest;
use crate::Grid;
use crate::grid::rows::RowReader;
use crate::simd::RowKernel;
use crate::simd::rows::Rows;

pub(super) struct Stripe {
    /// The region of each run, in reading order.
    pub(super) runs: Vec<u32>,
    pub(super) regions: u32,
    /// The runs in its first row, and in its last.
    pub(super) edge_runs: [usize; 2],
}

impl Stripe {
    pub(super) fn last_row(&self) -> &[u32] {
        &self.runs[self.runs.len() - self.edge_runs[1]..]
    }

    /// Forgets all but its first and last rows, and returns how many regions touch neither.
    pub(super) fn keep_edges(&mut self) -> u64 {
        let mut numbers: HashMap<u32, u32, foldhash::fast::FixedState> = HashMap::default();
        let edges = self.runs[..self.edge_runs[0]].iter().chain(self.last_row());
        let renumber = |&region| {
            let next = numbers.len() as u32;
            *numbers.entry(region).or_insert(next)
        };
        self.runs = edges.map(renumber).collect();
        let before = std::mem::replace(&mut self.regions, numbers.len() as u32);
        u64::from(before - self.regions)
    }
}

/// Calls `touch` with the numbers in their rows of each upper and lower run that touch. Runs
/// that meet at a corner touch only if diagonals may `squeeze`.
#[inline(always)]
pub(super) fn each_contact(
    upper: &[u64],
    lower: &[u64],
    squeeze: bool,
    mut touch: impl FnMut(u32, u32),
) {
    let (mut last, mut begun) = ([0; 2], [0; 2]);
    for (&above, &below) in upper.iter().zip(lower) {
        let (above_left, below_left) = (above << 1 | last[0] >> 63, below << 1 | last[1] >> 63);
        let firsts = [above & !above_left, below & !below_left];
        let mut contacts = above & below & (firsts[0] | firsts[1]);
        if squeeze {
            contacts |= firsts[0] & below_left & !below | firsts[1] & above_left & !above;
        }
        while contacts != 0 {
            let so_far = contacts ^ (contacts - 1);
            touch(
                begun[0] + (firsts[0] & so_far).count_ones() - 1,
                begun[1] + (firsts[1] & so_far).count_ones() - 1,
            );
            contacts &= contacts - 1;
        }
        begun = [begun[0] + firsts[0].count_ones(), begun[1] + firsts[1].count_ones()];
        last = [above, below];
    }
}

#[inline(always)]
fn count_runs(row: &[u64]) -> u32 {
    let (mut count, mut last) = (0, 0);
    for &cells in row {
        count += (cells & !(cells << 1 | last >> 63)).count_ones();
        last = cells;
    }
    count
}

/// Finds a stripe's regions.
pub(super) struct Find<'a> {
    pub(super) grid: &'a Grid,
    pub(super) rows: Range<u64>,
    pub(super) squeeze: bool,
}

impl RowKernel for Find<'_> {
    type Output = Stripe;

    #[inline(always)]
    fn run<R: Rows>(self) -> Stripe {
        let (mut forest, mut reader) = (Forest::default(), RowReader::default());
        let (mut upper, mut upper_first, mut edge_runs) =
            (vec![0; self.grid.row_words()], 0, [0; 2]);
        for y in self.rows.clone() {
            let (lower, first) = (reader.row(self.grid, y), forest.len() as u32);
            let count = count_runs(lower);
            forest.add(count);
            each_contact(
                &upper,
                lower,
                self.squeeze,
                #[inline(always)]
                |above, below| forest.join(upper_first + above, first + below),
            );
            upper.copy_from_slice(lower);
            upper_first = first;
            edge_runs[usize::from(y > self.rows.start)..].fill(count as usize);
        }
        let (runs, regions) = forest.numbered();
        Stripe { runs, regions, edge_runs }
    }
}

/// Writes a stripe's labels over zeros.
pub(super) struct Paint<'a> {
    pub(super) grid: &'a Grid,
    pub(super) top: u64,
    pub(super) runs: &'a [u32],
    /// The number in the whole grid of each of the stripe's regions, from 0.
    pub(super) numbers: &'a [u32],
    pub(super) labels: &'a mut [i32],
}

impl RowKernel for Paint<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rows>(self) {
        let Self { grid, top, mut runs, numbers, labels } = self;
        let mut reader = RowReader::default();
        for (y, row) in (top..).zip(labels.chunks_mut(grid.width() as usize)) {
            // The label of the run that goes on from the last word, and those of the runs in this one.
            let (mut last, mut known) = (0, [0; 64]);
            for (&cells, labels) in reader.row(grid, y).iter().zip(row.chunks_mut(64)) {
                let firsts = cells & !(cells << 1 | last >> 63);
                let begun =
                    runs.split_off(..firsts.count_ones() as usize).expect("each run has a region");
                let mut is_one_region = true;
                for (index, &region) in begun.iter().enumerate() {
                    known[index + 1] = numbers[region as usize] as i32 + 1;
                    is_one_region &= known[index + 1] == known[0];
                }
                if is_one_region {
                    for (bit, label) in labels.iter_mut().enumerate() {
                        *label = if cells >> bit & 1 != 0 { known[0] } else { 0 };
                    }
                } else {
                    let mut run = 0;
                    for (bit, label) in labels.iter_mut().enumerate() {
                        run += (firsts >> bit & 1) as usize;
                        *label = known[run % 64] * (cells >> bit & 1) as i32;
                    }
                }
                (last, known[0]) = (cells, known[begun.len()]);
            }
        }
    }
}
