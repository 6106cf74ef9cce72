//! `jump`: Harabor and Grastien's jump point search, for diagonals under the strict rule and no costs.
//!
//! Of all the paths of one length it follows only those that take their diagonal steps first. Such
//! a path turns from a straight line only where a wall beside it ends, at a *jump point*. So A* needs
//! only those as nodes, and a [scan](scan) finds the next one 64 cells at a time.
//!
//! ```text
//! . . . . . . # . .
//! . . . / - - - J .      From the start S a diagonal is walked, with two scans from each of
//! . . / - - - - - -      its cells. Only the row that passes the end of the wall has a
//! . S - - - - - - -      jump point J. The scans up the columns are not drawn.
//! ```
//!
//! A long scan or diagonal is cut short by a node of its own. Open ground is then searched only
//! towards the exits, and bounds rise by so little at a time that a [ring of buckets](queue) orders
//! them. Within a bucket the order is loose, so a node that is later reached more cheaply is taken
//! again, and the search ends only when no bucket is below the best exit.
//!
//! The jumps make a [graph](graph) that serves later queries too. Exits are no part of it: each node
//! that is taken looks for one within a jump's reach.
//!
//! Guarantee: a shortest path. Lengths are integers, whose ratio for the two kinds of step is √2
//! to one part in 10¹⁶.

mod graph;
mod queue;
mod scan;

use crate::engine::{Halt, Probe, Problem, Target, UNREACHABLE, Work};
use crate::grid::lines::Lines;
use crate::simd::prefetch;
use crate::{Heading, Path};
use graph::{Graph, Label, NONE, REACH, SLANT};
use queue::Queue;
use scan::{Cell, Exits, Ways, may_cross, scan};

/// The lengths of the two kinds of step.
const STRAIGHT: u64 = 93_222_358;
const DIAGONAL: u64 = 131_836_323;

/// No scan is longer.
const LONGEST: i32 = REACH + 64;
// A bound rises by at most twice the length of a jump.
const _: () = assert!(2 * (LONGEST as u64 * STRAIGHT + SLANT as u64 * DIAGONAL) < queue::SPAN);

/// A node tries the way to each of so many exits. With more, it looks along its lines for them.
const FEW_EXITS: usize = 8;

/// A longer way to an exit is not tried at one go, as the limits could not be polled meanwhile.
const FURTHEST_TRY: i32 = 1 << 14;

/// The memory of a search, kept for the next.
#[derive(Default)]
pub(crate) struct Desk {
    graph: Graph,
    queue: Queue,
}

/// What a search has done so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    /// The nodes that it has taken.
    pub(crate) visited: u64,
    /// The jumps that it has followed.
    pub(crate) jumps: u64,
    /// The cells that the scans for those jumps crossed.
    pub(crate) scanned: u64,
}

/// A search, which can be paused.
pub(crate) struct Jump<'a> {
    problem: &'a Problem<'a>,
    lines: Lines<'a>,
    /// None if the exits are few.
    exits: Option<Box<Exits>>,
    target: Target,
    desk: Desk,
    /// The most bytes that the graph may use.
    room: u64,
    /// The starts that are not yet in the queue, with their bounds, the lowest last.
    starts: Vec<(u64, Cell)>,
    /// Only shorter paths are wanted.
    limit: u64,
    /// The best exit so far, and the node before it.
    best: Option<(Cell, u32)>,
    pub(crate) effort: Effort,
}

impl<'a> Jump<'a> {
    /// Its nodes and jumps will take no more than about `bytes`.
    pub(crate) fn new(problem: &'a Problem<'a>, mut desk: Desk, bytes: u64) -> Self {
        let lines = Lines::of(problem.grid);
        desk.graph.begin(lines.edition());
        desk.queue.clear();
        let mut jump = Self {
            problem,
            lines,
            exits: (problem.exits.len() > FEW_EXITS).then(|| Exits::new(problem.exits).into()),
            target: Target::round(problem.exits),
            desk,
            room: (bytes / 3).min(Graph::MOST_BYTES),
            starts: Vec::new(),
            limit: ((problem.max_cost * STRAIGHT as f64) as u64).saturating_add(1),
            best: None,
            effort: Effort::default(),
        };
        let starts = problem.starts.iter().map(|&start| Cell::of(start));
        jump.starts = starts.map(|start| (jump.estimate(start), start)).collect();
        jump.starts.sort_unstable_by_key(|&(bound, _)| std::cmp::Reverse(bound));
        jump
    }

