//! Text for a person, in which each front end writes cells and settings its own way.

use std::fmt;

use crate::Point;

/// The text of an error, with its cells and [`Hint`]s kept apart from its words. It prints cells as
/// `X,Y` and hints as the Rust methods that they stand for.
///
/// ```
/// use mazerace::{Grid, Hint, Point};
/// let mut grid = Grid::from_open_fn(5, 3, |_| true)?;
/// let message = grid.set_open(Point::new(7, 1), false).unwrap_err().message();
/// let text = message.worded(
///     |cell| format!("[{}][{}]", cell.y, cell.x),
///     |hint| match hint {
///         Hint::CellOrder => "the row comes first".into(),
///         other => other.to_string(),
///     },
/// );
/// assert_eq!(text, "the cell [1][7] is outside the 5x3 grid (the row comes first)");
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Words(String),
    Cell(Point),
    Hint(Hint),
}

/// A [`Message`] of strings, cells, hints and other messages, one after another.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl Message {
    pub(crate) fn then(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }

    /// The cells that it names, in order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.0.iter().filter_map(|part| match part {
            Part::Cell(cell) => Some(*cell),
            _ => None,
        })
    }

    /// The hints that it gives, in order.
    pub fn hints(&self) -> impl Iterator<Item = Hint> {
        self.0.iter().filter_map(|part| match part {
            Part::Hint(hint) => Some(*hint),
            _ => None,
        })
    }

    /// The text, with the caller's words for each cell and each hint.
    pub fn worded(&self, cell: impl Fn(Point) -> String, hint: impl Fn(Hint) -> String) -> String {
        let word = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Cell(point) => cell(*point),
            Part::Hint(which) => hint(*which),
        };
        self.0.iter().map(word).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|cell| cell.to_string(), |hint| hint.to_string()))
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(vec![Part::Words(words)])
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Point> for Message {
    fn from(cell: Point) -> Self {
        Self(vec![Part::Cell(cell)])
    }
}

impl From<Hint> for Message {
    fn from(hint: Hint) -> Self {
        Self(vec![Part::Hint(hint)])
    }
}

/// Something that the caller can give, where a [`Message`] names it. Its wording stands as a noun,
/// as in "give … to keep the row".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// The start.
    Start,
    /// The exit.
    Exit,
    /// Both the start and the exit.
    Ends,
    /// Either end, to go with the one gap in the outer wall.
    OtherEnd,
    /// The characters that are wall.
    WallChars,
    /// The characters that are open.
    OpenChars,
    /// The space, as a character that is open.
    OpenSpace,
    /// The characters that mark a start.
    StartChars,
    /// The characters that mark an exit.
    ExitChars,
    /// How a short row goes on.
    Pad,
    /// Walls and open cells the other way round.
    Invert,
    /// The shade below which a pixel is wall.
    Threshold,
    /// This shade as the threshold.
    ThresholdOf(u8),
    /// Text as the format, whatever the file looks like.
    TextFormat,
    /// That the outside of the maze can be walked.
    KeepMargin,
    /// That the outside of the maze is wall.
    BlockMargin,
    /// That the file's values are costs.
    Costs,
    /// What a cost of 0 means.
    Zero,
    /// A whole clause that says how a cell is written.
    CellOrder,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "ReadOptions::starts",
            Self::Exit => "ReadOptions::exits",
            Self::Ends => "ReadOptions::starts and ReadOptions::exits",
            Self::OtherEnd => "ReadOptions::exits or ReadOptions::starts for the other end",
            Self::WallChars => "ReadOptions::wall_chars",
            Self::OpenChars => "ReadOptions::open_chars",
            Self::OpenSpace => "ReadOptions::open_chars(\" \")",
            Self::StartChars => "ReadOptions::start_chars",
            Self::ExitChars => "ReadOptions::exit_chars",
            Self::Pad => "ReadOptions::pad",
            Self::Invert => "ReadOptions::invert",
            Self::Threshold => "ReadOptions::threshold",
            Self::ThresholdOf(shade) => return write!(f, "ReadOptions::threshold({shade})"),
            Self::TextFormat => "ReadOptions::format(Format::Text)",
            Self::KeepMargin => "ReadOptions::keep_margin",
            Self::BlockMargin => "ReadOptions::block_margin",
            Self::Costs => "ReadOptions::costs",
            Self::Zero => "Zero::Wall or Zero::Free",
            Self::CellOrder => "a cell is X,Y: column, then row, from 0,0 at the top left",
        })
    }
}
