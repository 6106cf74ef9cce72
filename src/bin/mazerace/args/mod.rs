//! The flags that several commands share.

pub mod budget;
pub mod draw;
pub mod movement;
pub mod observe;
pub mod open;
pub mod reading;
pub mod route;
pub mod search;
pub mod study;
pub mod target;
pub mod tune;
pub mod values;
pub mod vectors;
