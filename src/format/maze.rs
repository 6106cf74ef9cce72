//! A maze as read from a file, with a record of how it was understood.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::margin::Blocked;
use super::{Frame, Layers, ReadError, ReadOptions};
use crate::base::extensions::Extensions;
use crate::{Error, Grid, Message, Point};

/// A grid and its ends, as read from a file. The [module](super) has an example.
/// The cells of one that is left on disk are a [`PbmFile`](super::PbmFile).
#[derive(Debug)]
pub struct Maze<G = Grid> {
    pub(super) grid: G,
    /// Of a Moving AI map, whichever of land and water `grid` is not.
    pub(super) water: Option<Grid>,
    /// See [`ReadOptions::join_trees`](super::ReadOptions::join_trees).
    pub(super) trees: Option<Grid>,
    /// Whether `grid` is the water.
    pub(super) is_afloat: bool,
    pub(super) format: Format,
    pub(super) walls: Message,
    /// `walls`, as it prints.
    pub(super) wall_description: String,
    pub(super) starts: Result<Ends, ReadError>,
    pub(super) exits: Result<Ends, ReadError>,
    pub(super) blocked: Option<Blocked>,
    pub(super) image_file: Option<PathBuf>,
    pub(super) frame: Option<Frame>,
    pub(super) cell_size: Option<[f64; 2]>,
}

impl Maze {
    /// Reads a file with the default [`ReadOptions`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        ReadOptions::new().open(path)
    }

    /// The memory of its cells.
    #[cfg(feature = "memory")]
    pub(crate) fn bytes(&self) -> u64 {
        self.grid.bytes() + self.water.iter().chain(&self.trees).map(Grid::bytes).sum::<u64>()
    }

    /// Takes the cells, for queries whose ends are yet to come.
    pub fn into_layers(self) -> Layers {
        Layers::of_file(self.grid, self.water.into_iter().chain(self.trees).collect(), self.blocked)
    }
}

impl<G> Maze<G> {
    /// The cells.
    pub fn grid(&self) -> &G {
        &self.grid
    }

    /// Takes the cells.
    pub fn into_grid(self) -> G {
        self.grid
    }

    /// The format that the file was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The second file that was read, if there was one: the image that a ROS map names.
    pub fn image_file(&self) -> Option<&Path> {
        self.image_file.as_deref()
    }

    /// Where the cells lie in the world, if this is a ROS map with a valid `resolution` and `origin`.
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// The width and height of a cell on the ground, if a cost map's file gives them. No search
    /// heeds them: lengths are in cells.
    pub fn cell_size(&self) -> Option<[f64; 2]> {
        self.cell_size
    }

    /// What was taken as wall, in words for a person.
    pub fn wall_description(&self) -> &str {
        &self.wall_description
    }

    /// The [`wall_description`](Self::wall_description), for a front end to word its own way.
    pub fn wall_message(&self) -> &Message {
        &self.walls
    }

    /// The starts, or why they cannot be told. The grid is of use either way.
    pub fn starts(&self) -> Result<&Ends, ReadError> {
        self.starts.as_ref().map_err(Clone::clone)
    }

    /// The exits, or why they cannot be told.
    pub fn exits(&self) -> Result<&Ends, ReadError> {
        self.exits.as_ref().map_err(Clone::clone)
    }

    /// Whether the cells outside the outer wall were made walls, so that no path goes round the
    /// maze. That happens in an image or a text, and in any file where an end is a
    /// [gap](EndSource::Gap).
    pub fn margin_blocked(&self) -> bool {
        self.blocked.is_some()
    }
}

/// A kind of maze file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A PNG image, one pixel a cell.
    Png,
    /// A portable bitmap, one pixel a cell.
    Pbm,
    /// A portable greymap, one pixel a cell.
    Pgm,
    /// A portable pixmap, one pixel a cell.
    Ppm,
    /// A BMP image, one pixel a cell.
    Bmp,
    /// The first frame of a GIF image, one pixel a cell.
    Gif,
    /// A JPEG image, one pixel a cell.
    Jpeg,
    /// A ROS occupancy map: a YAML file, and the image that it names.
    Ros,
    /// Text: a grid of characters, a matrix of zeros and ones, or a line drawing.
    Text,
    /// A JSON array of rows.
    Json,
    /// A Moving AI map.
    Map,
    /// A NumPy array of two dimensions, in which 1 is wall unless the values are costs.
    Npy,
    /// A TIFF or GeoTIFF image of one band, which is read only for its costs.
    Tiff,
    /// An ESRI ASCII grid, which is read only for its costs.
    Asc,
}

const WRITTEN: Extensions<Format> = Extensions(&[
    ("png", Format::Png),
    ("pbm", Format::Pbm),
    ("txt", Format::Text),
    ("map", Format::Map),
    ("npy", Format::Npy),
]);

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = {
        use Format::{Asc, Bmp, Gif, Jpeg, Json, Map, Npy, Pbm, Pgm, Png, Ppm, Ros, Text, Tiff};
        &[Text, Json, Map, Npy, Png, Pbm, Pgm, Ppm, Bmp, Gif, Jpeg, Ros, Tiff, Asc]
    };

    /// The format in which to write a file with this extension, in either case and without its dot.
    ///
    /// ```
    /// use mazerace::format::Format;
    /// assert_eq!(Format::from_extension("TXT"), Some(Format::Text));
    /// assert_eq!(Format::from_extension("gif"), None); // it is only read
    /// ```
    pub fn from_extension(extension: &str) -> Option<Self> {
        WRITTEN.find(extension)
    }

    /// All those extensions, in words for a person.
    pub fn extensions() -> String {
        WRITTEN.list()
    }

    pub(super) fn is_image(self) -> bool {
        use Format::{Bmp, Gif, Jpeg, Pbm, Pgm, Png, Ppm};
        matches!(self, Png | Pbm | Pgm | Ppm | Bmp | Gif | Jpeg)
    }

    /// The name in JSON, such as `png` or `text`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Pbm => "pbm",
            Self::Pgm => "pgm",
            Self::Ppm => "ppm",
            Self::Bmp => "bmp",
            Self::Gif => "gif",
            Self::Jpeg => "jpeg",
            Self::Ros => "ros",
            Self::Text => "text",
            Self::Json => "json",
            Self::Map => "map",
            Self::Npy => "npy",
            Self::Tiff => "tiff",
            Self::Asc => "asc",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// From its [`name`](Self::name), in either case.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::Invalid(format!("{name:?} is not a format: use {}", names.join(", ")))
        })
    }
}

/// The starts or the exits of a [`Maze`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ends {
    pub(super) cells: Vec<Point>,
    pub(super) source: EndSource,
}

impl Ends {
    /// The cells: at least one, and all in the grid.
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// Why these cells were taken.
    pub fn source(&self) -> EndSource {
        self.source
    }
}

/// Where [`Ends`] come from. The first that applies is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndSource {
    /// The [`ReadOptions`] gave them.
    Given,
    /// The file marks them.
    Marker,
    /// Every cell of a gap in the outer wall.
    Gap,
    /// The top-left or bottom-right corner of a text or an array with no outer wall.
    Corner,
}

impl EndSource {
    /// The name in JSON: `given`, `marker`, `gap` or `corner`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Marker => "marker",
            Self::Gap => "gap",
            Self::Corner => "corner",
        }
    }
}
