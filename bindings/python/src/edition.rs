//! A grid as it was, for a result that is asked for its waypoints after its maze has changed.
//!
//! Each edition leads to the next, by the change that ended it. A grid holds its latest edition and a
//! result the one that was searched, so a change is remembered only while an earlier result lives.

use std::iter::successors;
use std::sync::{Arc, OnceLock};

use mazerace::{Error, Grid, Point};

#[derive(Clone, Default)]
pub struct Edition(Arc<OnceLock<Change>>);

struct Change {
    cell: Point,
    /// What the cell cost before, or None if it was a wall.
    cost: Option<f64>,
    next: Option<Edition>,
}

impl Edition {
    /// Moves on from the latest edition, in which the cell had this cost.
    pub fn advance(&mut self, cell: Point, cost: Option<f64>) {
        let next = Self::default();
        self.0.get_or_init(|| Change { cell, cost, next: Some(next.clone()) });
        *self = next;
    }

    pub fn is_latest(&self) -> bool {
        self.0.get().is_none()
    }

    /// Takes a copy of the latest edition back to this one.
    pub fn restore(&self, mut grid: Grid) -> Result<Grid, Error> {
        let changes = successors(self.0.get(), |change| change.next.as_ref()?.0.get());
        for &Change { cell, cost, .. } in changes.collect::<Vec<_>>().into_iter().rev() {
            match cost {
                Some(cost) if grid.has_costs() => grid.set_cost(cell, cost)?,
                _ => grid.set_open(cell, cost.is_some())?,
            }
        }
        Ok(grid)
    }
}

/// A loop, since a long chain would overflow the stack.
impl Drop for Change {
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut change) = next.and_then(|it| Arc::into_inner(it.0)?.into_inner()) {
            next = change.next.take();
        }
    }
}
