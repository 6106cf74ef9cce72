//! Sorting pixels by colour. A pixel's *chroma* is its largest channel less its smallest.

use super::raster::Rgba;
use super::shades::{Counts, Shading};

/// A pixel with more chroma is vivid. It is red, green or blue if that channel leads by as much.
const VIVID: u8 = 64;
/// A pixel with more chroma is tinted, if it is light.
const PALE: u8 = 8;
/// The same for a dark pixel of a JPEG, where a thin line loses most of its colour.
const FADED: u8 = 16;
/// A wall with no more chroma is neutral.
const NEUTRAL: u8 = 40;
/// Neutral walls below this shade are ink. Lighter ones may be the smoothed edges of a colour.
const INK: u16 = 192;
/// In a JPEG, colour bleeds into walls: it adds less than this to their shade, and no more than
/// [`BLED_CHROMA`] to a black one's chroma.
const BLED_SHADE: u8 = 36;
const BLED_CHROMA: u8 = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Red,
    Green,
    Blue,
    /// Vivid in another hue, such as yellow.
    Mixed,
    Tinted,
    /// Too dark and dull to be drawn over a maze, but not neutral.
    Dull,
    Neutral,
}

impl Class {
    /// The classes that may be open whatever their shade.
    pub(super) const PAINT: [Self; 5] =
        [Self::Red, Self::Green, Self::Blue, Self::Mixed, Self::Tinted];

    pub(super) fn may_mark(self) -> bool {
        matches!(self, Self::Red | Self::Green | Self::Blue)
    }
}

/// How many pixels of each class have each shade.
pub(super) struct Census {
    shading: Shading,
    /// The walls' shade, in a JPEG.
    jpeg_walls: Option<u8>,
    counts: [Counts; 7],
}

impl Census {
    pub(super) fn new(shading: Shading) -> Self {
        Self { shading, jpeg_walls: None, counts: [[0; 256]; 7] }
    }

    /// An empty census for a second pass, which allows for what JPEG does to colours.
    pub(super) fn for_jpeg(&self, threshold: u16) -> Self {
        let half = self.ink(threshold) / 2;
        let median = (0..=u8::MAX).find(|&shade| self.ink(u16::from(shade) + 1) >= half);
        Self { jpeg_walls: median, ..Self::new(self.shading) }
    }

    pub(super) fn is_for_jpeg(&self) -> bool {
        self.jpeg_walls.is_some()
    }

    /// Counts a pixel, and returns its shade and its class.
    #[inline]
    pub(super) fn count(&mut self, pixel: Rgba) -> (u8, Class) {
        let shade = self.shading.shade(pixel);
        let grey = pixel[0] == pixel[1] && pixel[1] == pixel[2];
        let class = if grey { Class::Neutral } else { self.classify(pixel, shade) };
        self.counts[class as usize][usize::from(shade)] += 1;
        (shade, class)
    }

    fn classify(&self, [red, green, blue, alpha]: Rgba, shade: u8) -> Class {
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let middle = red.min(green).max(red.max(green).min(blue));
        let showing = |amount: u8| (u16::from(amount) * u16::from(alpha) / 255) as u8;
        let (chroma, lead) = (showing(most - least), showing(most - middle));
        // A faded line is greyish, where black with a colour added is not.
        let bled =
            self.is_for_jpeg() && least < PALE && shade < BLED_SHADE && chroma <= BLED_CHROMA;
        let neutral = if self.is_for_jpeg() { FADED } else { NEUTRAL };
        let tinted = match self.jpeg_walls {
            Some(walls) => chroma > FADED && shade >= walls.saturating_add(BLED_SHADE),
            None => chroma > PALE && shade >= 128,
        };
        match most {
            _ if chroma <= VIVID && tinted => Class::Tinted,
            _ if chroma <= neutral => Class::Neutral,
            _ if chroma <= VIVID || bled => Class::Dull,
            _ if lead <= VIVID => Class::Mixed,
            _ if most == red => Class::Red,
            _ if most == green => Class::Green,
            _ => Class::Blue,
        }
    }

    /// The pixels of a class that are darker than a shade.
    pub(super) fn below(&self, class: Class, shade: u16) -> u64 {
        self.counts[class as usize][..shade.into()].iter().sum()
    }

    /// The dark neutral pixels among the walls.
    pub(super) fn ink(&self, threshold: u16) -> u64 {
        self.below(Class::Neutral, threshold.min(INK))
    }

    /// The coloured pixels that are walls by their shade.
    pub(super) fn paint(&self, threshold: u16) -> u64 {
        Class::PAINT.iter().map(|&class| self.below(class, threshold)).sum()
    }

    /// Whether nothing is drawn but in one of red, green and blue.
    pub(super) fn has_one_colour(&self) -> bool {
        let others = [Class::Mixed, Class::Tinted, Class::Dull, Class::Neutral];
        let primaries = [Class::Red, Class::Green, Class::Blue];
        others.iter().all(|&class| self.below(class, INK) == 0)
            && primaries.iter().filter(|&&class| self.below(class, 256) > 0).count() == 1
    }

    /// The shades to take the threshold from: all but those of a vivid colour that ink outnumbers.
    pub(super) fn shades(&self) -> Counts {
        let vivid = [Class::Red, Class::Green, Class::Blue, Class::Mixed];
        let common = vivid.into_iter().filter(|&class| self.below(class, 256) > self.ink(INK));
        let classes: Vec<_> = common.chain([Class::Tinted, Class::Dull, Class::Neutral]).collect();
        std::array::from_fn(|shade| {
            classes.iter().map(|&class| self.counts[class as usize][shade]).sum()
        })
    }
}
