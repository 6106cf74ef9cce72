//! Tiles to rows and back, by shuffles that stay within a pair of lanes. Those are the cheap ones.
//!
//! The orders pass through [`black_box`], or the compiler would merge each shuffle into the next
//! two, which takes more instructions.

use std::hint::black_box;

/// A vector whose four pairs of lanes, of sixteen bytes each, are treated alike.
pub(super) trait Weave: Copy {
    /// Byte `n` of the result is byte `order[n]`.
    fn shuffled(self, order: [u8; 16]) -> Self;
    /// Takes `BYTES` bytes from each vector in turn: from their first lanes, and from their second.
    fn woven<const BYTES: usize>(self, other: Self) -> [Self; 2];
}

/// See [`Vector::tiles_to_rows`](super::Vector::tiles_to_rows).
#[inline(always)]
pub(super) fn tiles_to_rows<V: Weave, const FLIPPED: bool>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let order = *black_box(match FLIPPED {
        false => &[0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15],
        true => &[7, 15, 3, 11, 6, 14, 2, 10, 5, 13, 1, 9, 4, 12, 0, 8],
    });
    let left = a.shuffled(order).woven::<2>(b.shuffled(order));
    let right = c.shuffled(order).woven::<2>(d.shuffled(order));
    let ([a, b], [c, d]) = (left[0].woven::<4>(right[0]), left[1].woven::<4>(right[1]));
    [a, b, c, d]
}

/// See [`Vector::rows_to_tiles`](super::Vector::rows_to_tiles).
#[inline(always)]
pub(super) fn rows_to_tiles<V: Weave, const FLIPPED: bool>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([a, b, c, d], order) = match FLIPPED {
        false => ([a, b, c, d], &[0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]),
        true => ([d, c, b, a], &[8, 0, 9, 1, 10, 2, 11, 3, 12, 4, 13, 5, 14, 6, 15, 7]),
    };
    let order = *black_box(order);
    let even = a.shuffled(order).woven::<1>(c.shuffled(order));
    let odd = b.shuffled(order).woven::<1>(d.shuffled(order));
    let ([a, b], [c, d]) = (even[0].woven::<1>(odd[0]), even[1].woven::<1>(odd[1]));
    [a, b, c, d]
}
