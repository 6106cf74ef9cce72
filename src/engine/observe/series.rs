//! Lists that stay short however long a search runs, by growing coarser.

use std::ops::Range;

use super::Levels;
use super::clock::Time;

/// An item of a [`Series`].
pub(super) trait Coarsen: Sized {
    /// Takes in the item that follows, if at this grain the two need not be told apart.
    fn absorb(&mut self, next: &Self, grain: u64) -> bool;
}

pub(super) struct Series<T> {
    pub(super) items: Vec<T>,
    most: usize,
    grain: u64,
}

impl<T: Coarsen> Series<T> {
    pub(super) fn new(most: usize) -> Self {
        Self { items: Vec::new(), most, grain: 1 }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.most);
    }

    pub(super) fn push(&mut self, item: T) {
        if self.items.last_mut().is_some_and(|last| last.absorb(&item, self.grain)) {
            return;
        }
        self.items.push(item);
        while self.items.len() > self.most {
            self.grain *= 2;
            self.items.dedup_by(|next, last| last.absorb(next, self.grain));
        }
    }
}

/// Busy spans join across short gaps.
impl Coarsen for Range<Time> {
    fn absorb(&mut self, next: &Self, grain: u64) -> bool {
        let joins = next.start.saturating_sub(self.end) < grain;
        if joins {
            self.end = next.end;
        }
        joins
    }
}

impl Coarsen for Levels {
    fn absorb(&mut self, next: &Self, grain: u64) -> bool {
        let levels = next.first + next.levels - self.first;
        // A level can come in two parts, when the balls meet in it.
        let joins = levels <= grain || next.first < self.first + self.levels;
        if joins {
            (self.levels, self.cells) = (levels, self.cells + next.cells);
        }
        joins
    }
}
