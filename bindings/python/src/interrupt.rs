//! Work that leaves the GIL free, and that Ctrl-C stops.
//!
//! Python runs signal handlers on its main thread alone, and only when asked. So long work goes to
//! a thread of its own, while the caller's thread waits and asks.

use std::convert::Infallible;
use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use mazerace::{CancelToken, Error};
use pyo3::prelude::*;

use crate::error::raise;

/// Work on this many cells ends before a person would notice, and is not worth a thread.
pub const BRIEF: u64 = 1 << 22;
const POLL: Duration = Duration::from_millis(10);

/// Runs `work`, which visits about `cells` cells at most. Its token is cancelled if a signal's
/// handler raises an exception, which is passed on, or if the `threading.Event` is set.
pub fn run<T: Send>(
    py: Python<'_>,
    cells: u64,
    event: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&CancelToken) -> T + Send,
) -> PyResult<T> {
    let token = &CancelToken::new();
    let poll = || {
        py.check_signals()?;
        if event.map_or(Ok(false), |event| event.call_method0("is_set")?.is_truthy())? {
            token.cancel();
        }
        PyResult::Ok(())
    };
    poll()?;
    if cells <= BRIEF {
        return Ok(py.detach(|| work(token)));
    }
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the work returns or unwinds.
        let (working, mut ended) = channel::<Infallible>();
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _working = working;
            work(token)
        });
        let worker = worker.map_err(|error| raise(Error::Thread(error.to_string())))?;
        let mut raised = Ok(());
        while raised.is_ok() {
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(POLL)) != Err(RecvTimeoutError::Timeout) {
                break;
            }
            raised = poll().inspect_err(|_| token.cancel());
        }
        let result = py.detach(|| worker.join());
        raised.map(|()| result.unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
