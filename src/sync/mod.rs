//! The concurrency protocols. Nothing here knows about mazes; docs/concurrency.md explains each.

mod bitmap;
mod board;
mod crew;
mod dirty;
mod hire;
#[cfg(all(test, loom))]
pub(crate) mod models;
mod phaser;
pub(crate) mod policy;
mod pool;
mod primitives;
mod ration;
mod shift;
mod signal;
mod spread;
mod stack;
mod stop;
mod table;

pub(crate) use bitmap::{Bitmap, BitmapStore};
pub(crate) use board::{Agenda, Board};
pub(crate) use crew::{Crew, juniors};
pub(crate) use dirty::{Dirty, DirtyStore};
pub(crate) use phaser::{Phaser, Phases};
pub(crate) use policy::Policy;
pub(crate) use pool::{Pool, Sharing, Tasks};
pub(crate) use primitives::{AtomicU64, Mutex, Paging};
pub(crate) use ration::Ration;
pub(crate) use shift::{Shift, Step};
pub(crate) use stop::{Stop, StopFlag};
pub(crate) use table::{Claims, Table};
