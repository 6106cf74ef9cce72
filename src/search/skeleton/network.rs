//! Dijkstra's search from both ends, over the graphs of the blocks that are reduced so far.
//!
//! The two sides may run at once. A block's labels are behind its lock, so of two labels on one node
//! the later sees the earlier, and no meeting is missed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::block::{Graph, NODE_BITS, Plan};
use crate::path::moves::Moves;
use crate::sync::Mutex;
use crate::{Direction, Point};

/// A node of some block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId {
    block: u32,
    node: u32,
}

/// A node's distance from one side's ends, and the node before it.
#[derive(Clone, Copy, PartialEq)]
struct Label(u64);

/// Where the node before lies.
#[derive(Clone, Copy)]
enum Parent {
    /// The node is an end.
    None,
    Within(u32),
    Beyond(Direction, u32),
}

impl Label {
    const UNREACHED: Self = Self(u64::MAX);
    const DISTANCE_SHIFT: u32 = NODE_BITS + 3;

    #[inline]
    fn new(distance: u64, parent: Parent) -> Self {
        let (kind, node) = match parent {
            Parent::Beyond(side, node) => (side as u64, node),
            Parent::Within(node) => (4, node),
            Parent::None => (5, 0),
        };
        Self(distance << Self::DISTANCE_SHIFT | kind << NODE_BITS | u64::from(node))
    }

    #[inline]
    fn distance(self) -> u64 {
        self.0 >> Self::DISTANCE_SHIFT
    }

    fn parent(self) -> Parent {
        let node = self.0 as u32 % (1 << NODE_BITS);
        match self.0 >> NODE_BITS & 7 {
            side @ 0..4 => Parent::Beyond(Direction::from_code(side), node),
            4 => Parent::Within(node),
            _ => Parent::None,
        }
    }
}

/// A block's graph, and each node's labels from the starts and from the exits.
pub(super) struct Block {
    graph: Graph,
    labels: Vec<[Label; 2]>,
    is_entered: bool,
}

impl Block {
    pub(super) fn new(graph: Graph) -> Self {
        Self { labels: vec![[Label::UNREACHED; 2]; graph.nodes()], graph, is_entered: false }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.graph.bytes() + size_of_val(&self.labels[..]) as u64
    }
}

/// A node that both sides have labelled, and the steps of the path through it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Meeting {
    pub(super) steps: u64,
    pub(super) node: NodeId,
}

pub(super) struct Network {
    plan: Plan,
    blocks: Vec<Mutex<Option<Block>>>,
}

impl Network {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, blocks: (0..plan.blocks()).map(|_| Mutex::new(None)).collect() }
    }

    pub(super) fn plan(&self) -> Plan {
        self.plan
    }

    pub(super) fn add(&self, index: usize, block: Block) {
        *self.blocks[index].lock() = Some(block);
    }

    pub(super) fn finish(self) -> Labelled {
        let blocks = self.blocks.into_iter().map(Mutex::into_inner).collect();
        Labelled { plan: self.plan, blocks }
    }
}

/// The search from the starts, or from the exits.
pub(super) struct Side<'a> {
    /// 0 from the starts, 1 from the exits.
    pub(super) number: usize,
    /// Those that it has not set out from yet.
    ends: &'a [Point],
    queue: BinaryHeap<Reverse<(u64, NodeId)>>,
    pub(super) settled: u64,
    pub(super) best: Option<Meeting>,
    /// The block that its last turn stopped at, because that was not reduced.
    pub(super) needs: Option<usize>,
    /// The blocks that it was the first to enter, since this list was last emptied.
    pub(super) entered: Vec<usize>,
}

impl<'a> Side<'a> {
    /// The reach of a side that has nowhere left to go.
    pub(super) const EXHAUSTED: u64 = u64::MAX;

    pub(super) fn new(number: usize, ends: &'a [Point]) -> Self {
        let (queue, entered) = (BinaryHeap::new(), Vec::new());
        Self { number, ends, queue, settled: 0, best: None, needs: None, entered }
    }

