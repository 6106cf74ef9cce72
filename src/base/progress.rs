//! Telling a caller how far long work has got, and hearing whether to go on.

use std::fmt;
use std::sync::Arc;

use super::{CancelToken, Error};

/// How far some work has got. The call that takes the callback says what is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work so far.
    pub done: u64,
    /// All of the work, or an estimate of the most that there can be. Never less than `done`.
    pub total: u64,
}

/// A caller's callback and token, if there are any.
#[derive(Clone, Default)]
pub(crate) struct Reporter {
    callback: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    token: Option<CancelToken>,
}

impl Reporter {
    pub(crate) fn new(callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self::default().calling(callback)
    }

    pub(crate) fn calling(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { callback: Some(Arc::new(callback)), ..self }
    }

    pub(crate) fn obeying(self, token: &CancelToken) -> Self {
        Self { token: Some(token.clone()), ..self }
    }

    pub(crate) fn token(&self) -> Option<&CancelToken> {
        self.token.as_ref()
    }

    pub(crate) fn is_heard(&self) -> bool {
        self.callback.is_some()
    }

    /// Fails if the caller has cancelled the work.
    pub(crate) fn proceed(&self) -> Result<(), Error> {
        match &self.token {
            Some(token) if token.is_cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        if let Some(callback) = &self.callback {
            callback(Progress { done, total: total.max(done) });
        }
    }
}

impl fmt::Debug for Reporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_heard() { "Some(callback)" } else { "None" })
    }
}
