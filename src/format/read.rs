//! The way from bytes to a [`Maze`]: telling the format, and calling its reader.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::Path;

use super::ends::Wanted;
use super::image::{self, Input, PbmFile};
use super::metered::Metered;
use super::{
    Decoded, Format, Maze, ReadError, ReadErrorKind, ReadOptions, costs, ends, layers, npy, ros,
    text,
};
use crate::Hint;
use crate::base::message::message;
use crate::grid::region::region;

/// Large enough to make system calls rare, small enough to stay in the cache.
const BUFFER_BYTES: usize = 128 << 10;

impl ReadOptions {
    /// Reads a file. Its content decides the format, not its name.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Maze, ReadError> {
        self.unless_cancelled(self.open_file(path.as_ref()))
    }

    /// A decoder may take the failure of its input for damage, or for the end.
    fn unless_cancelled<T>(&self, result: Result<T, ReadError>) -> Result<T, ReadError> {
        self.progress.proceed()?;
        result
    }

    fn open_file(&self, path: &Path) -> Result<Maze, ReadError> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return self.read(file);
        }
        let file = Metered::new(file, Some(metadata.len()), &self.progress);
        let mut input = BufReader::with_capacity(BUFFER_BYTES, file);
        let format = self.format_of(&head(&mut input)?)?;
        input.rewind()?;
        let decoded = match format {
            _ if self.costs => return self.read_costs(format, &mut input),
            Format::Npy => npy::read(input, Some(metadata.len()), self),
            Format::Ros => ros::read(input, path.parent().unwrap_or(Path::new("")), self),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
            _ => return self.read_image(format, &mut input),
        };
        self.settle(decoded?)
    }

    /// Finds the ends of a binary PBM as [`open`](Self::open) does, but leaves its cells in the
    /// file, for [`bands`](crate::bands). Any other file fails as [`ReadErrorKind::NotStreamable`].
    pub fn open_on_disk(&self, path: impl AsRef<Path>) -> Result<Maze<PbmFile>, ReadError> {
        let file =
            self.open_only(path.as_ref(), b"P4", "only a binary PBM file can be read by bands")?;
        let maze = ends::settle(PbmFile::open(file, self.shading)?, self)?;
        maze.grid.check()?;
        self.unless_cancelled(Ok(maze))
    }

    /// Writes a PNG file as a PBM, a row at a time, so it may be larger than memory. Ends that are
    /// given or stored are kept; any others can be found in the PBM as in the PNG.
    ///
    /// Any other file fails as [`ReadErrorKind::NotStreamable`] before a byte is written, as does a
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
        let file = Metered::new(file, Some(length), &self.progress);
        let mut input = BufReader::with_capacity(BUFFER_BYTES, file);
        self.unless_cancelled(image::png_to_pbm(&mut input, self, &mut output))
    }

    /// A regular file that begins with `magic`.
    fn open_only(&self, path: &Path, magic: &[u8], otherwise: &str) -> Result<File, ReadError> {
        let refusal = || ReadError::new(ReadErrorKind::NotStreamable, otherwise);
        if self.costs {
            return Err(ReadError::new(ReadErrorKind::NotStreamable, "a cost map is read whole"));
        }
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
    /// So are those of a cost map, unless it is a PGM or an array.
    /// A ROS map's image is looked for from the current directory.
    pub fn read(&self, input: impl Read) -> Result<Maze, ReadError> {
        self.unless_cancelled(self.read_stream(&mut Metered::new(input, None, &self.progress)))
    }

    /// Not generic, so that the readers are compiled once, with the library's optimisation.
    fn read_stream(&self, mut input: &mut dyn Read) -> Result<Maze, ReadError> {
        let head = head(&mut input)?;
        let mut input = BufReader::with_capacity(BUFFER_BYTES, head.as_slice().chain(input));
        let format = self.format_of(&head)?;
        let decoded = match format {
            Format::Npy | Format::Pgm if self.costs => {
                return self.stream_costs(format, &mut input, None);
            }
            _ if self.costs => return self.read_costs(format, &mut self.hold(input)?),
            Format::Pbm => image::read_pbm(&mut input, None, self),
            Format::Ros => ros::read(input, Path::new(""), self),
            Format::Npy => npy::read(input, None, self),
            Format::Text | Format::Json | Format::Map => text::read(&mut input, self),
            _ => return self.read_image(format, &mut self.hold(input)?),
        };
        self.settle(decoded?)
    }

    /// The rest of a stream, in a form that can be read again.
    fn hold(&self, mut input: impl Read) -> Result<impl Input, ReadError> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let held = Metered::new(Cursor::new(bytes), None, &self.progress);
        Ok(BufReader::with_capacity(BUFFER_BYTES, held))
    }

    /// Reads an image. Its ends are refused if nothing parts them but what may be a shadow.
    fn read_image(&self, format: Format, input: &mut dyn Input) -> Result<Maze, ReadError> {
        let decoded = image::read(format, input, self)?;
        let below_shadow = decoded.below_shadow.filter(|_| self.wanted == Wanted::Both);
        let mut maze = self.settle(decoded)?;
        let Some(shade) = below_shadow else { return Ok(maze) };
        if self.joins_ends(&maze)? {
            return Ok(maze);
        }
        let lit = self.clone().threshold(shade);
        if let Ok(unshaded) = lit.read_image(format, input)
            && self.joins_ends(&unshaded)?
        {
            let message = message!(
                "grey areas bar the way, and may be shadow or wall: give ",
                Hint::ThresholdOf(shade),
                " if they are shadow, or another ",
                Hint::Threshold,
                " to keep them as wall"
            );
            let doubt = ReadError::new(ReadErrorKind::Ends, message);
            (maze.starts, maze.exits) = (Err(doubt.clone()), Err(doubt));
        }
        Ok(maze)
    }

    fn joins_ends(&self, maze: &Maze) -> Result<bool, ReadError> {
        let (Ok(starts), Ok(exits)) = (&maze.starts, &maze.exits) else { return Ok(false) };
        let reached = region(&maze.grid, &starts.cells, || self.progress.proceed())?;
        Ok(exits.cells.iter().any(|&exit| reached.is_open(exit)))
    }

    fn settle(&self, mut decoded: Decoded) -> Result<Maze, ReadError> {
        if let Some(ends) = &self.world {
            let frame = decoded.frame.ok_or_else(ros::no_frame)?;
            let [starts, exits] = ends.each_ref().map(|points| {
                let cells = points.iter().map(|&point| frame.cell(point));
                let cells = cells.collect::<Result<Vec<_>, _>>();
                cells.map_err(|error| ReadError::new(ReadErrorKind::Ends, error.message()))
            });
            return Self { world: None, starts: starts?, exits: exits?, ..self.clone() }
                .settle(decoded);
        }
        self.admission.check(decoded.grid.width(), decoded.grid.height())?;
        let mut is_afloat = false;
        if let Some(water) = &mut decoded.water
            && layers::choose(&[&decoded.grid, water], &self.starts, &self.exits)? == 1
        {
            std::mem::swap(&mut decoded.grid, water);
            decoded.walls = "all but the water, on which the ends lie".into();
            is_afloat = true;
        }
        Ok(Maze { is_afloat, ..ends::settle(decoded, self)? })
    }

    fn format_of(&self, head: &[u8]) -> Result<Format, ReadError> {
        let format = self.format.map_or_else(|| recognise(head), Ok)?;
        self.check_costs()?;
        if self.world.is_some() && format != Format::Ros {
            let why = "only a ROS map's YAML has a frame in metres, and this file is not one";
            return Err(ReadError::invalid(why));
        }
        if matches!(format, Format::Tiff | Format::Asc) && !self.costs {
            return Err(costs::only_costs(format));
        }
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
    let has = |bytes: &[u8]| memchr::memmem::find(head, bytes).is_some();
    let other = match head {
        _ if head.starts_with(npy::MAGIC) => return Ok(Format::Npy),
        [b'P', b'K', 3, 4, ..] if has(b"xl/") || has(b"opendocument.spreadsheet") => {
            "a spreadsheet: save the sheet as CSV"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an Office file, such as .xls: save the sheet as CSV",
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => "a compressed archive: unpack it",
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => return Ok(Format::Tiff),
        _ if head.get(8..15) == Some(b"WEBPVP8") => "a WebP image: save it as PNG",
        _ if head.starts_with(b"%PDF-") => "a PDF: save the maze as PNG",
        [b'<', ..] if has(b"<svg") => "an SVG image: save it as PNG",
        _ if ros::recognise(head) => return Ok(Format::Ros),
        _ => return Ok(Format::Text),
    };
    Err(ReadError::invalid(format!("this is {other}")))
}
