//! Reading maze files, and finding their ends.

mod ends;
mod error;
mod maze;
mod options;
mod pbm;

pub use error::{ReadError, ReadErrorKind};
pub use maze::{EndSource, Ends, Format, Maze};
pub use options::ReadOptions;

use crate::Grid;

/// What a format's reader makes of a file, before the ends are settled.
struct Decoded {
    grid: Grid,
    format: Format,
    /// What was taken as wall.
    walls: String,
}
