//! Vectors in AVX2 registers, of which there are two to a [`Vector`].
//!
//! The type is private to this file, and only [`run`] hands it to a kernel. So wherever one of its
//! methods runs, the processor has the features that `run` names.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;

use super::weave::{self, Weave};
use super::{Batch, Kernel, LANES, Lanes, Vector};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// Evaluates intrinsics on both registers of each of the named vectors.
macro_rules! both {
    ($($name:ident = $vector:expr),* => $call:expr) => {
        Avx2([
            { $(let $name = $vector.0[0];)* registers!($call) },
            { $(let $name = $vector.0[1];)* registers!($call) },
        ])
    };
}

macro_rules! lanewise {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                both!(a = self, b = other => $intrinsic(a, b))
            }
        }
    )*};
}

lanewise!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        both!(=> _mm256_set1_epi64x(word as i64))
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self) -> Self {
        both!(a = self => _mm256_sll_epi64(a, _mm_cvtsi32_si128(BITS as i32)))
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self) -> Self {
        both!(a = self => _mm256_srl_epi64(a, _mm_cvtsi32_si128(BITS as i32)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        let all = registers!(_mm256_or_si256(self.0[0], self.0[1]));
        registers!(_mm256_testz_si256(all, all)) == 0
    }
}

/// For each set of four lanes, the halves of words that pack those lanes into the order 0, 2, 1, 3.
static PACKINGS: [[u32; 8]; 16] = {
    let mut packings = [[0; 8]; 16];
    let mut case = 0;
    while case < 16 * 4 {
        let (keep, lane) = (case / 4, case % 4);
        if keep >> lane & 1 != 0 {
            let place = [0, 2, 1, 3][(keep & ((1 << lane) - 1) as u32).count_ones() as usize];
            packings[keep as usize][2 * place] = 2 * lane;
            packings[keep as usize][2 * place + 1] = 2 * lane + 1;
        }
        case += 1;
    }
    packings
};

impl Batch for Avx2 {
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
        both!(a = self, b = other => _mm256_add_epi64(a, b))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        both!(a = self, b = other => _mm256_sub_epi64(a, b))
    }

    #[inline(always)]
    fn bit(self) -> Self {
        both!(one = Self::splat(1), a = self => _mm256_sllv_epi64(one, a))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        let table = bytes([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let counts = (self & nibble).pick(table).plus((self.shr::<4>() & nibble).pick(table));
        both!(a = counts => _mm256_sad_epu8(a, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Self {
        !both!(a = (self & other) => _mm256_cmpeq_epi64(a, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self {
        both!(a = self, b = other => _mm256_cmpgt_epi64(b, a))
    }

    #[inline(always)]
    fn unzip(pairs: &[[u64; 2]]) -> [Self; 2] {
        let count = Self::splat(pairs.len() as u64);
        let low = Self::new([0, 0, 1, 1, 2, 2, 3, 3]).below(count).0;
        let high = Self::new([4, 4, 5, 5, 6, 6, 7, 7]).below(count).0;
        let words = pairs.as_ptr().cast::<i64>();
        // SAFETY: the masks cover the words of the slice alone, and the rest are not accessed.
        let (first, second) = unsafe {
            let load = |at, mask| _mm256_maskload_epi64(words.wrapping_add(at), mask);
            (Self([load(0, low[0]), load(8, high[0])]), Self([load(4, low[1]), load(12, high[1])]))
        };
        [
            both!(a = first, b = second => _mm256_permute4x64_epi64::<0xd8>(_mm256_unpacklo_epi64(a, b))),
            both!(a = first, b = second => _mm256_permute4x64_epi64::<0xd8>(_mm256_unpackhi_epi64(a, b))),
        ]
    }

    #[inline(always)]
    fn zip([a, b]: [Self; 2], keep: Self, out: &mut [[u64; 2]; LANES]) -> usize {
        let mut count = 0;
        for half in 0..2 {
            let keep = signs(keep.0[half]);
            let packing = cast(PACKINGS[keep]);
            let a = registers!(_mm256_permutevar8x32_epi32(a.0[half], packing));
            let b = registers!(_mm256_permutevar8x32_epi32(b.0[half], packing));
            let pairs = registers!([_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)]);
            out[count..][..4].copy_from_slice(&cast::<_, [[u64; 2]; 4]>(pairs));
            count += keep.count_ones() as usize;
        }
        count
    }

    #[inline(always)]
    fn prefetch<T>(words: &[T], index: usize) {
        registers!(_mm_prefetch::<_MM_HINT_T0>(words.as_ptr().wrapping_add(index).cast()));
    }
}

/// The top bit of each of four words.
#[inline(always)]
fn signs(words: __m256i) -> usize {
    registers!(_mm256_movemask_pd(_mm256_castsi256_pd(words))) as usize % 16
}

/// The same sixteen bytes in each half of each register.
#[inline(always)]
fn bytes(bytes: [u8; 16]) -> Avx2 {
    both!(=> _mm256_broadcastsi128_si256(cast(bytes)))
}

impl Avx2 {
    /// For each byte, the one with that number in the same half of a register of `table`.
    #[inline(always)]
    fn pick(self, table: Self) -> Self {
        both!(index = self, table = table => _mm256_shuffle_epi8(table, index))
    }
}

impl Weave for Avx2 {
    #[inline(always)]
    fn shuffled(self, order: [u8; 16]) -> Self {
        bytes(order).pick(self)
    }

    #[inline(always)]
    fn woven<const BYTES: usize>(self, other: Self) -> [Self; 2] {
        macro_rules! by {
            ($($unpack:ident),*) => { [$(both!(a = self, b = other => $unpack(a, b))),*] };
        }
        match BYTES {
            1 => by!(_mm256_unpacklo_epi8, _mm256_unpackhi_epi8),
            2 => by!(_mm256_unpacklo_epi16, _mm256_unpackhi_epi16),
            _ => by!(_mm256_unpacklo_epi32, _mm256_unpackhi_epi32),
        }
    }
}

impl Vector for Avx2 {
    type Batch = Self;

    #[inline(always)]
    fn new(words: [u64; LANES]) -> Self {
        Self(cast(words))
    }

    #[inline(always)]
    fn words(self) -> [u64; LANES] {
        cast(self.0)
    }

    #[inline(always)]
    fn occupied(self) -> u8 {
        let [low, high] = self.meets(self).0;
        (signs(low) | signs(high) << 4) as u8
    }

    #[inline(always)]
    fn previous(self, before: Self) -> Self {
        both!(a = Self([before.0[1], self.0[0]]), b = self =>
            _mm256_alignr_epi8::<8>(b, _mm256_permute2x128_si256::<0x21>(a, b)))
    }

    #[inline(always)]
    fn following(self, after: Self) -> Self {
        both!(a = self, b = Self([self.0[1], after.0[0]]) =>
            _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(a, b), a))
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
        Self(registers!([_mm256_setr_m128i(a, b), _mm256_setr_m128i(c, d)]))
    }
}
