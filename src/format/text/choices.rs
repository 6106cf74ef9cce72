//! The part of [`ReadOptions`] that overrides what is guessed about text.

use super::legend::Legend;
use crate::Hint;
use crate::base::message::message;
use crate::format::{Format, ReadError, ReadOptions};

/// How a row of text that is shorter than the others goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Padding {
    /// As walls.
    Wall,
    /// As open cells.
    Open,
}

#[derive(Debug, Clone, Default)]
pub(in crate::format) struct Choices {
    pub(super) legend: Legend,
    pub(super) pad: Option<Padding>,
}

impl Choices {
    pub(in crate::format) fn first_made(&self) -> Option<Hint> {
        let given = self.legend.kinds().into_iter().find(|(_, all)| !all.is_empty());
        given.map(|(choice, _)| choice).or(self.pad.map(|_| Hint::Pad))
    }

    pub(in crate::format) fn refuse_unless_text(&self, format: Format) -> Result<(), ReadError> {
        match self.first_made() {
            Some(choice) if !matches!(format, Format::Text | Format::Json | Format::Map) => {
                Err(ReadError::invalid(message!(
                    choice,
                    " is for text, and this file is ",
                    format.name()
                )))
            }
            _ => Ok(()),
        }
    }
}

/// The choices for text. A file of another format is refused if one of them is made.
impl ReadOptions {
    /// Takes these characters as wall, in place of the usual ones.
    ///
    /// ```
    /// # use mazerace::{Point, format::ReadOptions};
    /// let options = ReadOptions::new().wall_chars("*").open_chars(",");
    /// let maze = options.start_chars("m").exit_chars("c").read("m*c\n,,,".as_bytes())?;
    /// assert_eq!(maze.exits()?.cells(), [Point::new(2, 0)]);
    /// # Ok::<(), mazerace::format::ReadError>(())
    /// ```
    pub fn wall_chars(mut self, characters: &str) -> Self {
        self.text.legend.walls = characters.into();
        self
    }

    /// Takes these characters as open, as well as the usual ones.
    pub fn open_chars(mut self, characters: &str) -> Self {
        self.text.legend.open = characters.into();
        self
    }

    /// Takes these characters, in either case, as starts, in place of the usual ones.
    pub fn start_chars(mut self, characters: &str) -> Self {
        self.text.legend.starts = characters.into();
        self
    }

    /// Takes these characters, in either case, as exits, in place of the usual ones.
    pub fn exit_chars(mut self, characters: &str) -> Self {
        self.text.legend.exits = characters.into();
        self
    }

    /// Fills short and empty rows with this. By default a short row goes on as open if the space
    /// is the open character, and otherwise as wall.
    pub fn pad(mut self, padding: Padding) -> Self {
        self.text.pad = Some(padding);
        self
    }

    pub(super) fn refuse_pad_and_invert(&self, what: &str) -> Result<(), ReadError> {
        match self.text.pad.map(|_| Hint::Pad).or(self.shading.invert.then_some(Hint::Invert)) {
            Some(choice) => Err(ReadError::invalid(message!(choice, " does not apply to ", what))),
            None => Ok(()),
        }
    }
}
