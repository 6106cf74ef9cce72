//! The flags that several commands share.

pub mod budget;
pub mod draw;
pub mod movement;
pub mod observe;
pub mod open;
pub mod reading;
pub mod route;
pub mod search;
pub mod target;
pub mod values;
pub mod vectors;
