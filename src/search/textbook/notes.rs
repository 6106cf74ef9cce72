//! The bookkeeping of the textbook searches: how each cell was reached, a byte a cell.

use crate::engine::{Halt, Probe, Problem, Work};
use crate::path::moves::Moves;
use crate::{Direction, Error, Path, Point};

const UNSEEN: u8 = 0;
pub(super) const START: u8 = 1;

pub(super) fn came_by(direction: Direction) -> u8 {
    4 | direction as u8
}

pub(super) struct Notes<'a, P: Probe> {
    pub(super) problem: &'a Problem<'a>,
    notes: Vec<u8>,
    visited: &'a mut u64,
    ticks: u64,
    probe: &'a mut P,
    /// For a queue: the level that is filling, and the cells in the levels before it.
    level: Option<(u64, u64)>,
}

impl<'a, P: Probe> Notes<'a, P> {
    pub(super) fn new(
        problem: &'a Problem<'a>,
        visited: &'a mut u64,
        probe: &'a mut P,
    ) -> Result<Self, Error> {
        let bytes = problem.grid.width() * problem.grid.height();
        let notes = usize::try_from(bytes)
            .ok()
            .and_then(|len| bytemuck::allocation::try_zeroed_vec(len).ok())
            .ok_or(Error::OutOfMemory { bytes })?;
        Ok(Self { problem, notes, visited, ticks: 0, probe, level: None })
    }

    /// For a search that takes one cell a tick, in the order in which it visited them.
    pub(super) fn by_levels(mut self) -> Self {
        self.level = self.probe.wants_level(0).then_some((0, 0));
        self
    }

    fn of(&mut self, cell: Point) -> &mut u8 {
        &mut self.notes[(cell.y * self.problem.grid.width() + cell.x) as usize]
    }

    /// Notes a cell, unless it is a wall or was seen before.
    #[inline]
    pub(super) fn visit(&mut self, cell: Point, note: u8) -> bool {
        let fresh = self.problem.grid.is_open(cell) && *self.of(cell) == UNSEEN;
        if fresh {
            *self.of(cell) = note;
            *self.visited += 1;
            if self.probe.records() {
                self.probe.record(self.problem.grid.layout().locate(cell));
            }
            self.probe.count(Work::Textbook, 1, 0, 1);
        }
        fresh
    }

    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Halt> {
        if self.level.is_some_and(|(_, before)| before == self.ticks) {
            self.close_level();
        }
        self.ticks += 1;
        if self.ticks.is_multiple_of(512) {
            self.problem.limits.check_at(*self.visited)?;
        }
        Ok(())
    }

    fn close_level(&mut self) {
        if let Some((level, before)) = self.level {
            self.probe.levels(0, level, 1, *self.visited - before);
            self.level = Some((level + 1, *self.visited));
        }
    }

    pub(super) fn path_to(&mut self, exit: Point) -> Result<Path, Halt> {
        let (mut cell, mut back) = (exit, Moves::default());
        while *self.of(cell) != START {
            self.tick()?;
            let direction = Direction::from_code((*self.of(cell)).into()).opposite();
            back.push(direction);
            cell = cell.step(direction);
        }
        self.probe.count(Work::PathStep, back.len(), 0, 0);
        Ok(Path::between(cell, exit, back.reversed()))
    }
}

impl<P: Probe> Drop for Notes<'_, P> {
    fn drop(&mut self) {
        self.close_level();
    }
}
