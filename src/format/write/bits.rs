//! The formats with one bit a cell: PBM and PNG. Both keep the ends as a [`note`].

use std::io::{self, Write};

use png::{BitDepth, DeflateCompression, Encoder, Filter};

use super::{Outline, RowSink};
use crate::format::note;

const PNG_CHUNK_BYTES: usize = 256 << 10;

pub(super) fn pbm(
    outline: &Outline,
    output: &mut impl Write,
    rows: impl FnOnce(RowSink) -> io::Result<()>,
) -> io::Result<()> {
    writeln!(output, "P4")?;
    if let Some(note) = note_of(outline) {
        writeln!(output, "# {} {note}", note::KEYWORD)?;
    }
    writeln!(output, "{} {}", outline.width, outline.height)?;
    write_pixels(outline, |open| !open, output, rows)
}

pub(super) fn png(
    outline: &Outline,
    output: &mut impl Write,
    rows: impl FnOnce(RowSink) -> io::Result<()>,
) -> io::Result<()> {
    let mut output = Watched { output, error: None };
    let encode = || {
        // The longest side of a grid is less than that of a PNG.
        let mut encoder = Encoder::new(&mut output, outline.width as u32, outline.height as u32);
        encoder.set_depth(BitDepth::One);
        // The crate's `Fast` setting is tuned to photographs, and unwraps some errors of the output.
        encoder.set_deflate_compression(DeflateCompression::Level(1));
        encoder.set_filter(Filter::NoFilter);
        if let Some(note) = note_of(outline) {
            encoder.add_text_chunk(note::KEYWORD.into(), note)?;
        }
        let mut writer = encoder.write_header()?;
        let mut pixels = writer.stream_writer_with_size(PNG_CHUNK_BYTES)?;
        write_pixels(outline, |open| open, &mut pixels, rows)?;
        pixels.finish()?;
        Ok(writer.finish()?)
    };
    let result = encode();
    output.error.map_or(result, Err)
}

fn note_of(Outline { starts, exits, .. }: &Outline) -> Option<String> {
    (starts.len() + exits.len() > 0).then(|| note::text(starts, exits))
}

/// Writes rows of whole bytes, the leftmost pixel in the high bit. `ones` picks the pixels to set.
fn write_pixels(
    outline: &Outline,
    ones: impl Fn(u64) -> u64,
    output: &mut impl Write,
    rows: impl FnOnce(RowSink) -> io::Result<()>,
) -> io::Result<()> {
    let mut words = vec![0; outline.width.div_ceil(64) as usize];
    let bytes = outline.width.div_ceil(8) as usize;
    let padding = 8 * bytes as u64 - outline.width;
    rows(&mut |row| {
        words
            .iter_mut()
            .zip(row)
            .for_each(|(word, &open)| *word = ones(open).reverse_bits().to_be());
        let pixels: &mut [u8] = &mut bytemuck::cast_slice_mut(&mut words)[..bytes];
        pixels[bytes - 1] &= u8::MAX << padding;
        output.write_all(pixels)
    })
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
