//! The flags that several commands share.

pub mod budget;
pub mod draw;
pub mod hints;
pub mod reading;
pub mod search;
pub mod target;
pub mod values;
pub mod vectors;
