//! What can go wrong in a call to the library.

use std::fmt;

use super::message::{Hint, Message, message};
use crate::Point;

/// Why a call could not be carried out. A maze with no path is not an error: see
/// [`Status`](crate::Status).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A grid's size is zero or past [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE).
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
    },
    /// A cell lies outside the grid.
    #[non_exhaustive]
    Outside {
        /// What the cell was meant to be, in words for a person, such as `"start"`.
        role: &'static str,
        /// The cell.
        cell: Point,
        /// The grid's width.
        width: u64,
        /// The grid's height.
        height: u64,
    },
    /// A cost is negative, or past [`Grid::MAX_COST`](crate::Grid::MAX_COST).
    #[non_exhaustive]
    Cost {
        /// The cell.
        cell: Point,
        /// Its cost, as text.
        value: String,
    },
    /// A cost is 0, and no [`Zero`](crate::Zero) says what that means.
    #[non_exhaustive]
    ZeroCost {
        /// The first such cell.
        cell: Point,
    },
    /// The system refused an allocation.
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the allocation.
        bytes: u64,
    },
    /// The work needs more memory than the caller allows.
    #[non_exhaustive]
    OverBudget {
        /// The least budget that would do, in bytes.
        needed: u64,
        /// The budget given.
        budget: u64,
    },
    /// The system refused to start a worker's thread; the text is its reason.
    Thread(String),
    /// An argument is not valid; the text says which, and what would be.
    Invalid(String),
    /// A maze is too large to generate within the memory budget; the text says what would fit.
    TooLarge(String),
    /// A [`CancelToken`](crate::CancelToken) stopped the making or the drawing of a maze. For a
    /// search, that is a [`Status`](crate::Status).
    Cancelled,
}

impl Error {
    /// Fails with [`OverBudget`](Self::OverBudget) if more bytes are needed than the budget has.
    pub fn unless_within(needed: u64, budget: u64) -> Result<(), Self> {
        if needed <= budget { Ok(()) } else { Err(Self::OverBudget { needed, budget }) }
    }

    /// The text that it prints, for a front end to word its own way.
    pub fn message(&self) -> Message {
        match self {
            Self::Size { width, height } => message!(format!(
                "a grid of {width}x{height} cells is not possible: each side is 1 to {}",
                crate::Grid::MAX_SIDE
            )),
            Self::Outside { role, cell, width, height } => message!(
                format!("the {role} "),
                *cell,
                format!(" is outside the {width}x{height} grid ("),
                Hint::CellOrder,
                ")"
            ),
            Self::Cost { cell, value } => message!(
                "the cell ",
                *cell,
                format!(
                    " costs {value}: a cost is from 0 to {:e}, and a wall is infinity or NaN",
                    crate::Grid::MAX_COST
                )
            ),
            Self::ZeroCost { cell } => message!(
                "the cell ",
                *cell,
                " costs 0, which is a wall in some tools and free in others: give ",
                Hint::Zero
            ),
            Self::OutOfMemory { bytes } => {
                format!("out of memory: could not allocate {} MiB", bytes.div_ceil(1 << 20)).into()
            }
            Self::OverBudget { needed, budget } => {
                let (needed, budget) =
                    (size(*needed, u64::div_ceil), size(*budget, u64::div_euclid));
                format!("this needs a memory budget of at least {needed}, and has {budget}").into()
            }
            Self::Thread(reason) => {
                format!("could not start a worker thread ({reason}); try fewer threads").into()
            }
            Self::Invalid(text) | Self::TooLarge(text) => text.as_str().into(),
            Self::Cancelled => "the work was cancelled".into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Bytes as a whole number of some unit, with no space between the two.
fn size(bytes: u64, divide: fn(u64, u64) -> u64) -> String {
    let (unit, name) = match bytes {
        ..0x400 => (1, "B"),
        0x400..0x80_0000 => (1 << 10, "KiB"),
        _ => (1 << 20, "MiB"),
    };
    format!("{}{name}", divide(bytes, unit))
}
