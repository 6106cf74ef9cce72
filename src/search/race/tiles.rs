//! `race`: parallel depth-first search, a tile a task.
//!
//! A task is a tile and the cells at which the search enters it. A worker floods the tile in a
//! register, claims the result with one `fetch_or`, and pushes the four neighbours without a
//! branch. It takes the top eight tasks of its stack as a batch, which vectors flood at once. The
//! order of tasks is the same on every instruction set.
//!
//! A flood covers whole pieces, so a piece is won whole by exactly one task, which records its
//! door. A door leads to a piece that was claimed earlier, so doors cannot form a cycle. The first
//! worker to win an exit raises the flag, and the path is read once every worker has stopped.
//!
//! Guarantee: a legal path if there is one. It need not be shortest.

use std::ops::ControlFlow;

use super::{Course, Tally, Task};
use crate::base::list::{List, Tail};
use crate::engine::planes::Plane;
use crate::engine::walk::doors;
use crate::engine::{Context, Ends, Halt, Observer, Probe, Problem, Tuning, Work};
use crate::grid::flood::Terrain;
use crate::grid::layout::{Layout, Patch};
use crate::grid::tile;
use crate::simd::{Batch, Isa, Kernel, LANES, Vector};
use crate::sync::Bitmap;
use crate::{Direction, Path};

pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
) -> Result<Path, Halt> {
    let layout = problem.grid.layout();
    let (starts, exits) = (Ends::new(layout, problem.starts), Ends::new(layout, problem.exits));
    let visited = context.plane(0);
    let doors = (!problem.exits.is_empty()).then(|| context.plane(1).bits());
    let (open, isa) = (problem.grid.tiles(), context.tuning.isa);
    let course = Tiles { layout, open, visited, doors, exits: &exits, isa };
    let exit = super::run(problem, context, &course, starts.patches().iter().copied())?;
    // Walls keep a path's stretches apart, so it takes at most two cells in three.
    let most_steps = context.visited.min(problem.grid.width() * problem.grid.height() / 3 * 2);
    context.afford(most_steps / 4)?;
    let (back, start) = doors::walk_back(problem, isa, context.plane(1).bits(), &starts, exit)?;
    context.observer.leader().count(Work::PathStep, back.len(), 0, 0);
    Ok(Path::between(layout.point(start), layout.point(exit), back.reversed()))
}

#[derive(Clone, Copy)]
struct Tiles<'a> {
    layout: Layout,
    open: &'a [u64],
    visited: Plane<'a>,
    /// A flood with no exit needs no parents.
    doors: Option<Bitmap<'a>>,
    exits: &'a Ends,
    isa: Isa,
}

impl Course for Tiles<'_> {
    fn shared_burst(tuning: &Tuning) -> usize {
        tuning.tile_burst
    }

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
        self.isa.run(Sprint::<_, SHARED> { tiles: *self, stack, tasks, claimed, probe })
    }
}

struct Sprint<'a, P, const SHARED: bool> {
    tiles: Tiles<'a>,
    stack: &'a mut List<Task>,
    tasks: usize,
    claimed: &'a mut u64,
    probe: &'a mut P,
}

impl<P: Probe, const SHARED: bool> Kernel for Sprint<'_, P, SHARED> {
    type Output = ControlFlow<Patch>;

    #[inline(always)]
    fn run<V: Vector>(self) -> ControlFlow<Patch> {
        let Self { mut tiles, stack, mut tasks, claimed, probe } = self;
        let (mut tally, mut flow) = (Tally::default(), ControlFlow::Continue(()));
        tiles.visited = tiles.visited.trimmed(tiles.open.len());
        let largest_batch = tasks.min(LANES);
        while tasks > 0 && !stack.is_empty() && flow.is_continue() {
            let count = if stack.len() > 2 { stack.len().min(largest_batch) } else { 1 };
            let (mut batch, mut flooded) = ([Task::default(); LANES], [0; LANES]);
            let newest = &stack.as_slice()[stack.len() - count..];
            if count == 1 || V::Batch::WIDTH == 1 {
                for (lane, &task) in newest.iter().enumerate() {
                    let (open, seeds) = (tiles.fetch::<V>(task), task.cells);
                    batch[lane] = task;
                    flooded[lane] =
                        if open == u64::MAX { open } else { Terrain::new(open).flood(seeds) };
                }
            } else {
                // Spare lanes repeat the last task. So no branch depends on the count, and the
                // vectors are put together in registers.
                let (mut open, mut seeds) = ([0; LANES], [0; LANES]);
                for lane in 0..LANES {
                    let task = newest[lane.min(count - 1)];
                    (batch[lane], open[lane]) = (task, tiles.fetch::<V>(task));
                    seeds[lane] = task.cells;
                }
                let open = V::Batch::from_lanes(open);
                let seeds = V::Batch::from_lanes(seeds) | !(!open).meets(!open);
                flooded = Terrain::new(open).flood(seeds).lanes();
            }
            stack.truncate(stack.len() - count);
            // A locked instruction waits for all that is before it, so those go back to back.
            let won = &mut flooded[..count];
            for (task, cells) in batch.iter().zip(&mut *won).filter(|_| SHARED) {
                *cells = tiles.claim::<true>(*task, *cells);
            }
            stack.with_room(
                4 * count,
                #[inline(always)]
                |tail| {
                    for (task, &cells) in batch.iter().zip(&*won) {
                        let cells = if SHARED { cells } else { tiles.claim::<false>(*task, cells) };
                        let won = Patch { tile: task.tile(), cells };
                        tally.task(won, cells.count_ones(), probe);
                        if let ControlFlow::Break(exit) = tiles.follow(won, tail) {
                            flow = ControlFlow::Break(exit);
                        }
                    }
                },
            );
            tasks = tasks.saturating_sub(count);
        }
        tally.close(Work::Tile, claimed, probe);
        flow
    }
}

impl Tiles<'_> {
    /// The open cells of a task's tile. Asks for the tiles that may be wanted soon.
    #[inline(always)]
    fn fetch<V: Vector>(&self, task: Task) -> u64 {
        for tile in self.layout.two_rows_from(task.tile()) {
            V::Batch::prefetch(self.open, tile);
            V::Batch::prefetch(self.visited.bits().words(), tile);
        }
        self.open[task.tile()]
    }

    /// Claims what a task has flooded, records its door, and returns the cells that it won.
    #[inline(always)]
    fn claim<const SHARED: bool>(&self, task: Task, flooded: u64) -> u64 {
        let won = self.visited.claim::<SHARED>(task.tile(), flooded);
        if let Some(doors) = self.doors.filter(|_| task.code() != Task::START) {
            let door = doors::record(task.cells & won, task.code().meets(1));
            doors.insert::<SHARED>(task.tile(), door);
        }
        won
    }

    /// Breaks with an exit among the cells that were won, or pushes the tasks that follow from them.
    #[inline(always)]
    fn follow(
        &self,
        Patch { tile, cells: won }: Patch,
        stack: &mut Tail<Task>,
    ) -> ControlFlow<Patch> {
        if self.doors.is_some() {
            let exits = won & self.exits.in_tile(tile);
            if exits != 0 {
                return ControlFlow::Break(Patch { tile, cells: tile::first(exits) });
            }
        }
        for way in [Direction::North, Direction::West, Direction::South, Direction::East] {
            let next = self.layout.next(tile, way);
            let cells = tile::spill(won, way) & self.open[next] & !self.visited.get(next);
            stack.push_if(cells != 0, Task::new(next, cells, way as u64));
        }
        ControlFlow::Continue(())
    }
}
