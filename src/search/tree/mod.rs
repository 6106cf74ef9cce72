//! `tree`: a race from both ends that proves its path shortest by meeting no loop.
//!
//! Without loops, distances come out the same in any order. So workers flood whole pieces of tiles
//! as the race does, on the same scheduler, and each task carries its distance from its end. Rounds
//! bound that distance for each side, so that neither runs far past the meeting.
//!
//! A task that finds its piece already claimed is a *collision*, and in the end every such edge is
//! reported from both of its sides. One edge between the two ends' trees is the meeting. Any other
//! shows a loop, and the search gives up.
//!
//! Proof: let the meeting be `a` steps from the start and `b` from the exit. Both of its tasks have
//! run, so every task left over is more than `a + 1` steps from the start or `b + 1` from the exit.
//! Another path must leave the explored trees by one of those tasks and come back by one. Up to
//! where it leaves it has taken at least `a + 1` steps, and from where it returns at least `b + 1`.
//!
//! Guarantee: a shortest path, or it gives up. It needs one start and one exit.

mod explore;
mod farthest;

use std::ops::ControlFlow;

use crate::base::list::List;
use crate::engine::walk::{doors, halves};
use crate::engine::{Context, Ends, Halt, Handover, Observer, Probe, Problem, UNREACHABLE, Work};
use crate::grid::flood::Terrain;
use crate::sync::{Mutex, Pool, Sharing, Stop, Tasks};
use crate::{Path, Point};
use explore::{Collision, Explore, Findings, Task, Trees, distance, entry, side, way};
pub(crate) use farthest::farthest;

/// More steps than any piece holds.
const PAST_A_PIECE: u64 = 128;

/// A deferred task, its copies in the next round, and the tasks that follow from it.
const TASK_BYTES: u64 = 6 * size_of::<Task>() as u64;

/// None if it met a loop or handed over, or both ends lie in one piece.
pub(crate) fn search<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    ends: [Point; 2],
    handover: Handover<O>,
) -> Result<Option<Path>, Halt> {
    let (layout, open, tuning) = (problem.grid.layout(), problem.grid.tiles(), context.tuning);
    let [start, exit] = ends.map(|end| layout.locate(end));
    if start.tile == exit.tile
        && Terrain::new(open[start.tile]).flood(start.cells) & exit.cells != 0
    {
        return Ok(None);
    }
    let mut trees = Trees { layout, open, doors: context.plane(0), bounds: [0; 2] };
    let mut all = Findings::default();
    let probe = context.observer.leader();
    trees.plant(&[start, exit], &mut all, probe);
    probe.count(Work::TimedTile, 2, 0, all.cells);
    context.visited = all.cells;

    let (mut strides, mut work, mut last_work) = ([tuning.first_stride; 2], 0, 0);
    while all.collisions.len() < 2 {
        problem.limits.check_at(context.visited)?;
        context.afford(TASK_BYTES * all.deferred.len() as u64)?;
        if !all.collisions.is_empty() {
            strides = [PAST_A_PIECE; 2];
        } else if (0..2).any(|end| all.deferred.as_slice().iter().all(|&task| side(task) != end)) {
            return Err(UNREACHABLE);
        } else if handover(context) {
            return Ok(None);
        }
        trees.bounds = [0, 1].map(|side| trees.bounds[side] + strides[side]);
        let useful = 2 + all.deferred.len() / tuning.tasks_per_worker;
        let workers =
            if last_work < tuning.shared_round { 1 } else { useful.min(tuning.in_step()) };
        let (finished, tasks) = round(problem, context, trees, workers, &mut all)?;
        context.visited = all.cells;
        if !finished {
            problem.limits.check()?;
            return Ok(None);
        }

        // Aim at equal work for both sides, a small share of the work so far. A side is at least as
        // slow as one corridor, which takes as long for four steps as a vector does for a task.
        last_work = tasks[0] + tasks[1];
        work += last_work;
        let aim = (work / 64).max(2 * tuning.shared_round);
        strides = [0, 1].map(|side| {
            let (stride, cost) = (strides[side], tasks[side] + strides[side] / 4 + 1);
            (stride.saturating_mul(aim) / cost).clamp(tuning.first_stride, 2 * stride)
        });
    }

    all.collisions.sort_unstable_by_key(|collision| side(collision.task));
    let [Collision { task: onward, .. }, Collision { task: back, .. }] = all.collisions[..] else {
        return Ok(None);
    };
    let one_edge = way(back) == way(onward).opposite()
        && layout.step(entry(back), way(onward)) == entry(onward);
    if !one_edge || side(onward) == side(back) {
        return Ok(None);
    }
    for Collision { task, stray_bits } in all.collisions {
        let tile = entry(task).tile;
        trees.doors.set(tile, trees.doors.get(tile) & !stray_bits);
    }
    let steps = [distance(onward), distance(back)];
    let walk = |half: usize| {
        let from = entry([back, onward][half]);
        doors::walk_back(
            problem,
            tuning.isa,
            trees.doors.bits(),
            &Ends::new(layout, &[ends[half]]),
            from,
        )
    };
    halves::join(problem, context, steps, Some(way(onward)), walk).map(Some)
}

