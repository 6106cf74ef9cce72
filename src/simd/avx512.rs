//! Vectors in AVX-512 registers.
//!
//! The type is private to this file, and only [`run`] hands it to a kernel. So wherever one of its
//! methods runs, the processor has the features that `run` names.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Batch, Kernel, LANES, Lanes, Vector};
use crate::sync::AtomicU64;

#[target_feature(
    enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vbmi,avx512vpopcntdq"
)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

macro_rules! lanewise {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Avx512 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(registers!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}

lanewise!(
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512
);

impl Not for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(registers!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self) -> Self {
        Self(registers!(_mm512_slli_epi64::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self) -> Self {
        Self(registers!(_mm512_srli_epi64::<BITS>(self.0)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        registers!(_mm512_test_epi64_mask(self.0, self.0)) != 0
    }
}

impl Batch for Avx512 {
    const WIDTH: usize = LANES;

    #[inline(always)]
    fn from_lanes(words: [u64; LANES]) -> Self {
        Self::new(words)
    }

    #[inline(always)]
    fn lanes(self) -> [u64; LANES] {
        self.words()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(registers!(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(registers!(_mm512_sub_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn bit(self) -> Self {
        Self(registers!(_mm512_sllv_epi64(Self::splat(1).0, self.0)))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self(registers!(_mm512_popcnt_epi64(self.0)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Self {
        Self(registers!(_mm512_movm_epi64(_mm512_test_epi64_mask(self.0, other.0))))
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self {
        Self(registers!(_mm512_movm_epi64(_mm512_cmplt_epu64_mask(self.0, other.0))))
    }

    #[inline(always)]
    fn unzip(pairs: &[[u64; 2]]) -> [Self; 2] {
        let [low, high, ..] = ((1u32 << (2 * pairs.len().min(LANES))) - 1).to_le_bytes();
        let words = pairs.as_ptr().cast::<i64>();
        // SAFETY: the masks cover the words of the slice alone, and the rest are not accessed.
        let (low, high) = unsafe {
            (
                _mm512_maskz_loadu_epi64(low, words),
                _mm512_maskz_loadu_epi64(high, words.wrapping_add(8)),
            )
        };
        [
            Self(registers!(_mm512_permutex2var_epi64(
                low,
                _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14),
                high
            ))),
            Self(registers!(_mm512_permutex2var_epi64(
                low,
                _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15),
                high
            ))),
        ]
    }

    #[inline(always)]
    fn zip([a, b]: [Self; 2], keep: Self, out: &mut [[u64; 2]; LANES]) -> usize {
        let keep = registers!(_mm512_movepi64_mask(keep.0));
        let a = registers!(_mm512_mask_compress_epi64(a.0, keep, a.0));
        let b = registers!(_mm512_mask_compress_epi64(b.0, keep, b.0));
        let low = registers!(_mm512_permutex2var_epi64(
            a,
            _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11),
            b
        ));
        let high = registers!(_mm512_permutex2var_epi64(
            a,
            _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15),
            b
        ));
        *out = bytemuck::cast([Self(low).words(), Self(high).words()]);
        keep.count_ones() as usize
    }

    #[inline(always)]
    fn prefetch<T>(words: &[T], index: usize) {
        registers!(_mm_prefetch::<_MM_HINT_T0>(words.as_ptr().wrapping_add(index).cast()));
    }
}

/// For each byte of two vectors, which byte of two others it comes from.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shuffle([[u8; 64]; 2]);

/// By the lane of the leftmost tile: the shuffle from tiles to rows, and its inverse.
static SHUFFLES: [[Shuffle; 2]; LANES] = {
    let mut shuffles = [[Shuffle([[0; 64]; 2]); 2]; LANES];
    let mut case = 0;
    while case < LANES * 128 {
        let (first, y, column) = (case / 128, case % 128 / 8, case % 8);
        let in_tiles = y / 8 * 64 + (first + column) % LANES * 8 + y % 8;
        let in_rows = y % 2 * 64 + y / 2 * 8 + column;
        shuffles[first][0].0[in_rows / 64][in_rows % 64] = in_tiles as u8;
        shuffles[first][1].0[in_tiles / 64][in_tiles % 64] = in_rows as u8;
        case += 1;
    }
    shuffles
};

impl Shuffle {
    #[inline(always)]
    fn apply(&self, [a, b]: [Avx512; 2]) -> [Avx512; 2] {
        let [low, high] = &self.0;
        let low = Avx512::new(bytemuck::cast(*low)).0;
        let high = Avx512::new(bytemuck::cast(*high)).0;
        [
            Avx512(registers!(_mm512_permutex2var_epi8(a.0, low, b.0))),
            Avx512(registers!(_mm512_permutex2var_epi8(a.0, high, b.0))),
        ]
    }
}

impl Vector for Avx512 {
    type Batch = Self;

    #[inline(always)]
    fn new(words: [u64; LANES]) -> Self {
        Self(registers!(std::mem::transmute::<[u64; LANES], __m512i>(words)))
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        registers!(std::mem::transmute::<__m512i, [u64; LANES]>(self.0))
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        registers!(_mm512_test_epi64_mask(self.0, self.0))
    }

    #[inline(always)]
    fn previous(self, before: Self) -> Self {
        Self(registers!(_mm512_alignr_epi64::<7>(self.0, before.0)))
    }

    #[inline(always)]
    fn following(self, after: Self) -> Self {
        Self(registers!(_mm512_alignr_epi64::<1>(after.0, self.0)))
    }

    #[inline(always)]
    fn tiles_to_rows(tiles: [Self; 2], first: usize) -> [Self; 2] {
        SHUFFLES[first % LANES][0].apply(tiles)
    }

    #[inline(always)]
    fn rows_to_tiles(rows: [Self; 2], first: usize) -> [Self; 2] {
        SHUFFLES[first % LANES][1].apply(rows)
    }

    #[inline(always)]
    unsafe fn load(line: &[AtomicU64; LANES]) -> Self {
        // SAFETY: the line is 64 bytes, and the caller promises that nobody is writing it.
        Self(unsafe { _mm512_loadu_si512(line.as_ptr().cast()) })
    }
}
