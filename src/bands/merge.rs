//! Merging two summaries: union-find over the seam between them.

use super::Summary;
use super::edge::{Label, WALL};
use super::seam::Seam;
use crate::Error;

/// The summary of two runs of rows together.
///
/// # Errors
/// Unless `lower` begins where `upper` ends, and they are equally wide.
pub fn merge(upper: &Summary, lower: &Summary) -> Result<Summary, Error> {
    let seam = Seam::new(upper, lower)?;
    let mut has_loop = [&upper.has_loop[..], &lower.has_loop].concat();
    let mut parents: Vec<Label> = (0..has_loop.len() as Label).collect();
    for (_, regions) in seam.crossings() {
        let [above, below] = regions.map(|region| root(&mut parents, region));
        parents[below] = above as Label;
        has_loop[above] |= above == below || has_loop[below];
    }

    // Only the regions that touch an outer edge or hold an end are of any more use.
    let (mut labels, mut kept) = (vec![WALL; parents.len()], Vec::new());
    let mut relabel = |side: usize, label: Label| {
        let root = root(&mut parents, seam.region(side, label));
        if labels[root] == WALL {
            labels[root] = kept.len() as Label;
            kept.push(has_loop[root]);
        }
        labels[root]
    };
    let sides = [upper, lower];
    let edges = [0, 1].map(|side| sides[side].edges[side].relabelled(|label| relabel(side, label)));
    let ends = [0, 1].map(|role| {
        let of = |side: usize| sides[side].ends[role].iter().map(move |&end| (side, end));
        let ends = of(0).chain(of(1)).map(|(side, (cell, label))| (cell, relabel(side, label)));
        let mut ends: Vec<_> = ends.collect();
        ends.sort_unstable();
        ends
    });
    Ok(Summary {
        width: upper.width,
        rows: upper.rows.start..lower.rows.end,
        edges,
        ends,
        has_loop: kept,
        visited: upper.visited + lower.visited,
        checksum: seam.checksum(),
    })
}

fn root(parents: &mut [Label], region: Label) -> usize {
    let mut at = region as usize;
    while parents[at] as usize != at {
        parents[at] = parents[parents[at] as usize];
        at = parents[at] as usize;
    }
    at
}
