//! What every other module uses. Nothing here knows about mazes, but for the cells in an error.

mod cancel;
mod error;
pub(crate) mod extensions;
pub(crate) mod list;
pub(crate) mod message;
pub(crate) mod names;
pub(crate) mod pages;
pub(crate) mod progress;

pub use cancel::CancelToken;
pub use error::Error;
pub use message::{Hint, Message};
pub use progress::Progress;
