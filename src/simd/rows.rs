//! Arithmetic on rows of sixteen numbers, for tiles of costs.
//!
//! [`Rows`] gives each operation for any processor, and an instruction set replaces them with its own.

use std::array::from_fn;
use std::fmt::Debug;

use bytemuck::Pod;

use crate::grid::store::{Stored, low_bits};

/// The numbers in a row, and the rows in a square.
pub(crate) const SIDE: usize = 16;

pub(crate) type Row<T> = [T; SIDE];
pub(crate) type Square<T> = [Row<T>; SIDE];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    U32,
    U64,
    F64,
}

/// A total of costs, from 0 to [`NEVER`](Self::NEVER).
pub(crate) trait Number: Pod + PartialOrd + Debug + Send + Sync {
    /// An integer of the same size. The bits of numbers sort as the numbers do.
    type Bits: Pod + Ord + Default + Into<u64>;
    const KIND: Kind;
    /// A wall, or a cell that is not reached. Two of them can be added.
    const NEVER: Self;

    fn plus(self, other: Self) -> Self;
    /// An integer wraps round.
    fn times(self, other: Self) -> Self;
    /// For a cost that the type holds exactly.
    fn of_cost(cost: f64) -> Self;
    /// The least that is above `bound`, or `NEVER`.
    fn above(bound: f64) -> Self;
    fn to_f64(self) -> f64;
    /// The least that is above it.
    fn next(self) -> Self;

    /// As [`of_cost`](Self::of_cost).
    #[inline(always)]
    fn of_stored<S: Stored>(cost: S) -> Self {
        match (Self::KIND, cost.small_integer()) {
            (Kind::U32, Some(cost)) => bytemuck::cast(cost),
            _ => Self::of_cost(cost.into()),
        }
    }

    /// An integer that sorts as the number does.
    #[inline(always)]
    fn rank(self) -> u64 {
        bytemuck::cast::<_, Self::Bits>(self).into()
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

macro_rules! integer {
    ($name:ident, $signed:ident, $kind:ident, $never:expr, $of_cost:expr) => {
        impl Number for $name {
            type Bits = Self;
            const KIND: Kind = Kind::$kind;
            const NEVER: Self = $never;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn of_cost(cost: f64) -> Self {
                $of_cost(cost) as Self
            }

            fn above(bound: f64) -> Self {
                (bound as Self).saturating_add(1).min(Self::NEVER)
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                // Vectors convert only signed numbers.
                self as $signed as f64
            }

            #[inline(always)]
            fn next(self) -> Self {
                self + 1
            }
        }
    };
}

integer!(u32, i32, U32, u32::MAX / 2, low_bits);
// Vectors compare these as signed numbers, so a sum leaves the top bit clear.
integer!(u64, i64, U64, u64::MAX / 4, |cost| cost as i64);

impl Number for f64 {
    type Bits = u64;
    const KIND: Kind = Kind::F64;
    const NEVER: Self = Self::INFINITY;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn of_cost(cost: f64) -> Self {
        cost
    }

    fn above(bound: f64) -> Self {
        bound.next_up()
    }

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self
    }

    #[inline(always)]
    fn next(self) -> Self {
        self.next_up()
    }
}

/// Each of the first four works lane by lane. `least` gives its second number if the first is NaN.
pub(crate) trait Rows {
    #[inline]
    fn plus<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        from_fn(|x| a[x].plus(b[x]))
    }

    #[inline]
    fn times<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        from_fn(|x| a[x].times(b[x]))
    }

    #[inline]
    fn least<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        from_fn(|x| a[x].least(b[x]))
    }

    #[inline]
    fn most<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        from_fn(|x| a[x].most(b[x]))
    }

    /// In each lane, the number to its left. The first lane gets the last.
    #[inline]
    fn from_left<T: Number>(row: Row<T>) -> Row<T> {
        from_fn(|x| row[(x + SIDE - 1) % SIDE])
    }

    /// In each lane, the number to its right. The last lane gets the first.
    #[inline]
    fn from_right<T: Number>(row: Row<T>) -> Row<T> {
        from_fn(|x| row[(x + 1) % SIDE])
    }

    /// `NEVER` in the lanes where the rows are equal, and 0 in the others.
    #[inline]
    fn never_if_equal<T: Number>(a: Row<T>, b: Row<T>) -> Row<T> {
        from_fn(|x| if a[x] == b[x] { T::NEVER } else { T::zeroed() })
    }

    /// `NEVER` in the lanes whose bits are clear, and 0 in the others.
    #[inline]
    fn never_unless<T: Number>(bits: u16) -> Row<T> {
        from_fn(|x| if bits >> x & 1 == 0 { T::NEVER } else { T::zeroed() })
    }

    /// A bit for each lane in which the rows are equal.
    #[inline]
    fn equal<T: Number>(a: Row<T>, b: Row<T>) -> u16 {
        (0..SIDE).fold(0, |bits, x| bits | u16::from(a[x] == b[x]) << x)
    }

    /// Adds to `changes` the bits in which two rows differ.
    #[inline]
    fn note_changes<T: Number>(changes: Row<T>, a: Row<T>, b: Row<T>) -> Row<T> {
        let mut changes = changes;
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut changes);
        let (a, b): (&[u32], &[u32]) = (bytemuck::cast_slice(&a), bytemuck::cast_slice(&b));
        for index in 0..words.len() {
            words[index] |= a[index] ^ b[index];
        }
        changes
    }

    /// Asks for a value to be brought into the cache. Any index will do.
    #[inline]
    fn prefetch<S>(_values: &[S], _index: usize) {}

    /// The least of its numbers.
    #[inline]
    fn minimum<T: Number>(row: Row<T>) -> T {
        row.into_iter().fold(T::NEVER, T::least)
    }

    #[inline]
    fn transpose<T: Number>(from: &Square<T>, to: &mut Square<T>) {
        for (y, row) in to.iter_mut().enumerate() {
            *row = from_fn(|x| from[x][y]);
        }
    }
}

/// Rows as plain arrays. The compiler widens what it can.
pub(crate) struct PlainRows;

impl Rows for PlainRows {}
