//! `race-cells`: the race as it is usually written, one cell a task and one atomic a cell.
//!
//! It runs on the scheduler of [`race`](super::tiles), so the difference between the two is the
//! tile kernel alone. The worker that wins a cell writes the move that led there, in two planes.
//!
//! Guarantee: a legal path if there is one. It need not be shortest.

use std::ops::ControlFlow;

use super::{Course, Tally, Task};
use crate::base::list::List;
use crate::engine::planes::Plane;
use crate::engine::{Context, Ends, Halt, Observer, Probe, Problem, Work};
use crate::grid::layout::Patch;
use crate::path::moves::Moves;
use crate::sync::Bitmap;
use crate::{Direction, Grid, Path};

pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
) -> Result<Path, Halt> {
    let (grid, layout) = (problem.grid, problem.grid.layout());
    let (starts, exits) = (Ends::new(layout, problem.starts), Ends::new(layout, problem.exits));
    let parents = [1, 2].map(|plane| context.plane(plane).bits());
    let course = Cells { grid, visited: context.plane(0), parents, exits };
    let seeds = problem.starts.iter().map(|&start| layout.locate(start));
    let exit = super::run(problem, context, &course, seeds)?;

    let (mut here, mut back) = (exit, Moves::default());
    while starts.in_tile(here.tile) & here.cells == 0 {
        let [low, high] = parents.map(|plane| u64::from(plane.get(here.tile) & here.cells != 0));
        let way = Direction::from_code(2 * high + low).opposite();
        back.push(way);
        here = layout.step(here, way);
        if back.len().is_multiple_of(4096) {
            problem.limits.check()?;
        }
    }
    context.observer.leader().count(Work::PathStep, back.len(), 0, 0);
    Ok(Path::between(layout.point(here), layout.point(exit), back.reversed()))
}

struct Cells<'a> {
    grid: &'a Grid,
    visited: Plane<'a>,
    /// The low and the high bit of the move into each cell.
    parents: [Bitmap<'a>; 2],
    exits: Ends,
}

impl Course for Cells<'_> {
    fn visited(&self) -> Bitmap<'_> {
        self.visited.bits()
    }

    fn sprint<const SHARED: bool>(
        &self,
        stack: &mut List<Task>,
        tasks: usize,
        claimed: &mut u64,
        probe: &mut impl Probe,
    ) -> ControlFlow<Patch> {
        let (layout, open) = (self.grid.layout(), self.grid.tiles());
        let (mut tally, mut flow) = (Tally::default(), ControlFlow::Continue(()));
        for _ in 0..tasks {
            let Some(task) = stack.pop() else { break };
            let here = Patch { tile: task.tile(), cells: task.cells };
            if self.visited.claim::<SHARED>(here.tile, here.cells) == 0 {
                tally.task(Patch::default(), 0, probe);
                continue;
            }
            tally.task(here, 1, probe);
            for (bit, plane) in self.parents.iter().enumerate() {
                if task.code() >> bit & 1 != 0 {
                    plane.insert::<SHARED>(here.tile, here.cells);
                }
            }
            if self.exits.in_tile(here.tile) & here.cells != 0 {
                flow = ControlFlow::Break(here);
                break;
            }
            for way in Direction::ALL.into_iter().rev() {
                let next = layout.step(here, way);
                if next.cells & open[next.tile] & !self.visited.get(next.tile) != 0 {
                    stack.push(Task::new(next.tile, next.cells, way as u64));
                }
            }
        }
        tally.close(Work::Cell, claimed, probe);
        flow
    }
}