    pub(crate) fn into_desk(self) -> Desk {
        self.desk
    }

    /// Whether it has run out of memory.
    pub(crate) fn is_full(&self) -> bool {
        self.desk.graph.bytes() > self.room
    }

    /// Goes on to the end, or gives None once it has followed so many jumps in all, or is full.
    pub(crate) fn run(&mut self, jumps: u64, probe: &mut impl Probe) -> Result<Option<Path>, Halt> {
        for turn in 1u64.. {
            if self.effort.jumps >= jumps || self.is_full() {
                return Ok(None);
            }
            if turn.is_multiple_of(32) {
                self.problem.limits.check_at(self.effort.visited)?;
            }
            let next_start = self.starts.last().map_or(u64::MAX, |&(bound, _)| bound);
            if let Some(number) = self.desk.queue.pop_below(self.limit.min(next_start)) {
                self.desk.queue.peek().inspect(|&next| self.desk.graph.prefetch_ends(next));
                self.take(number, probe);
            } else if let Some((bound, start)) = self.starts.pop_if(|_| next_start < self.limit) {
                self.desk.queue.rewind(bound);
                let number = self.desk.graph.node_at(start);
                self.offer(number, 0, NONE, Ways::MAX);
            } else {
                break;
            }
        }
        let (exit, parent) = self.best.ok_or(UNREACHABLE)?;
        Ok(Some(self.path_to(exit, parent)))
    }

