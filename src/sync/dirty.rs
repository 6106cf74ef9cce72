//! Which blocks of some bitmaps have been written.
//!
//! Invariant: once the writers have passed [`Crew::run`](super::Crew::run)'s barrier, each block that
//! one of them touched has its bit, and each word of those bits that is not zero has its bit in the
//! summary. Bits are set by `fetch_or`, so none is lost. The worker that finds a word at zero sets
//! its summary bit before it leaves, so the others need not. Every access is `Relaxed`, since the
//! barrier publishes them.

use std::ops::Range;

use super::{Bitmap, BitmapStore};
use crate::Error;

/// The words in a block: eight cache lines.
const BLOCK: usize = 64;
/// The words in the blocks that share a word of bits.
const GROUP: usize = 64 * BLOCK;

pub(crate) struct DirtyStore {
    bits: BitmapStore,
    groups: usize,
}

impl DirtyStore {
    /// For bitmaps of so many words.
    pub(crate) fn new(words: usize) -> Result<Self, Error> {
        let groups = words.div_ceil(GROUP);
        Ok(Self { bits: BitmapStore::new(groups + groups.div_ceil(64))?, groups })
    }

    pub(crate) fn share(&mut self) -> Dirty<'_> {
        let (bits, groups) = (self.bits.share(), self.groups);
        Dirty { blocks: bits.part(0..groups), summary: bits.part(groups..bits.words().len()) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Dirty<'a> {
    blocks: Bitmap<'a>,
    summary: Bitmap<'a>,
}

impl Dirty<'_> {
    /// Notes that a word is being written. Nearly always that is one load from the nearest cache.
    #[inline(always)]
    pub(crate) fn touch(&self, word: usize) {
        if self.blocks.get(word / GROUP) >> (word / BLOCK % 64) & 1 == 0 {
            self.touch_first(word);
        }
    }

    #[cold]
    fn touch_first(&self, word: usize) {
        let group = word / GROUP;
        if self.blocks.insert::<true>(group, 1 << (word / BLOCK % 64)) == 0 {
            self.summary.insert::<true>(group / 64, 1 << (group % 64));
        }
    }

    /// The number of parts that can be [drained](Self::drain), each by a worker of its own.
    pub(crate) fn parts(&self) -> usize {
        self.summary.words().len()
    }

    /// How many groups of 64 blocks have been written in.
    pub(crate) fn groups(&self) -> usize {
        (0..self.parts()).map(|part| self.summary.get(part).count_ones() as usize).sum()
    }

    /// How many runs of eight blocks, which fill a page, have been written in.
    pub(crate) fn pages(self) -> usize {
        let groups = (0..self.parts()).flat_map(|part| self.groups_of(part));
        groups
            .map(|group| {
                self.blocks.get(group).to_ne_bytes().iter().filter(|&&blocks| blocks != 0).count()
            })
            .sum()
    }

    /// The first word of each written block. Nobody may be writing.
    pub(crate) fn written(self) -> impl Iterator<Item = usize> {
        let groups = (0..self.parts()).flat_map(move |part| self.groups_of(part));
        groups.flat_map(move |group| self.blocks_of(group))
    }

    fn groups_of(self, part: usize) -> impl Iterator<Item = usize> {
        ones(self.summary.get(part)).map(move |bit| 64 * part + bit)
    }

    fn blocks_of(self, group: usize) -> impl Iterator<Item = usize> {
        ones(self.blocks.get(group)).map(move |bit| group * GROUP + bit * BLOCK)
    }

    /// Gives the words of each written block of a part, and forgets them. Nobody may be writing.
    pub(crate) fn drain(&self, part: usize, mut each: impl FnMut(Range<usize>)) {
        for group in self.groups_of(part) {
            for first in self.blocks_of(group) {
                each(first..first + BLOCK);
            }
            self.blocks.set(group, 0);
        }
        self.summary.set(part, 0);
    }
}

/// The places of the set bits.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
