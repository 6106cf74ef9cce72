//! Vectors as plain arrays, for any processor. The compiler widens what it can.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::atomic::Ordering::Relaxed;

use super::{LANES, Lanes, Vector};
use crate::grid::tile::transpose;
use crate::sync::AtomicU64;

#[derive(Clone, Copy)]
pub(super) struct Portable([u64; LANES]);

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; LANES])
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self) -> Self {
        Self(from_fn(|lane| self.0[lane] << BITS))
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self) -> Self {
        Self(from_fn(|lane| self.0[lane] >> BITS))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }
}

impl Vector for Portable {
    type Batch = u64;

    #[inline(always)]
    fn new(words: [u64; LANES]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        self.0
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        self.0.iter().rev().fold(0, |lanes, &word| 2 * lanes + u8::from(word != 0))
    }

    #[inline(always)]
    fn previous(self, before: Self) -> Self {
        Self(from_fn(|lane| if lane == 0 { before.0[LANES - 1] } else { self.0[lane - 1] }))
    }

    #[inline(always)]
    fn following(self, after: Self) -> Self {
        Self(from_fn(|lane| if lane == LANES - 1 { after.0[0] } else { self.0[lane + 1] }))
    }

    #[inline(always)]
    fn tiles_to_rows([upper, lower]: [Self; 2], first: usize) -> [Self; 2] {
        let rows = [transpose(upper.0), transpose(lower.0)];
        let half = |odd: usize| {
            Self(from_fn(|pair| rows[pair / 4][pair % 4 * 2 + odd].rotate_right(8 * first as u32)))
        };
        [half(0), half(1)]
    }

    #[inline(always)]
    fn rows_to_tiles(rows: [Self; 2], first: usize) -> [Self; 2] {
        let lines = |half: usize| {
            from_fn(|y| rows[y % 2].0[half * 4 + y / 2].rotate_left(8 * first as u32))
        };
        [Self(transpose(lines(0))), Self(transpose(lines(1)))]
    }

    #[inline(always)]
    unsafe fn load(line: &[AtomicU64; LANES]) -> Self {
        Self(from_fn(|lane| line[lane].load(Relaxed)))
    }
}
