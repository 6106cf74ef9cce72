//! What is left of a block: its terminals and junctions, and the corridors between them.

#[cfg(feature = "formats")]
mod words;

use super::plan::Frame;
use super::rows::Rows;
use super::trace::{Corridor, Link, Trace};
use crate::path::moves::Moves;
use crate::{Direction, Point};

/// The most nodes in a block.
pub(crate) const MOST_NODES: usize = 1 << NODE_BITS;
pub(crate) const NODE_BITS: u32 = 17;
const STEP_BITS: u32 = 22;

/// A corridor from a node: the node at its other end, its steps, and where its moves are.
#[derive(Clone, Copy)]
pub(crate) struct Arc(u64);

impl Arc {
    /// The trail of an arc that runs along one row or column, whose moves are not stored.
    const STRAIGHT: u32 = (1 << (64 - NODE_BITS - STEP_BITS)) - 1;

    /// A `trail` is twice the number of the first move, plus one if the moves run the other way.
    fn new(to: u32, steps: u32, trail: u32) -> Self {
        Self((u64::from(trail) << STEP_BITS | u64::from(steps)) << NODE_BITS | u64::from(to))
    }

    #[inline]
    pub(crate) fn to(self) -> u32 {
        self.0 as u32 % (1 << NODE_BITS)
    }

    #[inline]
    pub(crate) fn steps(self) -> u64 {
        (self.0 >> NODE_BITS) % (1 << STEP_BITS)
    }

    fn trail(self) -> u32 {
        (self.0 >> (NODE_BITS + STEP_BITS)) as u32
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// From the block's origin.
    x: u16,
    y: u16,
    /// Its first arc, times 16, and a bit for each line that it lies on.
    arcs_and_lines: u32,
}

/// A node on a line, and the run of open cells along the line that holds it.
#[derive(Clone, Copy)]
struct Port {
    node: u32,
    at: u16,
    run: [u16; 2],
}

pub(crate) struct Graph {
    origin: Point,
    /// In reading order, and one more that ends the last one's arcs.
    nodes: Vec<Node>,
    arcs: Vec<Arc>,
    /// For each side, in order.
    ports: [Vec<Port>; 4],
    moves: Moves,
}

impl Graph {
    pub(crate) fn nodes(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(crate) fn bytes(&self) -> u64 {
        let ports: usize = self.ports.iter().map(|ports| size_of_val(&ports[..])).sum();
        (size_of_val(&self.nodes[..]) + size_of_val(&self.arcs[..]) + ports) as u64
            + self.moves.len() / 4
    }

    pub(crate) fn cell(&self, node: u32) -> Point {
        let Node { x, y, .. } = self.nodes[node as usize];
        Point::new(self.origin.x + u64::from(x), self.origin.y + u64::from(y))
    }

    pub(crate) fn node_at(&self, cell: Point) -> Option<u32> {
        let key = (cell.y - self.origin.y, cell.x - self.origin.x);
        let nodes = &self.nodes[..self.nodes()];
        nodes
            .binary_search_by_key(&key, |node| (node.y.into(), node.x.into()))
            .ok()
            .map(|node| node as u32)
    }

    #[inline]
    pub(crate) fn arcs(&self, node: u32) -> &[Arc] {
        let [first, end] =
            [node, node + 1].map(|node| self.nodes[node as usize].arcs_and_lines as usize / 16);
        &self.arcs[first..end]
    }

    /// The sides on whose lines a node lies, and how far along each.
    #[inline]
    pub(crate) fn lines(&self, node: u32) -> impl Iterator<Item = (Direction, u16)> + use<> {
        let Node { x, y, arcs_and_lines } = self.nodes[node as usize];
        let mut lines = arcs_and_lines % 16;
        std::iter::from_fn(move || {
            let side = (lines != 0).then(|| Direction::from_code(lines.trailing_zeros().into()))?;
            lines &= lines - 1;
            Some((side, [y, x][side as usize % 2]))
        })
    }

    /// The nearest nodes each way that are reached along a line from the place `at`, and their steps.
    #[inline]
    pub(crate) fn ports_near(&self, side: Direction, at: u16) -> impl Iterator<Item = (u32, u64)> {
        let ports = &self.ports[side as usize];
        let next = ports.partition_point(|port| port.at < at);
        let is_exact = ports.get(next).is_some_and(|port| port.at == at);
        let near = &ports[next.saturating_sub(usize::from(!is_exact))..ports.len().min(next + 1)];
        let in_run = near.iter().filter(move |port| (port.run[0]..=port.run[1]).contains(&at));
        in_run.map(move |port| (port.node, port.at.abs_diff(at).into()))
    }

    /// Appends the moves of an arc from `node`.
    pub(crate) fn follow(&self, node: u32, arc: Arc, moves: &mut Moves) {
        match arc.trail() {
            Arc::STRAIGHT => moves.push_line(self.cell(node), self.cell(arc.to())),
            trail => {
                moves.append_part(&self.moves, u64::from(trail / 2), arc.steps(), trail % 2 == 1)
            }
        }
    }
}

/// Makes graphs of traces, in memory that it keeps.
#[derive(Default)]
pub(super) struct Builder {
    degrees: Vec<u8>,
    /// The number in the graph of each node of the trace that is kept.
    numbers: Vec<Option<u32>>,
    leaves: Vec<u32>,
    /// The arcs of each kept node, by their first moves.
    arcs: Vec<[Option<Arc>; 4]>,
    chain: Vec<Corridor>,
    moves: Moves,
}

impl Builder {
    #[inline(always)]
    pub(super) fn build(&mut self, trace: &mut Trace, rows: &Rows, frame: &Frame) -> Graph {
        self.prune(trace, rows);
        let mut kept = 0;
        self.numbers.clear();
        for (&place, &degree) in trace.places.iter().zip(&self.degrees) {
            let is_kept = degree > 2 || rows.is_terminal(place as usize);
            self.numbers.push(is_kept.then_some(kept));
            kept += u32::from(is_kept);
        }
        self.arcs.clear();
        self.arcs.resize(kept as usize, [None; 4]);
        self.moves.clear();
        for node in 0..trace.places.len() {
            let Some(number) = self.numbers[node] else { continue };
            for way in Direction::ALL {
                if let (Link::To(first), None) =
                    (trace.links[node][way as usize], self.arcs[number as usize][way as usize])
                {
                    self.join(trace, rows, (node, way), first);
                }
            }
        }

        let mut nodes = Vec::with_capacity(kept as usize + 1);
        let mut arcs = Vec::with_capacity(self.arcs.as_flattened().iter().flatten().count());
        let places = trace.places.iter().zip(&self.numbers).filter(|(_, number)| number.is_some());
        for ((&place, _), own) in places.zip(&self.arcs) {
            let [x, y] = rows.cell(place as usize).map(|at| at as u16);
            nodes.push(Node { x, y, arcs_and_lines: 16 * arcs.len() as u32 });
            arcs.extend(own.iter().flatten());
        }
        nodes.push(Node { x: 0, y: 0, arcs_and_lines: 16 * arcs.len() as u32 });
        let ports = Direction::ALL.map(|side| self.ports(trace, rows, frame, side));
        for (side, ports) in ports.iter().enumerate() {
            ports.iter().for_each(|port| nodes[port.node as usize].arcs_and_lines |= 1 << side);
        }
        Graph { origin: frame.origin(), nodes, arcs, ports, moves: self.moves.clone() }
    }

