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

    /// [`select`](Lanes::select), where each of this vector's words is all ones or zero.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        self.select(set, clear)
    }

    /// Each word's predecessor, in a sequence where `before` comes before `self`.
    fn previous(self, before: Self) -> Self;
    /// Each word's successor, in a sequence where `after` comes after `self`.
    fn following(self, after: Self) -> Self;

    /// Takes two rows of eight tiles, whose leftmost is in lane `first` and the others follow round
    /// the vector. Returns their even and their odd rows of 64 cells.
    fn tiles_to_rows(tiles: [Self; 2], first: usize) -> [Self; 2];
    /// The inverse of [`tiles_to_rows`](Self::tiles_to_rows).
    fn rows_to_tiles(rows: [Self; 2], first: usize) -> [Self; 2];

    /// Reads eight atomic words.
    ///
    /// # Safety
    /// No other thread may be writing any of them.
    unsafe fn load(line: &[AtomicU64; LANES]) -> Self;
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
