//! The choices in reading a maze, and the way from bytes to a [`Maze`].

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use super::image::{self, Shading};
use super::metered::Metered;
use super::{Format, Maze, ReadError, ends, npy, ros, text};
use crate::progress::Reporter;
use crate::{Point, Progress};

/// Large enough to make system calls rare, small enough to stay in the cache.
const BUFFER_BYTES: usize = 128 << 10;

/// How to read a maze. The [module](super) has an example.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) starts: Vec<Point>,
    pub(super) exits: Vec<Point>,
    pub(super) without_exits: bool,
    pub(super) keep_margin: bool,
    pub(super) format: Option<Format>,
    pub(super) shading: Shading,
    pub(super) text: text::Choices,
    progress: Reporter,
}

impl ReadOptions {
    /// Options that take everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes as wall the pixels of an image that are darker than this shade, where 0 is black and
    /// 255 is white. Any other kind of file is then refused.
    pub fn threshold(mut self, shade: u8) -> Self {
        self.shading.threshold = Some(shade);
        self
    }

    /// Takes these starts, if there are any, in place of the file's.
    pub fn starts(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.starts = cells.into_iter().collect();
        self
    }

    /// Takes these exits, if there are any, in place of the file's.
    pub fn exits(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.exits = cells.into_iter().collect();
        self
    }

    /// Infers no exit from the shape of the walls, for a flood. With [`starts`](Self::starts),
    /// the grid is then exactly the file's.
    pub fn without_exits(mut self) -> Self {
        self.without_exits = true;
        self
    }

    /// Leaves open the [margin](Maze::margin_blocked) round the outer wall, so that the grid is
    /// exactly the file's. A path between two gaps may then go round the maze.
    pub fn keep_margin(mut self) -> Self {
        self.keep_margin = true;
        self
    }

    /// Reads the input as this format, whatever it looks like.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Takes 0 as wall in a matrix of zeros and ones, and the light pixels in an image.
    pub fn invert(mut self, invert: bool) -> Self {
        self.shading.invert = invert;
        self
    }

    /// Has [`open`](Self::open) call `callback` with the bytes read and the file's length. Some
    /// formats take two passes.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Reporter::new(callback);
        self
    }

    /// Reads a file. Its content decides the format, not its name.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Maze, ReadError> {
        let file = File::open(&path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return self.read(file);
        }
        let file = Metered::new(file, metadata.len(), &self.progress);
        let mut input = BufReader::with_capacity(BUFFER_BYTES, file);
        let format = self.format_of(&head(&mut input)?)?;
        input.rewind()?;
        let decoded = match format {
            Format::Npy => npy::read(input, Some(metadata.len()), self.shading.invert),
            Format::Ros => ros::read(input, path.as_ref().parent().unwrap_or(Path::new(""))),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
            _ => image::read(format, &mut input, self.shading),
        };
        ends::settle(decoded?, self)
    }

    /// Reads a stream, which needs no buffer of its own. An image other than a PBM may have to be
    /// decoded twice, so its bytes are held in memory meanwhile; [`open`](Self::open) avoids that.
    /// A ROS map's image is looked for from the current directory.
    pub fn read(&self, mut input: impl Read) -> Result<Maze, ReadError> {
        self.read_stream(&mut input)
    }

    /// Not generic, so that the readers are compiled once, with the library's optimisation.
    fn read_stream(&self, mut input: &mut dyn Read) -> Result<Maze, ReadError> {
        let head = head(&mut input)?;
        let mut input = BufReader::with_capacity(BUFFER_BYTES, head.as_slice().chain(input));
        let format = self.format_of(&head)?;
        let decoded = match format {
            Format::Pbm => image::read_pbm(&mut input, None, self.shading),
            Format::Ros => ros::read(input, Path::new("")),
            Format::Npy => npy::read(input, None, self.shading.invert),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
            _ => {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes)?;
                image::read(format, &mut Cursor::new(bytes), self.shading)
            }
        };
        ends::settle(decoded?, self)
    }

    fn format_of(&self, head: &[u8]) -> Result<Format, ReadError> {
        let format = self.format.map_or_else(|| recognise(head), Ok)?;
        self.text.refuse_unless_text(format)?;
        self.shading.check_applies(format)?;
        Ok(format)
    }
}

/// Enough of the input to [`recognise`] it by.
fn head(input: &mut impl Read) -> Result<Vec<u8>, ReadError> {
    let mut head = Vec::new();
    input.take(4096).read_to_end(&mut head)?;
    Ok(head)
}

fn recognise(head: &[u8]) -> Result<Format, ReadError> {
    if let Some(format) = image::recognise(head) {
        return Ok(format);
    }
    let other = match head {
        _ if head.starts_with(npy::MAGIC) => return Ok(Format::Npy),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => "a compressed archive: unpack it",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF image: save it as PNG",
        _ if head.get(8..15) == Some(b"WEBPVP8") => "a WebP image: save it as PNG",
        _ if head.starts_with(b"%PDF-") => "a PDF: save the maze as PNG",
        [b'<', ..] if memchr::memmem::find(head, b"<svg").is_some() => {
            "an SVG image: save it as PNG"
        }
        _ if ros::recognise(head) => return Ok(Format::Ros),
        _ => return Ok(Format::Text),
    };
    Err(ReadError::invalid(format!("this is {other}")))
}
