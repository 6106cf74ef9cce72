//! Copying the totals of all blocks into a field, on all the workers.

use bytemuck::Pod;

use super::block::Setting;
use super::plan::Place;
use super::schedule::Schedule;
use crate::base::pages::zeroed_vec;
use crate::engine::{Halt, Problem, Tuning};
use crate::search::field::Field;
use crate::simd::RowKernel;
use crate::simd::rows::{Number, Rows};
use crate::sync::{Crew, Mutex};

/// The type of a field's numbers.
pub(super) trait Value<T>: Pod + Send {
    const NONE: Self;

    /// A total of which so many units are a cost of 1.
    fn of(total: T, unit: f64) -> Self;
}

impl Value<u32> for i32 {
    const NONE: Self = -1;

    #[inline(always)]
    fn of(total: u32, _: f64) -> Self {
        total as Self
    }
}

impl Value<u64> for i64 {
    const NONE: Self = -1;

    #[inline(always)]
    fn of(total: u64, _: f64) -> Self {
        total as Self
    }
}

impl<T: Number> Value<T> for f64 {
    const NONE: Self = -1.0;

    #[inline(always)]
    fn of(total: T, unit: f64) -> Self {
        total.to_f64() / unit
    }
}

/// None if a total may have overflowed.
pub(super) fn field<T: Number, F: Value<T>>(
    problem: &Problem,
    setting: &Setting<T>,
    schedule: &Schedule<T>,
    crew: &mut Crew,
    tuning: &Tuning,
) -> Result<Option<Field<F>>, Halt> {
    let Setting { grid, plan, scale, .. } = *setting;
    let (width, bound) = (grid.width() as usize, scale.bound(problem));
    let mut values: Vec<F> = zeroed_vec(grid.width() * grid.height())?;
    let mut rest = &mut values[..];
    let stripes: Vec<_> = (0..plan.down.blocks())
        .map(|row| {
            let cells = (plan.down.home_cells(row) * width).min(rest.len());
            Mutex::new(rest.split_off_mut(..cells).unwrap_or_default())
        })
        .collect();
    let workers = &mut vec![(); tuning.in_step().min(plan.blocks().div_ceil(16) as usize)];
    let sums = crew.spread(workers, stripes.len(), |(), row| {
        let place = |column| Place { column, row: row as u32 };
        let blocks: Vec<_> =
            (0..plan.across.blocks()).map(|at| schedule.block(place(at))).collect();
        let mut sums = (0, T::zeroed());
        for (y, mut line) in stripes[row].lock().chunks_mut(width).enumerate() {
            problem.limits.check()?;
            for (column, block) in (0..).zip(&blocks) {
                let cells = plan.across.home_cells(column).min(line.len());
                let values = line.split_off_mut(..cells).unwrap_or_default();
                match block.map(|block| block.row(y)) {
                    Some(totals) => tuning.isa.run_rows(Line {
                        totals,
                        values,
                        bound,
                        unit: scale.unit,
                        sums: &mut sums,
                    }),
                    None => values.fill(F::NONE),
                }
            }
        }
        Ok::<_, Halt>(sums)
    })?;
    drop(stripes);
    let reached = sums.iter().map(|sums| sums.0).sum();
    let greatest = sums.iter().fold(T::zeroed(), |most, sums| most.most(sums.1));
    let field = Field { values, reached, farthest: F::of(greatest, scale.unit) };
    Ok(scale.has_held(problem, greatest).then_some(field))
}

/// One row of one block.
struct Line<'a, T, F> {
    totals: &'a [T],
    values: &'a mut [F],
    bound: T,
    unit: f64,
    /// The cells below the bound, and the greatest of their totals.
    sums: &'a mut (u64, T),
}

impl<T: Number, F: Value<T>> RowKernel for Line<'_, T, F> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rows>(self) {
        let Self { totals, values, bound, unit, sums } = self;
        let (mut reached, mut greatest) = (0u32, T::Bits::default());
        for (value, &total) in values.iter_mut().zip(totals) {
            *value = if total < bound { F::of(total, unit) } else { F::NONE };
            reached += u32::from(total < bound);
            greatest =
                greatest.max(bytemuck::cast(if total < bound { total } else { T::zeroed() }));
        }
        *sums = (sums.0 + u64::from(reached), sums.1.most(bytemuck::cast(greatest)));
    }
}
