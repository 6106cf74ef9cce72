//! Rows of numbers in AVX2 registers: two to a row of 32-bit numbers, or four to one of 64.
//!
//! The type is private to this file, and only [`run`] hands it to a kernel. So wherever one of its
//! functions runs, the processor has the features that `run` names.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::RowKernel;
use super::rows::{Kind, Number, PlainRows, Row, Rows, SIDE, Square};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<K: RowKernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2Rows>()
}

struct Avx2Rows;

/// The registers in a row.
const fn count<T>() -> usize {
    size_of::<Row<T>>() / 32
}

// These two count round the row. They compile several times faster than checked casts of slices, which every operation would inline.
#[inline(always)]
fn get<T: Number>(row: &Row<T>, index: usize) -> __m256i {
    // SAFETY: the register lies in the row, whose bytes are all set.
    unsafe { row.as_ptr().cast::<__m256i>().add(index % const { count::<T>() }).read_unaligned() }
}

#[inline(always)]
fn set<T: Number>(row: &mut Row<T>, index: usize, register: __m256i) {
    // SAFETY: the register lies in the row, and any bits are a number.
    unsafe {
        row.as_mut_ptr()
            .cast::<__m256i>()
            .add(index % const { count::<T>() })
            .write_unaligned(register)
    }
}

/// A row whose register `$index` is `$body`.
macro_rules! row {
    ($index:ident => $body:expr) => {{
        let mut row = [T::NEVER; SIDE];
        row!(@set row, $index = 0, $body);
        row!(@set row, $index = 1, $body);
        if const { count::<T>() > 2 } {
            row!(@set row, $index = 2, $body);
            row!(@set row, $index = 3, $body);
        }
        row
    }};
    (@set $row:ident, $index:ident = $number:literal, $body:expr) => {{
        let $index: usize = $number;
        set(&mut $row, $index, registers!($body));
    }};
}

/// Evaluates the body on each register of the named rows.
macro_rules! lanewise {
    ($($name:ident),* => $body:expr) => {
        row!(index => { $(let $name = get(&$name, index);)* $body })
    };
}

/// Calls an intrinsic for floats.
macro_rules! floats {
    ($intrinsic:ident($a:expr, $b:expr)) => {
        _mm256_castpd_si256($intrinsic(_mm256_castsi256_pd($a), _mm256_castsi256_pd($b)))
    };
}

/// All ones in the lanes that are equal. No number is NaN, and no total is a negative zero.
#[inline(always)]
fn same<T: Number>(a: __m256i, b: __m256i) -> __m256i {
    registers!(if T::KIND == Kind::U32 {
        _mm256_cmpeq_epi32(a, b)
    } else {
        _mm256_cmpeq_epi64(a, b)
    })
}