    pub(super) fn ends(&self) -> &'a [Point] {
        self.ends
    }

    /// The distance below which it has settled every node. None until it has set out from all its ends.
    pub(super) fn reach(&self) -> Option<u64> {
        let nearest = self.queue.peek().map(|&Reverse((distance, _))| distance);
        self.ends.is_empty().then_some(nearest.unwrap_or(Self::EXHAUSTED))
    }

    /// Takes up to `turn` ends and nodes.
    pub(super) fn advance(&mut self, network: &Network, turn: u64) {
        self.needs = (0..turn)
            .try_for_each(|_| match self.ends {
                [] => self.settle(network),
                [end, ..] => self.set_out(network, *end),
            })
            .err();
    }

    /// Fails with the block, if that is not reduced.
    fn set_out(&mut self, network: &Network, end: Point) -> Result<(), usize> {
        let index = network.plan.block_of(end);
        let mut block = network.blocks[index].lock();
        let Block { graph, labels, .. } = block.as_mut().ok_or(index)?;
        if let Some(node) = graph.node_at(end) {
            self.offer(labels, NodeId { block: index as u32, node }, 0, Parent::None);
        }
        self.ends = &self.ends[1..];
        Ok(())
    }

    /// Takes the nearest node. If a block beside it is not reduced, it fails with that, and puts the
    /// node back.
    #[inline]
    fn settle(&mut self, network: &Network) -> Result<(), usize> {
        let Some(Reverse((distance, id))) = self.queue.pop() else { return Ok(()) };
        let index = id.block as usize;
        let mut block = network.blocks[index].lock();
        let Block { graph, labels, is_entered } = block.as_mut().expect("it was labelled");
        if labels[id.node as usize][self.number].distance() < distance {
            return Ok(());
        }
        if !*is_entered {
            *is_entered = true;
            self.entered.push(index);
        }
        self.settled += 1;
        for arc in graph.arcs(id.node) {
            let to = NodeId { node: arc.to(), ..id };
            self.offer(labels, to, distance + arc.steps(), Parent::Within(id.node));
        }
        let lines = graph.lines(id.node);
        drop(block);
        for (line, at) in lines {
            let (next, back) = (network.plan.beyond(index, line), line.opposite());
            let mut block = network.blocks[next].lock();
            let Some(Block { graph, labels, .. }) = block.as_mut() else {
                self.queue.push(Reverse((distance, id)));
                return Err(next);
            };
            for (node, steps) in graph.ports_near(back, at) {
                let to = NodeId { block: next as u32, node };
                self.offer(labels, to, distance + steps, Parent::Beyond(back, id.node));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, labels: &mut [[Label; 2]], node: NodeId, distance: u64, parent: Parent) {
        let labels = &mut labels[node.node as usize];
        if distance >= labels[self.number].distance() {
            return;
        }
        labels[self.number] = Label::new(distance, parent);
        self.queue.push(Reverse((distance, node)));
        let other = labels[1 - self.number];
        if other != Label::UNREACHED {
            let meeting = Meeting { steps: distance + other.distance(), node };
            self.best = Some(self.best.map_or(meeting, |best| best.min(meeting)));
        }
    }
}

/// A network in which the search has ended.
pub(super) struct Labelled {
    plan: Plan,
    blocks: Vec<Option<Block>>,
}

impl Labelled {
    fn block(&self, index: u32) -> &Block {
        self.blocks[index as usize].as_ref().expect("a node's block is reduced")
    }

    /// The nodes from a start, through the one where the sides met, to an exit.
    pub(super) fn route(&self, meeting: NodeId) -> Vec<NodeId> {
        let back = |side: usize| {
            std::iter::successors(Some(meeting), move |&id| {
                match self.block(id.block).labels[id.node as usize][side].parent() {
                    Parent::None => None,
                    Parent::Within(node) => Some(NodeId { node, ..id }),
                    Parent::Beyond(line, node) => Some(NodeId {
                        block: self.plan.beyond(id.block as usize, line) as u32,
                        node,
                    }),
                }
            })
        };
        let mut route: Vec<NodeId> = back(0).collect();
        route.reverse();
        route.extend(back(1).skip(1));
        route
    }

    pub(super) fn cell(&self, id: NodeId) -> Point {
        self.block(id.block).graph.cell(id.node)
    }

    /// The moves along a part of a route.
    pub(super) fn moves(&self, route: &[NodeId]) -> Moves {
        let mut moves = Moves::default();
        for &[from, to] in route.array_windows() {
            let graph = &self.block(from.block).graph;
            if from.block == to.block {
                let arcs = graph.arcs(from.node).iter().filter(|arc| arc.to() == to.node);
                let arc =
                    arcs.min_by_key(|arc| arc.steps()).expect("a node's parent is its neighbour");
                graph.follow(from.node, *arc, &mut moves);
            } else {
                moves.push_line(graph.cell(from.node), self.cell(to));
            }
        }
        moves
    }
}
