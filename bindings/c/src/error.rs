//! Error codes and their messages, and the guard that keeps panics from reaching C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use mazerace::Error;
use mazerace::format::{ReadError, ReadErrorKind};

use crate::wording::with_functions;

/// Whether a call was carried out. A maze with no path is not an error: see MazeraceStatus.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MazeraceError {
    /// It was.
    None = 0,
    /// An argument is NULL or not valid.
    Invalid = 1,
    /// A cell lies outside the grid.
    Outside = 2,
    /// The system refused memory, the work is over its budget, or a file's maze is too large.
    Memory = 3,
    /// The system refused to start a thread.
    Thread = 4,
    /// A file could not be opened or read.
    Io = 5,
    /// A file is damaged, ambiguous, or in no known format.
    Format = 6,
    /// A file's start or exit cannot be told.
    Ends = 7,
    /// A fault in mazerace itself. The handles remain usable.
    Internal = 8,
}

pub struct Failure {
    code: MazeraceError,
    message: String,
}

impl Failure {
    pub fn invalid(message: String) -> Self {
        Self { code: MazeraceError::Invalid, message }
    }

    pub fn code(&self) -> MazeraceError {
        self.code
    }

    /// Names the query of a batch that failed.
    pub fn of_query(self, index: usize) -> Self {
        Self { message: format!("`queries[{index}]`: {}", self.message), ..self }
    }

    pub fn reading(path: &str, error: ReadError) -> Self {
        let code = match error.kind() {
            ReadErrorKind::Io(_) => MazeraceError::Io,
            ReadErrorKind::TooLarge | ReadErrorKind::OverBudget => MazeraceError::Memory,
            ReadErrorKind::Ends => MazeraceError::Ends,
            _ => MazeraceError::Format,
        };
        Self { code, message: format!("{path}: {}", with_functions(&error.message())) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Outside { .. } => MazeraceError::Outside,
            Error::OutOfMemory { .. } | Error::OverBudget { .. } | Error::TooLarge(_) => {
                MazeraceError::Memory
            }
            Error::Thread(_) => MazeraceError::Thread,
            _ => MazeraceError::Invalid,
        };
        Self { code, message: with_functions(&error.message()) }
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Turns a failure or a panic into a code, and keeps its message.
pub fn guard(call: impl FnOnce() -> Result<(), Failure>) -> MazeraceError {
    // A solver takes its scratch memory out for a search, so unwinding leaves it sound.
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure { code: MazeraceError::Internal, message: format!("internal error: {text}") })
    });
    let Err(Failure { code, message }) = result else { return MazeraceError::None };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // The storage is gone in an `atexit` handler, where the code alone must do.
    let _ = MESSAGE.try_with(|kept| kept.replace(message));
    code
}

/// What went wrong in this thread's last failed call, in UTF-8; "" if none has failed. The text
/// lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_error_message() -> *const c_char {
    MESSAGE.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message_of_its_own_thread() {
        let message = || MESSAGE.with_borrow(CString::clone);
        assert_eq!(guard(|| panic!("lost\0{}", line!() > 0)), MazeraceError::Internal);
        assert_eq!(message().to_str(), Ok("internal error: lost\\0true"));
        assert!(std::thread::spawn(message).join().unwrap().is_empty());
    }
}
