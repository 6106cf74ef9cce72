//! The formats with one bit a cell: PBM and PNG. Both keep the ends as a [`note`].

use std::io::{self, Write};

use png::{BitDepth, ColorType};

use super::{Outline, RowSink};
use crate::format::{PngHeader, note};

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
    let mut header =
        PngHeader::new(outline.width, outline.height, ColorType::Grayscale, BitDepth::One);
    header.note = note_of(outline);
    header.encode(output, |mut pixels| write_pixels(outline, |open| open, &mut pixels, rows))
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
