//! `skeleton`: workers reduce blocks of the maze to graphs, and Dijkstra's search runs over those.
//!
//! A frontier in long corridors is too thin to share, but an area never is. Each [`block`] loses its
//! dead ends, and its corridors become arcs with lengths, whatever the other blocks hold. Blocks are
//! reduced as the search comes near them, outwards from the ends, so a near exit stays cheap. The search
//! from each end is a task like any block, and no worker waits for another at a barrier.
//!
//! Guarantee: a shortest path, or it gives up where junctions are so many that the graphs would
//! outgrow the planes of a BFS. The frontier is wide there.

pub(crate) mod block;
mod network;
mod schedule;

use std::collections::HashSet;

use crate::engine::{Context, Halt, Observer, Probe, Problem, Tuning, UNREACHABLE, Work};
use crate::grid::layout::Patch;
use crate::path::moves::Moves;
use crate::sync::Board;
use crate::{Grid, Path, Point};
use block::{Frame, Plan, Reducer};
use network::{Block, Labelled, Network, NodeId, Side};
use schedule::{Done, Schedule, Task, Verdict};

/// The most nodes that a side settles between looks at the limits and at the other side.
const TURN: u64 = 1 << 10;

/// The Manhattan distance below which two ends are near.
const NEAR: u64 = 1 << 10;

/// A handover is charged for so many blocks more than the search has been in: those beside them, and
/// the memory and the threads that it first needs.
const BLOCKS_TO_BEGIN: u64 = 6;
/// So many cells that were glided over count as one. By then gliding has saved what the blocks cost.
const GLIDED_FOR_ONE: u64 = 16;

/// Whether another search has filled the blocks that it has been in so densely that it is likely to go on
/// for longer than reducing them takes. If the exit is near after all, the loss is those few blocks.
pub(crate) fn would_pay(problem: &Problem, context: &Context<impl Observer>) -> bool {
    let (plan, layout) = (plan(problem, context.tuning), problem.grid.layout());
    let block_of = |tile: usize| {
        let (column, row) = layout.column_and_row(tile);
        plan.block_of(Point::new(8 * column as u64, 8 * row as u64))
    };
    let blocks: HashSet<usize> = context.written().map(block_of).collect();
    let share = context.tuning.dense_share * context.tuning.in_step().min(4) as u64;
    let spent = context.visited - context.glided + context.glided / GLIDED_FOR_ONE;
    spent * share >= (blocks.len() as u64 + BLOCKS_TO_BEGIN) * plan.room_cells()
}

fn plan(problem: &Problem, tuning: Tuning) -> Plan {
    let (width, height) = (problem.grid.width(), problem.grid.height());
    // A search between near ends seldom goes far, so it gets the blocks of a small grid.
    let round_ends =
        problem.pair().map(|[start, exit]| start.distance(exit)).filter(|&it| it < NEAR);
    let cells = round_ends.map_or(width * height, |steps| steps * steps);
    let side = tuning.block_side.unwrap_or_else(|| Plan::side_for(cells, tuning.in_step()));
    Plan::new(width, height, side)
}

/// None if it gave up.
pub(crate) fn search<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
) -> Result<Option<Path>, Halt> {
    let (tuning, plan) = (context.tuning, plan(problem, context.tuning));
    let workers = tuning.in_step().min(plan.blocks().div_ceil(tuning.blocks_per_worker));
    let mut ends: Vec<Point> = [problem.starts, problem.exits].concat();
    ends.sort_unstable_by_key(|end| end.y);
    let network = Network::new(plan);
    let sides = [Side::new(0, problem.starts), Side::new(1, problem.exits)];
    let share = plan.own_cells() * tuning.graph_eighths / 64;
    // A worker's block takes about four bits a cell. The queues, the route and the allocator take
    // a quarter as much as the graphs.
    let Ok(room) = context.afford(workers as u64 * plan.room_cells() / 2) else { return Ok(None) };
    let schedule = Schedule::new(&network, sides, share, tuning.spare_bytes);
    let board = Board::new(schedule.within(room / 5 * 4));

    problem.limits.check_at(context.visited)?;
    let arrive = |_| {
        let mut worker = Worker { problem, tuning, network: &network, ends: &ends, reducer: None };
        board.seat(move |task, probe: &mut O::Probe| worker.work(task, probe))
    };
    context.together(workers, arrive, drop)?;
    let Schedule { visited, verdict, taken, best, .. } = board.into_inner();
    context.hold(taken / 4 * 5);
    context.visited += visited;
    match verdict.expect("the workers leave once there is a verdict") {
        Verdict::Met(node) => {
            context.afford_path(best.map_or(0, |meeting| meeting.steps))?;
            path(problem, context, workers, &network.finish(), node).map(Some)
        }
        Verdict::NoPath => Err(UNREACHABLE),
        Verdict::TooDense => Ok(None),
        Verdict::Stopped(status) => Err(status.into()),
    }
}

