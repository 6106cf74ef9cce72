//! `--memory`: whether a maze fits, and what to do when it does not.

use std::sync::LazyLock;

use bytesize::ByteSize;
use mazerace::{Algorithm, Error, Grid, Solver};

use crate::memory;

/// Asking the system takes a millisecond, which work this small need not wait for.
const SURELY_AVAILABLE: u64 = 8 << 20;

static AVAILABLE: LazyLock<u64> = LazyLock::new(|| memory::available().unwrap_or(u64::MAX));

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Budget {
    /// The most memory to use, such as 512MiB [default: all that is available]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, value_parser = size)]
    memory: Option<u64>,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.parse::<ByteSize>().map(|size| size.as_u64());
    size.map_err(|_| "use a size such as 512MiB, 2GiB or 800MB")
}

impl Budget {
    /// What bands may take. Of the available memory, some is left to cache the file.
    pub fn for_bands(self) -> u64 {
        self.memory.unwrap_or_else(|| *AVAILABLE / 4 * 3)
    }

    pub fn afford(self, needed: u64) -> Result<(), Error> {
        match self.memory {
            None if needed <= SURELY_AVAILABLE => Ok(()),
            given => Error::unless_within(needed, given.unwrap_or_else(|| *AVAILABLE)),
        }
    }

    /// How many of these workers have room for a search each, and at least one.
    pub fn workers(self, grid: &Grid, most: usize) -> usize {
        let each = Solver::memory_estimate(grid.width(), grid.height(), Algorithm::Auto);
        (1..=most)
            .rfind(|&count| self.afford(each.saturating_mul(count as u64)).is_ok())
            .unwrap_or(1)
    }

    /// The check that a maze has room for each of these searches.
    pub fn searches(
        self,
        algorithms: &[Algorithm],
    ) -> impl Fn(u64, u64) -> Result<(), Error> + use<> {
        let algorithms = algorithms.to_vec();
        move |width, height| {
            let estimate = |algorithm| Solver::memory_estimate(width, height, algorithm);
            let needs = algorithms.iter().map(|&algorithm| {
                // A list of cells is bounded only by the whole grid, but a queue never comes near
                // that. A stack can, so a budget that was asked for has to cover it.
                let usual = estimate(Algorithm::Auto).saturating_add(width * height);
                match algorithm == Algorithm::Bfs || self.memory.is_none() {
                    true => usual.min(estimate(algorithm)),
                    false => estimate(algorithm),
                }
            });
            self.afford(needs.max().unwrap_or(0))
        }
    }
}
