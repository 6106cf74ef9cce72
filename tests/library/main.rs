//! The library, through its public interface. One program, since each takes time to link.

mod bands;
mod embedding;
mod files;
mod generate;
mod observe;
mod pictures;
mod searches;
mod spaces;
#[cfg(feature = "study")]
mod study;
