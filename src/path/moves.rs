//! A list of moves at two bits each.

use crate::{Direction, Point};

const HIGH_BITS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// The 32 moves that walk these the other way.
#[inline(always)]
fn undo(codes: u64) -> u64 {
    let bits = codes.reverse_bits();
    ((bits & HIGH_BITS) >> 1 | (bits << 1) & HIGH_BITS) ^ HIGH_BITS
}

#[derive(Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Moves {
    /// 32 moves a word, the earliest in the low bits.
    full: Vec<u64>,
    /// The last `len % 32` moves; its other bits are clear.
    rest: u64,
    len: u64,
}

impl Moves {
    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, direction: Direction) {
        self.push_codes(direction as u64, 1);
    }

    /// Appends `count` moves, at most 32, packed in `codes` with nothing above them.
    #[inline(always)]
    pub(crate) fn push_codes(&mut self, codes: u64, count: u64) {
        let used = self.len % 32;
        self.rest |= codes << (2 * used);
        self.len += count;
        if used + count >= 32 {
            self.full.push(self.rest);
            self.rest = codes >> 1 >> (63 - 2 * used);
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.full.reserve(other.full.len() + 1);
        for &codes in &other.full {
            self.push_codes(codes, 32);
        }
        self.push_codes(other.rest, other.len % 32);
    }

    pub(crate) fn clear(&mut self) {
        self.full.clear();
        (self.rest, self.len) = (0, 0);
    }

    pub(crate) fn joined(parts: &[Self]) -> Self {
        let words = parts.iter().map(|part| part.full.len() + 1).sum::<usize>() + 1;
        let mut whole = Self { full: Vec::with_capacity(words), ..Self::default() };
        parts.iter().for_each(|part| whole.append(part));
        whole
    }

    /// Appends the moves between two cells of one row or column.
    pub(crate) fn push_line(&mut self, from: Point, to: Point) {
        let code = u64::from(from.y != to.y) + 2 * u64::from(to < from);
        let mut left = from.distance(to);
        while left > 0 {
            let count = left.min(32);
            self.push_codes(((HIGH_BITS >> 1) * code) >> (64 - 2 * count), count);
            left -= count;
        }
    }

    /// Appends `count` moves of `other` from the `first`, or those that walk them the other way.
    #[inline]
    pub(crate) fn append_part(&mut self, other: &Self, first: u64, count: u64, is_reversed: bool) {
        let mut done = 0;
        while done < count {
            let some = (count - done).min(32);
            let codes = match is_reversed {
                false => other.codes_from(first + done) << (64 - 2 * some),
                true => undo(other.codes_from(first + count - done - some)),
            };
            self.push_codes(codes >> (64 - 2 * some), some);
            done += some;
        }
    }

    /// The 32 moves from this one.
    #[inline(always)]
    fn codes_from(&self, first: u64) -> u64 {
        let [low, high] =
            [0, 1].map(|word| *self.full.get((first / 32) as usize + word).unwrap_or(&self.rest));
        ((u128::from(high) << 64 | u128::from(low)) >> (2 * (first % 32))) as u64
    }

    /// The moves that walk the same cells the other way.
    pub(crate) fn reversed(self) -> Self {
        let (mut full, used) = (self.full, self.len % 32);
        full.reverse();
        let mut rest = undo(self.rest) >> 1 >> (63 - 2 * used);
        for word in &mut full {
            let codes = undo(*word);
            *word = rest | codes << (2 * used);
            rest = codes >> 1 >> (63 - 2 * used);
        }
        Self { full, rest, len: self.len }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Direction> + Clone + '_ {
        (0..self.len).map(|i| {
            let codes = self.full.get((i / 32) as usize).unwrap_or(&self.rest);
            Direction::from_code(codes >> (2 * (i % 32)))
        })
    }
}

/// Moves as plain words, for a file.
#[cfg(feature = "formats")]
impl Moves {
    pub(crate) fn words_for(len: u64) -> usize {
        (len / 32) as usize + 1
    }

    pub(crate) fn into_words(mut self) -> Vec<u64> {
        self.full.push(self.rest);
        self.full
    }

    pub(crate) fn from_words(mut full: Vec<u64>, len: u64) -> Self {
        Self { rest: full.pop().unwrap_or(0), full, len }
    }
}

impl FromIterator<Direction> for Moves {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        let mut list = Self::default();
        moves.into_iter().for_each(|direction| list.push(direction));
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_operations_match_a_plain_list_at_every_alignment() {
        let plain = |len: u64| (0..len).map(move |i| Direction::from_code(i * i / 3 + len));
        for (a, b) in (0..70).flat_map(|a| [0, 1, 31, 32, 33, 64].map(|b| (a, b))) {
            let mut moves = plain(a).collect::<Moves>().reversed();
            moves.append(&plain(b).collect());
            let expected = plain(a).rev().map(Direction::opposite).chain(plain(b));
            assert!(moves.iter().eq(expected.clone()), "{a} and {b} moves");
            assert!(moves == expected.collect());
        }
    }
}
