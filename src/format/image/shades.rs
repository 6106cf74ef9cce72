//! Telling wall from open in an image.
//!
//! A pixel's *shade* is its lightness over white, from 0 to 255. A wall is any pixel more than
//! [`TOLERANCE`] shades darker than the background, so light grey walls are walls. That would make
//! walls of JPEG noise, so a JPEG is split by Otsu's method. Of just two shades, the darker is wall.

use super::raster::Rgba;
use crate::Hint;
use crate::base::message::message;
use crate::format::{Format, ReadError};

pub(super) const TOLERANCE: u8 = 16;

/// How many pixels have each shade.
pub(super) type Counts = [u64; 256];

/// The caller's choices. Inverting mirrors the shades, so that walls are always the dark side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::format) struct Shading {
    pub(in crate::format) threshold: Option<u8>,
    pub(in crate::format) invert: bool,
}

impl Shading {
    /// Fails if a choice does not apply to the format. Text checks inversion itself.
    pub(in crate::format) fn check_applies(self, format: Format) -> Result<(), ReadError> {
        use Format::{Bmp, Gif, Jpeg, Pbm, Pgm, Png, Ppm};
        let choice = match self {
            _ if matches!(format, Png | Pbm | Pgm | Ppm | Bmp | Gif | Jpeg) => return Ok(()),
            Self { threshold: Some(_), .. } => Hint::Threshold,
            Self { invert: true, .. } if format == Format::Ros => Hint::Invert,
            _ => return Ok(()),
        };
        Err(ReadError::invalid(match format {
            Format::Ros => message!(choice, " is not for a ROS map, whose YAML says what is free"),
            _ => message!(choice, " is for images, but this file's format is ", format.name()),
        }))
    }

    #[inline]
    pub(super) fn shade(self, [red, green, blue, alpha]: Rgba) -> u8 {
        let lightness = (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
        let darkness = ((255 - lightness) * u32::from(alpha) / 255) as u8;
        if self.invert { darkness } else { 255 - darkness }
    }

    /// The threshold to go by before any pixel is seen.
    pub(super) fn guess(self) -> u16 {
        self.threshold.map_or((u8::MAX - TOLERANCE).into(), |given| self.mirror(given.into()))
    }

    /// The darkest shade that is open, or 256 if none is.
    pub(super) fn threshold(self, counts: &Counts, noisy: bool) -> u16 {
        if self.threshold.is_some() {
            return self.guess();
        }
        let split = noisy.then(|| otsu(counts)).flatten();
        split.map_or_else(|| below_background(counts), |split| for_thin_walls(counts, split)).into()
    }

    pub(super) fn describe(self, threshold: u16) -> String {
        let side = if self.invert { "at least as light as" } else { "darker than" };
        format!("pixels {side} {} of 255", self.mirror(threshold))
    }

    pub(super) fn mirror(self, threshold: u16) -> u16 {
        if self.invert { 256 - threshold } else { threshold }
    }
}

/// The darkest shade that is open in an image without noise.
fn below_background(counts: &Counts) -> u8 {
    let mut present = (0..=u8::MAX).filter(|&shade| counts[usize::from(shade)] > 0);
    let darkest = present.next().unwrap_or(0);
    let lightest = present.next_back().unwrap_or(darkest);
    if lightest - darkest <= TOLERANCE {
        // Two values are a mask, however close they are.
        if darkest < lightest && present.next().is_none() {
            return lightest;
        }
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

/// A thin line is pale where it straddles two pixels, and the `split` would leave holes there. So where
/// walls are few, and have room to grow, it moves two fifths of the way to the paper.
fn for_thin_walls(counts: &Counts, split: u8) -> u8 {
    let (dark, light) = counts.split_at(split.into());
    let [dark_pixels, light_pixels] = [dark, light].map(|counts| counts.iter().sum::<u64>());
    if light_pixels < 7 * dark_pixels {
        return split;
    }
    let above: u64 = (0..).zip(light).map(|(above, count)| above * count).sum();
    split + (above / light_pixels * 2 / 5) as u8
}

/// The split with the most variance between its sides, unless the sides hardly differ.
pub(super) fn otsu(counts: &Counts) -> Option<u8> {
    let weight_and_mean = |shades: std::ops::Range<usize>| {
        let weight: f64 = shades.clone().map(|shade| counts[shade] as f64).sum();
        let sum: f64 = shades.map(|shade| shade as f64 * counts[shade] as f64).sum();
        (weight, sum / weight.max(1.0))
    };
    let splits = (1..256).map(|split| {
        let ((dark, low), (light, high)) = (weight_and_mean(0..split), weight_and_mean(split..256));
        (dark * light * (high - low).powi(2), high - low, split as u8)
    });
    let (variance, contrast, split) = splits.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (variance > 0.0 && contrast > TOLERANCE.into()).then_some(split)
}

/// The classifier for one bit a pixel, which takes 64 pixels at a time.
#[derive(Clone, Copy)]
pub(super) struct Bilevel {
    /// For a pixel of 0 and of 1: all ones if it is open.
    open: [u64; 2],
}

impl Bilevel {
    /// The classifier for the colours of 0 and 1, and what it takes as wall.
    pub(super) fn new(colours: [Rgba; 2], shading: Shading) -> (Self, String) {
        let shades = colours.map(|colour| shading.shade(colour));
        let mut counts = [0; 256];
        shades.iter().for_each(|&shade| counts[usize::from(shade)] += 1);
        let threshold = shading.threshold(&counts, false);
        let open = shades.map(|shade| if u16::from(shade) >= threshold { u64::MAX } else { 0 });
        (Self { open }, shading.describe(threshold))
    }

    /// Turns a row whose bytes are pixels, the leftmost in the high bit, into cells in place.
    pub(super) fn classify(self, row: &mut [u64]) {
        for word in row {
            let pixels = u64::from_be(*word).reverse_bits();
            *word = (!pixels & self.open[0]) | (pixels & self.open[1]);
        }
    }
}

/// The classifier for a PBM, and what it takes as wall.
pub(super) fn pbm_shades(shading: Shading) -> (Bilevel, String) {
    let (bilevel, walls) = Bilevel::new([[255; 4], [0, 0, 0, 255]], shading);
    (bilevel, if shading == Shading::default() { "black pixels".into() } else { walls })
}
