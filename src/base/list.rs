//! A vector that hot loops can push to without a branch.

/// Whether a step leads anywhere is a coin toss in a maze, and a mispredicted branch costs more
/// than a whole tile step. So an item is always written, and kept by moving the end past it.
#[derive(Default)]
pub(crate) struct List<T> {
    /// Items past `len` are scrap.
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.with_room(1, |tail| tail.push_if(true, item));
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    /// Lets `fill` offer up to `room` items.
    #[inline(always)]
    pub(crate) fn with_room<R>(&mut self, room: usize, fill: impl FnOnce(&mut Tail<T>) -> R) -> R {
        if self.items.len() < self.len + room {
            self.grow(room);
        }
        let mut tail = Tail { items: &mut self.items, len: self.len };
        let result = fill(&mut tail);
        self.len = tail.len;
        result
    }

    /// The next `N` places, to write in and then [`keep`](Self::keep).
    #[inline(always)]
    pub(crate) fn scrap<const N: usize>(&mut self) -> &mut [T; N] {
        if self.items.len() < self.len + N {
            self.grow(N);
        }
        self.items[self.len..].first_chunk_mut().expect("there is room")
    }

    #[inline(always)]
    pub(crate) fn keep(&mut self, count: usize) {
        self.len += count;
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.items.resize(self.len + self.len / 8 + room + 16, T::default());
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.truncate(self.len);
        self.items.retain(keep);
        self.len = self.items.len();
    }

    /// Removes the first `count` items, at most half. The last take their place, so the cost does
    /// not depend on the length.
    pub(crate) fn take_oldest(&mut self, count: usize) -> Vec<T> {
        let oldest = self.as_slice()[..count].to_vec();
        self.items.copy_within(self.len - count..self.len, 0);
        self.len -= count;
        oldest
    }

    /// Replaces the items of `other` with up to `most` from the end of this list.
    #[inline(always)]
    pub(crate) fn move_newest(&mut self, most: usize, other: &mut Self) {
        other.len = 0;
        match self.len.checked_sub(most) {
            None => std::mem::swap(self, other),
            Some(kept) => {
                other.extend(self.as_slice()[kept..].iter().copied());
                self.len = kept;
            }
        }
    }
}

impl<T: Copy + Default> Extend<T> for List<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

/// The end of a [`List`], in a form that stays in registers.
pub(crate) struct Tail<'a, T> {
    items: &'a mut [T],
    len: usize,
}

impl<T> Tail<'_, T> {
    #[inline(always)]
    pub(crate) fn push_if(&mut self, keep: bool, item: T) {
        self.items[self.len] = item;
        self.len += usize::from(keep);
    }
}
