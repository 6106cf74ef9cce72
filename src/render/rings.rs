//! Rings round ends that are too small to find.

use super::Picture;
use super::ink::{self, Ink};
use super::view::View;
use crate::Point;

/// A block of this many pixels across needs no ring.
const PLAIN_TO_SEE: u64 = 8;
/// More ends of one kind than this are taken for a patch, whose rings would hide the maze.
const MOST: usize = 64;

/// The ends of one kind that are marked one by one: all, or the first of a patch.
pub(super) fn thinned(cells: &[Point]) -> &[Point] {
    if cells.len() > MOST { &cells[..1] } else { cells }
}

/// Lengths are in pixels.
pub(super) struct Ring {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) radius: f64,
    pub(super) ink: Ink,
}

impl Ring {
    /// The ring's two strokes, as an ink and a width, the lower first.
    pub(super) fn strokes(&self) -> [(Ink, f64); 2] {
        [(ink::RIM, self.radius * 0.65), (self.ink, self.radius * 0.45)]
    }
}

impl Picture<'_> {
    pub(super) fn rings(&self, view: &View) -> Vec<Ring> {
        let mut rings: Vec<Ring> = Vec::new();
        if !view.emphasis || view.scale >= PLAIN_TO_SEE {
            return rings;
        }
        let radius = ((view.width.max(view.height) * view.scale) as f64 / 60.0).max(6.0);
        for (cells, ink) in self.kinds_of_end() {
            let first = rings.len();
            for block in thinned(&cells).iter().filter_map(|&cell| view.block_of(cell)) {
                let [x, y] = [block.x, block.y].map(|at| (at as f64 + 0.5) * view.scale as f64);
                // The cells of one wide gap share a ring.
                let is_apart = |ring: &Ring| (ring.x - x).hypot(ring.y - y) > 3.0 * radius;
                if rings[first..].iter().all(is_apart) {
                    rings.push(Ring { x, y, radius, ink });
                }
            }
        }
        rings
    }
}
