//! The two kinds of end, as messages name them.

use std::fmt;

use super::{ReadError, ReadErrorKind};
use crate::base::message::message;
use crate::{Hint, Message};

#[derive(Clone, Copy)]
pub(super) enum Role {
    Start,
    Exit,
}

impl Role {
    pub(super) const BOTH: [Self; 2] = [Self::Start, Self::Exit];

    /// How to give this end's cells.
    pub(super) fn cells(self) -> Hint {
        match self {
            Self::Start => Hint::Start,
            Self::Exit => Hint::Exit,
        }
    }

    /// How to give the characters that mark it.
    pub(super) fn characters(self) -> Hint {
        match self {
            Self::Start => Hint::StartChars,
            Self::Exit => Hint::ExitChars,
        }
    }

    /// The error for an end that cannot be told.
    pub(super) fn untold(self, why: impl Into<Message>) -> ReadError {
        let message = message!(format!("cannot tell the {self}: "), why, "; give ", self.cells());
        ReadError::new(ReadErrorKind::Ends, message)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::Exit => "exit",
        })
    }
}
