//! The race's flood where a diagonal may squeeze between two walls. The other corner rules join the
//! same cells as four moves do.
//!
//! It claims whole pieces of tiles as [`tiles`](super::tiles) does, with eight neighbours for four.
//!
//! Guarantee: each cell that the starts reach is claimed once.

use std::ops::ControlFlow;

use super::{Course, Tally, Task};
use crate::base::list::List;
use crate::engine::planes::Plane;
use crate::engine::{Context, Ends, Halt, Observer, Probe, Problem, Work};
use crate::grid::flood::{flood_squeezing, spills_squeezing};
use crate::grid::layout::Patch;
use crate::sync::Bitmap;
use crate::{Grid, Path};

/// It has no exit, so it never gives a path.
pub(crate) fn flood(problem: &Problem, context: &mut Context<impl Observer>) -> Result<Path, Halt> {
    let starts = Ends::new(problem.grid.layout(), problem.starts);
    let course = Squeeze { grid: problem.grid, visited: context.plane(0) };
    super::run(problem, context, &course, starts.patches().iter().copied())?;
    unreachable!("only an exit wins a race")
}

struct Squeeze<'a> {
    grid: &'a Grid,
    visited: Plane<'a>,
}

impl Course for Squeeze<'_> {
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
        let (layout, open, mut tally) = (self.grid.layout(), self.grid.tiles(), Tally::default());
        for _ in 0..tasks {
            let Some(task) = stack.pop() else { break };
            let flooded = flood_squeezing(open[task.tile()], task.cells);
            let won = Patch {
                tile: task.tile(),
                cells: self.visited.claim::<SHARED>(task.tile(), flooded),
            };
            tally.task(won, won.cells.count_ones(), probe);
            stack.with_room(8, |stack| {
                for Patch { tile, cells } in spills_squeezing(layout, won) {
                    let cells = cells & open[tile] & !self.visited.get(tile);
                    stack.push_if(cells != 0, Task::new(tile, cells, Task::START));
                }
            });
        }
        tally.close(Work::Tile, claimed, probe);
        ControlFlow::Continue(())
    }
}
