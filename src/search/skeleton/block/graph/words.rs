//! A graph as plain words, for a file or another machine. Its moves are left out.

use super::{Arc, Graph, Node, Port};
use crate::Point;
use crate::path::moves::Moves;

impl Graph {
    /// The same distances, in less room. It can no longer [`follow`](Self::follow) an arc.
    pub(crate) fn without_moves(mut self) -> Self {
        self.ports.iter_mut().for_each(Vec::shrink_to_fit);
        Self { moves: Moves::default(), ..self }
    }

    /// Appends the origin, the lengths of the lists, and the lists.
    pub(crate) fn write_words(&self, words: &mut Vec<u64>) {
        words.extend([self.origin.x, self.origin.y]);
        words.extend([self.nodes.len(), self.arcs.len()].map(|len| len as u64));
        words.extend(self.ports.iter().map(|ports| ports.len() as u64));
        words.extend(self.nodes.iter().map(|node| {
            u64::from(node.arcs_and_lines) << 32 | u64::from(node.y) << 16 | u64::from(node.x)
        }));
        words.extend(self.arcs.iter().map(|arc| arc.0));
        for ports in &self.ports {
            words.extend(ports.iter().map(|port| {
                let places = [port.at, port.run[0], port.run[1]];
                let pack = |word, place| word << PLACE_BITS | u64::from(place);
                places.into_iter().fold(u64::from(port.node), pack)
            }));
        }
    }

    /// The inverse of [`write_words`](Self::write_words). None if there are too few.
    pub(crate) fn from_words(words: &[u64]) -> Option<Self> {
        let (&[x, y, nodes, arcs, ref ports @ ..], mut rest) = words.split_first_chunk::<8>()?;
        let mut take = |len: u64| rest.split_off(..len as usize).map(<[u64]>::iter);
        let node = |&word: &u64| Node {
            x: word as u16,
            y: (word >> 16) as u16,
            arcs_and_lines: (word >> 32) as u32,
        };
        let port = |&word: &u64| {
            let place = |nth: u32| (word >> (nth * PLACE_BITS)) as u16 % (1 << PLACE_BITS);
            let node = (word >> (3 * PLACE_BITS)) as u32;
            Port { node, at: place(2), run: [place(1), place(0)] }
        };
        let nodes = take(nodes)?.map(node).collect();
        let arcs = take(arcs)?.copied().map(Arc).collect();
        let [east, south, west, north] = ports.map(|len| Some(take(len)?.map(port).collect()));
        let ports = [east?, south?, west?, north?];
        Some(Self { origin: Point::new(x, y), nodes, arcs, ports, moves: Moves::default() })
    }
}

/// Enough for a place along any line.
const PLACE_BITS: u32 = 14;
