//! A block with few junctions: its graph, and a label for each node. A step is Dijkstra's search
//! from the offers, and costs only as much as it improves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::label::{Door, Label, Leg, News};
use crate::Point;
use crate::bands::{pack, unpack};
use crate::path::moves::Moves;
use crate::search::skeleton::block::{Frame, Graph, NODE_BITS};

/// Nodes by their distance, which is in the high bits. It is empty between steps.
pub(super) type Heap = BinaryHeap<Reverse<u64>>;

pub(super) struct Sketch {
    graph: Graph,
    pub(super) labels: Vec<Label>,
    exits: Vec<u32>,
}

impl Sketch {
    pub(super) fn new(graph: Graph, exits: &[Point]) -> Self {
        let exits = exits.iter().filter_map(|&exit| graph.node_at(exit)).collect();
        Self { labels: vec![Label::UNREACHED; graph.nodes()], exits, graph }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.graph.bytes() + (size_of_val(&self.labels[..]) + size_of_val(&self.exits[..])) as u64
    }

    pub(super) fn label_at(&self, cell: Point) -> Option<Label> {
        self.graph.node_at(cell).map(|node| self.labels[node as usize])
    }

    /// The labels of the nodes that are on lines.
    pub(super) fn doors(&self) -> impl Iterator<Item = (Door, Label)> {
        (0..).zip(&self.labels).flat_map(|(node, &label)| {
            self.graph.lines(node).map(move |(side, at)| (Door::new(side, at), label))
        })
    }

    /// Spreads the offers, and the starts if they are new to the block.
    pub(super) fn step(&mut self, starts: &[Point], offers: &[Label], heap: &mut Heap) -> News {
        let mut news = self.spread(starts, offers, u64::MAX, heap);
        let exits = self.exits.iter().map(|&node| (self.labels[node as usize], node));
        let nearest = exits.min().filter(|&(label, _)| label != Label::UNREACHED);
        news.exit = nearest.map(|(label, node)| (label, pack(self.graph.cell(node))));
        news
    }

    /// Labels all that comes nearer by the offers, as far as the distance `limit`.
    fn spread(&mut self, starts: &[Point], offers: &[Label], limit: u64, heap: &mut Heap) -> News {
        let Self { graph, labels, .. } = self;
        let mut news = News::default();
        let mut improve = |labels: &mut [Label], heap: &mut Heap, node: u32, label: Label| {
            let old = &mut labels[node as usize];
            if label.distance() < old.distance() && label.distance() <= limit {
                news.labelled += 1;
                news.corrected += u64::from(*old != Label::UNREACHED);
                *old = label;
                heap.push(Reverse(label.distance() << NODE_BITS | u64::from(node)));
            }
        };
        for node in starts.iter().filter_map(|&start| graph.node_at(start)) {
            improve(labels, heap, node, Label::START);
        }
        for offer in offers {
            for (node, steps) in graph.ports_near(offer.door().side(), offer.door().at()) {
                improve(labels, heap, node, offer.plus(steps));
            }
        }
        while let Some(Reverse(entry)) = heap.pop() {
            let node = entry as u32 % (1 << NODE_BITS);
            let label = labels[node as usize];
            if label.distance() < entry >> NODE_BITS {
                continue;
            }
            for arc in graph.arcs(node) {
                improve(labels, heap, arc.to(), label.plus(arc.steps()));
            }
            let doors = graph.lines(node).map(|(side, at)| Door::new(side, at));
            let others = doors.filter(|&door| door != label.door());
            news.offers.extend(others.map(|door| Label::new(label.distance(), door)));
        }
        news
    }

    /// Appends the moves that walk a leg backwards. The graph must have its moves, and the labels
    /// are lost. None if the block has no such leg.
    pub(super) fn walk_back(
        &mut self,
        frame: &Frame,
        starts: &[Point],
        leg: Leg,
        heap: &mut Heap,
        moves: &mut Moves,
    ) -> Option<()> {
        self.labels.fill(Label::UNREACHED);
        match leg.from {
            Door::START => self.spread(starts, &[], leg.steps.into(), heap),
            door => self.spread(&[], &[Label::new(0, door)], leg.steps.into(), heap),
        };
        let distance = |node: u32| self.labels[node as usize].distance();
        let mut node = self.graph.node_at(unpack(leg.to))?;
        while let Some(&arc) = (self.graph.arcs(node).iter())
            .find(|arc| distance(arc.to()) + arc.steps() == distance(node))
        {
            self.graph.follow(node, arc, moves);
            node = arc.to();
        }
        if self.labels[node as usize] == Label::UNREACHED {
            return None;
        }
        if leg.from != Door::START {
            moves.push_line(self.graph.cell(node), leg.from.cell(frame));
        }
        Some(())
    }

    /// Appends all but the labels, none of which ever changes.
    pub(super) fn write_words(&self, words: &mut Vec<u64>) {
        words.push(self.exits.len() as u64);
        words.extend(self.exits.iter().copied().map(u64::from));
        self.graph.write_words(words);
    }

    pub(super) fn from_words(labels: Vec<Label>, words: &[u64]) -> Option<Self> {
        let (&exits, rest) = words.split_first()?;
        let (exits, graph) = rest.split_at_checked(exits as usize)?;
        let exits = exits.iter().map(|&node| node as u32).collect();
        Some(Self { graph: Graph::from_words(graph)?, labels, exits })
    }
}
