//! The search by detour levels from one start to one exit.

use super::Effort;
use super::patience::{FLOODS_PER_LOOK, Patience, Spent};
use super::pocket::Pocket;
use super::task::{Task, flood_towards};
use crate::Direction::{East, North, South, West};
use crate::base::list::List;
use crate::engine::walk::marks::WalkBack;
use crate::engine::{Context, Halt, Observer, Probe, Problem, UNREACHABLE, Work};
use crate::grid::layout::Patch;
use crate::grid::tile;
use crate::{Path, Point};

/// None if it gave up. An exit that takes `too_long` steps or more counts as unreachable.
pub(super) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    [start, exit]: [Point; 2],
    too_long: u64,
    effort: Effort,
) -> Result<Option<Path>, Halt> {
    let (layout, open) = (problem.grid.layout(), problem.grid.tiles());
    let (visited, odd_levels) = (context.plane(0), context.plane(1).bits());
    let free_in = |tile: usize| open[tile] & !visited.get(tile);
    let goal = Task::of(layout, layout.locate(exit));
    let goal_tile = goal.tile(layout);
    let patience = Patience::new(problem.grid, start.distance(exit));
    let mut pocket = None;
    let mut spent = Spent::default();
    let mut crowded = 1 << 12;
    let (mut now, mut later) = (List::default(), List::default());
    now.push(Task::of(layout, layout.locate(start)));
    loop {
        let Some(task) = now.pop() else {
            spent.level += 1;
            if later.is_empty() || start.distance(exit) + 2 * spent.level >= too_long {
                return Err(UNREACHABLE);
            }
            // Level 0 does not write in the second plane.
            if context.afford_planes(2, (3 * size_of_val(later.as_slice())) as u64).is_err() {
                return Ok(None);
            }
            std::mem::swap(&mut now, &mut later);
            continue;
        };
        let tile = task.tile(layout);
        let free = free_in(tile);
        if task.cells & free == 0 {
            context.observer.leader().count(Work::TimedTile, 1, 1, 0);
            continue;
        }
        let towards = task.towards(goal);
        let flooded = flood_towards(task.cells & free, free, towards);
        let is_odd = spent.level % 2 == 1;
        visited.insert::<false>(tile, flooded);
        if is_odd {
            odd_levels.insert::<false>(tile, flooded);
        }
        let (cells, probe) = (u64::from(flooded.count_ones()), context.observer.leader());
        probe.record(Patch { tile, cells: flooded });
        probe.count(Work::TimedTile, 1, 0, cells);
        context.visited += cells;
        if tile == goal_tile && flooded & goal.cells != 0 {
            let steps = start.distance(exit) + 2 * spent.level;
            context.afford_planes(if spent.level == 0 { 1 } else { 2 }, steps / 4)?;
            // A parent nearer the exit is in the level before; one further from it, in the same.
            let rule = |tile| Task::of(layout, Patch { tile, cells: 0 }).towards(goal);
            let walk = WalkBack {
                problem,
                visited: visited.bits(),
                marks: odd_levels,
                from: layout.locate(exit),
                marked: is_odd,
                rule,
            };
            let (back, _) = context.tuning.isa.run(walk)?;
            context.observer.leader().count(Work::PathStep, back.len(), 0, 0);
            return Ok(Some(Path::between(start, exit, back.reversed())));
        }

        let mut aside = 0;
        now.with_room(4, |now| {
            later.with_room(5, |later| {
                let mut offer = {
                    #[inline(always)]
                    |way| {
                        let beyond = free_in(layout.next(tile, way));
                        let onward = task.spill(flooded & towards[way as usize], way);
                        now.push_if(onward.cells & beyond != 0, onward);
                        let away = flooded & !towards[way as usize];
                        let detour = task.spill(away, way);
                        later.push_if(detour.cells & beyond != 0, detour);
                        aside |= tile::shift(away, way);
                    }
                };
                // The axis with further to go is pushed last, and so taken first.
                if task.column.abs_diff(goal.column) > task.row.abs_diff(goal.row) {
                    offer(South);
                    offer(North);
                    offer(East);
                    offer(West);
                } else {
                    offer(East);
                    offer(West);
                    offer(South);
                    offer(North);
                }
                later.push_if(aside & free & !flooded != 0, Task { cells: aside, ..task });
            });
        });

        spent.count_flood(cells);
        if spent.floods.is_multiple_of(FLOODS_PER_LOOK) {
            problem.limits.check_at(context.visited)?;
            if effort == Effort::WhileItPays && patience.is_over(&spent) {
                return Ok(None);
            }
            if pocket.get_or_insert_with(|| Pocket::new(problem.grid, start, exit)).is_sealed() {
                return Err(UNREACHABLE);
            }
            if later.len() > crowded {
                later.retain(|task| task.cells & free_in(task.tile(layout)) != 0);
                crowded = crowded.max(2 * later.len());
            }
        }
    }
}
