//! One worker's share of a level, which others may finish for it.
//!
//! Invariant: each item is handed out once. One word counts the items taken from the front and
//! from the back. Each `fetch_add` sees every earlier one, and takes an item only if the two
//! counts have not met. `Relaxed` is enough: the items were published by the crew's hand-over.

use std::sync::atomic::Ordering::Relaxed;

use super::primitives::AtomicU64;

const BACK: u64 = 1 << 32;

#[derive(Default)]
pub(crate) struct Ration(AtomicU64);

impl Ration {
    /// Starts again. No worker may be taking.
    pub(crate) fn reset(&self) {
        self.0.store(0, Relaxed);
    }

    /// The next `count` items that nobody has taken. Every worker must ask with the same count.
    pub(crate) fn take_chunk<'a, T>(
        &self,
        items: &'a [T],
        count: usize,
        owner: bool,
    ) -> Option<&'a [T]> {
        items.chunks(count).nth(self.take(items.len().div_ceil(count), owner)?)
    }

    /// The next of `items` items, fewer than 2³¹. The owner takes from the front and others from
    /// the back, so that each keeps to one region.
    pub(crate) fn take(&self, items: usize, owner: bool) -> Option<usize> {
        let split = |taken: u64| ((taken % BACK) as usize, (taken / BACK) as usize);
        // Looking first keeps idle workers from pulling the line away from a busy owner.
        if !owner {
            let (front, back) = split(self.0.load(Relaxed));
            if front + back >= items {
                return None;
            }
        }
        let (front, back) = split(self.0.fetch_add(if owner { 1 } else { BACK }, Relaxed));
        (front + back < items).then(|| if owner { front } else { items - 1 - back })
    }
}
