//! What the pool asks of a worker's private stack.

use crate::base::list::List;

/// The grid's searches use a [`List`], for its branchless push. A `Vec` holds tasks of any type.
pub(crate) trait Stack: Default + Extend<Self::Task> {
    type Task;

    fn len(&self) -> usize;

    /// Removes the first `count` tasks, at most half, in a time that does not depend on the length.
    fn take_oldest(&mut self, count: usize) -> Vec<Self::Task>;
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
}

impl<T> Stack for Vec<T> {
    type Task = T;

    fn len(&self) -> usize {
        Vec::len(self)
    }

    fn take_oldest(&mut self, count: usize) -> Vec<T> {
        let mut moved = self.split_off(Vec::len(self) - count);
        self[..count].swap_with_slice(&mut moved);
        moved
    }
}
