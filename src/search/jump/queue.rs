//! A bucket queue of nodes by their bounds: a ring of stacks, each for about a fifth of a step.

/// A bound's bucket is what is left without these low bits.
const GRAIN: u32 = 24;
const BUCKETS: usize = 1 << 13;
const END: u32 = u32::MAX;

/// A bound that is queued must be less than this above the last that was taken.
pub(super) const SPAN: u64 = (BUCKETS as u64 - 64) << GRAIN;

#[derive(Clone, Copy)]
struct Link {
    node: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Queue {
    /// The top link of each bucket that is filled.
    tops: Vec<u32>,
    /// A bit for each bucket.
    filled: Vec<u64>,
    links: Vec<Link>,
    /// The first of the links that can be used again.
    spare: u32,
    len: usize,
    /// The lowest bucket that may be filled, counted without wrapping.
    lowest: u64,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.tops.resize(BUCKETS, END);
        self.filled.clear();
        self.filled.resize(BUCKETS / 64, 0);
        self.links.clear();
        (self.spare, self.len, self.lowest) = (END, 0, 0);
    }

    /// Makes a bound the lowest, if the queue has none as low. It must be within the [`SPAN`] of all.
    pub(super) fn rewind(&mut self, bound: u64) {
        self.lowest = bound >> GRAIN;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bound: u64, node: u32) {
        debug_assert!((bound >> GRAIN) - self.lowest < BUCKETS as u64);
        let bucket = (bound >> GRAIN) as usize % BUCKETS;
        let (word, bit) = (&mut self.filled[bucket / 64], 1 << (bucket % 64));
        let next = std::hint::select_unpredictable(*word & bit == 0, END, self.tops[bucket]);
        *word |= bit;
        self.len += 1;
        if let Some(link) = self.links.get_mut(self.spare as usize) {
            self.tops[bucket] = self.spare;
            self.spare = std::mem::replace(link, Link { node, next }).next;
        } else {
            self.tops[bucket] = self.links.len() as u32;
            self.links.push(Link { node, next });
        }
    }

    /// A node that will soon be taken, if one is at hand.
    #[inline(always)]
    pub(super) fn peek(&self) -> Option<u32> {
        let bucket = self.lowest as usize % BUCKETS;
        let later = self.filled[bucket / 64] >> (bucket % 64);
        let top = || self.tops[bucket + later.trailing_zeros() as usize];
        (later != 0).then(|| self.links[top() as usize].node)
    }

    /// The newest node of the lowest bucket, unless every bound that it can hold is `limit` or more.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, limit: u64) -> Option<u32> {
        if self.len == 0 {
            return None;
        }
        let bucket = loop {
            let bucket = self.lowest as usize % BUCKETS;
            match self.filled[bucket / 64] >> (bucket % 64) {
                0 => self.lowest = (self.lowest | 63) + 1,
                later => {
                    self.lowest += u64::from(later.trailing_zeros());
                    break self.lowest as usize % BUCKETS;
                }
            }
        };
        if self.lowest << GRAIN >= limit {
            return None;
        }
        let top = self.tops[bucket];
        let link = &mut self.links[top as usize];
        self.tops[bucket] = link.next;
        self.filled[bucket / 64] ^= u64::from(link.next == END) << (bucket % 64);
        (link.next, self.spare) = (self.spare, top);
        self.len -= 1;
        Some(link.node)
    }
}
