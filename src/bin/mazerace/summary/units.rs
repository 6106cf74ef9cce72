//! Numbers and times, as summaries write them.

use std::time::Duration;

use mazerace::Cost;
pub use mazerace::report::{count, grouped};

/// A whole total exactly, and any other to seven digits.
pub fn cost(cost: Cost) -> String {
    match cost {
        Cost::Whole(total) => u64::try_from(total).map_or_else(|_| total.to_string(), grouped),
        _ => {
            let rounded: f64 = format!("{:.6e}", cost.to_f64()).parse().unwrap_or(f64::NAN);
            let is_legible = rounded == 0.0 || (1e-6..1e15).contains(&rounded);
            if is_legible { rounded.to_string() } else { format!("{rounded:e}") }
        }
    }
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.01.. => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{:.2} ms", seconds * 1e3),
    }
}
