//! Why a file could not be read as a maze.

use std::{fmt, io};

use crate::base::message::message;
use crate::{Error, Message};

/// What is wrong with a maze file, and where. The message does not name the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    message: Message,
    place: Option<(u64, Option<u64>)>,
}

/// The kinds of [`ReadError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not open or read the file, or start a thread to read it.
    Io(io::ErrorKind),
    /// The file is damaged, ambiguous, or in no known format.
    Invalid,
    /// The maze is past a limit, or there is no memory for it.
    TooLarge,
    /// An end cannot be told from the file, or lies outside the grid.
    Ends,
    /// The maze, or a search of it, needs more memory than the caller allows.
    OverBudget,
    /// A file of this kind can be read only whole, and the call does not do that.
    NotStreamable,
    /// The caller's [`CancelToken`](crate::CancelToken) stopped the reading.
    Cancelled,
}

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), place: None }
    }

    pub(super) fn invalid(message: impl Into<Message>) -> Self {
        Self::new(ReadErrorKind::Invalid, message)
    }

    pub(super) fn at(self, line: u64, column: u64) -> Self {
        Self { place: Some((line, Some(column))), ..self }
    }

    pub(super) fn on_line(self, line: u64) -> Self {
        Self { place: Some((line, None)), ..self }
    }

    pub(super) fn followed_by(self, more: Message) -> Self {
        Self { message: self.message.then(more), ..self }
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The text that it prints, with its cells and hints, for a front end to word its own way.
    pub fn message(&self) -> Message {
        let place = match self.place {
            Some((line, Some(column))) => format!("line {line}, column {column}: "),
            Some((line, None)) => format!("line {line}: "),
            None => String::new(),
        };
        message!(place, self.message.clone())
    }

    /// The line of the fault in a text file, from 1.
    pub fn line(&self) -> Option<u64> {
        self.place.map(|(line, _)| line)
    }

    /// The column of the fault in a text file, in characters from 1.
    pub fn column(&self) -> Option<u64> {
        self.place.and_then(|(_, column)| column)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(ReadErrorKind::Io(error.kind()), error.to_string())
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Size { width, height } if width > 0 && height > 0 => ReadErrorKind::TooLarge,
            Error::OutOfMemory { .. } => ReadErrorKind::TooLarge,
            Error::OverBudget { .. } => ReadErrorKind::OverBudget,
            Error::Outside { .. } => ReadErrorKind::Ends,
            Error::Cancelled => ReadErrorKind::Cancelled,
            Error::Thread(_) => ReadErrorKind::Io(io::ErrorKind::Other),
            _ => ReadErrorKind::Invalid,
        };
        Self::new(kind, error.message())
    }
}
