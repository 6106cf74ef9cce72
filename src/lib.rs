//! A multithreaded search engine for grid mazes.
//!
//! A [`Grid`] holds the walls, a [`Query`] names the ends, and a [`Solver`] answers with an
//! [`Outcome`]. A step goes north, east, south or west, unless a [`Movement`] allows diagonals, and
//! a grid may have [costs](Grid::from_costs). By default the [`Path`] is a shortest one.
//!
//! ```
//! use mazerace::{Grid, NoPath, Point, Query, Solver, Status};
//!
//! let rows = [b"..#.#.",
//!             b"#...#."];
//! let grid = Grid::from_open_fn(6, 2, |cell| rows[cell.y as usize][cell.x as usize] == b'.')?;
//! let start = Point::new(0, 0); // column, then row, from the top left
//!
//! let mut solver = Solver::new(); // keep it: it reuses its threads and memory
//! let outcome = solver.solve(&grid, &Query::new(start, Point::new(3, 0)))?;
//! assert_eq!(outcome.path().unwrap().compass(), "ESEEN");
//! assert!(outcome.is_shortest());
//!
//! // A maze with no path is an answer, not an error.
//! let outcome = solver.solve(&grid, &Query::new(start, Point::new(5, 0)))?;
//! assert_eq!(outcome.status(), Status::NoPath(NoPath::Unreachable));
//!
//! // Of several starts and exits, the nearest pair is taken.
//! let query = Query::many([start], [Point::new(3, 0), Point::new(1, 1)]);
//! assert_eq!(solver.solve(&grid, &query)?.path().unwrap().end(), Point::new(1, 1));
//!
//! // `reach` counts the cells that can be reached.
//! assert_eq!(solver.reach(&grid, &Query::from_starts([start]))?.visited(), 6);
//! # Ok::<(), mazerace::Error>(())
//! ```
//!
//! # Choosing and stopping a search
//!
//! [`Algorithm`] lists the searches. Each obeys a timeout, and a [`CancelToken`] that any thread
//! may cancel.
//!
//! ```
//! use mazerace::generate::{Family, Generator};
//! use mazerace::{Algorithm, CancelToken, Query, Solver, Status};
//! use std::time::Duration;
//!
//! let maze = Generator::new(Family::Braided, 501, 501).seed(7);
//! let grid = maze.grid()?;
//! let token = CancelToken::new();
//! let query = Query::new(maze.start(), maze.exit())
//!     .algorithm(Algorithm::Race) // any path, not always a shortest
//!     .timeout(Duration::from_secs(60))
//!     .cancel_token(&token);
//!
//! let mut solver = Solver::with_threads(4)?;
//! let path = solver.solve(&grid, &query)?.into_path().unwrap();
//! assert_eq!(path.verify(&grid)?, Ok(()));
//!
//! token.cancel();
//! assert_eq!(solver.solve(&grid, &query)?.status(), Status::Cancelled);
//! # Ok::<(), mazerace::Error>(())
//! ```
//!
//! # Modules
//!
//! | Module | For | Feature |
//! |---|---|---|
//! | [`generate`] | Making mazes from a seed | |
//! | [`render`] | Drawing them | `formats`, for PNG |
//! | [`observe`] | Counters, replays and simulated workers | |
//! | [`space`] | The parallel searches on states of your own, such as a puzzle's | |
//! | `format` | Reading and writing maze files | `formats` |
//! | `bands` | Mazes larger than memory | `formats` |
//! | `file` | Solving a file within a budget, in memory or from disk | `formats` and `memory` |
//! | `report` | What a search found, for JSON and CSV | `report` |
//! | `study` | Comparing searches, your own among them, over many mazes | `study` |
//!
//! The feature `memory` adds `MemoryBudget`, which knows how much memory is available. The default
//! feature, `cli`, adds all of these and the `mazerace` program, so set
//! `default-features = false` for the library alone.

#[cfg(feature = "formats")]
pub mod bands;
mod base;
mod cost_map;
mod engine;
#[cfg(all(feature = "formats", feature = "memory"))]
pub mod file;
#[cfg(feature = "formats")]
pub mod format;
pub mod generate;
mod grid;
mod path;
pub mod render;
#[cfg(feature = "report")]
pub mod report;
mod search;
mod simd;
mod solver;
pub mod space;
#[cfg(feature = "study")]
pub mod study;
mod sync;

pub use base::{CancelToken, Error, Hint, Message, Progress};
pub use engine::{NoPath, Order, Status, observe};
pub use grid::{Corners, Direction, Grid, Heading, Movement, Point, StepCost, Zero};
pub use path::{Cost, Extent, MovesFault, Path, PathFault};
pub use simd::Vectors;
#[cfg(feature = "memory")]
pub use solver::MemoryBudget;
pub use solver::{
    Algorithm, CostField, CostValues, Course, DistanceValues, Distances, Facts, Knob, Knobs,
    Outcome, Query, Regions, Solver,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustGuide;
