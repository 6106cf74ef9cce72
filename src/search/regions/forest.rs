//! Union-find, in which each set's root is its first member.

#[derive(Default)]
pub(super) struct Forest {
    /// No member's parent comes after it.
    parents: Vec<u32>,
}

impl Forest {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    /// Adds members, each in a set of its own.
    #[inline(always)]
    pub(super) fn add(&mut self, count: u32) {
        let first = self.parents.len() as u32;
        self.parents.extend(first..first + count);
    }

    /// Rem's algorithm: it climbs from both members at once, and hangs each that it passes lower down.
    #[inline(always)]
    pub(super) fn join(&mut self, mut one: u32, mut other: u32) {
        loop {
            let (above_one, above_other) =
                (self.parents[one as usize], self.parents[other as usize]);
            let (later, earlier) =
                if above_one > above_other { (one, other) } else { (other, one) };
            let (high, low) = (above_one.max(above_other), above_one.min(above_other));
            self.parents[later as usize] = low;
            if high == low || high == later {
                return;
            }
            (one, other) = (high, earlier);
        }
    }

    /// The number of each member's set, from 0 in the order of their first members, and the count of sets.
    #[inline(always)]
    pub(super) fn numbered(self) -> (Vec<u32>, u32) {
        let (mut numbers, mut count) = (self.parents, 0);
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            numbers[member] =
                std::hint::select_unpredictable(parent == member, count, numbers[parent]);
            count += u32::from(parent == member);
        }
        (numbers, count)
    }
}
