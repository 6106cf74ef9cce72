//! Why a file could not be solved.

use std::fmt;

use crate::Error;
use crate::format::ReadError;

/// Why a file could not be solved. The message does not name the file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// The file or the query is at fault, or the budget is too small even for bands.
    Failed(ReadError),
    /// The search does not fit, as the error says, and bands cannot stand in for it.
    NeedsWhole(ReadError),
    /// The search does not fit, as the error says, and the file is not a binary PBM.
    NotStreamable(ReadError),
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (error, obstacle) = match self {
            Self::Failed(error) => return error.fmt(f),
            Self::NeedsWhole(error) => (error, "This search needs it whole"),
            Self::NotStreamable(error) => (error, "Only a binary PBM file can stay on disk"),
        };
        write!(f, "the maze does not fit in memory: {error}. {obstacle}")
    }
}

impl std::error::Error for FileError {}

impl From<ReadError> for FileError {
    fn from(error: ReadError) -> Self {
        Self::Failed(error)
    }
}

impl From<Error> for FileError {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}
