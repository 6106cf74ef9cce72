//! What the searches share: their context, planes, thresholds and limits, their observers, and the
//! ways back from an exit.

mod allowance;
mod context;
mod ends;
mod limits;
pub(crate) mod meter;
pub mod observe;
mod order;
pub(crate) mod planes;
mod problem;
mod status;
mod target;
mod tuning;
pub(crate) mod walk;

pub(crate) use allowance::Allowance;
pub(crate) use context::{Context, Handover};
pub(crate) use ends::Ends;
pub(crate) use limits::Limits;
pub(crate) use observe::{Observer, Probe, Work};
pub use order::Order;
pub(crate) use problem::Problem;
pub(crate) use status::{Halt, UNREACHABLE};
pub use status::{NoPath, Status};
pub(crate) use target::Target;
pub(crate) use tuning::Tuning;
