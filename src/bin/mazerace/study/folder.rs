//! The folder that a study writes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::plan::{Mode, Plan};
use super::run::{COLUMNS, Run};
use crate::Result;
use crate::io::clash;
use crate::io::output::{self, Output};

pub const RUNS: &str = "runs.csv";
pub const COUNTERS: &str = "counters.csv";
pub const RECORD: &str = "study.json";
pub const REPORT: &str = "report.html";

/// Fails if a study here would lose an earlier one.
pub fn check(path: &Path, figures: &[&str], force: bool) -> Result<()> {
    if output::is_stdout(path) || (path.exists() && !path.is_dir()) {
        return Err(format!("--out needs a folder, and {} is not one", path.display()).into());
    }
    match earlier(path, figures).first() {
        Some(file) if !force => {
            let advice = "give another --out, or --force to replace the earlier study";
            Err(format!("{} exists: {advice}", file.display()).into())
        }
        _ => Ok(()),
    }
}

/// The files of an earlier study, whose charts are named for these figures.
fn earlier(path: &Path, figures: &[&str]) -> Vec<PathBuf> {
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
    /// Clears away any earlier study, unless one of its files is among the `mazes`.
    pub fn create(path: &Path, figures: &[&str], mazes: &[PathBuf]) -> Result<Self> {
        fs::create_dir_all(path).map_err(|error| named(path, error))?;
        let earlier = earlier(path, figures);
        for file in &earlier {
            mazes.iter().try_for_each(|maze| clash::check(maze, &[("--out", file)]))?;
        }
        earlier.iter().try_for_each(|file| fs::remove_file(file).map_err(|e| named(file, e)))?;
        let [runs, counters] = [RUNS, COUNTERS].map(|name| Table::create(path.join(name)));
        Ok(Self { path: path.into(), runs: runs?, counters: counters? })
    }

    pub fn append(&mut self, plan: &Plan, run: &Run) -> io::Result<()> {
        let table = if run.is_trial() { &mut self.runs } else { &mut self.counters };
        let kind = &plan.kinds[run.kind];
        table.append(COLUMNS.iter().map(|(_, value)| value(kind, run).unwrap_or_default()))
    }

    /// Writes a file whole or not at all.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let mut output = Output::create(&self.path.join(name))?;
        output.write_all(text.as_bytes())?;
        output.finish()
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
    output::named(&path.display().to_string(), error)
}
