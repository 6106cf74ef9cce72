//! The library's errors as Python's built-in exceptions.

use std::io;
use std::path::Path;

use mazerace::Error;
use mazerace::format::{ReadError, ReadErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::OutOfMemory { .. } | Error::OverBudget { .. } => PyMemoryError::new_err(message),
        Error::Thread(_) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn reading(path: &Path, error: ReadError) -> PyErr {
    let message = format!("{}: {error}", path.display());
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

/// A generator that is over its budget says so in words, since it also names the families that fit.
pub fn generating(error: Error) -> PyErr {
    match error {
        Error::Invalid(why) if why.contains("of memory") => PyMemoryError::new_err(why),
        error => raise(error),
    }
}
