//! A list of moves at two bits each.

use crate::Direction;

const HIGH_BITS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

#[derive(Clone, Default, PartialEq, Eq)]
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

    /// The moves that walk the same cells the other way.
    pub(crate) fn reversed(self) -> Self {
        let undo = |codes: u64| {
            let bits = codes.reverse_bits();
            ((bits & HIGH_BITS) >> 1 | (bits << 1) & HIGH_BITS) ^ HIGH_BITS
        };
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
