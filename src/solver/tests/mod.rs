//! Tests of whole searches that need the solver's thresholds.

#[cfg(not(loom))]
mod facts;
#[cfg(not(loom))]
mod glides;
#[cfg(not(loom))]
mod goals;
#[cfg(not(loom))]
mod jumps;
#[cfg(not(loom))]
mod laboratory;
#[cfg(loom)]
mod models;
#[cfg(not(loom))]
mod properties;
#[cfg(not(loom))]
mod routes;
#[cfg(not(loom))]
mod rules;
#[cfg(not(loom))]
mod shapes;
#[cfg(not(loom))]
mod stress;
