//! A polygon through the centres of cells.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::Bounds;
use crate::Point;

/// Digging stops at so many.
const MOST_CORNERS: usize = 1 << 13;
/// A row is tested against so many edges at once, since it crosses few.
const STRETCH: usize = 32;

/// It holds the cells whose centres are within it or on it.
#[derive(Debug, Clone)]
pub(in crate::format) struct Outline {
    /// Clockwise, as the maze is shown.
    corners: Vec<Point>,
    /// The rows that each [`STRETCH`] of edges passes through.
    stretches: Vec<RangeInclusive<u64>>,
}

/// The way from one cell to another. Sides are below 2³¹, so no product of two overflows.
fn way(from: Point, to: Point) -> [i64; 2] {
    [to.x as i64 - from.x as i64, to.y as i64 - from.y as i64]
}

/// Positive if `cell` is on the inner side of a clockwise edge, and zero if in line with it.
fn inward([from, to]: [Point; 2], cell: Point) -> i64 {
    let ([edge_x, edge_y], [x, y]) = (way(from, to), way(from, cell));
    edge_x * y - edge_y * x
}

/// The cotangent of the angle under which a cell on the inner side sees an edge. The cell with the
/// least makes the edge's Delaunay triangle, which holds no other.
pub(super) fn cotangent(edge @ [from, to]: [Point; 2], cell: Point) -> Option<f64> {
    let ([ax, ay], [bx, by]) = (way(cell, from), way(cell, to));
    let (along, depth) = (ax * bx + ay * by, inward(edge, cell));
    (depth > 0 || depth == 0 && along < 0).then(|| along as f64 / depth as f64)
}

/// The outermost cells along a clockwise edge, without its last.
pub(super) fn edge_cells([from, to]: [Point; 2]) -> impl Iterator<Item = Point> {
    let [across, down] = way(from, to);
    let steps = across.abs().max(down.abs());
    let part = move |whole: i64, step: i64, round_up: bool| match whole {
        0 => 0,
        _ if round_up => -(-whole * step).div_euclid(steps),
        _ => (whole * step).div_euclid(steps),
    };
    (0..steps).map(move |step| {
        let x = from.x.wrapping_add_signed(part(across, step, down < 0));
        Point::new(x, from.y.wrapping_add_signed(part(down, step, across > 0)))
    })
}

impl Outline {
    fn new(corners: Vec<Point>) -> Self {
        let rows = |first: usize| {
            let ends = (first..=first + STRETCH).map(|index| corners[index % corners.len()]);
            Bounds::round(ends).map(|bounds| bounds.first.y..=bounds.last.y)
        };
        Self { stretches: (0..corners.len()).step_by(STRETCH).filter_map(rows).collect(), corners }
    }

    /// The edges that pass through row `y`, and some others.
    fn edges_near(&self, y: u64) -> impl Iterator<Item = [Point; 2]> {
        let count = self.corners.len();
        let stretches = (0..).step_by(STRETCH).zip(&self.stretches);
        stretches
            .filter(move |(_, rows)| rows.contains(&y))
            .flat_map(move |(first, _)| first..count.min(first + STRETCH))
            .map(|at| [self.corners[at], *self.corners.get(at + 1).unwrap_or(&self.corners[0])])
    }

    /// The convex hull of the cells, by Andrew's monotone chain. None if they are all in line.
    pub(super) fn hull(cells: &[Point]) -> Option<Self> {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        let mut corners = Vec::new();
        for _half in 0..2 {
            let mut chain: Vec<Point> = Vec::new();
            for &cell in &sorted {
                while chain.last_chunk().is_some_and(|&edge| inward(edge, cell) <= 0) {
                    chain.pop();
                }
                chain.push(cell);
            }
            chain.pop();
            corners.append(&mut chain);
            sorted.reverse();
        }
        (corners.len() >= 3).then(|| Self::new(corners))
    }

    /// This outline drawn into its bays. An edge for which `dig` names a cell gives way to two that
    /// meet there. None if there is no such edge.
    pub(super) fn dug(&self, dig: impl Fn([Point; 2]) -> Option<Point>) -> Option<Self> {
        let mut used: HashSet<Point> = self.corners.iter().copied().collect();
        let mut edges: Vec<[Point; 2]> = self.edges().collect();
        edges.reverse();
        let mut corners = Vec::new();
        while let Some(edge @ [from, to]) = edges.pop() {
            match (used.len() < MOST_CORNERS).then(|| dig(edge)).flatten() {
                Some(cell) if used.insert(cell) => edges.extend([[cell, to], [from, cell]]),
                _ => corners.push(from),
            }
        }
        (corners.len() > self.corners.len()).then(|| Self::new(corners))
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    pub(super) fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// The outermost cells, clockwise.
    pub(in crate::format) fn border(&self) -> impl Iterator<Item = Point> {
        self.edges().flat_map(edge_cells)
    }

    pub(in crate::format) fn bounds(&self) -> Bounds {
        Bounds::round(self.corners.iter().copied()).expect("an outline has corners")
    }

    pub(in crate::format) fn is_box(&self, bounds: Bounds) -> bool {
        self.corners == bounds.corners()
    }

    /// The columns that it holds in row `y`. They may overlap.
    pub(in crate::format) fn spans(&self, y: u64) -> Vec<Range<u64>> {
        let (mut spans, mut crossings) = (Vec::new(), Vec::new());
        for [from, to] in self.edges_near(y) {
            if from.y == y {
                let other = if to.y == y { to.x } else { from.x };
                spans.push(from.x.min(other)..from.x.max(other) + 1);
            }
            if (from.y <= y) != (to.y <= y) {
                let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
                let [across, down] = way(upper, lower);
                let shift = across * (y - upper.y) as i64;
                let floor = upper.x.wrapping_add_signed(shift.div_euclid(down));
                crossings.push((floor, floor + u64::from(shift % down != 0)));
            }
        }
        crossings.sort_unstable();
        spans
            .extend(crossings.as_chunks().0.iter().map(|&[(_, left), (right, _)]| left..right + 1));
        spans
    }

    pub(in crate::format) fn contains(&self, cell: Point) -> bool {
        self.spans(cell.y).iter().any(|span| span.contains(&cell.x))
    }
}

impl From<Bounds> for Outline {
    fn from(bounds: Bounds) -> Self {
        Self::new(bounds.corners().into())
    }
}
