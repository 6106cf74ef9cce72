//! A shortest path, a block at a time.
//!
//! The maze is cut into the skeleton search's blocks, which share their outer rows and columns,
//! the *lines*. A block takes *offers*, each a distance from the starts to a cell on a line, spreads
//! them through its cells, and offers its neighbours what has improved on its other lines. The
//! [`search`] takes blocks in order of their best offer, until none could better the path in hand.
//! A block may be taken many times, and any order ends with the same distances, so several are
//! taken at once.
//!
//! A block with few junctions is held as a [`sketch`], and any other as a [`field`]. Both wait in
//! the [`store`], in memory or on disk. Each distance remembers the [`label`]'s door by which its
//! path came into the block, and so the [`route`] is read back from the exit, a block at a time.
//! All that needs the maze's cells is a [`job`], a pure function that can run anywhere.

mod budget;
mod field;
mod form;
mod job;
mod label;
mod route;
mod search;
mod sketch;
mod store;
mod task;
#[cfg(all(test, not(loom)))]
mod tests;

pub(super) use budget::Shares;
pub(super) use search::Search;
pub use task::{Cluster, Reply, Task};
pub(super) use task::{Hands, Here, There};
