//! Reading a path back from the bits that a search has left in its planes.

pub(crate) mod doors;
pub(crate) mod halves;
pub(crate) mod marks;
