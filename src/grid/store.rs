//! A number for each cell, in the narrowest type that holds them all exactly.

use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::Error;
use crate::base::pages::Pages;

/// The values past the last cell, so that a row of a tile can be read from any cell.
pub(crate) const PADDING: usize = 16;

/// Each holds all that those before it do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    U8,
    U16,
    F32,
    F64,
}

impl Width {
    /// The narrowest that holds some numbers, none of them negative.
    pub(super) fn holding(most: f64, are_whole: bool, are_f32: bool) -> Self {
        match most {
            ..256.0 if are_whole => Self::U8,
            ..65536.0 if are_whole => Self::U16,
            _ if are_f32 => Self::F32,
            _ => Self::F64,
        }
    }

    pub(crate) fn bytes(self) -> u64 {
        1 << self as u32
    }
}

/// Evaluates `$body` with `$name` as the type of a [`Width`].
macro_rules! with_width {
    ($width:expr, $name:ident => $body:expr) => {
        match $width {
            $crate::grid::store::Width::U8 => {
                type $name = u8;
                $body
            }
            $crate::grid::store::Width::U16 => {
                type $name = u16;
                $body
            }
            $crate::grid::store::Width::F32 => {
                type $name = f32;
                $body
            }
            $crate::grid::store::Width::F64 => {
                type $name = f64;
                $body
            }
        }
    };
}
pub(crate) use with_width;

/// The type of a [`Width`].
pub(crate) trait Stored: Pod + Into<f64> {
    /// For a number that the type holds.
    fn exactly(value: f64) -> Self;

    /// The number, if the type is an integer's.
    #[inline(always)]
    fn small_integer(self) -> Option<u32> {
        None
    }
}

/// The low bits of a whole number below 2⁵². Unlike a cast, which saturates, this works in vectors.
#[inline(always)]
pub(crate) fn low_bits(whole: f64) -> u64 {
    (whole + (1u64 << 52) as f64).to_bits()
}

impl Stored for u8 {
    #[inline(always)]
    fn exactly(value: f64) -> Self {
        low_bits(value) as Self
    }

    #[inline(always)]
    fn small_integer(self) -> Option<u32> {
        Some(self.into())
    }
}

impl Stored for u16 {
    #[inline(always)]
    fn exactly(value: f64) -> Self {
        low_bits(value) as Self
    }

    #[inline(always)]
    fn small_integer(self) -> Option<u32> {
        Some(self.into())
    }
}

impl Stored for f32 {
    #[inline(always)]
    fn exactly(value: f64) -> Self {
        value as Self
    }
}

impl Stored for f64 {
    #[inline(always)]
    fn exactly(value: f64) -> Self {
        value
    }
}

pub(crate) struct Store {
    width: Width,
    len: usize,
    words: Pages,
}

impl Store {
    /// All zero.
    pub(super) fn new(width: Width, cells: u64) -> Result<Self, Error> {
        let bytes = (cells + PADDING as u64).saturating_mul(width.bytes());
        let words = usize::try_from(bytes.div_ceil(8)).map_err(|_| Error::OutOfMemory { bytes })?;
        Ok(Self { width, len: cells as usize, words: Pages::zeroed(words)? })
    }

    pub(crate) fn width(&self) -> Width {
        self.width
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Row after row, and then the [`PADDING`]. The type must be that of its width.
    #[inline(always)]
    pub(crate) fn values<T: Stored>(&self) -> &[T] {
        cast_slice(&self.words)
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> f64 {
        fn of<T: Stored>(store: &Store, index: usize) -> f64 {
            store.values::<T>()[index].into()
        }
        with_width!(self.width, T => of::<T>(self, index))
    }

    /// Overwrites some values with numbers that its width holds.
    #[inline(always)]
    pub(super) fn write(&mut self, first: usize, values: &[f64]) {
        with_width!(self.width, T => {
            let places = &mut cast_slice_mut::<u64, T>(&mut self.words)[first..];
            places.iter_mut().zip(values).for_each(|(place, &value)| *place = T::exactly(value));
        });
    }

    /// A copy of some of its values, in a width that is no narrower.
    pub(super) fn copied(&self, width: Width, indices: Range<usize>) -> Result<Self, Error> {
        let (mut copy, mut some) = (Self::new(width, self.len as u64)?, Vec::new());
        for first in indices.clone().step_by(1 << 12) {
            some.clear();
            some.extend((first..indices.end.min(first + (1 << 12))).map(|index| self.get(index)));
            copy.write(first, &some);
        }
        Ok(copy)
    }
}
