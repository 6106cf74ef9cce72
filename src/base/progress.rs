//! Telling a caller how far long work has got.

use std::fmt;
use std::sync::Arc;

/// How far some work has got. The call that takes the callback says what is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work so far.
    pub done: u64,
    /// All of the work, or an estimate of the most that there can be. Never less than `done`.
    pub total: u64,
}

/// A caller's callback, if there is one.
#[derive(Clone, Default)]
pub(crate) struct Reporter(Option<Arc<dyn Fn(Progress) + Send + Sync>>);

impl Reporter {
    pub(crate) fn new(callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    pub(crate) fn is_heard(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        if let Some(callback) = &self.0 {
            callback(Progress { done, total: total.max(done) });
        }
    }
}

impl fmt::Debug for Reporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_heard() { "Some(callback)" } else { "None" })
    }
}
