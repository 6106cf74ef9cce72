//! A distance field: a breadth-first wave on one worker, whose levels the others write out.
//!
//! The wave takes a bit a cell, and the numbers 32 or more, so most of the time goes on faulting in and
//! writing those. Rows are dealt out in stripes to *desks*. While the wave fills each desk's next batch
//! of patches, workers write the last ones, and no two share a desk.
//!
//! Guarantee: each cell's least number of steps from a start.

use bytemuck::Pod;

use crate::Status;
use crate::base::pages::zeroed_vec;
use crate::engine::{Halt, Limits, Problem, Tuning};
use crate::grid::distances::Wave;
use crate::grid::layout::{Layout, Patch};
use crate::sync::{Crew, Mutex};

/// The rows of tiles in a stripe.
const STRIPE: usize = 4;
/// The values that are filled between looks at the limits.
const BETWEEN_CHECKS: usize = 1 << 18;

pub(crate) struct Field<T> {
    /// Row after row, with -1 where there is no way.
    pub(crate) values: Vec<T>,
    pub(crate) reached: u64,
    pub(crate) farthest: T,
}

/// Cells of the tile in a column and row, and their distance.
#[derive(Clone, Copy)]
struct Entry<T> {
    column: u32,
    row: u32,
    cells: u64,
    value: T,
}

struct Desk<'a, T> {
    stripes: Vec<&'a mut [T]>,
    batch: Vec<Entry<T>>,
}

/// The wave, and the batch that it is filling for each desk.
struct Front<T> {
    wave: Wave,
    /// How many of the wave's patches are in batches.
    taken: usize,
    steps: i64,
    /// The wave ends with this level.
    most_steps: i64,
    reached: u64,
    batches: Vec<Vec<Entry<T>>>,
}

pub(crate) fn measure<T: Pod + Send + Sync>(
    problem: &Problem,
    crew: &mut Crew,
    tuning: Tuning,
    value: fn(i64) -> T,
) -> Result<Field<T>, Halt> {
    let Problem { grid, limits, .. } = *problem;
    let (width, cells) = (grid.width() as usize, grid.width() * grid.height());
    let mut values: Vec<T> = zeroed_vec(cells)?;
    let workers = tuning.in_step().min(values.len() / (4 * tuning.field_batch)).max(1);
    let hands = &mut vec![(); workers];
    let chunks: Vec<_> = values.chunks_mut(BETWEEN_CHECKS).map(Mutex::new).collect();
    crew.spread(hands, chunks.len(), |(), chunk| {
        Ok::<_, Halt>(limits.check().map(|()| chunks[chunk].lock().fill(value(-1)))?)
    })?;
    drop(chunks);

    let count = if workers == 1 { 1 } else { (4 * workers).next_power_of_two() };
    let mut desks: Vec<_> =
        (0..count).map(|_| Mutex::new(Desk { stripes: Vec::new(), batch: Vec::new() })).collect();
    for (stripe, values) in values.chunks_mut(8 * STRIPE * width).enumerate() {
        desks[stripe % count].get_mut().stripes.push(values);
    }
    let wave = Wave::new(grid, problem.starts)?;
    let mut front = Mutex::new(Front {
        wave,
        taken: 0,
        steps: 0,
        most_steps: problem.max_cost as i64,
        reached: 0,
        batches: vec![Vec::new(); count],
    });
    loop {
        let is_last = front.get_mut().is_over();
        crew.spread(hands, 1 + count, |(), item| {
            match item.checked_sub(1) {
                None => front.lock().advance(grid.layout(), tuning.field_batch, value, limits)?,
                Some(desk) => desks[desk].lock().write(width, count),
            }
            Ok::<_, Halt>(())
        })?;
        let Front { reached, steps, batches, .. } = front.get_mut();
        if is_last {
            let (reached, farthest) = (*reached, value(*steps - 1));
            drop(desks);
            return Ok(Field { values, reached, farthest });
        }
        desks
            .iter_mut()
            .zip(batches)
            .for_each(|(desk, batch)| std::mem::swap(&mut desk.get_mut().batch, batch));
    }
}

impl<T: Copy> Front<T> {
    fn is_over(&self) -> bool {
        self.wave.level().is_empty() || self.steps > self.most_steps
    }

    /// Puts up to `room` more patches in the batches, of which there are a power of two.
    fn advance(
        &mut self,
        layout: Layout,
        mut room: usize,
        value: fn(i64) -> T,
        limits: Limits,
    ) -> Result<(), Status> {
        let last_desk = self.batches.len() - 1;
        while room > 0 && !self.is_over() {
            let (rest, value) = (&self.wave.level()[self.taken..], value(self.steps));
            let patches = &rest[..rest.len().min(room)];
            for &Patch { tile, cells } in patches {
                // Tile 0 is border.
                let (column, row) = layout.column_and_row(tile);
                let entry = Entry { column: column as u32 - 1, row: row as u32 - 1, cells, value };
                self.batches[((row - 1) / STRIPE) & last_desk].push(entry);
                self.reached += u64::from(cells.count_ones());
            }
            (room, self.taken) = (room - patches.len(), self.taken + patches.len());
            if patches.len() == rest.len() {
                self.wave.advance();
                (self.taken, self.steps) = (0, self.steps + 1);
            }
        }
        limits.check_at(self.reached)
    }
}

impl<T: Copy> Desk<'_, T> {
    /// Writes its batch into rows of this width. There are so many `desks`.
    fn write(&mut self, width: usize, desks: usize) {
        for Entry { column, row, mut cells, value } in self.batch.drain(..) {
            let (row, left) = (row as usize, 8 * column as usize);
            let stripe = &mut self.stripes[(row / STRIPE) >> desks.trailing_zeros()];
            let first = row % STRIPE * 8 * width + left;
            while cells != 0 {
                let bit = cells.trailing_zeros() as usize;
                stripe[first + bit / 8 * width + bit % 8] = value;
                cells &= cells - 1;
            }
        }
    }
}
