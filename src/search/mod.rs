//! The searches, one to a file or a folder. Each begins with its idea and its guarantee.

pub(crate) mod bi_bfs;
pub(crate) mod detour;
pub(crate) mod field;
pub(crate) mod jump;
mod levels;
pub(crate) mod owners;
pub(crate) mod par_bfs;
pub(crate) mod race;
pub(crate) mod regions;
pub(crate) mod scout;
pub(crate) mod skeleton;
pub(crate) mod sweep;
pub(crate) mod textbook;
pub(crate) mod tree;
