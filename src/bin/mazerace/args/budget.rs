//! `--memory`: whether a maze fits.

use bytesize::ByteSize;
use mazerace::file::FileSolver;
use mazerace::{Algorithm, Error, MemoryBudget};

/// One for the whole run, so that a maze in memory does not count against its own budget.
static AVAILABLE: MemoryBudget = MemoryBudget::available();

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
    fn with<T>(self, ask: impl FnOnce(&MemoryBudget) -> T) -> T {
        match self.memory {
            Some(bytes) => ask(&MemoryBudget::of(bytes)),
            None => ask(&AVAILABLE),
        }
    }

    pub fn bytes(self) -> u64 {
        self.with(MemoryBudget::bytes)
    }

    pub fn file_solver(self) -> FileSolver {
        match self.memory {
            Some(bytes) => FileSolver::new().memory(bytes),
            None => FileSolver::new(),
        }
    }

    pub fn afford(self, needed: u64) -> Result<(), Error> {
        self.with(|budget| budget.afford(needed))
    }

    /// The check that a maze and its costs have room for each of these searches, and for a field of
    /// so many bytes a cell.
    pub fn searches(
        self,
        algorithms: &[Algorithm],
        field_bytes: u64,
    ) -> impl Fn(u64, u64, u64) -> Result<(), Error> + use<> {
        let algorithms = algorithms.to_vec();
        move |width, height, costs| {
            let needs = algorithms.iter().map(|&algorithm| self.needs(width, height, algorithm));
            let beside = (width * height).saturating_mul(field_bytes).saturating_add(costs);
            self.afford(needs.max().unwrap_or(0).saturating_add(beside))
        }
    }

    pub fn needs(self, width: u64, height: u64, algorithm: Algorithm) -> u64 {
        self.with(|budget| budget.search_needs(width, height, algorithm))
    }
}
