//! A search that has ended, and what it is called.

use mazerace::observe::Stats;
use mazerace::{Algorithm, Outcome};

pub struct Run {
    pub asked: Algorithm,
    pub outcome: Outcome,
}

impl Run {
    /// The algorithm that was asked for, the one that it handed over to, and the workers.
    pub fn title(&self) -> String {
        let workers = super::workers(&(&self.outcome).into());
        match self.outcome.algorithm() {
            ran if ran == self.asked => format!("{ran} on {workers}"),
            ran => format!("{} ({ran}) on {workers}", self.asked),
        }
    }

    /// Only for the output of a flag that observes.
    pub fn stats(&self) -> &Stats {
        self.outcome.stats().expect("the search was observed")
    }
}
