//! Reading maze files and finding their ends, and writing them with a [`Writer`].
//! [`QueryReader`] and [`MoveReader`] read the files of queries and of moves that go with a maze.
//!
//! A file's content decides its [`Format`]. The [`Maze`] that comes back holds the grid, its
//! starts and exits, and a record of how the file was understood.
//!
//! ```
//! use mazerace::format::{EndSource, ReadOptions};
//! use mazerace::{Query, Solver};
//!
//! let maze = ReadOptions::new().read("# ###\n#   #\n### #\n".as_bytes())?;
//! let (starts, exits) = (maze.starts()?, maze.exits()?);
//! assert_eq!(starts.source(), EndSource::Gap);
//!
//! let query = Query::many(starts.cells().to_vec(), exits.cells().to_vec());
//! let outcome = Solver::new().solve(maze.grid(), &query)?;
//! assert_eq!(outcome.path().unwrap().compass(), "SEES");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod cells;
mod ends;
mod error;
pub(crate) mod image;
mod maze;
mod metered;
mod moves;
mod note;
mod npy;
mod options;
mod outer_wall;
mod painted;
mod png_stream;
mod queries;
mod read;
mod ros;
mod text;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use image::PbmFile;
pub use maze::{EndSource, Ends, Format, Maze};
pub use moves::MoveReader;
pub use options::ReadOptions;
pub(crate) use png_stream::PngHeader;
pub use queries::{QueryReader, QueryRow};
pub use text::Padding;
pub(crate) use write::Outline;
pub use write::Writer;

use std::path::PathBuf;

use crate::{Grid, Point};

/// The most cells that a file may give as one kind of end.
const MOST_END_CELLS: u64 = 1 << 20;

/// What a format's reader makes of a file, before the ends are settled.
struct Decoded<G = Grid> {
    grid: G,
    format: Format,
    /// What was taken as wall.
    walls: String,
    starts: Marked,
    exits: Marked,
    /// Whether the marks are an image's colours, which may be painted on the gaps.
    painted: bool,
    /// The image that a ROS map names.
    image_file: Option<PathBuf>,
}

/// The cells that a file marks as one kind of end, if any, or why its marks are ambiguous.
type Marked = Result<Vec<Point>, ReadError>;

impl<G> Decoded<G> {
    fn unmarked(grid: G, format: Format, walls: String) -> Self {
        let (starts, exits) = (Ok(Vec::new()), Ok(Vec::new()));
        Self { grid, format, walls, starts, exits, painted: false, image_file: None }
    }
}
