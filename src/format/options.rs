//! The choices in reading a maze, and the way from bytes to a [`Maze`].

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use super::admission::Admission;
use super::image::{self, PbmFile, Shading};
use super::metered::Metered;
use super::{Decoded, Format, Maze, ReadError, ReadErrorKind, ends, npy, ros, text};
use crate::progress::Reporter;
use crate::{Error, Point, Progress};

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
    pub(super) admission: Admission,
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

    /// Asks `check` about the maze's width and height before its grid is allocated, and fails with
    /// its error. Text has no header, so it is asked about the rows so far, and again at the end.
    ///
    /// ```
    /// use mazerace::format::{ReadErrorKind, ReadOptions};
    /// use mazerace::{Algorithm, Error, Solver};
    /// let options = ReadOptions::new().admit(|width, height| {
    ///     Error::unless_within(Solver::memory_estimate(width, height, Algorithm::Auto), 1 << 20)
    /// });
    /// let refusal = options.read(&b"P4 9000 9000 "[..]).unwrap_err();
    /// assert_eq!(refusal.kind(), ReadErrorKind::OverBudget);
    /// ```
    pub fn admit(
        mut self,
        check: impl Fn(u64, u64) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.admission = Admission(Some(Arc::new(check)));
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
            Format::Npy => npy::read(input, Some(metadata.len()), self),
            Format::Ros => {
                ros::read(input, path.as_ref().parent().unwrap_or(Path::new("")), &self.admission)
            }
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
            _ => image::read(format, &mut input, self),
        };
        self.settle(decoded?)
    }

    /// Finds the ends of a binary PBM as [`open`](Self::open) does, but leaves its cells in the
    /// file, for [`bands`](crate::bands). Any other file fails as [`ReadErrorKind::NeedsMemory`].
    pub fn open_on_disk(&self, path: impl AsRef<Path>) -> Result<Maze<PbmFile>, ReadError> {
        let file =
            self.open_only(path.as_ref(), b"P4", "only a binary PBM file can be read by bands")?;
        let maze = ends::settle(PbmFile::open(file, self.shading)?, self)?;
        maze.grid.check()?;
        Ok(maze)
    }

    /// Writes a PNG file as a PBM, a row at a time, so it may be larger than memory. Ends that are
    /// given or stored are kept; any others can be found in the PBM as in the PNG.
    ///
    /// Any other file fails as [`ReadErrorKind::NeedsMemory`] before a byte is written, as does a
    /// PNG that is interlaced or has colours that may mark its ends.
    pub fn stream_to_pbm(
        &self,
        path: impl AsRef<Path>,
        mut output: impl Write,
    ) -> Result<(), ReadError> {
        let file = self.open_only(
            path.as_ref(),
            b"\x89PNG",
            "only a PNG file can be converted a row at a time",
        )?;
        let length = file.metadata()?.len();
        let file = Metered::new(file, length, &self.progress);
        image::png_to_pbm(&mut BufReader::with_capacity(BUFFER_BYTES, file), self, &mut output)
    }

    /// A regular file that begins with `magic`.
    fn open_only(&self, path: &Path, magic: &[u8], otherwise: &str) -> Result<File, ReadError> {
        let refusal = || ReadError::new(ReadErrorKind::NeedsMemory, otherwise);
        if !path.metadata()?.is_file() {
            return Err(refusal());
        }
        let mut file = File::open(path)?;
        let head = head(&mut file)?;
        let format = self.format_of(&head)?;
        file.rewind()?;
        let fits = head.starts_with(magic) && image::recognise(&head) == Some(format);
        if fits { Ok(file) } else { Err(refusal()) }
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
            Format::Pbm => image::read_pbm(&mut input, None, self),
            Format::Ros => ros::read(input, Path::new(""), &self.admission),
            Format::Npy => npy::read(input, None, self),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
            _ => {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes)?;
                image::read(format, &mut Cursor::new(bytes), self)
            }
        };
        self.settle(decoded?)
    }

    fn settle(&self, decoded: Decoded) -> Result<Maze, ReadError> {
        self.admission.check(decoded.grid.width(), decoded.grid.height())?;
        ends::settle(decoded, self)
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
