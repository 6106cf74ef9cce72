//! Encoding a PNG a row at a time, for mazes and for pictures.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::note;

const CHUNK_BYTES: usize = 256 << 10;

/// All of a PNG but its pixels.
pub(crate) struct PngHeader {
    width: u64,
    height: u64,
    pub(crate) colour: ColorType,
    pub(crate) depth: BitDepth,
    pub(crate) palette: Option<Vec<u8>>,
    /// The text of a [`note`].
    pub(super) note: Option<String>,
}

impl PngHeader {
    /// No side may be longer than a grid's can be, which is less than a PNG's.
    pub(crate) fn new(width: u64, height: u64, colour: ColorType, depth: BitDepth) -> Self {
        Self { width, height, colour, depth, palette: None, note: None }
    }

    /// Writes the file, with the rows of bytes that `rows` writes.
    pub(crate) fn encode(
        self,
        output: &mut impl Write,
        rows: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut output = Watched { output, error: None };
        let encode = || {
            let mut encoder = Encoder::new(&mut output, self.width as u32, self.height as u32);
            encoder.set_color(self.colour);
            encoder.set_depth(self.depth);
            // The crate's `Fast` setting is tuned to photographs, and unwraps some errors of the output.
            encoder.set_deflate_compression(DeflateCompression::Level(1));
            encoder.set_filter(Filter::NoFilter);
            if let Some(palette) = self.palette {
                encoder.set_palette(palette);
            }
            if let Some(note) = self.note {
                encoder.add_text_chunk(note::KEYWORD.into(), note)?;
            }
            let mut writer = encoder.write_header()?;
            let mut pixels = writer.stream_writer_with_size(CHUNK_BYTES)?;
            rows(&mut pixels)?;
            pixels.finish()?;
            Ok(writer.finish()?)
        };
        let result = encode();
        output.error.map_or(result, Err)
    }
}

/// Keeps the output's first error. The PNG encoder loses the kind of an error, and the whole of
/// one that it meets in its last chunk of pixels.
struct Watched<W> {
    output: W,
    error: Option<io::Error>,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write_all(bytes).map(|()| bytes.len()).map_err(|error| {
            let kind = error.kind();
            self.error.get_or_insert(error);
            kind.into()
        })
    }

    /// The output's owner flushes it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
