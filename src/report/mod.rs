//! What a search found, in the form that the program prints and Python returns.
//!
//! [`Report`], [`RowReport`] and [`FieldReport`] implement `Serialize`, as do [`Facts`](crate::Facts),
//! [`Stats`](crate::observe::Stats) and its parts. Their keys are those of the program's JSON, and
//! times are in milliseconds.
//!
//! ```
//! use mazerace::Solver;
//! use mazerace::file::Loaded;
//! use mazerace::format::ReadOptions;
//! use mazerace::report::Report;
//! use std::time::Duration;
//!
//! let loaded = Loaded::new(ReadOptions::new().read(&b"S..E\n"[..])?, Duration::ZERO)?;
//! let outcome = Solver::new().solve(loaded.maze.grid(), &loaded.query())?;
//! let json = serde_json::to_string(&Report::new(&loaded, &outcome))?;
//! assert!(json.starts_with(r#"{"status":"found","reason":null,"nearest_open":null,"steps":3,"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod counters;
mod facts;
mod field;
mod finding;
mod knobs;
mod row;
mod search;
mod words;
mod world;

pub use cells::Cells;
pub use field::FieldReport;
pub use finding::Finding;
pub use row::RowReport;
pub use search::Report;
pub use words::{count, grouped};

use std::time::Duration;

use crate::Point;

/// A time as reports give it.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

fn x_y(cell: Point) -> [u64; 2] {
    [cell.x, cell.y]
}
