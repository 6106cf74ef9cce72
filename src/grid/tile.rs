//! An 8×8 tile of cells in one word: bit `8 * row + column`.

use super::{Direction, Point};

pub(crate) const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
pub(crate) const EAST_EDGE: u64 = WEST_EDGE << 7;
pub(crate) const NORTH_EDGE: u64 = 0xff;
pub(crate) const SOUTH_EDGE: u64 = NORTH_EDGE << 56;
pub(crate) const RIM: u64 = WEST_EDGE | EAST_EDGE | NORTH_EDGE | SOUTH_EDGE;
pub(crate) const CORNERS: u64 = (WEST_EDGE | EAST_EDGE) & (NORTH_EDGE | SOUTH_EDGE);
/// The cells of colour 0.
pub(crate) const CHESSBOARD: u64 = 0xaa55_aa55_aa55_aa55;

/// The cells whose colour is `colour` modulo 2.
#[inline(always)]
pub(crate) fn of_colour(colour: u64) -> u64 {
    if colour.is_multiple_of(2) { CHESSBOARD } else { !CHESSBOARD }
}

/// A cell of the grid, as a cell of its tile.
#[inline(always)]
pub(crate) fn bit(cell: Point) -> u64 {
    1 << (cell.y % 8 * 8 + cell.x % 8)
}

/// Whether eight tiles, or eight words of rows, have no wall. Comparing arrays would call `memcmp`.
#[inline(always)]
pub(crate) fn are_open(words: [u64; 8]) -> bool {
    words.into_iter().fold(u64::MAX, |all, cells| all & cells) == u64::MAX
}

/// The places of the set bits of a word, from the lowest up, or from the highest down.
#[cfg(feature = "formats")]
pub(crate) fn places(mut bits: u64, backwards: bool) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let highest = bits.checked_ilog2()?;
        let place = if backwards { highest } else { bits.trailing_zeros() };
        bits ^= 1 << place;
        Some(place.into())
    })
}

/// Where `cells` land after one move, for those that stay in the tile.
#[inline(always)]
pub(crate) fn shift(cells: u64, direction: Direction) -> u64 {
    match direction {
        Direction::East => (cells << 1) & !WEST_EDGE,
        Direction::South => cells << 8,
        Direction::West => (cells >> 1) & !EAST_EDGE,
        Direction::North => cells >> 8,
    }
}

/// Where `cells` land in the next tile that way, for those that leave this one.
#[inline(always)]
pub(crate) fn spill(cells: u64, direction: Direction) -> u64 {
    match direction {
        Direction::East => (cells >> 7) & WEST_EDGE,
        Direction::South => cells >> 56,
        Direction::West => (cells << 7) & EAST_EDGE,
        Direction::North => cells << 56,
    }
}

/// The cells of the tile that are one step from any of `cells`.
#[inline(always)]
pub(crate) fn around(cells: u64) -> u64 {
    (shift(cells, Direction::East) | shift(cells, Direction::West))
        | (shift(cells, Direction::South) | shift(cells, Direction::North))
}

/// The row or the column of a single cell.
#[inline(always)]
pub(crate) fn line(cell: u64, vertical: bool) -> u64 {
    let bit = cell.trailing_zeros();
    if vertical { WEST_EDGE << (bit % 8) } else { NORTH_EDGE << (bit & 56) }
}

/// The [`line`] of a cell, if it is open from edge to edge and walled on both sides.
#[inline(always)]
pub(crate) fn straight_corridor(cell: u64, vertical: bool, open: u64) -> Option<u64> {
    let line = line(cell, vertical);
    (open & (line | around(line)) == line).then_some(line)
}

/// The first of `cells` in reading order, or none.
#[inline(always)]
pub(crate) fn first(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The code of the move between two single cells that are neighbours in one tile.
#[inline(always)]
pub(crate) fn move_code(from: u64, to: u64) -> u64 {
    let offset = to.trailing_zeros().wrapping_sub(from.trailing_zeros());
    u64::from((offset >> 31) << 1 | (!offset & 1))
}

/// Transposes eight words as an 8×8 matrix of bytes: rows of 64 cells to tiles, and back.
#[inline(always)]
pub(crate) fn transpose(mut words: [u64; 8]) -> [u64; 8] {
    // The span is a constant so that the loop unrolls, and the words stay in registers.
    #[inline(always)]
    fn exchange<const SPAN: usize>(words: &mut [u64; 8], mask: u64) {
        for pair in 0..4 {
            let low = pair / SPAN * 2 * SPAN + pair % SPAN;
            let swap = ((words[low] >> (8 * SPAN)) ^ words[low + SPAN]) & mask;
            words[low] ^= swap << (8 * SPAN);
            words[low + SPAN] ^= swap;
        }
    }
    exchange::<4>(&mut words, 0x0000_0000_ffff_ffff);
    exchange::<2>(&mut words, 0x0000_ffff_0000_ffff);
    exchange::<1>(&mut words, 0x00ff_00ff_00ff_00ff);
    words
}
