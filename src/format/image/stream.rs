//! A PNG written as a PBM a row at a time, in memory that depends on its width alone.

use std::io::{self, Write};

use super::colours::Census;
use super::light::Light;
use super::png::BilevelRows;
use super::raster::{self, Input, Raster, Rgba};
use super::source::Source;
use super::stored::note_ends;
use crate::Grid;
use crate::format::admission::Admission;
use crate::format::{Format, Outline, ReadError, ReadErrorKind, ReadOptions};

fn not_streamable(why: &str) -> ReadError {
    ReadError::new(
        ReadErrorKind::NotStreamable,
        format!("{why}, so it cannot be read a row at a time"),
    )
}

pub(in crate::format) fn png_to_pbm(
    input: &mut dyn Input,
    options: &ReadOptions,
    output: &mut dyn Write,
) -> Result<(), ReadError> {
    let shading = options.shading;
    let Raster { width, height, interlaced, note, .. } = Raster::decode(Format::Png, input)?;
    Grid::check_size(width, height)?;
    if interlaced {
        return Err(not_streamable("the PNG is interlaced"));
    }
    let mut ends = [options.starts.clone(), options.exits.clone()];
    for ((role, cells), stored) in
        ["start", "exit"].into_iter().zip(&mut ends).zip(note_ends(&note, (width, height)))
    {
        cells.iter().try_for_each(|cell| cell.require(role, (width, height)))?;
        if cells.is_empty() {
            *cells = stored?;
        }
    }
    let outline = Outline { width, height, starts: &ends[0], exits: &ends[1] };

    input.rewind()?;
    if let Some(mut rows) = BilevelRows::open(input, shading)? {
        write(&outline, output, |row| rows.next(row))?;
        return rows.finish();
    }

    // The threshold depends on all the pixels, which takes a pass of its own.
    let any_size = Admission::default();
    let mut source = Source::new(Format::Png, input, &any_size)?;
    let (mut census, mut light) = (Census::new(shading), Light::new(width, height));
    let (mut image, mut buffer) = (source.raster()?, Vec::new());
    for line in raster::lines(width, height, false) {
        let pixels = image.row(line, &mut buffer)?;
        if pixels.iter().any(|&pixel| census.count(pixel).1.may_mark()) {
            return Err(not_streamable("the PNG has colours, which may mark its ends"));
        }
        light.observe(line, pixels, shading);
    }
    drop(image);
    let counts = census.shades();
    let threshold = light.threshold(shading, &counts, false)?;
    if census.ink(threshold) > 0 && census.paint(threshold) > 0 {
        return Err(not_streamable("the PNG has colours, which may be open"));
    }
    if counts.iter().take(threshold.into()).all(|&count| count == 0) {
        return Err(not_streamable(
            "the PNG shows no wall, and may be white on a transparent ground",
        ));
    }
    let is_open = |pixel: Rgba| u16::from(shading.shade(pixel)) >= threshold;
    let (mut image, mut lines) = (source.raster()?, raster::lines(width, height, false));
    write(&outline, output, |row| {
        lines
            .next()
            .map_or(Ok(()), |line| image.bits(line, &mut buffer, row, |_, pixel| is_open(pixel)))
    })?;
    image.rows.finish()
}

fn write(
    outline: &Outline,
    output: &mut dyn Write,
    mut next_row: impl FnMut(&mut [u64]) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut row = vec![0; outline.width.div_ceil(64) as usize];
    let written = outline.write(Format::Pbm, output, |sink| {
        (0..outline.height).try_for_each(|_| {
            next_row(&mut row).map_err(io::Error::other)?;
            sink(&row)
        })
    });
    written.map_err(|error| error.downcast().unwrap_or_else(ReadError::from))
}
