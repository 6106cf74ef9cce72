//! Vectors in AVX-512 registers.
//!
//! The type is private to this file, and only [`run`] hands it to a kernel. So wherever one of its
//! methods runs, the processor has the features that `run` names.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;

use super::weave::{self, Weave};
use super::{Batch, Kernel, LANES, Lanes, Vector};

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
        *out = cast([Self(low).words(), Self(high).words()]);
        keep.count_ones() as usize
    }

    #[inline(always)]
    fn prefetch<T>(words: &[T], index: usize) {
        registers!(_mm_prefetch::<_MM_HINT_T0>(words.as_ptr().wrapping_add(index).cast()));
    }
}

impl Weave for Avx512 {
    #[inline(always)]
    fn shuffled(self, order: [u8; 16]) -> Self {
        Self(registers!(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(cast(order)))))
    }

    #[inline(always)]
    fn woven<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        macro_rules! by {
            ($($unpack:ident),*) => { [$(Self(registers!($unpack(self.0, other.0)))),*] };
        }
        match BYTES {
            1 => by!(_mm512_unpacklo_epi8, _mm512_unpackhi_epi8),
            2 => by!(_mm512_unpacklo_epi16, _mm512_unpackhi_epi16),
            _ => by!(_mm512_unpacklo_epi32, _mm512_unpackhi_epi32),
        }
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
    fn tiles_to_rows<const FLIPPED: bool>(tiles: [Self; 4]) -> [Self; 4] {
        weave::tiles_to_rows::<_, FLIPPED>(tiles)
    }

    #[inline(always)]
    fn rows_to_tiles<const FLIPPED: bool>(rows: [Self; 4]) -> [Self; 4] {
        weave::rows_to_tiles::<_, FLIPPED>(rows)
    }

    #[inline(always)]
    fn of_pairs([a, b, c, d]: [&[u64; 2]; 4]) -> Self {
        let (a, b, c, d) = (cast(*a), cast(*b), cast(*c), cast(*d));
        let (low, high) = registers!((_mm256_setr_m128i(a, b), _mm256_setr_m128i(c, d)));
        Self(registers!(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)))
    }
}