impl Rows for Avx2Rows {
    #[inline(always)]
    fn plus<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        lanewise!(a, b => match T::KIND {
            Kind::U32 => _mm256_add_epi32(a, b),
            Kind::U64 => _mm256_add_epi64(a, b),
            Kind::F64 => floats!(_mm256_add_pd(a, b)),
        })
    }

    #[inline(always)]
    fn times<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        match T::KIND {
            Kind::U32 => lanewise!(a, b => _mm256_mullo_epi32(a, b)),
            Kind::U64 => PlainRows::times(a, b),
            Kind::F64 => lanewise!(a, b => floats!(_mm256_mul_pd(a, b))),
        }
    }

    #[inline(always)]
    fn least<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        lanewise!(a, b => match T::KIND {
            Kind::U32 => _mm256_min_epu32(a, b),
            Kind::U64 => _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(a, b)),
            Kind::F64 => floats!(_mm256_min_pd(a, b)),
        })
    }

    #[inline(always)]
    fn most<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        lanewise!(a, b => match T::KIND {
            Kind::U32 => _mm256_max_epu32(a, b),
            Kind::U64 => _mm256_blendv_epi8(b, a, _mm256_cmpgt_epi64(a, b)),
            Kind::F64 => floats!(_mm256_max_pd(a, b)),
        })
    }

    #[inline(always)]
    fn from_left<T: Number>(row: Row<T>) -> Row<T> {
        row!(index => {
            let (before, own) = (get(&row, index + 3), get(&row, index));
            let across = _mm256_permute2x128_si256::<0x21>(before, own);
            match T::KIND {
                Kind::U32 => _mm256_alignr_epi8::<12>(own, across),
                _ => _mm256_alignr_epi8::<8>(own, across),
            }
        })
    }

    #[inline(always)]
    fn from_right<T: Number>(row: Row<T>) -> Row<T> {
        row!(index => {
            let (own, after) = (get(&row, index), get(&row, index + 1));
            let across = _mm256_permute2x128_si256::<0x21>(own, after);
            match T::KIND {
                Kind::U32 => _mm256_alignr_epi8::<4>(across, own),
                _ => _mm256_alignr_epi8::<8>(across, own),
            }
        })
    }

    #[inline(always)]
    fn never_if_equal<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        let never = [T::NEVER; SIDE];
        lanewise!(a, b, never => _mm256_and_si256(same::<T>(a, b), never))
    }

    #[inline(always)]
    fn never_unless<T: Number>(bits: u16) -> Row<T> {
        let never = [T::NEVER; SIDE];
        row!(index => {
            let bit = match T::KIND {
                Kind::U32 => cast([1u32, 2, 4, 8, 16, 32, 64, 128].map(|bit| bit << (8 * index))),
                _ => cast([1u64, 2, 4, 8].map(|bit| bit << (4 * index))),
            };
            let set = _mm256_and_si256(_mm256_set1_epi32(bits.into()), bit);
            _mm256_and_si256(same::<T>(set, _mm256_setzero_si256()), get(&never, index))
        })
    }

    #[inline(always)]
    fn equal<T: Number>(a: Row<T>, b: Row<T>) -> u16 {
        let mut bits = 0;
        for index in 0..count::<T>() {
            let lanes = same::<T>(get(&a, index), get(&b, index));
            bits |= registers!(match T::KIND {
                Kind::U32 => _mm256_movemask_ps(_mm256_castsi256_ps(lanes)) << (8 * index),
                _ => _mm256_movemask_pd(_mm256_castsi256_pd(lanes)) << (4 * index),
            });
        }
        bits as u16
    }

    #[inline(always)]
    fn note_changes<T: Number>(changes: Row<T>, a: Row<T>, b: Row<T>) -> Row<T> {
        lanewise!(changes, a, b => _mm256_or_si256(changes, _mm256_xor_si256(a, b)))
    }

    #[inline(always)]
    fn prefetch<S>(values: &[S], index: usize) {
        registers!(_mm_prefetch::<_MM_HINT_T1>(values.as_ptr().wrapping_add(index).cast()));
    }

    #[inline(always)]
    fn minimum<T: Number>(row: Row<T>) -> T {
        let mut row = Self::least(row, exchanged(row, 1));
        if T::KIND != Kind::U32 {
            row = Self::least(row, exchanged(row, 2));
        }
        row = Self::least(row, lanewise!(row => _mm256_permute2x128_si256::<1>(row, row)));
        row = Self::least(row, lanewise!(row => _mm256_shuffle_epi32::<0x4e>(row)));
        if T::KIND == Kind::U32 { row[0].least(row[1]) } else { row[0] }
    }

    #[inline(always)]
    fn transpose<T: Number>(from: &Square<T>, to: &mut Square<T>) {
        // Each register takes one half from each of two rows, so that the rest stays within halves.
        let lanes = SIDE / count::<T>();
        let half = lanes / 2;
        for band in 0..count::<T>() {
            for column in 0..SIDE / half {
                let mut rows = [registers!(_mm256_setzero_si256()); 4];
                for (y, row) in rows[..half].iter_mut().enumerate() {
                    let low = part(&from[lanes * band + y], column);
                    *row = registers!(_mm256_set_m128i(
                        part(&from[lanes * band + half + y], column),
                        low
                    ));
                }
                let columns =
                    if T::KIND == Kind::U32 { transposed_32(rows) } else { transposed_64(rows) };
                for x in 0..half {
                    set(&mut to[half * column + x], band, columns[x]);
                }
            }
        }
    }
}

/// A row whose registers have changed places with those whose numbers differ in these `bits`.
#[inline(always)]
fn exchanged<T: Number>(row: Row<T>, bits: usize) -> Row<T> {
    let mut exchanged = row;
    for index in 0..count::<T>() {
        set(&mut exchanged, index, get(&row, index ^ bits));
    }
    exchanged
}

/// Sixteen bytes of a row.
#[inline(always)]
fn part<T: Number>(row: &Row<T>, index: usize) -> __m128i {
    pod_read_unaligned(&cast_slice::<T, u8>(row)[16 * index..][..16])
}

/// Transposes four by four numbers in each half of the registers.
#[inline(always)]
fn transposed_32([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    registers!({
        let (left_top, right_top) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let (left, right) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
        [
            _mm256_unpacklo_epi64(left_top, left),
            _mm256_unpackhi_epi64(left_top, left),
            _mm256_unpacklo_epi64(right_top, right),
            _mm256_unpackhi_epi64(right_top, right),
        ]
    })
}

/// Transposes two by two numbers in each half of the first two registers.
#[inline(always)]
fn transposed_64([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    registers!([_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b), c, d])
}
