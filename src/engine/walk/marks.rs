//! The way back through cells whose distances are exact, from one bit a cell.
//!
//! A visited neighbour is one step nearer the root or one step further, and a search sets its
//! cells' *marks* so that those two differ. Which of them matches the cell's own mark is the
//! search's rule. So whole tiles of parents can be worked out at once, and none is ever stored.

use super::halves::Half;
use crate::Direction;
use crate::engine::Problem;
use crate::grid::layout::Patch;
use crate::grid::tile::{self, EAST_EDGE, NORTH_EDGE, SOUTH_EDGE, WEST_EDGE};
use crate::path::moves::Moves;
use crate::simd::{Kernel, Vector};
use crate::sync::Bitmap;

/// Gives the moves from a cell back to the root that it descends from, and that root.
pub(crate) struct WalkBack<'a, R> {
    pub(crate) problem: &'a Problem<'a>,
    pub(crate) visited: Bitmap<'a>,
    pub(crate) marks: Bitmap<'a>,
    pub(crate) from: Patch,
    /// Whether that cell is marked. The planes need not hold it.
    pub(crate) marked: bool,
    /// For a tile and each move, the cells whose parent that way would have the other mark.
    pub(crate) rule: R,
}

impl<R: Fn(usize) -> [u64; 4]> Kernel for WalkBack<'_, R> {
    type Output = Half;

    #[inline(always)]
    fn run<V: Vector>(self) -> Half {
        let Self { problem, visited, marks, from, marked, rule } = self;
        let layout = problem.grid.layout();
        let (mut tile, mut bit) = (from.tile, from.cells.trailing_zeros());
        let mut wrong_mark = (marks.get(tile) ^ u64::from(marked).wrapping_neg()) & from.cells;
        let (mut moves, mut entered_by) = (Moves::default(), None::<u64>);
        loop {
            for _ in 0..1024 {
                let (next, differs) = (layout.around(tile), rule(tile));
                let (seen, own) = (visited.get(tile), marks.get(tile));
                let mut parents = [0; 4];
                for (index, way) in Direction::ALL.into_iter().enumerate() {
                    let back = way.opposite();
                    let beside = |own, beyond| tile::shift(own, back) | tile::spill(beyond, back);
                    let unlike = beside(own, marks.get(next[index])) ^ own ^ wrong_mark;
                    parents[index] =
                        beside(seen, visited.get(next[index])) & !(unlike ^ differs[index]);
                }
                wrong_mark = 0;

                // A straight run across the tile is taken whole.
                if let Some(code) = entered_by {
                    let line = tile::line(1 << bit, code % 2 == 1);
                    if parents[code as usize % 4] & line == line {
                        moves.push_codes(code * 0x5555, 8);
                        tile = next[code as usize % 4];
                        continue;
                    }
                }

                // Each cell takes the first of its parents, as the two bits of the move's code.
                let [east, south, west, north] = parents;
                let (south, west) = (south & !east, west & !(east | south));
                let north = north & !(east | south | west);
                let (low, high, any) = (south | north, west | north, east | south | west | north);
                let leaves =
                    east & EAST_EDGE | south & SOUTH_EDGE | west & WEST_EDGE | north & NORTH_EDGE;
                let code_at = |bit: u32| (low >> bit & 1) + 2 * (high >> bit & 1);
                while (any & !leaves) >> bit & 1 != 0 {
                    let code = code_at(bit);
                    moves.push_codes(code, 1);
                    bit = (bit + (u32::from_le_bytes([1, 8, 63, 56]) >> (8 * code))) % 64;
                }
                if any >> bit & 1 == 0 {
                    return Ok((moves, Patch { tile, cells: 1 << bit }));
                }
                let code = code_at(bit);
                moves.push_codes(code, 1);
                (tile, bit) = (next[code as usize], bit ^ [7, 56][code as usize % 2]);
                entered_by = Some(code);
            }
            problem.limits.check()?;
        }
    }
}
