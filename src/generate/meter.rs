//! Turning the steps of a family's stages into one count that only rises.

use crate::Error;
use crate::base::progress::Reporter;

/// The steps between reports: a few milliseconds of the slowest stage.
const INTERVAL: u64 = 1 << 18;

pub(super) struct Meter {
    reporter: Reporter,
    cells: u64,
    /// The percentages of the whole work at which this stage begins and ends.
    span: [u64; 2],
    steps: u64,
    done: u64,
    next_report: u64,
}

impl Meter {
    /// The percentage of the work that is done when only the rows are left to draw.
    pub(super) const CARVED: u64 = 90;

    pub(super) fn new(reporter: Reporter, cells: u64) -> Self {
        Self { reporter, cells, span: [0, 0], steps: 1, done: 0, next_report: INTERVAL }
    }

    /// Begins a stage of about so many steps, after which `percent` of the work is done.
    pub(super) fn begin(&mut self, steps: u64, percent: u64) {
        self.span = [self.span[1], percent];
        (self.steps, self.done, self.next_report) = (steps.max(1), 0, INTERVAL);
    }

    /// Fails if the caller has cancelled the work.
    #[inline]
    pub(super) fn advance(&mut self, steps: u64) -> Result<(), Error> {
        self.done += steps;
        if self.done >= self.next_report {
            self.report();
            return self.reporter.proceed();
        }
        Ok(())
    }

    #[cold]
    fn report(&mut self) {
        self.next_report = self.done + INTERVAL;
        let [from, to] =
            self.span.map(|percent| u128::from(self.cells) * u128::from(percent) / 100);
        let within = (to - from) * u128::from(self.done.min(self.steps)) / u128::from(self.steps);
        self.reporter.report((from + within) as u64, self.cells);
    }

    pub(super) fn finish(self) {
        self.reporter.report(self.cells, self.cells);
    }
}
