//! What the pool asks of a worker's private stack.

use crate::base::list::List;

/// The grid's searches use a [`List`], for its branchless push. A `Vec` holds tasks of any type.
pub(crate) trait Stack: Default + Extend<Self::Task> {
    type Task;

    fn len(&self) -> usize;

    /// Removes the first `count` tasks, at most half, in a time that does not depend on the length.
    fn take_oldest(&mut self, count: usize) -> Vec<Self::Task>;

    /// Removes the last `count` tasks, and keeps their order.
    fn take_newest(&mut self, count: usize) -> Vec<Self::Task>;
}

impl<T: Copy + Default> Stack for List<T> {
    type Task = T;

    #[inline(always)]
    fn len(&self) -> usize {
        List::len(self)
    }

    fn take_oldest(&mut self, count: usize) -> Vec<T> {
        List::take_oldest(self, count)
    }

    fn take_newest(&mut self, count: usize) -> Vec<T> {
        let kept = List::len(self) - count;
        let newest = self.as_slice()[kept..].to_vec();
        self.truncate(kept);
        newest
    }
}

impl<T> Stack for Vec<T> {
    type Task = T;

    fn len(&self) -> usize {
        Vec::len(self)
    }

    fn take_oldest(&mut self, count: usize) -> Vec<T> {
        let mut moved = self.take_newest(count);
        self[..count].swap_with_slice(&mut moved);
        moved
    }

    fn take_newest(&mut self, count: usize) -> Vec<T> {
        self.split_off(Vec::len(self) - count)
    }
}
