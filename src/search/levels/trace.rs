//! The way back through a ball, by its marks.

use crate::Direction;
use crate::grid::layout::Patch;
use crate::grid::moves::Moves;
use crate::grid::tile;
use crate::search::halves::Half;
use crate::search::{Ends, Problem};
use crate::sync::Bitmap;

/// All ones if the cells of this level are marked, else zero.
#[inline(always)]
pub(super) fn mark_of(level: u64) -> u64 {
    (level >> 1 & 1).wrapping_neg()
}

/// Walks from a cell of the given level down to level 0, or to one of the `late` ends in level 1.
pub(super) fn walk_back(
    problem: &Problem,
    [visited, marks]: [Bitmap; 2],
    from: Patch,
    mut level: u64,
    late: &Ends,
) -> Half {
    let layout = problem.grid.layout();
    // A visited neighbour is one level up or one level down, and those two have different marks.
    let below = |tile, level: u64| visited.get(tile) & !(marks.get(tile) ^ mark_of(level - 1));
    let (mut moves, mut here) = (Moves::default(), from);
    while level > 1 || level == 1 && late.in_tile(here.tile) & here.cells == 0 {
        let inside = tile::first(tile::around(here.cells) & below(here.tile, level));
        if inside != 0 {
            moves.push_codes(tile::move_code(here.cells, inside), 1);
            here.cells = inside;
        } else {
            let across = |way| {
                let (tile, cells) = (layout.next(here.tile, way), tile::spill(here.cells, way));
                (cells != 0 && cells & below(tile, level) != 0)
                    .then_some((way, Patch { tile, cells }))
            };
            let (way, next) = (Direction::ALL.into_iter().find_map(across))
                .expect("a cell of one level has a neighbour in the level before");
            moves.push(way);
            here = next;
        }
        level -= 1;
        if level.is_multiple_of(1 << 13) && level > 0 {
            problem.limits.check()?;
        }
    }
    Ok((moves, here))
}