/// Runs the deferred tasks, and all that follow from them, up to the bounds. Returns whether it
/// ran them all, and how many each side had.
fn round(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    trees: Trees,
    workers: usize,
    all: &mut Findings,
) -> Result<(bool, [u64; 2]), Halt> {
    let tuning = context.tuning;
    // The sides are far apart, so each goes to a worker. On one, together they fill more lanes.
    let mut bundles = [Vec::new(), Vec::new()];
    for &task in all.deferred.as_slice() {
        bundles[usize::from(workers == 1 || side(task) == 0)].push(task);
    }
    all.deferred.truncate(0);
    let (least, policy) = (tuning.least_tree_stack, tuning.policy);
    let pool = Pool::new(Sharing { workers, cores: workers, least, policy }, bundles);
    all.tasks = [0; 2];
    let merged = Mutex::new(&mut *all);
    let arrive = |worker| {
        let (findings, spare) = (Findings::default(), List::default());
        pool.seat(worker, Explorer { problem, tuning, trees, shared: workers > 1, findings, spare })
    };
    context.together(workers, arrive, |seat| merged.lock().absorb(seat.tasks.findings))?;
    let tasks = merged.lock().tasks;
    Ok((pool.outcome() == Some(Stop::Exhausted), tasks))
}

/// One worker's side of a round.
struct Explorer<'a> {
    problem: &'a Problem<'a>,
    tuning: crate::engine::Tuning,
    trees: Trees<'a>,
    shared: bool,
    findings: Findings,
    spare: List<Task>,
}

impl<P: Probe> Tasks<P> for Explorer<'_> {
    type Stack = List<Task>;

    fn burst(&mut self, stack: &mut List<Task>, probe: &mut P) -> ControlFlow<Stop> {
        let Self { trees, findings, spare, tuning, .. } = self;
        let (trees, tasks) = (*trees, tuning.tile_burst);
        let before = findings.counts();
        match self.shared {
            true => {
                tuning.isa.run(Explore::<_, true> { trees, stack, spare, findings, tasks, probe })
            }
            false => {
                tuning.isa.run(Explore::<_, false> { trees, stack, spare, findings, tasks, probe })
            }
        }
        let [tasks, lost, cells] = [0, 1, 2].map(|count| findings.counts()[count] - before[count]);
        probe.count(Work::TimedTile, tasks, lost, cells);
        if self.problem.limits.check().is_err() || self.findings.collisions.len() > 2 {
            return ControlFlow::Break(Stop::Abandoned);
        }
        ControlFlow::Continue(())
    }
}
