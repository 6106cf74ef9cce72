//! The C interface. The comments on its public items become those of `include/mazerace.h`.
//!
//! A handle is a `Box`, and a pointer that may be null is an `Option`, so only strings and arrays
//! need `unsafe`. Every function that runs the library does so inside [`error::guard`].

mod arguments;
mod batch;
mod cancel;
mod costs;
mod distances;
mod error;
mod facts;
mod frame;
mod grid;
mod load;
mod memory;
mod outcome;
mod point;
mod query;
mod read_options;
mod routes;
mod solver;
mod wording;

use std::ffi::c_char;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
