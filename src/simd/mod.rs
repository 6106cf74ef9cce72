//! Eight words at a time, on the best instructions that the processor has.
//!
//! A [`Kernel`] is written once, over any [`Vector`], and [`Isa::run`] picks the instructions at
//! run time. Everything that a kernel calls must be inlined to be compiled with them.

/// Calls intrinsics that work on registers alone.
#[cfg(target_arch = "x86_64")]
macro_rules! registers {
    ($call:expr) => {
        // SAFETY: the features are present (see the head of each file), and no memory is touched.
        unsafe { $call }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_rows;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod portable;
pub(crate) mod rows;
mod vectors;
#[cfg(target_arch = "x86_64")]
mod weave;

use crate::grid::flood::Lanes;
use crate::sync::{AtomicU64, Bitmap};
pub(crate) use batch::{Batch, prefetch};
use portable::Portable;
pub use vectors::Vectors;

/// The words in a [`Vector`].
pub(crate) const LANES: usize = 8;

pub(crate) trait Vector: Lanes {
    /// What searches in narrow corridors take their tasks in: this vector, if that beats one word.
    type Batch: Batch;

    fn new(words: [u64; LANES]) -> Self;
    fn words(self) -> [u64; LANES];
    /// A bit for each word that is not zero.
    fn occupied(self) -> u8;

    /// Each word's predecessor, in a sequence where `before` comes before `self`.
    fn previous(self, before: Self) -> Self;
    /// Each word's successor, in a sequence where `after` comes after `self`.
    fn following(self, after: Self) -> Self;

    /// Turns four rows of eight tiles into their 32 rows of 64 cells. Vector `i` comes with tiles
    /// `2 * i` and `2 * i + 1` of each row of tiles, and leaves with row `4 * lane + i` in each lane.
    /// If `FLIPPED`, each tile is first turned upside down.
    fn tiles_to_rows<const FLIPPED: bool>(tiles: [Self; 4]) -> [Self; 4];
    /// The inverse of [`tiles_to_rows`](Self::tiles_to_rows).
    fn rows_to_tiles<const FLIPPED: bool>(rows: [Self; 4]) -> [Self; 4];

    /// Four pairs of words, side by side.
    fn of_pairs(pairs: [&[u64; 2]; 4]) -> Self;
    /// The same for atomic words.
    ///
    /// # Safety
    /// No other thread may be writing any of them.
    #[inline(always)]
    unsafe fn load(pairs: [&[AtomicU64; 2]; 4]) -> Self {
        // SAFETY: the words are laid out as plain ones, or else only `Portable` runs, which has a
        // `load` of its own. The caller promises that nobody is writing them.
        Self::of_pairs(pairs.map(|pair| unsafe { &*pair.as_ptr().cast() }))
    }
}

/// Work that is compiled once for each instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`.
    fn run<V: Vector>(self) -> Self::Output;
}

/// Work on [rows of numbers](rows), which is compiled for AVX2 and for any processor.
pub(crate) trait RowKernel {
    type Output;

    /// Must be `#[inline(always)]`.
    fn run<R: rows::Rows>(self) -> Self::Output;
}

/// An instruction set that this processor is known to have.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isa(Level);

#[derive(Debug, Clone, Copy)]
enum Level {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    pub(crate) const PORTABLE: Self = Self(Level::Baseline);

    pub(crate) fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// From the slowest to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let extensions = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = avx2
                && has!("avx512f")
                && has!("avx512bw")
                && has!("avx512dq")
                && has!("avx512vbmi")
                && has!("avx512vpopcntdq");
            [avx2.then_some(Level::Avx2), avx512.then_some(Level::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let extensions = [None];
        let extensions = extensions.into_iter().flatten().filter(|_| Bitmap::IS_PLAIN);
        std::iter::once(Level::Baseline).chain(extensions).map(Self)
    }

    fn vectors(self) -> Vectors {
        match self.0 {
            Level::Baseline => Vectors::Portable,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => Vectors::Avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => Vectors::Avx512,
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // The guards are constants, which spare loom's build the kernels that it cannot run.
        match self.0 {
            // SAFETY: `available` made this level only after it detected the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 if Bitmap::IS_PLAIN => unsafe { avx2::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 if Bitmap::IS_PLAIN => unsafe { avx512::run(kernel) },
            _ => kernel.run::<Portable>(),
        }
    }

    #[inline]
    pub(crate) fn run_rows<K: RowKernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: `available` made these levels only after it detected AVX2's features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 if Bitmap::IS_PLAIN => unsafe { avx2_rows::run(kernel) },
            _ => kernel.run::<rows::PlainRows>(),
        }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use std::array::from_fn;

    use super::*;

    type Tiles = [[u64; 8]; 4];

    /// The rows of four lines of tiles, and the tiles that those rows give.
    struct Turn<const FLIPPED: bool>(Tiles);

    impl<const FLIPPED: bool> Kernel for Turn<FLIPPED> {
        type Output = ([u64; 32], Tiles);

        #[inline(always)]
        fn run<V: Vector>(self) -> Self::Output {
            let pairs = |i| V::of_pairs(from_fn(|line| &self.0[line].as_chunks().0[i]));
            let rows = V::tiles_to_rows::<FLIPPED>(from_fn(pairs));
            let back = V::rows_to_tiles::<FLIPPED>(rows).map(V::words);
            (
                from_fn(|y| rows[y % 4].words()[y / 4]),
                from_fn(|line| from_fn(|column| back[column / 2][2 * line + column % 2])),
            )
        }
    }

    #[test]
    fn tiles_turn_into_rows_and_back_on_every_instruction_set() {
        // Each of the 256 rows of eight cells has a value of its own.
        let cells = |column: usize, y: usize| (8 * y + column) as u8;
        let tile = |line, column| u64::from_le_bytes(from_fn(|y| cells(column, 8 * line + y)));
        let tiles: Tiles = from_fn(|line| from_fn(|column| tile(line, column)));
        let row = |y| u64::from_le_bytes(from_fn(|column| cells(column, y)));
        for isa in Isa::available() {
            assert_eq!(isa.run(Turn::<false>(tiles)), (from_fn(row), tiles), "{isa:?}");
            assert_eq!(isa.run(Turn::<true>(tiles)), (from_fn(|y| row(y ^ 7)), tiles), "{isa:?}");
        }
    }
}
