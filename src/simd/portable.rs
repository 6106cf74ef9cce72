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
    fn tiles_to_rows<const FLIPPED: bool>(tiles: [Self; 4]) -> [Self; 4] {
        let mut rows = [Self::splat(0); 4];
        for line in 0..4 {
            let cells = transpose(from_fn(|column| tiles[column / 2].0[2 * line + column % 2]));
            for y in 0..8 {
                rows[y % 4].0[2 * line + y / 4] = cells[if FLIPPED { 7 - y } else { y }];
            }
        }
        rows
    }

    #[inline(always)]
    fn rows_to_tiles<const FLIPPED: bool>(rows: [Self; 4]) -> [Self; 4] {
        let mut tiles = [Self::splat(0); 4];
        for line in 0..4 {
            let cells = transpose(from_fn(|y| {
                let y = if FLIPPED { 7 - y } else { y };
                rows[y % 4].0[2 * line + y / 4]
            }));
            for column in 0..8 {
                tiles[column / 2].0[2 * line + column % 2] = cells[column];
            }
        }
        tiles
    }

    #[inline(always)]
    fn of_pairs(pairs: [&[u64; 2]; 4]) -> Self {
        Self(from_fn(|lane| pairs[lane / 2][lane % 2]))
    }

    #[inline(always)]
    unsafe fn load(pairs: [&[AtomicU64; 2]; 4]) -> Self {
        Self(from_fn(|lane| pairs[lane / 2][lane % 2].load(Relaxed)))
    }
}
