//! Telling wall from open in an image, row by row, whichever decoder the rows come from.
//!
//! A pixel's *shade* is its lightness over white, from 0 to 255. A wall is any pixel more than
//! [`TOLERANCE`] shades darker than the background, so light grey walls are walls.

use super::ReadError;
use crate::Grid;

const TOLERANCE: u8 = 16;

/// Red, green, blue and alpha.
pub(super) type Rgba = [u8; 4];

#[inline]
fn shade([red, green, blue, alpha]: Rgba) -> u8 {
    let lightness = (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
    (255 - (255 - lightness) * u32::from(alpha) / 255) as u8
}

/// Classifies an image, and says what was taken as wall. `scan` feeds every row to the classifier.
/// It runs once on the guess that the background is white, and again only if that misjudged a pixel.
pub(super) fn classify(
    mut scan: impl FnMut(&mut Classifier) -> Result<Grid, ReadError>,
) -> Result<(Grid, String), ReadError> {
    let guess = u8::MAX - TOLERANCE;
    let mut classifier = Classifier { threshold: guess, counts: [0; 256] };
    let mut grid = scan(&mut classifier)?;
    let threshold = threshold(&classifier.counts);
    if classifier.counts[threshold.into()..guess.into()].iter().any(|&count| count > 0) {
        drop(grid);
        classifier.threshold = threshold;
        grid = scan(&mut classifier)?;
    }
    Ok((grid, describe(threshold)))
}

/// The darkest shade that is open, given how many pixels have each.
fn threshold(counts: &[u64; 256]) -> u8 {
    let mut present = (0..=u8::MAX).filter(|&shade| counts[usize::from(shade)] > 0);
    let darkest = present.next().unwrap_or(0);
    let lightest = present.next_back().unwrap_or(darkest);
    if lightest - darkest <= TOLERANCE {
        // One shade is all wall or all open.
        return if lightest < 128 { lightest + 1 } else { darkest.min(u8::MAX - TOLERANCE) };
    }
    // The background is the shade that a tenth of the light pixels reach, so that a few
    // brighter specks do not turn tinted corridors into walls.
    let middle = darkest.midpoint(lightest) + 1;
    let light: u64 = counts[middle.into()..].iter().sum();
    let mut lighter = 0;
    let background = (middle..=lightest).rev().find(|&shade| {
        lighter += counts[usize::from(shade)];
        lighter * 10 >= light
    });
    background.unwrap_or(lightest).saturating_sub(TOLERANCE).max(darkest + 1).min(255 - TOLERANCE)
}

fn describe(threshold: u8) -> String {
    format!("pixels darker than {threshold} of 255")
}

/// Turns rows of colours into rows of cells, and counts the shades that it sees.
pub(super) struct Classifier {
    threshold: u8,
    counts: [u64; 256],
}

impl Classifier {
    /// Writes the cells of `samples`, which has `N` bytes a pixel, to the front of `row`.
    #[inline]
    pub(super) fn classify<const N: usize>(
        &mut self,
        samples: &[u8],
        colour: impl Fn([u8; N]) -> Rgba,
        row: &mut [u64],
    ) {
        for (word, pixels) in row.iter_mut().zip(samples.as_chunks().0.chunks(64)) {
            *word = pixels.iter().rev().fold(0, |cells, &pixel| {
                let shade = shade(colour(pixel));
                self.counts[usize::from(shade)] += 1;
                cells << 1 | u64::from(shade >= self.threshold)
            });
        }
    }
}

/// The classifier for one bit a pixel, which takes 64 pixels at a time.
#[derive(Clone, Copy)]
pub(super) struct Bilevel {
    /// For a pixel of 0 and of 1: all ones if it is open.
    open: [u64; 2],
}

impl Bilevel {
    pub(super) const ONE_IS_WALL: Self = Self { open: [u64::MAX, 0] };

    /// The classifier for the colours of 0 and 1, and what it takes as wall.
    pub(super) fn new(colours: [Rgba; 2]) -> (Self, String) {
        let shades = colours.map(shade);
        let mut counts = [0; 256];
        shades.iter().for_each(|&shade| counts[usize::from(shade)] += 1);
        let threshold = threshold(&counts);
        let open = shades.map(|shade| if shade >= threshold { u64::MAX } else { 0 });
        (Self { open }, describe(threshold))
    }

    /// Turns a row whose bytes are pixels, the leftmost in the high bit, into cells in place.
    pub(super) fn classify(self, row: &mut [u64]) {
        for word in row {
            let pixels = u64::from_be(*word).reverse_bits();
            *word = (!pixels & self.open[0]) | (pixels & self.open[1]);
        }
    }
}
