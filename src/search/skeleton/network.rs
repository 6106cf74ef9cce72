//! Dijkstra's search from both ends, over the graphs of the blocks that are reduced so far.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::block::{Graph, NODE_BITS, Plan};
use crate::path::moves::Moves;
use crate::{Direction, Point};

/// A node of some block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId {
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
pub(crate) struct Block {
    graph: Graph,
    labels: Vec<[Label; 2]>,
    is_entered: bool,
}

impl Block {
    pub(crate) fn new(graph: Graph) -> Self {
        Self { labels: vec![[Label::UNREACHED; 2]; graph.nodes()], graph, is_entered: false }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.graph.bytes() + size_of_val(&self.labels[..]) as u64
    }
}

/// Why the search has paused.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Pause {
    /// It has used up its turn.
    Turn,
    /// It has come to a block that is not reduced.
    Needs(usize),
    /// A shortest path runs through this node.
    Met(NodeId),
    NoPath,
}

pub(crate) struct Network {
    plan: Plan,
    blocks: Vec<Option<Box<Block>>>,
    sides: [Side; 2],
    /// The steps of the best path so far, and a node on it.
    best: Option<(u64, NodeId)>,
    /// The blocks beside those that the search has come to, the earliest first.
    pub(crate) likely: VecDeque<usize>,
    /// The nodes that have been settled.
    pub(crate) settled: u64,
}

#[derive(Default)]
struct Side {
    queue: BinaryHeap<Reverse<(u64, NodeId)>>,
    settled: u64,
}

impl Network {
    pub(crate) fn new(plan: Plan) -> Self {
        let blocks = (0..plan.blocks()).map(|_| None).collect();
        Self {
            plan,
            blocks,
            sides: Default::default(),
            best: None,
            likely: VecDeque::new(),
            settled: 0,
        }
    }

    pub(crate) fn add(&mut self, index: usize, block: Block) {
        self.blocks[index] = Some(Box::new(block));
    }

    fn block(&self, index: u32) -> &Block {
        self.blocks[index as usize].as_ref().expect("a node's block is reduced")
    }

    /// Sets out from the starts and the exits, whose blocks must have been added.
    pub(crate) fn set_out(&mut self, ends: [&[Point]; 2]) {
        for (side, ends) in ends.into_iter().enumerate() {
            for &end in ends {
                let index = self.plan.block_of(end);
                let block = self.blocks[index].as_mut().expect("an end's block is reduced");
                let Some(node) = block.graph.node_at(end) else { continue };
                let mut offer =
                    Offer { side, queue: &mut self.sides[side].queue, best: &mut self.best };
                offer.make(
                    &mut block.labels,
                    NodeId { block: index as u32, node },
                    0,
                    Parent::None,
                );
            }
        }
    }

    /// Settles up to `turn` nodes.
    pub(crate) fn advance(&mut self, turn: u64) -> Pause {
        for _ in 0..turn {
            let nearest =
                self.sides.each_ref().map(|side| side.queue.peek().map(|&Reverse(entry)| entry));
            let [Some(onward), Some(back)] = nearest else {
                return self.best.map_or(Pause::NoPath, |(_, node)| Pause::Met(node));
            };
            if let Some((_, node)) = self.best.filter(|&(steps, _)| steps <= onward.0 + back.0) {
                return Pause::Met(node);
            }
            let side = usize::from(self.sides[1].settled < self.sides[0].settled);
            if let Err(block) = self.settle(side, [onward, back][side]) {
                return Pause::Needs(block);
            }
        }
        Pause::Turn
    }

    /// Takes a side's nearest node, unless a block beside it is missing.
    #[inline]
    fn settle(&mut self, side: usize, (distance, id): (u64, NodeId)) -> Result<(), usize> {
        let (index, plan) = (id.block as usize, self.plan);
        let lines = || self.block(id.block).graph.lines(id.node);
        if let Some(missing) = lines()
            .map(|(line, _)| plan.beyond(index, line))
            .find(|&next| self.blocks[next].is_none())
        {
            return Err(missing);
        }
        let (lines, Side { queue, settled }) = (lines(), &mut self.sides[side]);
        queue.pop();
        let Block { graph, labels, is_entered } =
            &mut **self.blocks[index].as_mut().expect("it was labelled");
        if labels[id.node as usize][side].distance() < distance {
            return Ok(());
        }
        if !std::mem::replace(is_entered, true) {
            self.likely.extend(plan.neighbours(index));
        }
        *settled += 1;
        self.settled += 1;
        let mut offer = Offer { side, queue, best: &mut self.best };
        for arc in graph.arcs(id.node) {
            offer.make(
                labels,
                NodeId { node: arc.to(), ..id },
                distance + arc.steps(),
                Parent::Within(id.node),
            );
        }
        for (line, at) in lines {
            let (next, back) = (plan.beyond(index, line), line.opposite());
            let Block { graph, labels, .. } =
                &mut **self.blocks[next].as_mut().expect("none is missing");
            for (node, steps) in graph.ports_near(back, at) {
                offer.make(
                    labels,
                    NodeId { block: next as u32, node },
                    distance + steps,
                    Parent::Beyond(back, id.node),
                );
            }
        }
        Ok(())
    }

    /// The nodes from a start, through the one where the sides met, to an exit.
    pub(crate) fn route(&self, meeting: NodeId) -> Vec<NodeId> {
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

    pub(crate) fn cell(&self, id: NodeId) -> Point {
        self.block(id.block).graph.cell(id.node)
    }

    /// The moves along a part of a route.
    pub(crate) fn moves(&self, route: &[NodeId]) -> Moves {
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

/// One side's offers of distances to nodes.
struct Offer<'a> {
    side: usize,
    queue: &'a mut BinaryHeap<Reverse<(u64, NodeId)>>,
    best: &'a mut Option<(u64, NodeId)>,
}

impl Offer<'_> {
    #[inline(always)]
    fn make(&mut self, labels: &mut [[Label; 2]], id: NodeId, distance: u64, parent: Parent) {
        let labels = &mut labels[id.node as usize];
        if distance >= labels[self.side].distance() {
            return;
        }
        labels[self.side] = Label::new(distance, parent);
        self.queue.push(Reverse((distance, id)));
        let other = labels[1 - self.side];
        if other != Label::UNREACHED
            && self.best.is_none_or(|(best, _)| distance + other.distance() < best)
        {
            *self.best = Some((distance + other.distance(), id));
        }
    }
}