    /// The length to the exits if no wall were in the way.
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        let columns = self.target.columns_to(cell.x as u64);
        let rows = self.target.rows_to(cell.y as u64);
        columns.max(rows) * STRAIGHT + columns.min(rows) * (DIAGONAL - STRAIGHT)
    }

    /// Follows each of a node's fans that is waiting.
    #[inline(always)]
    fn take(&mut self, number: u32, probe: &mut impl Probe) {
        let node = &mut self.desk.graph.nodes[number as usize];
        let (cell, Label { cost, mut waiting, is_visited, .. }) = (node.cell, node.label);
        if waiting == 0 {
            return;
        }
        (node.label.waiting, node.label.is_visited) = (0, true);
        self.effort.visited += u64::from(!is_visited);
        if probe.records() && !is_visited {
            probe.record(self.problem.grid.layout().locate(cell.point()));
        }
        probe.count(Work::JumpPoint, 1, 0, u64::from(!is_visited));

        let is_wanted =
            |jump: &Self| jump.best.is_none() || cost + jump.estimate(cell) < jump.limit;
        if is_wanted(self) {
            self.look_for_exits(number, cell, cost);
        }
        if !is_wanted(self) {
            return;
        }
        let jumps = self.effort.jumps;
        if cost == 0 {
            let first = self.desk.graph.new_fan(&self.lines, cell, Ways::MAX);
            self.follow(first, number, cost);
            self.desk.graph.edges.truncate(first);
            waiting = 0;
        }
        while waiting != 0 {
            let first = self.desk.graph.fan(&self.lines, number, waiting.trailing_zeros() as usize);
            self.follow(first, number, cost);
            waiting &= waiting - 1;
        }
        probe.count(Work::Jump, self.effort.jumps - jumps, 0, 0);
    }

    /// Offers the end of each edge of a fan.
    #[inline(always)]
    fn follow(&mut self, first: usize, parent: u32, cost: u64) {
        let mut index = first;
        while let edge = self.desk.graph.edges[index]
            && edge.to != NONE
        {
            self.offer(edge.to, cost + edge.length(), parent, 1 << edge.entry);
            index += 1;
        }
        self.effort.jumps += (index - first) as u64;
        self.effort.scanned += u64::from(self.desk.graph.edges[index].straight);
    }

    /// Queues a node, unless it is known at a lower cost, or at this one by the same heading.
    #[inline(always)]
    fn offer(&mut self, number: u32, cost: u64, parent: u32, entries: Ways) {
        let graph = &mut self.desk.graph;
        let node = &mut graph.nodes[number as usize];
        let (cell, label, is_known) = (node.cell, &mut node.label, node.search == graph.search);
        if !is_known | (cost < label.cost) {
            let is_visited = is_known & label.is_visited;
            *label = Label { cost, parent, entries, waiting: entries, is_visited };
            node.search = graph.search;
        } else if (cost == label.cost) & (entries & !label.entries != 0) {
            let is_queued = label.waiting != 0;
            label.waiting |= entries;
            label.entries |= entries;
            if is_queued {
                return;
            }
        } else {
            return;
        }
        prefetch(&graph.edges, node.fan(entries.trailing_zeros()));
        let bound = cost + self.estimate(cell);
        if bound < self.limit {
            self.desk.queue.push(bound, number);
        }
    }

    /// Finds each exit that a jump from a node would pass.
    #[inline(always)]
    fn look_for_exits(&mut self, number: u32, from: Cell, cost: u64) {
        if self.exits.is_some() {
            return self.look_along_lines(number, from, cost);
        }
        for &exit in self.problem.exits {
            let exit = Cell::of(exit);
            let (columns, rows) = ((exit.x - from.x).abs(), (exit.y - from.y).abs());
            let is_near = (columns.min(rows) <= SLANT) & (columns.max(rows) <= SLANT + LONGEST);
            // On open ground a lone start needs no jump at all.
            if is_near || cost == 0 && self.problem.starts.len() == 1 {
                self.try_exit(number, from, cost, exit);
            }
        }
    }

    fn try_exit(&mut self, parent: u32, from: Cell, cost: u64, exit: Cell) {
        let [(diagonal, slant), (straight, steps)] = from.runs_to(exit);
        let cost = cost + slant as u64 * DIAGONAL + steps as u64 * STRAIGHT;
        let is_legal = |step| {
            may_cross(&self.lines, from.moved(diagonal, step), from.moved(diagonal, step + 1))
        };
        if cost < self.limit
            && slant + steps <= FURTHEST_TRY
            && (0..slant).all(is_legal)
            && scan(&self.lines, from.moved(diagonal, slant), straight / 2, steps).steps >= steps
        {
            (self.limit, self.best) = (cost, Some((exit, parent)));
        }
    }

    fn look_along_lines(&mut self, parent: u32, from: Cell, cost: u64) {
        let look = |jump: &mut Self, cell: Cell, cost: u64, direction: usize| {
            let ahead = jump.exits.as_ref().and_then(|exits| exits.ahead(cell, direction));
            if let Some(steps) = ahead.filter(|&steps| steps <= LONGEST) {
                jump.try_exit(parent, cell, cost, cell.moved(2 * direction, steps));
            }
        };
        for direction in 0..4 {
            look(self, from, cost, direction);
            let (mut cell, mut cost) = (from, cost);
            for _ in 0..SLANT {
                let next = cell.moved(2 * direction + 1, 1);
                if !may_cross(&self.lines, cell, next) {
                    break;
                }
                (cell, cost) = (next, cost + DIAGONAL);
                look(self, cell, cost, direction);
                look(self, cell, cost, (direction + 1) % 4);
            }
        }
    }

    fn path_to(&self, exit: Cell, mut parent: u32) -> Path {
        let (mut cell, mut runs) = (exit, Vec::with_capacity(64));
        while let Some(node) = self.desk.graph.nodes.get(parent as usize) {
            let [slant, rest] = node.cell.runs_to(cell);
            runs.extend([rest, slant].map(|(way, steps)| (Heading::ALL[way], steps as u32)));
            (cell, parent) = (node.cell, node.label.parent);
        }
        runs.reverse();
        Path::of_runs(self.problem.movement, cell.point(), exit.point(), &runs)
    }
}
