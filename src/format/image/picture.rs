//! An image with shades or colours: which of its pixels are walls, and which mark its ends.

use super::colours::Census;
use super::grid_lines::GridLines;
use super::light::Light;
use super::marks::Marks;
use super::raster::{self, Input};
use super::shades::{Counts, Shading};
use super::source::Source;
use super::stored::noted;
use super::{plane, png};
use crate::Hint;
use crate::base::message::message;
use crate::format::{Decoded, Format, ReadError, ReadOptions, costs};

pub(super) fn read(
    format: Format,
    input: &mut dyn Input,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let shading = options.shading;
    let noisy = format == Format::Jpeg;
    let is_grey = format == Format::Pgm || format == Format::Png && png::is_grey(input)?;
    let mut source = Source::new(format, input, &options.admission)?;

    // One pass on the guess that the background is white, and another only if that misjudged a pixel.
    let guess = shading.guess();
    let mut raster = source.raster()?;
    let (width, height) = (raster.width, raster.height);
    let note = raster.note.clone();
    let mut marks = Marks::new(width, height, Census::new(shading));
    let mut light = Light::new(width, height);
    let (mut clearest, mut densest) = (u8::MAX, 0);
    let mut pixels = Vec::new();
    let mut grid = raster::assemble(width, height, raster.interlaced, |line, row| {
        raster.bits(line, &mut pixels, row, |cell, pixel| {
            (clearest, densest) = (clearest.min(pixel[3]), densest.max(pixel[3]));
            u16::from(marks.observe(cell, pixel)) >= guess
        })?;
        light.observe(line, &pixels, shading);
        Ok(())
    })?;
    raster.rows.finish()?;
    drop(raster);
    let counts = marks.census.shades();
    // Faint lines show now, and may not under the final threshold.
    let mut lines = GridLines::find(&grid);
    let may_be_costs = is_grey && shading == Shading::default() && has_many_shades(&counts);
    let or_costs = |error: ReadError| match may_be_costs {
        true => error.followed_by(costs::advice()),
        false => error,
    };
    let threshold = match lines {
        Some(_) => shading.threshold(&counts, noisy),
        None => light.threshold(shading, &counts, noisy).map_err(or_costs)?,
    };
    let mut lines_are_walls = lines.is_some();
    let doubtful = usize::from(guess.min(threshold))..usize::from(guess.max(threshold));
    if noisy || counts[doubtful].iter().any(|&count| count > 0) {
        drop(grid);
        if noisy {
            marks = Marks::new(width, height, marks.census.for_jpeg(threshold));
        }
        grid = source.raster()?.cells(|cell, pixel| {
            let shade = if noisy { marks.observe(cell, pixel) } else { shading.shade(pixel) };
            u16::from(shade) >= threshold
        })?;
        let left = GridLines::find(&grid);
        lines_are_walls = left.is_some();
        lines = left.or(lines);
    }

    let given = [&options.starts[..], &options.exits].concat();
    let [starts, exits] = marks.apply(&mut grid, threshold, lines.is_some(), &given)?;
    let mut walls = shading.describe(threshold);
    if lines.is_some_and(|lines| lines.erase(&mut grid)) {
        walls += ", grid lines aside";
    } else if lines_are_walls && shading.threshold.is_none() {
        return Err(ReadError::invalid(message!(
            "grid lines shut in every square, and cannot be told from the walls: ",
            "if they are fainter, give ",
            Hint::Threshold,
            " with a shade between the two; or save the image without them",
        )));
    }
    if (clearest, densest) == (0, u8::MAX) && plane::wall_bounds(&grid).is_none() {
        return Err(ReadError::invalid(message!(
            "nothing shows over white, so the walls may be white on a transparent ground: ",
            "save the image on black, and give ",
            Hint::Invert,
        )));
    }
    let is_mostly_wall = shading == Shading::default() && 4 * grid.open_cells() < width * height;
    let below_shadow = (light.below_shadow(&grid, threshold))
        .filter(|_| shading.threshold.is_none())
        .and_then(|shade| shading.mirror(shade.into()).try_into().ok());
    let unmarked = Decoded::unmarked(grid, format, walls);
    let decoded = Decoded {
        starts,
        exits,
        painted: true,
        is_mostly_wall,
        may_be_costs,
        below_shadow,
        ..unmarked
    };
    Ok(noted(decoded, &note))
}

/// Whether there are several shades, and no two of them make most of the image, as paper and ink would.
fn has_many_shades(counts: &Counts) -> bool {
    let mut counts = *counts;
    counts.sort_unstable();
    let [.., second, first] = counts;
    4 * (first + second) < 3 * counts.iter().sum::<u64>()
}
