//! The commands, one to a file.

pub mod batch;
pub mod completions;
pub mod convert;
pub mod demo;
pub mod distances;
pub mod draw;
pub mod generate;
pub mod inspect;
pub mod matrix;
pub mod reach;
pub mod regions;
pub mod solve;
pub mod study;
pub mod verify;
