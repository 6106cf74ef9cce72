//! Studies: many searches on many mazes, with every answer verified, a table and a report.
//!
//! This is `mazerace study`. A [`Search`] of your own can run beside the built-in ones, as it does
//! in `examples/own_search.rs`.
//!
//! ```
//! use mazerace::Algorithm;
//! use mazerace::generate::Family;
//! use mazerace::study::Study;
//! # let folder = tempfile::tempdir()?;
//!
//! let summary = Study::new()
//!     .families([Family::Braided])
//!     .sizes([(101, 101)])
//!     .algorithms([Algorithm::RaceCells])
//!     .simulate([1, 16])
//!     .vary("burst", [1, 64])
//!     .run(&folder)?; // writes runs.csv, report.html and the charts
//! println!("{summary}");
//! assert_eq!(summary.runs(), 10 * 3 * 2 * 2); // mazes, repeats, worker counts, bursts
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod design;
mod entrants;
mod folder;
mod load;
mod mazes;
mod outcome;
mod own;
mod plan;
mod record;
mod referee;
mod report;
mod run;
mod sweep;
mod terrain;

use std::path::{Path, PathBuf};

pub use design::Study;
pub use outcome::{StudyError, Summary};
pub use own::{Answer, Search, Trial};
pub use terrain::Terrain;

use folder::Folder;
use plan::Plan;
use record::Record;
use report::Results;
use sweep::{Ending, Sweep};

impl Study<'_> {
    /// The files in a folder that a study there would [replace](Self::replace).
    pub fn earlier_files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
        folder::earlier(folder.as_ref(), &report::figure_names())
    }

    /// Runs the study, and writes `runs.csv`, `counters.csv`, `study.json`, `report.html` and the
    /// charts to a folder. Rows are written as their runs end. A design that cannot be run is refused
    /// before anything is written.
    pub fn run(self, folder: impl AsRef<Path>) -> Result<Summary, StudyError> {
        let plan = Plan::new(&self)?;
        let Self { mut own, replace, progress, on_warning, .. } = self;
        let mut folder = Folder::create(folder.as_ref(), &report::figure_names(), replace)?;
        let mut record = Record::new(&plan, on_warning);
        folder.write(folder::RECORD, &record.json())?;

        let mut runs = Vec::new();
        let sweep = Sweep::new(&plan, &mut own, &progress, &mut record);
        let ending = sweep.run(|run| folder.append(&plan, runs.push_mut(run)))?;
        let rows = runs.iter().filter(|run| run.is_trial()).count() as u64;
        record.end(&ending, rows);
        folder.write(folder::RECORD, &record.json())?;
        if let Ending::Wrong(fault) = ending {
            return Err(StudyError::Wrong { fault, runs: rows });
        }
        let results = Results { plan: &plan, runs: &runs };
        report::write(&results, &record, &folder)?;
        Ok(Summary {
            table: report::summary(&results),
            runs: rows,
            is_complete: matches!(ending, Ending::Complete),
            warnings: record.warnings,
        })
    }
}
