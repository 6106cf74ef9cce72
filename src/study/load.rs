//! Whether other work is taking the machine's cores.
//!
//! A load average lags, counts the study itself, and knows nothing of a container's quota. So this
//! keeps threads busy reading the clock, and sees for how much of the time they were not running.

use std::thread;
use std::time::{Duration, Instant};

const PROBE: Duration = Duration::from_millis(30);
/// A longer gap between two readings is time that went to something else.
const GAP: Duration = Duration::from_micros(200);
/// With one busy process on two cores, two threads get about 0.7.
const ENOUGH: f64 = 0.85;
/// New threads can begin on one core, and other work can be brief, so every probe must agree.
const PROBES: usize = 3;

/// The share of their time for which so many threads run, if that is too little to trust a timing.
pub fn shortfall(threads: usize) -> Option<f64> {
    let mut best: f64 = 0.0;
    for _ in 0..PROBES {
        best = best.max(probe(threads));
        if best >= ENOUGH {
            return None;
        }
    }
    Some(best)
}

fn probe(threads: usize) -> f64 {
    let end = Instant::now() + PROBE;
    let spin = move || {
        let (mut last, mut running) = (Instant::now(), Duration::ZERO);
        while last < end {
            let now = Instant::now();
            if now - last < GAP {
                running += now - last;
            }
            last = now;
        }
        running.div_duration_f64(PROBE)
    };
    // If the system refuses a thread, the searches will say so.
    let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn(spin)).collect();
    let count = 1 + others.len();
    (spin() + others.into_iter().flat_map(|other| other.join()).sum::<f64>()) / count as f64
}
