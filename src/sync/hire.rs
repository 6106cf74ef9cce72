//! Starting threads where address space may be short.
//!
//! A thread that gets its stack, and then no address space to start in, aborts the process. So where
//! that may happen, threads start one at a time, each with room to spare.

use std::sync::mpsc;

use super::primitives::{Builder, JoinHandle};
use crate::Error;
use crate::base::pages::has_room;

const STACK_BYTES: usize = 2 << 20;
/// The most address space that a thread takes: glibc maps 128 MiB to make its arena.
const THREAD_BYTES: usize = STACK_BYTES + (129 << 20);

pub(super) struct Hiring {
    is_tight: bool,
}

impl Hiring {
    /// For so many new threads.
    pub(super) fn new(threads: usize) -> Self {
        Self { is_tight: !has_room(threads.saturating_mul(THREAD_BYTES)) }
    }

    pub(super) fn start(
        &self,
        worker: usize,
        life: impl FnOnce() + Send + 'static,
    ) -> Result<JoinHandle<()>, Error> {
        if self.is_tight && !has_room(2 * STACK_BYTES) {
            return Err(Error::Thread("no room for its stack".into()));
        }
        let (started, has_started) = mpsc::channel();
        let builder = Builder::new().name(format!("mazerace-{worker}")).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || {
            let _ = started.send(());
            life();
        });
        let thread = thread.map_err(|error| Error::Thread(error.to_string()))?;
        if self.is_tight {
            let _ = has_started.recv();
        }
        Ok(thread)
    }
}
