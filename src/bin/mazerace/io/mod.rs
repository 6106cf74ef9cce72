//! What the commands read and write, and the signals and progress bars meanwhile.

pub mod clash;
pub mod coordinates;
pub mod hints;
pub mod input;
pub mod interrupt;
pub mod map;
pub mod moves;
pub mod output;
pub mod outputs;
pub mod pieces;
pub mod progress;
pub mod table;
