//! Levels of a single cell. A straight corridor is claimed a tile, eight levels, at a time.

use super::ball::{Ball, mark_of};
use crate::Direction;
use crate::engine::Probe;
use crate::grid::layout::Patch;
use crate::grid::tile;

/// Claims levels for as long as each is one cell, which the other ball does not hold, and for at
/// most `budget` moves or runs. Returns how many, and leaves the next level's candidates.
pub(super) fn follow(
    ball: Ball,
    level: u64,
    candidates: &mut [Patch],
    budget: usize,
    probe: &mut impl Probe,
) -> u64 {
    let [at] = candidates else { return 0 };
    let Ball { layout, open, visited, other, marks } = ball.trimmed();
    let free = |tile: usize| open[tile] & !visited.get(tile);
    if (at.cells & free(at.tile)).count_ones() != 1 {
        return 0;
    }
    at.cells &= free(at.tile);
    let (mut claimed, mut entered_by) = (0, None);
    for _ in 0..budget {
        let (Patch { tile, cells: cell }, tiles) = (*at, layout.around(at.tile));
        let beyond = |cells, way: Direction| match tile::spill(cells, way) {
            0 => 0,
            spilt => spilt & free(tiles[way as usize]),
        };
        if other.get(tile) != 0 {
            break;
        }
        if let Some(way) = entered_by
            && let Some(line) = tile::straight_corridor(cell, way as usize % 2 == 1, free(tile))
            && Direction::ALL.into_iter().all(|to| (beyond(line, to) != 0) == (to == way))
        {
            let (mut walker, mut marked) = (cell, 0);
            for step in 0..8 {
                marked |= walker & mark_of(level + claimed + step);
                walker = walker.rotate_left([1, 8, 63, 56][way as usize]);
            }
            visited.insert::<false>(tile, line);
            marks.insert::<false>(tile, marked);
            probe.record(Patch { tile, cells: line });
            claimed += 8;
            *at = Patch { tile: tiles[way as usize], cells: tile::spill(line, way) };
            continue;
        }
        let is_free =
            |&way: &Direction| tile::shift(cell, way) & free(tile) | beyond(cell, way) != 0;
        let mut ways = Direction::ALL.into_iter().filter(is_free);
        let (Some(way), None) = (ways.next(), ways.next()) else { break };
        visited.insert::<false>(tile, cell);
        marks.insert::<false>(tile, cell & mark_of(level + claimed));
        probe.record(*at);
        claimed += 1;
        *at = layout.step(*at, way);
        entered_by = (at.tile != tile).then_some(way);
    }
    claimed
}
