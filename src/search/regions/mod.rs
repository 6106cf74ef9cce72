//! The connected regions of a grid, by union-find over runs of open cells.
//!
//! Workers find the regions of separate [stripes](stripe) of rows. One thread joins them across the
//! seams, and workers then write the labels.
//!
//! Guarantee: regions are numbered in the reading order of their first cells.

mod forest;
mod stripe;

use std::ops::Range;

use crate::base::pages::zeroed_vec;
use crate::engine::{Halt, Problem, Tuning};
use crate::grid::rows::RowReader;
use crate::sync::{Crew, Mutex};
use crate::{Corners, Error};
use forest::Forest;
use stripe::{Find, Paint, Stripe, each_contact};

/// For each cell, row after row, 0 for a wall or the number of its region from 1; and their count.
pub(crate) fn label(
    problem: &Problem,
    crew: &mut Crew,
    tuning: &Tuning,
) -> Result<(Vec<i32>, u64), Halt> {
    let (grid, job) = (problem.grid, Job::new(problem, tuning));
    let mut labels: Vec<i32> = zeroed_vec(grid.width() * grid.height())?;
    let stripes = job.each_stripe(crew, |index| job.find(index))?;
    let Joined { firsts, numbers, count } = job.join(&stripes)?;
    let parts: Vec<_> =
        labels.chunks_mut((job.rows * grid.width()) as usize).map(Mutex::new).collect();
    job.each_stripe(crew, |index| {
        let (top, labels) = (job.rows(index).start, &mut **parts[index].lock());
        let (runs, numbers) = (&stripes[index].runs[..], &numbers[firsts[index] as usize..]);
        tuning.isa.run_rows(Paint { grid, top, runs, numbers, labels });
    })?;
    drop(parts);
    Ok((labels, count.into()))
}

/// How many regions there are. It keeps only the rows at the seams.
pub(crate) fn count(problem: &Problem, crew: &mut Crew, tuning: &Tuning) -> Result<u64, Halt> {
    let job = Job::new(problem, tuning);
    let found = job.each_stripe(crew, |index| {
        let mut stripe = job.find(index);
        (stripe.keep_edges(), stripe)
    })?;
    let (inner, stripes): (Vec<u64>, Vec<Stripe>) = found.into_iter().unzip();
    Ok(inner.iter().sum::<u64>() + u64::from(job.join(&stripes)?.count))
}

struct Job<'a> {
    problem: &'a Problem<'a>,
    tuning: &'a Tuning,
    /// In each stripe but the last.
    rows: u64,
    squeeze: bool,
}

struct Joined {
    /// Where each stripe's regions begin in `numbers`.
    firsts: Vec<u32>,
    /// The number in the whole grid of each region of each stripe.
    numbers: Vec<u32>,
    count: u32,
}

impl<'a> Job<'a> {
    fn new(problem: &'a Problem<'a>, tuning: &'a Tuning) -> Self {
        let (width, height) = (problem.grid.width(), problem.grid.height());
        let least = tuning.stripe_cells.div_ceil(width);
        let rows =
            (height / (8 * tuning.threads as u64)).clamp(least, 16 * least).next_multiple_of(8);
        Self {
            problem,
            tuning,
            rows,
            squeeze: problem.movement.corners() == Some(Corners::Squeeze),
        }
    }

    fn rows(&self, stripe: usize) -> Range<u64> {
        stripe as u64 * self.rows..self.problem.grid.height().min((stripe as u64 + 1) * self.rows)
    }

    fn each_stripe<T: Send>(
        &self,
        crew: &mut Crew,
        work: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>, Halt> {
        let stripes = self.problem.grid.height().div_ceil(self.rows) as usize;
        crew.spread(&mut vec![(); self.tuning.in_step()], stripes, |(), index| {
            self.problem.limits.check()?;
            Ok(work(index))
        })
    }

    fn find(&self, stripe: usize) -> Stripe {
        let (grid, squeeze) = (self.problem.grid, self.squeeze);
        self.tuning.isa.run_rows(Find { grid, rows: self.rows(stripe), squeeze })
    }

    fn join(&self, stripes: &[Stripe]) -> Result<Joined, Halt> {
        if stripes.iter().map(|stripe| u64::from(stripe.regions)).sum::<u64>() > i32::MAX as u64 {
            return Err(Error::Invalid(
                "the maze has too many regions to number in 31 bits".into(),
            )
            .into());
        }
        let (grid, mut forest, mut firsts) = (self.problem.grid, Forest::default(), Vec::new());
        let (mut upper, mut lower) = (RowReader::default(), RowReader::default());
        for (index, stripe) in stripes.iter().enumerate() {
            self.problem.limits.check()?;
            firsts.push(forest.len() as u32);
            forest.add(stripe.regions);
            if let Some(before) = index.checked_sub(1) {
                let (top, last_row) = (self.rows(index).start, stripes[before].last_row());
                each_contact(
                    upper.row(grid, top - 1),
                    lower.row(grid, top),
                    self.squeeze,
                    |above, below| {
                        forest.join(
                            firsts[before] + last_row[above as usize],
                            firsts[index] + stripe.runs[below as usize],
                        );
                    },
                );
            }
        }
        let (numbers, count) = forest.numbered();
        Ok(Joined { firsts, numbers, count })
    }
}
