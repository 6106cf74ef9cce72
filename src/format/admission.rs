//! The caller's say on whether a maze of some size may be read into memory.

use std::fmt;
use std::sync::Arc;

use crate::Error;

type Check = dyn Fn(u64, u64, u64) -> Result<(), Error> + Send + Sync;

#[derive(Clone, Default)]
pub(super) struct Admission(pub(super) Option<Arc<Check>>);

impl Admission {
    pub(super) fn check(&self, width: u64, height: u64) -> Result<(), Error> {
        self.check_with_costs(width, height, 0)
    }

    pub(super) fn check_with_costs(
        &self,
        width: u64,
        height: u64,
        bytes: u64,
    ) -> Result<(), Error> {
        crate::Grid::check_size(width, height)?;
        self.0.as_ref().map_or(Ok(()), |check| check(width, height, bytes))
    }
}

impl fmt::Debug for Admission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Some(check)" } else { "None" })
    }
}
