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
mod costs;
mod ends;
mod error;
mod frame;
pub(crate) mod image;
mod layers;
mod margin;
mod maze;
mod metered;
mod moves;
mod note;
mod npy;
mod options;
mod outer_wall;
mod png_stream;
mod polarity;
mod queries;
mod read;
mod role;
mod ros;
mod text;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use frame::Frame;
pub use image::PbmFile;
pub use layers::Layers;
pub use maze::{EndSource, Ends, Format, Maze};
pub use moves::MoveReader;
pub use options::ReadOptions;
pub(crate) use png_stream::PngHeader;
pub use queries::{QueryReader, QueryRow, read_cells};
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
    /// The water of a Moving AI map, which is wall in `grid`.
    water: Option<Grid>,
    /// Its trees, if they are to join trees.
    trees: Option<Grid>,
    format: Format,
    /// What was taken as wall.
    walls: String,
    starts: Marked,
    exits: Marked,
    /// Whether the marks are an image's colours, which may be painted on the gaps.
    painted: bool,
    /// Whether the cells are zeros and ones, which people use either way round.
    is_matrix: bool,
    /// Whether so much of an image is wall that its walls may be the light part.
    is_mostly_wall: bool,
    /// Whether an image is grey, with shades enough to be a cost map.
    may_be_costs: bool,
    /// If some of an image's walls may be shadow, the threshold that would open them.
    below_shadow: Option<u8>,
    /// The image that a ROS map names.
    image_file: Option<PathBuf>,
    frame: Option<Frame>,
}

/// The cells that a file marks as one kind of end, if any, or why its marks are ambiguous.
type Marked = Result<Vec<Point>, ReadError>;

impl<G> Decoded<G> {
    fn unmarked(grid: G, format: Format, walls: String) -> Self {
        let (starts, exits) = (Ok(Vec::new()), Ok(Vec::new()));
        let is_matrix = format == Format::Npy;
        Self {
            grid,
            water: None,
            trees: None,
            format,
            walls,
            starts,
            exits,
            painted: false,
            is_matrix,
            is_mostly_wall: false,
            may_be_costs: false,
            below_shadow: None,
            image_file: None,
            frame: None,
        }
    }
}
