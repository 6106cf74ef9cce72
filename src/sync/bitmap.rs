//! The atomic bitmap.
//!
//! Invariant: of all the claims on a bit, exactly one wins it, because read-modify-writes on one
//! word are totally ordered. Every access is `Relaxed`: bits publish no other data, and whoever
//! needs to see all of them is ordered after their writers by [`Crew::run`](super::Crew::run), or by
//! a [`Phaser`](super::Phaser).

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::primitives::{AtomicU64, PLAIN_WORDS, Paging, Words};
use crate::Error;

/// The memory behind bitmaps, all clear at first.
pub(crate) struct BitmapStore(Words);

impl BitmapStore {
    pub(crate) fn new(words: usize) -> Result<Self, Error> {
        Words::zeroed(words).map(Self)
    }

    pub(crate) fn share(&mut self) -> Bitmap<'_> {
        self.share_with_paging().0
    }

    pub(crate) fn share_with_paging(&mut self) -> (Bitmap<'_>, Paging<'_>) {
        let (words, paging) = self.0.share();
        (Bitmap(words), paging)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bitmap<'a>(&'a [AtomicU64]);

impl<'a> Bitmap<'a> {
    /// Whether [`words`](Self::words) have the layout of plain integers.
    pub(crate) const IS_PLAIN: bool = PLAIN_WORDS;

    #[inline(always)]
    pub(crate) fn words(self) -> &'a [AtomicU64] {
        self.0
    }

    #[inline(always)]
    pub(crate) fn part(self, words: Range<usize>) -> Self {
        Self(&self.0[words])
    }

    #[inline(always)]
    pub(crate) fn get(self, word: usize) -> u64 {
        self.0[word].load(Relaxed)
    }

    /// Overwrites a word that no other worker is writing.
    #[inline(always)]
    pub(crate) fn set(self, word: usize, bits: u64) {
        self.0[word].store(bits, Relaxed);
    }

    /// Clears every word, when no other worker is running. Memory that was never written stays so.
    pub(crate) fn wipe(self) {
        for line in self.0.chunks(8) {
            if line.iter().fold(0, |any, word| any | word.load(Relaxed)) != 0 {
                line.iter().for_each(|word| word.store(0, Relaxed));
            }
        }
    }

    /// Overwrites a word and returns what it held.
    #[inline(always)]
    pub(crate) fn swap(self, word: usize, bits: u64) -> u64 {
        self.0[word].swap(bits, Relaxed)
    }

    /// Sets bits and returns the word as it was. Unless `SHARED`, no other worker may be writing
    /// the word, which saves the locked instruction.
    #[inline(always)]
    pub(crate) fn insert<const SHARED: bool>(self, word: usize, bits: u64) -> u64 {
        if SHARED {
            return self.0[word].fetch_or(bits, Relaxed);
        }
        let before = self.get(word);
        self.set(word, before | bits);
        before
    }

    /// Sets `bits` and returns true, unless any of `taken` is set, when it changes nothing.
    #[inline(always)]
    pub(crate) fn insert_unless<const SHARED: bool>(
        self,
        word: usize,
        bits: u64,
        taken: u64,
    ) -> bool {
        let insert = |before| (before & taken == 0).then_some(before | bits);
        if SHARED {
            return self.0[word].fetch_update(Relaxed, Relaxed, insert).is_ok();
        }
        insert(self.get(word)).map(|after| self.set(word, after)).is_some()
    }

    /// Sets bits and returns those that this call won.
    #[inline(always)]
    pub(crate) fn claim<const SHARED: bool>(self, word: usize, bits: u64) -> u64 {
        bits & !self.insert::<SHARED>(word, bits)
    }
}
