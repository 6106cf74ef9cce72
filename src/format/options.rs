//! The choices in reading a maze, and the way from bytes to a [`Maze`].

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};

use super::{Format, Maze, ReadError, ends, npy, pbm, png, text};
use crate::Point;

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
    pub(super) invert: bool,
    pub(super) text: text::Choices,
}

impl ReadOptions {
    /// Options that take everything from the file.
    pub fn new() -> Self {
        Self::default()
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

    /// Takes 0 as wall in a matrix of zeros and ones.
    pub fn invert(mut self, invert: bool) -> Self {
        self.invert = invert;
        self
    }

    /// Reads a file. Its content decides the format, not its name.
    pub fn open(&self, path: impl AsRef<std::path::Path>) -> Result<Maze, ReadError> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return self.read(file);
        }
        let mut input = BufReader::with_capacity(BUFFER_BYTES, file);
        let format = self.format_of(&head(&mut input)?)?;
        input.rewind()?;
        let decoded = match format {
            Format::Png => png::read(input),
            Format::Pbm => pbm::read(input, Some(metadata.len())),
            Format::Npy => npy::read(input, Some(metadata.len()), self.invert),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
        };
        ends::settle(decoded?, self)
    }

    /// Reads a stream, which needs no buffer of its own. A PNG may have to be decoded twice, so
    /// its compressed bytes are held in memory meanwhile; [`open`](Self::open) avoids that.
    pub fn read(&self, mut input: impl Read) -> Result<Maze, ReadError> {
        self.read_stream(&mut input)
    }

    /// Not generic, so that the readers are compiled once, with the library's optimisation.
    fn read_stream(&self, mut input: &mut dyn Read) -> Result<Maze, ReadError> {
        let head = head(&mut input)?;
        let mut input = BufReader::with_capacity(BUFFER_BYTES, head.as_slice().chain(input));
        let decoded = match self.format_of(&head)? {
            Format::Png => {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes)?;
                png::read(Cursor::new(bytes))
            }
            Format::Pbm => pbm::read(input, None),
            Format::Npy => npy::read(input, None, self.invert),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
        };
        ends::settle(decoded?, self)
    }

    fn format_of(&self, head: &[u8]) -> Result<Format, ReadError> {
        let format = self.format.map_or_else(|| recognise(head), Ok)?;
        self.text.refuse_unless_text(format)?;
        Ok(format)
    }
}

/// Enough of the input to [`recognise`] it by.
fn head(input: &mut impl Read) -> Result<Vec<u8>, ReadError> {
    let mut head = Vec::new();
    input.take(8).read_to_end(&mut head)?;
    Ok(head)
}

fn recognise(head: &[u8]) -> Result<Format, ReadError> {
    let other = match head {
        [0x89, b'P', b'N', b'G', ..] => return Ok(Format::Png),
        _ if head.starts_with(npy::MAGIC) => return Ok(Format::Npy),
        [b'P', b'4', ..] => return Ok(Format::Pbm),
        [b'P', b'1', ..] => "a plain (P1) PBM image",
        [b'P', b'2' | b'5', ..] => "a PGM image",
        [b'P', b'3' | b'6', ..] => "a PPM image",
        [0xff, 0xd8, 0xff, ..] => "a JPEG image",
        [b'G', b'I', b'F', b'8', ..] => "a GIF image",
        [b'B', b'M', _, _, _, _, 0, 0] => "a BMP image",
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => "a compressed archive",
        _ => return Ok(Format::Text),
    };
    Err(ReadError::invalid(format!("this is {other}: give a PNG, a binary (P4) PBM or text")))
}
