//! The experiment of `mazerace study`: its plan, its runs, and the folder that keeps them.

pub mod args;
pub mod folder;
pub mod mazes;
pub mod plan;
pub mod record;
mod referee;
pub mod run;
pub mod sweep;
