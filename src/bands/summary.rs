//! What is left of some rows of a maze once their inside is forgotten.

use std::fmt;
use std::ops::Range;

use super::edge::{Edge, Label};
use super::{Packed, Route, unpack};
use crate::NoPath;

/// Which of the cells on the first and last of some rows, and of the ends among them, are connected
/// within those rows, and where there are loops. It takes at most about five bytes a column.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Summary {
    pub(super) width: u64,
    pub(super) rows: Range<u64>,
    /// The first row and the last.
    pub(super) edges: [Edge; 2],
    /// The open starts and the open exits, each sorted.
    pub(super) ends: [Vec<(Packed, Label)>; 2],
    /// For each region, whether it has as many edges between its cells as it has cells, or more.
    pub(super) has_loop: Vec<bool>,
    pub(super) visited: u64,
    pub(super) checksum: u64,
}

/// Of very many starts, only about this many are tried for the pair of ends that lie nearest.
const MOST_TRIES: usize = 64;

impl Summary {
    /// The cells that were flooded to make it.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// For the summary of a whole maze: a route from a start to an exit, or why there is none.
    pub fn route(&self) -> Result<Route, NoPath> {
        let [starts, exits] = &self.ends;
        match (starts.len(), exits.len()) {
            (0, _) => return Err(NoPath::StartIsWall),
            (_, 0) => return Err(NoPath::ExitIsWall),
            _ => {}
        }
        let mut has_exit = vec![false; self.has_loop.len()];
        exits.iter().for_each(|&(_, label)| has_exit[label as usize] = true);
        let connected: Vec<_> = starts.iter().filter(|start| has_exit[start.1 as usize]).collect();
        let tries = connected.iter().step_by(connected.len() / MOST_TRIES + 1);
        let pairs = tries.flat_map(|&&(start, label)| {
            exits.iter().filter(move |exit| exit.1 == label).map(move |exit| (start, exit.0, label))
        });
        let nearest = pairs.min_by_key(|&(start, exit, _)| unpack(start).distance(unpack(exit)));
        let (start, exit, label) = nearest.ok_or(NoPath::Unreachable)?;
        let is_only_path = starts.len() == 1 && exits.len() == 1 && !self.has_loop[label as usize];
        Ok(Route::new(self, start, exit, is_only_path))
    }

    /// The region of an end.
    pub(super) fn label_of_end(&self, cell: Packed) -> Option<Label> {
        let find = |ends: &Vec<(Packed, Label)>| {
            ends.binary_search_by_key(&cell, |end| end.0).ok().map(|index| ends[index].1)
        };
        self.ends.iter().find_map(find)
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Summary(rows {:?}, {} regions)", self.rows, self.has_loop.len())
    }
}
