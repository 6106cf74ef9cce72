//! The folder that a study writes.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::plan::{Mode, Plan};
use super::run::{COLUMNS, Row, Run};

pub const RUNS: &str = "runs.csv";
pub const COUNTERS: &str = "counters.csv";
pub const RECORD: &str = "study.json";
pub const REPORT: &str = "report.html";

/// The files of an earlier study, whose charts are named for these figures.
pub fn earlier(path: &Path, figures: &[&str]) -> Vec<PathBuf> {
    let charts = [Mode::Real, Mode::Simulated]
        .into_iter()
        .flat_map(|mode| figures.iter().map(move |name| chart_name(mode, name)));
    let names = [RUNS, COUNTERS, RECORD, REPORT].map(String::from).into_iter().chain(charts);
    names.map(|name| path.join(name)).filter(|file| file.exists()).collect()
}

pub fn chart_name(mode: Mode, figure: &str) -> String {
    format!("{}-{figure}.svg", mode.name())
}

pub struct Folder {
    path: PathBuf,
    runs: Table,
    counters: Table,
}

impl Folder {
    /// Clears away any earlier study if it may `replace` that, and otherwise fails.
    pub fn create(path: &Path, figures: &[&str], replace: bool) -> io::Result<Self> {
        let earlier = earlier(path, figures);
        if let Some(file) = earlier.first().filter(|_| !replace) {
            let why = "it belongs to an earlier study, which this one may not replace";
            return Err(named(file, io::Error::new(ErrorKind::AlreadyExists, why)));
        }
        fs::create_dir_all(path).map_err(|error| named(path, error))?;
        earlier.iter().try_for_each(|file| fs::remove_file(file).map_err(|e| named(file, e)))?;
        let [runs, counters] = [RUNS, COUNTERS].map(|name| Table::create(path.join(name)));
        Ok(Self { path: path.into(), runs: runs?, counters: counters? })
    }

    pub fn append(&mut self, plan: &Plan, run: &Run) -> io::Result<()> {
        let table = if run.is_trial() { &mut self.runs } else { &mut self.counters };
        let (kind, entrant) = (&plan.kinds[run.kind], &plan.entrants[run.setting.entrant]);
        let row = Row { kind, entrant, run };
        table.append(COLUMNS.iter().map(|(_, value)| value(row).unwrap_or_default()))
    }

    /// Writes a file whole or not at all.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let (file, part) = (self.path.join(name), self.path.join(format!(".{name}.part")));
        fs::write(&part, text).and_then(|()| fs::rename(&part, &file)).map_err(|error| {
            let _ = fs::remove_file(&part);
            named(&file, error)
        })
    }
}

/// A CSV file that is written in place, a whole row at a time, so that it outlives a killed study.
struct Table {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl Table {
    fn create(path: PathBuf) -> io::Result<Self> {
        let file = File::create_new(&path).map_err(|error| named(&path, error))?;
        let mut table = Self { path, writer: csv::Writer::from_writer(file) };
        table.append(COLUMNS.iter().map(|(name, _)| name))?;
        Ok(table)
    }

    fn append(&mut self, row: impl Iterator<Item: AsRef<[u8]>>) -> io::Result<()> {
        let written = self.writer.write_record(row).map_err(io::Error::from);
        written.and_then(|()| self.writer.flush()).map_err(|error| named(&self.path, error))
    }
}

fn named(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
