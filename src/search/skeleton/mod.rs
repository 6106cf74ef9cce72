//! `skeleton`: workers reduce blocks of the maze to graphs, and Dijkstra's search runs over those.
//!
//! A frontier in long corridors is too thin to share, but an area never is. Each [`block`] loses its
//! dead ends, and its corridors become arcs with lengths, whatever the other blocks hold. Blocks are
//! reduced in waves, outwards from the ends as the search comes near them, so a near exit stays cheap.
//! One worker runs the search on the blocks of earlier waves while the others reduce the next.
//!
//! Guarantee: a shortest path, or it gives up where junctions are so many that the graphs would
//! outgrow the planes of a BFS. The frontier is wide there.

pub(crate) mod block;
pub(crate) mod network;
mod waves;

use std::collections::HashSet;

use crate::engine::{Context, Halt, Observer, Probe, Problem, Tuning, UNREACHABLE, Work};
use crate::grid::layout::Patch;
use crate::path::moves::Moves;
use crate::sync::Mutex;
use crate::{Grid, Path, Point};
use block::{Frame, Plan, Reducer};
use network::{Block, Network, NodeId, Pause};
use waves::Waves;

/// The nodes that the search settles between looks at the limits.
const TURN: u64 = 1 << 11;

/// Whether another search has filled the blocks that it has been in so densely that reducing them
/// would cost about what a plain BFS does. Handing over is then safe, however near the exit is.
pub(crate) fn would_pay(grid: &Grid, context: &Context<impl Observer>) -> bool {
    let (plan, layout) = (plan(grid, context.tuning), grid.layout());
    let block_of = |tile: usize| {
        let (column, row) = layout.column_and_row(tile);
        plan.block_of(Point::new(8 * column as u64, 8 * row as u64))
    };
    let blocks: HashSet<usize> = context.written().map(block_of).collect();
    let share = context.tuning.dense_share * context.tuning.in_step().min(2) as u64;
    context.visited * share >= blocks.len() as u64 * plan.room_cells()
}

fn plan(grid: &Grid, tuning: Tuning) -> Plan {
    let (width, height) = (grid.width(), grid.height());
    Plan::new(
        width,
        height,
        tuning.block_side.unwrap_or_else(|| Plan::side_for(width * height, tuning.in_step())),
    )
}

/// None if it gave up.
pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
) -> Result<Option<Path>, Halt> {
    let plan = plan(problem.grid, context.tuning);
    let workers =
        context.tuning.in_step().min(plan.blocks().div_ceil(context.tuning.blocks_per_worker));
    let mut ends: Vec<Point> = [problem.starts, problem.exits].concat();
    ends.sort_unstable_by_key(|end| end.y);
    let reducers = (0..workers).map(|_| Mutex::default()).collect();
    let mut search = Search {
        problem,
        plan,
        ends,
        reducers,
        network: Mutex::new(Network::new(plan)),
        room: context.tuning.spare_bytes,
    };

    let mut waves = Waves::new(plan, workers);
    let first = waves.take_all(search.ends.iter().map(|&end| plan.block_of(end)));
    for blocks in first.chunks(4 * workers) {
        if !search.wave(context, blocks, false)? {
            return Ok(None);
        }
    }
    search.network.get_mut().set_out([problem.starts, problem.exits]);
    loop {
        // A short turn tells whether the search is held up, and by which block.
        let network = search.network.get_mut();
        let needed =
            match advance(network, if workers == 1 { TURN } else { 16 }, context.observer.leader())
            {
                Pause::Met(node) => return search.path(context, node).map(Some),
                Pause::NoPath => return Err(UNREACHABLE),
                Pause::Needs(block) => Some(block),
                Pause::Turn => None,
            };
        let blocks = waves.next(needed, &mut network.likely);
        if !search.wave(context, &blocks, needed.is_none() && workers > 1)? {
            return Ok(None);
        }
    }
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    plan: Plan,
    /// The starts and the exits, by their rows.
    ends: Vec<Point>,
    /// A worker locks its own, and makes it when it first comes.
    reducers: Vec<Mutex<Option<Reducer>>>,
    network: Mutex<Network>,
    /// The bytes by which the graphs may still exceed their share.
    room: u64,
}