struct Worker<'a> {
    problem: &'a Problem<'a>,
    tuning: Tuning,
    network: &'a Network,
    /// The starts and the exits, by their rows.
    ends: &'a [Point],
    /// Made for its first block.
    reducer: Option<Reducer>,
}

impl Worker<'_> {
    fn work<'a>(&mut self, task: Task<'a>, probe: &mut impl Probe) -> Done<'a> {
        if let Err(status) = self.problem.limits.check() {
            return Done::Stopped(status);
        }
        match task {
            Task::Reduce { index, room } => self.reduce(index, room, probe),
            Task::Turn(mut side) => {
                // Turns start short, so that the sides keep level while the search is small.
                let before = side.settled;
                side.advance(self.network, (before / 8).clamp(self.tuning.first_turn, TURN));
                probe.count(Work::Node, side.settled - before, 0, 0);
                Done::Turn(side)
            }
        }
    }

    fn reduce<'a>(&mut self, index: usize, room: u64, probe: &mut impl Probe) -> Done<'a> {
        let (grid, plan) = (self.problem.grid, self.network.plan());
        let frame = plan.frame(index);
        let ends = self.ends_in(&frame);
        let reducer = self.reducer.get_or_insert_with(|| {
            probe.count(Work::Page, plan.room_cells() / 4096, 0, 0);
            Reducer::new(&plan)
        });
        let (rows, words) = reducer.blank();
        let size = [frame.columns.read_len(), frame.rows.read_len()];
        grid.read_block(frame.origin(), size, rows, words);
        // A node takes about 48 bytes, and two in three of those that are walked to are kept.
        let most_nodes = (room / 32) as usize;
        let (graph, effort) = reducer.reduce(self.tuning.isa, &frame, &ends, most_nodes);
        let block = graph.map(Block::new);
        if probe.records() {
            record(grid, &frame, probe);
        }
        probe.count(Work::Block, 1, 0, effort.cells);
        probe.count(Work::BlockWord, effort.words, 0, 0);
        probe.count(Work::Sweep, effort.swept, 0, 0);
        probe.count(Work::CorridorStep, effort.steps, 0, 0);
        probe.count(Work::Junction, effort.nodes, 0, 0);
        probe.count(Work::Page, block.as_ref().map_or(0, Block::bytes) / 4096, 0, 0);
        self.problem.limits.add_visited(effort.cells);
        Done::Reduced { index, block, cells: effort.cells }
    }

    fn ends_in(&self, frame: &Frame) -> Vec<Point> {
        let first = self.ends.partition_point(|end| end.y < frame.origin().y);
        let in_rows = self.ends[first..].iter().take_while(|end| frame.rows.read.contains(&end.y));
        in_rows.copied().filter(|&end| frame.reads(end)).collect()
    }
}

/// Spells out the path through the node where the two sides met, a part on each worker.
fn path<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    workers: usize,
    network: &Labelled,
    meeting: NodeId,
) -> Result<Path, Halt> {
    let route = network.route(meeting);
    context.observer.leader().count(Work::RouteNode, route.len() as u64, 0, 0);
    let (arcs, each) = (route.len() - 1, context.tuning.arcs_per_part);
    let parts = context.spread(workers, arcs.div_ceil(each), |_, part, probe| {
        problem.limits.check()?;
        let part = &route[part * each..=arcs.min((part + 1) * each)];
        let moves = network.moves(part);
        probe.count(Work::RouteArc, part.len() as u64 - 1, 0, 0);
        probe.count(Work::MoveWord, moves.len() / 32, 0, 0);
        Ok::<_, Halt>(moves)
    })?;
    let moves = Moves::joined(&parts.into_iter().collect::<Result<Vec<_>, _>>()?);
    context.observer.leader().count(Work::MoveWord, moves.len() / 32, 0, 0);
    Ok(Path::between(network.cell(route[0]), network.cell(route[arcs]), moves))
}

/// Shows the cells that count towards a block as its worker's.
fn record(grid: &Grid, frame: &Frame, probe: &mut impl Probe) {
    for y in frame.rows.counted().step_by(8) {
        for x in frame.columns.counted().step_by(8) {
            let tile = grid.layout().locate(Point::new(x, y)).tile;
            probe.record(Patch { tile, cells: grid.tiles()[tile] });
        }
    }
}
