//! A multithreaded search engine for grid mazes.

mod error;
#[cfg(feature = "formats")]
pub mod format;
pub mod generate;
mod grid;
mod list;
mod pages;
pub mod render;
mod search;
mod simd;
mod sync;

pub use error::Error;
pub use grid::{Direction, Grid, Path, PathFault, Point};
pub use search::{Algorithm, CancelToken, NoPath, Order, Outcome, Query, Solver, Status};
