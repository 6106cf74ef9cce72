//! The library's errors as Python's built-in exceptions.

use std::io;
use std::path::Path;

use mazerace::file::FileError;
use mazerace::format::{ReadError, ReadErrorKind};
use mazerace::{Error, Status};
use pyo3::PyErr;
use pyo3::exceptions::{
    PyInterruptedError, PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError,
};

use crate::wording::with_keywords;

pub fn raise(error: Error) -> PyErr {
    let message = with_keywords(&error.message());
    match error {
        Error::OutOfMemory { .. } | Error::OverBudget { .. } | Error::TooLarge(_) => {
            PyMemoryError::new_err(message)
        }
        Error::Thread(_) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// For work that gives an array or nothing, and ended before its last `part`.
pub fn stopped(status: Status, part: &str) -> PyErr {
    match status {
        Status::NoPath(why) => PyValueError::new_err(why.to_string()),
        Status::TimedOut => {
            PyTimeoutError::new_err(format!("the timeout came before the last {part}"))
        }
        _ => PyInterruptedError::new_err(format!("cancelled before the last {part}")),
    }
}

pub fn reading(path: &Path, error: ReadError) -> PyErr {
    let message = format!("{}: {}", path.display(), with_keywords(&error.message()));
    match error.kind() {
        ReadErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        ReadErrorKind::TooLarge | ReadErrorKind::OverBudget => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn opening(path: &Path, error: FileError) -> PyErr {
    match error {
        FileError::Failed(error) => reading(path, error),
        error => PyMemoryError::new_err(format!("{}: {error}", path.display())),
    }
}

/// Writing to memory fails for a bad request, for want of memory, or if a file that is drawn fails.
pub fn writing(error: io::Error) -> PyErr {
    match error.downcast::<Error>() {
        Ok(error) => raise(error),
        Err(error) => match error.kind() {
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData | io::ErrorKind::Other => {
                PyValueError::new_err(error.to_string())
            }
            _ => error.into(),
        },
    }
}
