//! Solving a file within a budget of memory: in memory if the search fits, and otherwise from disk,
//! by [`bands`](crate::bands). [`FileSolver::follow`] shows how to draw a saved path within it.
//!
//! ```
//! use mazerace::file::{FileSolver, Solution};
//! use mazerace::format::ReadOptions;
//! use mazerace::{Point, Query};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("open.pbm");
//! std::fs::write(&path, [&b"P4 1000 1000\n"[..], &[0; 125_000]].concat())?;
//! let query = Query::new(Point::new(0, 0), Point::new(999, 999));
//!
//! let solution = FileSolver::new().memory(500_000).solve(&path, &ReadOptions::new(), &query)?;
//! assert!(matches!(solution, Solution::OnDisk(..)));
//! assert_eq!(solution.into_path()?.unwrap().steps(), 1998);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod loaded;
mod picture;
mod solver;
mod work;

pub use error::FileError;
pub use loaded::{Loaded, Opened, Solution};
pub use solver::FileSolver;
pub use work::Work;
