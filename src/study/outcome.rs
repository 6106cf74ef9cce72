//! How a study ends.

use std::{fmt, io};

use crate::Error;

/// What a study showed. It prints as the tables of `mazerace study`.
#[derive(Debug, Clone)]
pub struct Summary {
    pub(super) table: String,
    pub(super) runs: u64,
    pub(super) is_complete: bool,
    pub(super) warnings: Vec<String>,
}

impl Summary {
    /// The rows of `runs.csv`.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// False if it was cancelled. The tables and the report then cover the runs so far.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The reasons to doubt its times, such as a busy machine. The report shows them too.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table)
    }
}

/// Why a study has no report.
#[derive(Debug)]
#[non_exhaustive]
pub enum StudyError {
    /// The design is not valid, or a maze or a search failed.
    Failed(Error),
    /// A file could not be written, or belongs to an earlier study.
    Io(io::Error),
    /// A search gave a wrong answer.
    #[non_exhaustive]
    Wrong {
        /// The search, the maze, and what was wrong.
        fault: String,
        /// The rows that `runs.csv` had by then.
        runs: u64,
    },
}

impl fmt::Display for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
            Self::Wrong { fault, .. } => f.write_str(fault),
        }
    }
}

impl std::error::Error for StudyError {}

impl From<Error> for StudyError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for StudyError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
