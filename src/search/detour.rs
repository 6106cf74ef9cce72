//! `detour`: goal-directed search by detour levels (Hadlock's algorithm), a tile at a time.
//!
//! A path's length is the distance between its ends as the crow walks, plus twice its steps *away*
//! from the exit. So level `k` is all that `k` such steps reach, and it is a flood: steps towards
//! the exit are free. A level is flooded depth-first along the diagonal, so on open ground the
//! search touches little but the path. The cells it visits are some of those that BFS would visit.
//!
//! Guarantee: a shortest path. It needs one start and one exit, and runs on one thread.

use std::cmp::Ordering;

use crate::Direction::{self, East, North, South, West};
use crate::base::list::List;
use crate::engine::walk::marks::WalkBack;
use crate::engine::{Context, Halt, Observer, Probe, Problem, UNREACHABLE, Work};
use crate::grid::layout::{Layout, Patch};
use crate::grid::tile::{self, WEST_EDGE};
use crate::{Path, Point};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    ToTheEnd,
    /// Give up once it is plain that walls, not distance, decide the path.
    WhileItPays,
}

/// Cells of the tile in a column and row.
#[derive(Clone, Copy, Default)]
struct Task {
    column: u32,
    row: u32,
    cells: u64,
}

impl Task {
    #[inline(always)]
    fn of(layout: Layout, patch: Patch) -> Self {
        let (column, row) = layout.column_and_row(patch.tile);
        Self { column: column as u32, row: row as u32, cells: patch.cells }
    }

    #[inline(always)]
    fn tile(self, layout: Layout) -> usize {
        layout.tile_at(self.column as usize, self.row as usize)
    }

    /// Those of `cells` that leave this tile by one move.
    #[inline(always)]
    fn spill(self, cells: u64, way: Direction) -> Self {
        let next = Point::new(self.column.into(), self.row.into()).step(way);
        Self { column: next.x as u32, row: next.y as u32, cells: tile::spill(cells, way) }
    }

    /// For each move, the cells of this tile from which it leads towards the exit.
    #[inline(always)]
    fn towards(self, exit: Self) -> [u64; 4] {
        let bit = exit.cells.trailing_zeros();
        let axis = |order, before: u64, level: u64| match order {
            Ordering::Less => (u64::MAX, 0),
            Ordering::Equal => (before, !(before | level)),
            Ordering::Greater => (0, u64::MAX),
        };
        let (column, row) = (WEST_EDGE << (bit % 8), 0xff << (bit / 8 * 8));
        let (east, west) = axis(self.column.cmp(&exit.column), column - WEST_EDGE, column);
        let (south, north) = axis(self.row.cmp(&exit.row), tile::first(row) - 1, row);
        [east, south, west, north]
    }
}

/// None if it gave up.
pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    [start, exit]: [Point; 2],
    effort: Effort,
) -> Result<Option<Path>, Halt> {
    let (layout, open) = (problem.grid.layout(), problem.grid.tiles());
    let (visited, odd_levels) = (context.plane(0), context.plane(1).bits());
    let unvisited = |task: &Task| {
        let tile = task.tile(layout);
        task.cells & open[tile] & !visited.get(tile)
    };
    let goal = Task::of(layout, layout.locate(exit));
    let (mut now, mut later) = (List::default(), List::default());
    now.push(Task::of(layout, layout.locate(start)));
    let (mut level, mut floods, mut crowded) = (0u64, 0u64, 1 << 12);
    loop {
        let Some(task) = now.pop() else {
            if later.is_empty() {
                return Err(UNREACHABLE);
            }
            std::mem::swap(&mut now, &mut later);
            level += 1;
            continue;
        };
        let seeds = unvisited(&task);
        if seeds == 0 {
            context.observer.leader().count(Work::TimedTile, 1, 1, 0);
            continue;
        }
        let (tile, towards) = (task.tile(layout), task.towards(goal));
        let free = open[tile] & !visited.get(tile);
        let flooded = flood_towards(seeds, free, towards);
        visited.insert::<false>(tile, flooded);
        if level % 2 == 1 {
            odd_levels.insert::<false>(tile, flooded);
        }
        let (cells, probe) = (u64::from(flooded.count_ones()), context.observer.leader());
        probe.record(Patch { tile, cells: flooded });
        probe.count(Work::TimedTile, 1, 0, cells);
        context.visited += cells;
        if tile == goal.tile(layout) && flooded & goal.cells != 0 {
            // A parent nearer the exit is in the level before; one further from it, in the same.
            let rule = |tile| Task::of(layout, Patch { tile, cells: 0 }).towards(goal);
            let (from, marked) = (layout.locate(exit), level % 2 == 1);
            let walk = WalkBack {
                problem,
                visited: visited.bits(),
                marks: odd_levels,
                from,
                marked,
                rule,
            };
            let (back, _) = context.tuning.isa.run(walk)?;
            probe.count(Work::PathStep, back.len(), 0, 0);
            return Ok(Some(Path::between(start, exit, back.reversed())));
        }

        // The axis with further to go is pushed last, and so taken first.
        let further_across = task.column.abs_diff(goal.column) > task.row.abs_diff(goal.row);
        let ways =
            if further_across { [South, North, East, West] } else { [East, West, South, North] };
        let mut aside = 0;
        for way in ways {
            let (free_moves, detours) =
                (flooded & towards[way as usize], flooded & !towards[way as usize]);
            aside |= tile::shift(detours, way);
            let offer = |list: &mut List<Task>, cells| {
                let next = task.spill(cells, way);
                if next.cells != 0 && unvisited(&next) != 0 {
                    list.push(next);
                }
            };
            offer(&mut now, free_moves);
            offer(&mut later, detours);
        }
        if aside & free & !flooded != 0 {
            later.push(Task { cells: aside, ..task });
        }

        floods += 1;
        if floods.is_multiple_of(128) {
            problem.limits.check_at(context.visited)?;
            // A straight corridor has eight cells to a flood, and a maze two or three.
            let winding = context.visited < 5 * floods;
            if effort == Effort::WhileItPays && (winding || floods > start.distance(exit)) {
                return Ok(None);
            }
            if later.len() > crowded {
                later.retain(|task| unvisited(task) != 0);
                crowded = crowded.max(2 * later.len());
            }
        }
    }
}

/// All of `free` that `seeds` reach in one tile by moves towards the exit.
#[inline(always)]
fn flood_towards(seeds: u64, free: u64, towards: [u64; 4]) -> u64 {
    let mut reached = seeds;
    loop {
        let moved = Direction::ALL.map(|way| tile::shift(reached & towards[way as usize], way));
        let grown = reached | ((moved[0] | moved[1]) | (moved[2] | moved[3])) & free;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}