    /// Unlinks the branches that lead to no terminal.
    #[inline(always)]
    fn prune(&mut self, trace: &mut Trace, rows: &Rows) {
        let degree = |links: &[Link; 4]| {
            links.iter().filter(|link| matches!(link, Link::To(_))).count() as u8
        };
        self.degrees.clear();
        self.degrees.extend(trace.links.iter().map(degree));
        self.leaves.extend(
            (0..).zip(&self.degrees).filter(|&(_, &degree)| degree == 1).map(|(node, _)| node),
        );
        while let Some(leaf) = self.leaves.pop().map(|leaf| leaf as usize) {
            if rows.is_terminal(trace.places[leaf] as usize) {
                continue;
            }
            self.degrees[leaf] = 0;
            for link in std::mem::replace(&mut trace.links[leaf], [Link::Nothing; 4]) {
                let Link::To(Corridor { node, back, .. }) = link else { continue };
                trace.links[node as usize][back as usize] = Link::Nothing;
                self.degrees[node as usize] -= 1;
                if self.degrees[node as usize] == 1 {
                    self.leaves.push(node);
                }
            }
        }
    }

    /// Makes one arc of the corridors that lead from a kept node to the next.
    #[inline(always)]
    fn join(
        &mut self,
        trace: &Trace,
        rows: &Rows,
        (from, way): (usize, Direction),
        first: Corridor,
    ) {
        let (mut last, mut steps) = (first, first.steps);
        self.chain.clear();
        self.chain.push(first);
        while self.numbers[last.node as usize].is_none() {
            let mut onward = trace.links[last.node as usize];
            onward[last.back as usize] = Link::Nothing;
            let next = onward
                .into_iter()
                .find_map(|link| if let Link::To(next) = link { Some(next) } else { None });
            last = next.expect("a node that is not kept has two links");
            self.chain.push(last);
            steps += last.steps;
        }
        let ends = [from, last.node as usize];
        let [Some(from), Some(to)] = ends.map(|node| self.numbers[node]) else { return };
        if from == to {
            return;
        }
        let [[x0, y0], [x1, y1]] = ends.map(|node| rows.cell(trace.places[node] as usize));
        let mut trails = [Arc::STRAIGHT; 2];
        if x0.abs_diff(x1).max(y0.abs_diff(y1)) != steps as usize {
            trails = [0, 1].map(|is_reversed| 2 * self.moves.len() as u32 + is_reversed);
            for part in &self.chain {
                self.moves.append_part(
                    &trace.moves,
                    part.first_move.into(),
                    part.steps.into(),
                    part.is_reversed,
                );
            }
        }
        self.arcs[from as usize][way as usize] = Some(Arc::new(to, steps, trails[0]));
        self.arcs[to as usize][last.back as usize] = Some(Arc::new(from, steps, trails[1]));
    }

    #[inline(always)]
    fn ports(&self, trace: &Trace, rows: &Rows, frame: &Frame, side: Direction) -> Vec<Port> {
        let stride = rows.strides()[1 - side as usize % 2];
        let mut ports: Vec<Port> = Vec::new();
        for place in rows.line(frame, side).filter(|&place| rows.is_terminal(place)) {
            let at = rows.cell(place)[1 - side as usize % 2] as u16;
            let reach = |stride: isize| {
                let along = (1..).map(|steps| place.wrapping_add_signed(steps * stride));
                along.take_while(|&place| rows.is_open(place)).count() as u16
            };
            let shared = ports.last().map(|port| port.run).filter(|run| at <= run[1]);
            let run = shared.unwrap_or_else(|| [at - reach(-stride), at + reach(stride)]);
            let node = trace.node_at(rows, place).and_then(|node| self.numbers[node as usize]);
            ports.push(Port { node: node.expect("a terminal is kept"), at, run });
        }
        ports
    }
}
