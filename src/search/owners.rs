//! Which start is nearest to each cell of a field.
//!
//! A step is *tight* if it adds just its price to the total. Each start in turn takes all that it
//! reaches by tight steps, and that no earlier start has taken.
//!
//! Guarantee: of the starts that are nearest to a cell, the first.

use std::collections::VecDeque;

use super::field::Field;
use crate::base::pages::zeroed_vec;
use crate::engine::{Halt, Problem};
use crate::{Error, Point};

/// A field's total.
pub(crate) trait Total: Copy + PartialOrd {
    /// Whether this and the price of a step come to no more than `after`.
    fn leads_to(self, price: f64, after: Self) -> bool;
}

impl Total for i32 {
    fn leads_to(self, price: f64, after: Self) -> bool {
        i64::from(self).leads_to(price, after.into())
    }
}

impl Total for i64 {
    fn leads_to(self, price: f64, after: Self) -> bool {
        after - self == price as i64
    }
}

impl Total for f64 {
    fn leads_to(self, price: f64, after: Self) -> bool {
        self + price <= after * (1.0 + 8.0 * f64::EPSILON)
    }
}

/// For each cell, row after row, its start's place in `starts`, or -1 if it has no total.
pub(crate) fn label<T: Total>(
    problem: &Problem,
    starts: &[Point],
    field: &Field<T>,
) -> Result<Vec<i32>, Halt> {
    let Problem { grid, movement, limits, .. } = *problem;
    let count = i32::try_from(starts.len())
        .map_err(|_| Error::Invalid("there are too many starts to label".into()))?;
    let mut labels: Vec<i32> = zeroed_vec(grid.width() * grid.height())?;
    labels.fill(-1);
    let (totals, mut queue, mut taken) = (&field.values[..], VecDeque::new(), 0u64);
    for (label, &start) in (0..count).zip(starts) {
        if grid.is_open(start) && labels[grid.index(start)] < 0 {
            labels[grid.index(start)] = label;
            queue.push_back(start);
        }
        while let Some(cell) = queue.pop_front() {
            let total = totals[grid.index(cell)];
            for heading in movement.headings() {
                let next = heading.leads_from(cell);
                let Some(there) = grid.contains(next).then(|| grid.index(next)) else { continue };
                if labels[there] < 0
                    && totals[there] >= total
                    && total.leads_to(movement.price(grid, cell, heading), totals[there])
                    && movement.lets_pass(grid, cell, heading)
                {
                    labels[there] = label;
                    queue.push_back(next);
                }
            }
            taken += 1;
            if taken.is_multiple_of(1 << 14) {
                limits.check()?;
            }
        }
    }
    Ok(labels)
}
