//! What a maze is opened for, and the least memory in which that is worth trying.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::format::{Format, image};
use crate::solver::budget::{STAGED_ABOVE, slack};
use crate::{Algorithm, Grid, MemoryBudget, Solver};

/// What a maze is opened for, which decides whether it fits in memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// A search.
    Search(Algorithm),
    /// [`Path::verify_moves`](crate::Path::verify_moves), with the path in memory.
    Verify,
    /// A picture, of a [followed](super::FileSolver::follow) path or with distances.
    Draw,
}

impl From<Algorithm> for Work {
    fn from(algorithm: Algorithm) -> Self {
        Self::Search(algorithm)
    }
}

impl Work {
    /// The bytes to begin it with, where reading the file takes `to_read` times the grid.
    pub(super) fn needs(self, budget: &MemoryBudget, to_read: u64, width: u64, height: u64) -> u64 {
        let (algorithm, planes) = match self {
            Self::Search(algorithm) => (algorithm, algorithm.first_planes()),
            // The cells that the path has been to, and two bits a step.
            Self::Verify => (Algorithm::Auto, Some(3)),
            Self::Draw => (Algorithm::Auto, Some(1)),
        };
        let worst = budget.search_needs(width, height, algorithm);
        let is_large = Solver::memory_estimate(width, height, Algorithm::Auto) > STAGED_ABOVE;
        match planes {
            Some(planes) if is_large && budget.counts_touched_pages() => {
                let grid = Grid::memory_estimate(width, height);
                let grids = to_read.max(1 + planes as u64);
                worst.min(grid.saturating_mul(grids).saturating_add(slack(grid)))
            }
            _ => worst,
        }
    }
}

/// How many times the grid's memory it may take to read a file.
pub(super) fn grids_to_read(path: &Path) -> u64 {
    /// The grid, and a plane for each class of paint that may mark an end.
    const IN_COLOUR: u64 = 6;
    const PNG_COLOUR_TYPE: usize = 25;

    let mut head = Vec::new();
    // A pipe cannot be looked into, and a file that cannot be read fails when it is loaded.
    if !path.is_file()
        || File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_err()
    {
        return IN_COLOUR;
    }
    match image::recognise(&head) {
        Some(Format::Pbm) => 1,
        None | Some(Format::Pgm) => 2,
        Some(Format::Png) if head.get(PNG_COLOUR_TYPE) == Some(&0) => 2,
        Some(_) => IN_COLOUR,
    }
}
