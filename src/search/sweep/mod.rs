//! `sweep`: least costs under any rule of movement, a tile at a time with vectors, on all workers.
//!
//! Dijkstra's search settles one cell at a time, and each once. This search settles a whole [tile](tile)
//! from the totals on its border, and does so again whenever a neighbour lowers one of them. Tiles go
//! in order of their lowest new totals, so most are settled two or three times. Towards an exit, an
//! estimate of the rest joins that order, as in A*.
//!
//! Workers take [blocks](block) of tiles from a [schedule]. A block's totals belong to the worker that
//! has it, and only those on its border are passed on.
//!
//! Totals are added in the narrowest type that is exact for the costs. If one overflows, the search
//! begins again in a wider type.
//!
//! Guarantee: the least cost. It is exact for whole costs, four moves and totals below 2⁶², and
//! otherwise right to two parts in a million.

mod block;
mod gather;
mod ground;
mod plan;
mod scale;
mod schedule;
mod tile;
mod turn;
mod walk;

use crate::base::pages::Pages;
use crate::engine::{Halt, Observer, Probe, Problem, Target, Tuning, UNREACHABLE, Work};
use crate::search::field::Field;
use crate::simd::rows::Number;
use crate::sync::{Board, Crew};
use crate::{Error, Path};
use block::Setting;
use gather::Value;
use plan::{MOST_TILES, Plan};
use scale::Scale;
use schedule::{Schedule, Task};
use turn::{Desk, Turn};
use walk::Walk;

/// What a block takes beside its totals: its keys, its news and its place in the schedule.
const BLOCK_BYTES: u64 = 4 << 10;

/// The most bytes that the blocks of a grid of this size take.
pub(crate) fn most_bytes(width: u64, height: u64) -> u64 {
    let plan = Plan::new(width, height, MOST_TILES);
    plan.cells().saturating_mul(8).saturating_add(plan.blocks() * BLOCK_BYTES)
}

/// The memory for totals, kept from one search to the next. Blocks take it from the front, so a short
/// search touches little of it.
#[derive(Default)]
pub(crate) struct Arena(Option<Pages>);

impl Arena {
    fn lend<T: Number>(&mut self, cells: u64) -> Result<&mut [T], Error> {
        let bytes = cells.saturating_mul(size_of::<T>() as u64);
        let words = usize::try_from(bytes.div_ceil(8)).map_err(|_| Error::OutOfMemory { bytes })?;
        let kept = self.0.take().filter(|pages| pages.len() >= words);
        let pages = self.0.insert(kept.map_or_else(|| Pages::zeroed(words), Ok)?);
        Ok(bytemuck::cast_slice_mut(pages))
    }
}

/// A field, in the type that its totals call for.
pub(crate) enum Totals {
    I32(Field<i32>),
    I64(Field<i64>),
    F64(Field<f64>),
}

pub(crate) struct Sweep<'a, O> {
    pub(crate) problem: &'a Problem<'a>,
    pub(crate) crew: &'a mut Crew,
    pub(crate) arena: &'a mut Arena,
    pub(crate) observer: &'a mut O,
    pub(crate) tuning: &'a Tuning,
    pub(crate) visited: &'a mut u64,
}

const FLOATS_HOLD: &str = "no total of costs overflows a float";

impl<O: Observer> Sweep<'_, O> {
    /// A path of least cost.
    pub(crate) fn route(mut self) -> Result<Path, Halt> {
        if let Some(path) = self.route_in::<u32>()? {
            return Ok(path);
        }
        if let Some(path) = self.route_in::<u64>()? {
            return Ok(path);
        }
        Ok(self.route_in::<f64>()?.expect(FLOATS_HOLD))
    }

    /// The least cost of each cell.
    pub(crate) fn field(mut self) -> Result<Totals, Halt> {
        if self.problem.movement.is_whole_on(self.problem.grid) {
            if let Some(field) = self.field_in::<u32, i32>()? {
                return Ok(Totals::I32(field));
            }
            if let Some(field) = self.field_in::<u64, i64>()? {
                return Ok(Totals::I64(field));
            }
        } else if let Some(field) = self.field_in::<u32, f64>()? {
            return Ok(Totals::F64(field));
        }
        Ok(Totals::F64(self.field_in::<f64, f64>()?.expect(FLOATS_HOLD)))
    }

    /// None if the totals do not fit the type.
    fn route_in<T: Number>(&mut self) -> Result<Option<Path>, Halt> {
        let problem = self.problem;
        self.settle::<T, _>(|setting, schedule, _, observer| {
            let Some(exit) = schedule.exit else {
                let greatest =
                    schedule.blocks().map(|block| block.greatest()).fold(T::zeroed(), T::most);
                return if setting.scale.has_held(problem, greatest) {
                    Err(UNREACHABLE)
                } else {
                    Ok(None)
                };
            };
            let path = Walk::new(problem, setting, schedule).back_from(exit)?;
            observer.leader().count(Work::CostStep, path.steps(), 0, 0);
            Ok(Some(path))
        })
    }

    /// None if the totals do not fit the type.
    fn field_in<T: Number, F: Value<T>>(&mut self) -> Result<Option<Field<F>>, Halt> {
        let (problem, tuning) = (self.problem, self.tuning);
        self.settle(|setting, schedule, crew, _| {
            gather::field(problem, setting, schedule, crew, tuning)
        })
    }

    /// Settles blocks until none is below the bound, and hands them to `read`.
    fn settle<T: Number, R>(
        &mut self,
        read: impl for<'s> FnOnce(
            &'s Setting<'s, T>,
            &'s Schedule<'s, T>,
            &mut Crew,
            &mut O,
        ) -> Result<Option<R>, Halt>,
    ) -> Result<Option<R>, Halt> {
        let (problem, tuning) = (self.problem, self.tuning);
        let (grid, limits) = (problem.grid, problem.limits);
        let Some(scale) = Scale::<T>::new(problem) else { return Ok(None) };
        let plan = Plan::new(grid.width(), grid.height(), tuning.sweep_block);
        let setting = &Setting { grid, plan, scale, target: Target::round(problem.exits) };
        let typical = grid.costs().map_or(1.0, |costs| costs.typical());
        let lead = T::above(tuning.sweep_lead as f64 * typical * scale.unit);
        let mut schedule =
            Schedule::new(*setting, self.arena.lend(plan.cells())?, lead, scale.bound(problem));
        problem.starts.iter().for_each(|&start| schedule.add_start(start));
        problem.exits.iter().for_each(|&exit| schedule.add_exit(exit));
        self.observer.start_again();
        limits.check_at(0)?;

        let worker = || {
            let mut desk = Desk::new();
            move |Task { mut block, news, limit }, probe: &mut O::Probe| {
                limits.check()?;
                let turn = Turn { setting, block: &mut block, desk: &mut desk, probe, limit };
                let findings = turn.take(&news, tuning.isa);
                limits.add_visited(findings.cells);
                Ok((block, findings))
            }
        };
        // A short search is over before a helper could be woken.
        let workers = tuning.in_step().min(plan.blocks() as usize);
        for (workers, turns) in [(1, tuning.sweeps_alone), (workers, u64::MAX)] {
            schedule.turns_left = turns;
            if turns > 0 && schedule.has_work() {
                let board = Board::new(schedule);
                self.observer.together(self.crew, workers, |_| board.seat(worker()), drop)?;
                schedule = board.into_inner();
            }
        }
        *self.visited = schedule.visited;
        match schedule.stopped {
            Some(status) => Err(status.into()),
            None => read(setting, &schedule, self.crew, self.observer),
        }
    }
}
