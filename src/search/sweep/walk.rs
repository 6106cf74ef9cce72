//! The way back from an exit, by the totals alone.
//!
//! A cell's total came from a neighbour's, which can only have fallen since. So some neighbour's total
//! and step add up to no more than it, and such steps lead back along a path of least cost. Where they
//! cost nothing they could circle, so a *plateau* of equal totals is crossed breadth first.

use std::collections::VecDeque;

use super::block::{Block, Setting};
use super::schedule::Schedule;
use crate::base::pages::Pages;
use crate::engine::{Halt, Problem};
use crate::simd::rows::Number;
use crate::{Heading, Path, Point};

pub(super) struct Walk<'a, T> {
    problem: &'a Problem<'a>,
    setting: &'a Setting<'a, T>,
    schedule: &'a Schedule<'a, T>,
    /// The last block that was read, and its first cell.
    near: Option<(&'a Block<'a, T>, Point)>,
    /// The steps so far, each towards the start.
    back: Vec<Heading>,
    /// A byte for each cell that a search of a plateau has seen: 8, and the step that led to it.
    notes: Option<Pages>,
}

impl<'a, T: Number> Walk<'a, T> {
    pub(super) fn new(
        problem: &'a Problem<'a>,
        setting: &'a Setting<'a, T>,
        schedule: &'a Schedule<'a, T>,
    ) -> Self {
        Self { problem, setting, schedule, near: None, back: Vec::new(), notes: None }
    }

    pub(super) fn back_from(mut self, exit: Point) -> Result<Path, Halt> {
        let (mut cell, mut total) = (exit, self.total(exit));
        let mut next_look = 0;
        while !self.is_start(cell, total) {
            match self.step_down(cell, total) {
                Some((heading, lower)) => {
                    self.back.push(heading);
                    (cell, total) = (heading.leads_from(cell), lower);
                }
                None => cell = self.cross_plateau(cell, total)?,
            }
            if self.back.len() >= next_look {
                next_look = self.back.len() + (1 << 12);
                self.problem.limits.check()?;
            }
        }
        Ok(Path::under(
            self.problem.movement,
            cell,
            self.back.iter().rev().map(|way| way.opposite()),
        ))
    }

    fn is_start(&self, cell: Point, total: T) -> bool {
        total == T::zeroed() && self.problem.starts.binary_search(&cell).is_ok()
    }

    /// The least that any block has for a cell.
    #[inline]
    fn total(&mut self, cell: Point) -> T {
        if let Some(total) = self.near.and_then(|(block, first)| block.inner(first, cell)) {
            return total;
        }
        if !self.problem.grid.contains(cell) {
            return T::NEVER;
        }
        let (plan, mut least) = (self.setting.plan, T::NEVER);
        for block in plan.holding(cell).filter_map(|place| self.schedule.block(place)) {
            least = least.least(block.get(plan.spot(block.place, cell)));
            self.near = Some((block, plan.first(block.place)));
        }
        least
    }

    /// The total of the neighbour that way, if a path of least cost comes from there.
    #[inline]
    fn source(&mut self, cell: Point, total: T, heading: Heading) -> Option<T> {
        let Problem { grid, movement, .. } = *self.problem;
        let from = heading.leads_from(cell);
        let before = Some(self.total(from)).filter(|&before| before <= total)?;
        let price = self.setting.scale.price(heading, grid.cost_at(from), grid.cost_at(cell));
        (before.plus(price) <= total && movement.lets_pass(grid, cell, heading)).then_some(before)
    }

    /// A step back to a lower total. It keeps straight on where it can.
    #[inline]
    fn step_down(&mut self, cell: Point, total: T) -> Option<(Heading, T)> {
        let last = self.back.last().copied().unwrap_or(Heading::East);
        let turns = if self.setting.scale.corners.is_some() {
            &[0, 1, 7, 2, 6, 3, 5, 4][..]
        } else {
            &[0, 2, 6, 4]
        };
        turns.iter().map(|&eighths| last.turned(eighths)).find_map(|heading| {
            Some((heading, self.source(cell, total, heading).filter(|&before| before < total)?))
        })
    }

    /// Walks over equal totals to the nearest cell that is a start or has a step down, and returns it.
    fn cross_plateau(&mut self, from: Point, total: T) -> Result<Point, Halt> {
        let Problem { grid, movement, limits, .. } = *self.problem;
        let words = (grid.width() * grid.height()).div_ceil(8) as usize;
        let mut pages = self.notes.take().map_or_else(|| Pages::sparse(words), Ok)?;
        let notes: &mut [u8] = bytemuck::cast_slice_mut(&mut pages);
        notes[grid.index(from)] = 8;
        let (mut queue, mut taken) = (VecDeque::from([from]), 0u64);
        let edge = loop {
            let cell = queue.pop_front().expect("every total comes from a start");
            if self.is_start(cell, total) || self.step_down(cell, total).is_some() {
                break cell;
            }
            for heading in movement.headings() {
                let next = heading.leads_from(cell);
                if self.source(cell, total, heading).is_some() && notes[grid.index(next)] == 0 {
                    notes[grid.index(next)] = 8 | heading as u8;
                    queue.push_back(next);
                }
            }
            taken += 1;
            if taken.is_multiple_of(1 << 12) {
                limits.check()?;
            }
        };
        let (known, mut cell) = (self.back.len(), edge);
        while cell != from {
            let heading = Heading::ALL[usize::from(notes[grid.index(cell)] % 8)];
            self.back.push(heading);
            cell = heading.opposite().leads_from(cell);
        }
        self.back[known..].reverse();
        self.notes = Some(pages);
        Ok(edge)
    }
}