impl Search<'_> {
    /// Reduces these blocks, and meanwhile runs the search if it `may_advance`. False to give up.
    fn wave<O: Observer>(
        &mut self,
        context: &mut Context<O>,
        blocks: &[usize],
        may_advance: bool,
    ) -> Result<bool, Halt> {
        let (tuning, limits) = (context.tuning, self.problem.limits);
        limits.check_at(context.visited)?;
        let share = self.plan.own_cells() * tuning.graph_eighths / 64;
        // A node takes about 48 bytes, and two in three of those that are walked to are kept.
        let most_nodes = ((share + self.room) / 32) as usize;
        let reduce = |worker: usize, block: usize, probe: &mut O::Probe| {
            let mut reducer = self.reducers[worker].lock();
            let reducer = reducer.get_or_insert_with(|| {
                probe.count(Work::Page, self.plan.room_cells() / 4096, 0, 0);
                Reducer::new(&self.plan)
            });
            let frame = self.plan.frame(block);
            let (rows, words) = reducer.blank();
            self.problem.grid.read_block(
                frame.origin(),
                [frame.columns.read_len(), frame.rows.read_len()],
                rows,
                words,
            );
            let (graph, effort) =
                reducer.reduce(tuning.isa, &frame, &self.ends_in(&frame), most_nodes);
            let block = graph.map(Block::new);
            if probe.records() {
                record(self.problem.grid, &frame, probe);
            }
            probe.count(Work::Block, 1, 0, effort.cells);
            probe.count(Work::BlockWord, effort.words, 0, 0);
            probe.count(Work::Sweep, effort.swept, 0, 0);
            probe.count(Work::CorridorStep, effort.steps, 0, 0);
            probe.count(Work::Junction, effort.nodes, 0, 0);
            probe.count(Work::Page, block.as_ref().map_or(0, Block::bytes) / 4096, 0, 0);
            (block, effort.cells)
        };
        let searches = usize::from(may_advance);
        let job = |worker: usize, item: usize, probe: &mut O::Probe| match item
            .checked_sub(searches)
        {
            _ if limits.check().is_err() => None,
            Some(index) => Some((blocks[index], reduce(worker, blocks[index], probe))),
            None => {
                let mut network = self.network.lock();
                while advance(&mut network, TURN, probe) == Pause::Turn && limits.check().is_ok() {}
                None
            }
        };
        let done = context.spread(self.reducers.len(), searches + blocks.len(), job)?;
        let done: Vec<_> = done.into_iter().flatten().collect();
        context.visited += done.iter().map(|(_, (_, cells))| cells).sum::<u64>();
        limits.check()?;
        for (index, (block, _)) in done {
            let room =
                block.as_ref().and_then(|block| (self.room + share).checked_sub(block.bytes()));
            let (Some(block), Some(room)) = (block, room) else { return Ok(false) };
            self.room = room;
            self.network.get_mut().add(index, block);
        }
        Ok(true)
    }

    fn ends_in(&self, frame: &Frame) -> Vec<Point> {
        let first = self.ends.partition_point(|end| end.y < frame.origin().y);
        let in_rows = self.ends[first..].iter().take_while(|end| frame.rows.read.contains(&end.y));
        in_rows.copied().filter(|&end| frame.reads(end)).collect()
    }

    /// Spells out the path through the node where the two sides met, a part on each worker.
    fn path<O: Observer>(
        mut self,
        context: &mut Context<O>,
        meeting: NodeId,
    ) -> Result<Path, Halt> {
        let network = &*self.network.get_mut();
        let route = network.route(meeting);
        context.observer.leader().count(Work::RouteNode, route.len() as u64, 0, 0);
        let (arcs, each) = (route.len() - 1, context.tuning.arcs_per_part);
        let parts =
            context.spread(self.reducers.len(), arcs.div_ceil(each), |_, part, probe| {
                let moves =
                    self.problem.limits.check().map(|()| {
                        network.moves(&route[part * each..=arcs.min((part + 1) * each)])
                    })?;
                probe.count(Work::RouteArc, each.min(arcs - part * each) as u64, 0, 0);
                probe.count(Work::MoveWord, moves.len() / 32, 0, 0);
                Ok::<_, Halt>(moves)
            })?;
        let moves = Moves::joined(&parts.into_iter().collect::<Result<Vec<_>, _>>()?);
        context.observer.leader().count(Work::MoveWord, moves.len() / 32, 0, 0);
        Ok(Path::between(network.cell(route[0]), network.cell(route[arcs]), moves))
    }
}

fn advance(network: &mut Network, turn: u64, probe: &mut impl Probe) -> Pause {
    let before = network.settled;
    let pause = network.advance(turn);
    probe.count(Work::Node, network.settled - before, 0, 0);
    pause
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
