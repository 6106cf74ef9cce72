//! The library's errors as Python's built-in exceptions.

use std::io;
use std::path::Path;

use mazerace::Error;
use mazerace::format::{ReadError, ReadErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};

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

pub fn reading(path: &Path, error: ReadError) -> PyErr {
    let message = format!("{}: {}", path.display(), with_keywords(&error.message()));
    match error.kind() {
        ReadErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        ReadErrorKind::TooLarge | ReadErrorKind::OverBudget => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Writing to memory fails only for a bad request, or for want of memory.
pub fn writing(error: io::Error) -> PyErr {
    match error.downcast::<Error>() {
        Ok(error) => raise(error),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => error.into(),
        Err(error) => PyValueError::new_err(error.to_string()),
    }
}
