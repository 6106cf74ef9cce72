//! What can go wrong in a call to the library.

use std::fmt;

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
        /// What the cell was meant to be: `"start"`, `"exit"` or `"cell"`.
        role: &'static str,
        /// The cell.
        cell: Point,
        /// The grid's width.
        width: u64,
        /// The grid's height.
        height: u64,
    },
    /// The system refused an allocation.
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the allocation.
        bytes: u64,
    },
    /// The system refused to start a worker's thread; the text is its reason.
    Thread(String),
    /// An argument is not valid; the text says which, and what would be.
    Invalid(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width, height } => write!(
                f,
                "a grid of {width}x{height} cells is not possible: each side is 1 to {}",
                crate::Grid::MAX_SIDE
            ),
            Self::Outside { role, cell, width, height } => write!(
                f,
                "the {role} {cell} is outside the {width}x{height} grid \
                 (a cell is X,Y: column, then row, from 0,0 at the top left)"
            ),
            Self::OutOfMemory { bytes } => {
                write!(f, "out of memory: could not allocate {} MiB", bytes.div_ceil(1 << 20))
            }
            Self::Thread(reason) => {
                write!(f, "could not start a worker thread ({reason}); try fewer threads")
            }
            Self::Invalid(text) => f.write_str(text),
        }
    }
}

impl std::error::Error for Error {}
