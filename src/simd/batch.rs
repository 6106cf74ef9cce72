//! Independent tasks side by side, one to a lane. A plain word is a batch of one.

use super::LANES;
use crate::grid::flood::Lanes;

/// A *mask* is a value whose every lane is all ones or zero.
pub(crate) trait Batch: Lanes {
    /// At most [`LANES`].
    const WIDTH: usize;

    /// Takes the first `WIDTH` words.
    fn from_lanes(words: [u64; LANES]) -> Self;
    /// Fills the first `WIDTH` words.
    fn lanes(self) -> [u64; LANES];

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// `1 << self`, for lanes under 64.
    fn bit(self) -> Self;
    fn ones(self) -> Self;
    /// The mask of lanes that have a bit in common with `other`.
    fn meets(self, other: Self) -> Self;
    /// The mask of lanes that are less than those of `other`, all being under 2⁶³.
    fn below(self, other: Self) -> Self;

    /// The first and the second words of up to `WIDTH` pairs. Lanes past them are zero.
    fn unzip(pairs: &[[u64; 2]]) -> [Self; 2];
    /// Writes the pairs in the lanes of the mask `keep` to the front of `out`, and counts them.
    fn zip(words: [Self; 2], keep: Self, out: &mut [[u64; 2]; LANES]) -> usize;

    /// Asks for a word to be brought into the cache. Any index will do.
    #[inline(always)]
    fn prefetch<T>(_words: &[T], _index: usize) {}
}

impl Batch for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn from_lanes(words: [u64; LANES]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn lanes(self) -> [u64; LANES] {
        [self; LANES]
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn bit(self) -> Self {
        1 << (self % 64)
    }

    #[inline(always)]
    fn ones(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Self {
        u64::from(self & other != 0).wrapping_neg()
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self {
        u64::from(self < other).wrapping_neg()
    }

    #[inline(always)]
    fn unzip(pairs: &[[u64; 2]]) -> [Self; 2] {
        pairs.first().copied().unwrap_or_default()
    }

    #[inline(always)]
    fn zip(words: [Self; 2], keep: Self, out: &mut [[u64; 2]; LANES]) -> usize {
        out[0] = words;
        keep as usize & 1
    }
}

/// As [`Batch::prefetch`], for code that has no vectors.
#[inline(always)]
pub(crate) fn prefetch<T>(_items: &[T], _index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads nothing at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_items.as_ptr().wrapping_add(_index).cast());
    }
}
