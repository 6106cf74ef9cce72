//! The kinds of picture file.

use std::io::{self, Write};

use super::{Drawn, Picture};
use crate::base::extensions::Extensions;

/// A kind of picture file.
///
/// ```
/// use mazerace::render::Medium;
/// assert_eq!(Medium::from_extension("SVG"), Some(Medium::Svg));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// A PNG image.
    #[cfg(feature = "formats")]
    Png,
    /// An SVG image.
    Svg,
    /// Plain text.
    Text,
}

const EXTENSIONS: Extensions<Medium> = Extensions(&[
    #[cfg(feature = "formats")]
    ("png", Medium::Png),
    ("svg", Medium::Svg),
    ("txt", Medium::Text),
]);

impl Medium {
    /// The medium of a file with this extension, in either case and without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        EXTENSIONS.find(extension)
    }

    /// All those extensions, in words for a person.
    pub fn extensions() -> String {
        EXTENSIONS.list()
    }
}

impl Picture<'_> {
    /// Writes the picture in this medium.
    pub fn write(&self, medium: Medium, out: impl Write) -> io::Result<Drawn> {
        match medium {
            #[cfg(feature = "formats")]
            Medium::Png => self.write_png(out),
            Medium::Svg => self.write_svg(out),
            Medium::Text => self.write_text(out),
        }
    }
}
