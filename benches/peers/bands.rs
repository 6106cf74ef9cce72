//! The program on mazes that do not fit its budget. The files go in the temporary folder.

use std::fs::File;

use mazerace::format::Format;
use mazerace::generate::{Family, Generator};
use serde_json::Value;

use crate::flat::Flat;
use crate::measure::{fastest, figure, heading, row};
use crate::program::program;
use crate::{Options, Result};

/// A maze's file, in a folder of its own.
struct Saved {
    folder: tempfile::TempDir,
    ends: String,
}

/// One command: its time, its peak in MiB, and its report if it has one.
struct Timing {
    ms: f64,
    peak: f64,
    report: Value,
}

impl Saved {
    fn new(generator: &Generator) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let file = File::create(folder.path().join("maze.pbm"))?;
        generator.clone().seed(1).write(Format::Pbm, file)?;
        let ends = format!("--start {} --exit {}", generator.start(), generator.exit());
        Ok(Self { folder, ends })
    }

    fn time(&self, repeats: u32, command: &str, flags: &str) -> Timing {
        let words = format!("{command} maze.pbm {} --moves path {flags}", self.ends);
        let (ms, (peak, printed)) = fastest(repeats, || program(self.folder.path(), &words, 0));
        Timing { ms, peak, report: serde_json::from_str(&printed).unwrap_or_default() }
    }
}

impl Timing {
    fn steps(&self) -> u64 {
        self.report["steps"].as_u64().expect("there is a path")
    }

    fn longer_than(&self, shortest: &Self) -> String {
        format!("{:.1}%", 100.0 * (self.steps() as f64 / shortest.steps() as f64 - 1.0))
    }
}

pub fn run(options: &Options) -> Result {
    let side = options.side_or(16385);
    let title = format!("From disk at {side}² in 32 MiB: ms of the whole process");
    let times = ["flat BFS", "auto, 1 thread", "auto", "race", "verify"];
    heading(&title, &[&["family"][..], &times, &["peak, MiB", "race is longer by"]].concat());
    for family in options.shapes() {
        let generator = family.generator(side);
        let saved = Saved::new(&generator)?;
        let [race, one, two] = [("race", 2), ("auto", 1), ("auto", 2)].map(|(algo, threads)| {
            let flags = format!("--memory 32MiB --json --algo {algo} --threads {threads}");
            saved.time(options.repeats, "solve", &flags)
        });
        let verify = saved.time(options.repeats, "verify", "--memory 32MiB");

        let grid = mazerace::format::Maze::open(saved.folder.path().join("maze.pbm"))?.into_grid();
        let flat = Flat::new(&grid).solve(generator.start(), generator.exit(), options.repeats);
        assert_eq!([Some(one.steps()), Some(two.steps())], [flat.steps; 2]);
        let peak = one.peak.max(two.peak);
        let figures = [flat.ms, one.ms, two.ms, race.ms, verify.ms, peak].map(figure);
        row([family.to_string()].into_iter().chain(figures).chain([race.longer_than(&two)]));
    }
    Ok(())
}

/// Mazes far larger than their budget, from disk and in memory.
pub fn huge(options: &Options) -> Result {
    let side = options.side_or(100_001);
    let runs = ["auto in 256 MiB", "race in 1 GiB", "auto in memory", "verify in 256 MiB"];
    let title = format!("Eller mazes of {side}²: seconds of the whole process, and its peak");
    heading(&title, &[&["loops", "steps"][..], &runs, &["race is longer by"]].concat());
    for loops in [0.0, 0.01] {
        let saved = Saved::new(&Generator::new(Family::Eller, side, side).loops(loops))?;
        let [whole, race, auto] = ["1TiB", "1GiB --algo race", "256MiB"]
            .map(|flags| saved.time(1, "solve", &format!("--json --memory {flags}")));
        let verify = saved.time(1, "verify", "--memory 256MiB");
        assert_eq!(auto.steps(), whole.steps());
        let runs = [&auto, &race, &whole, &verify]
            .map(|run| format!("{}; {:.0} MiB", figure(run.ms / 1e3), run.peak));
        let maze = [loops.to_string(), auto.steps().to_string()];
        row(maze.into_iter().chain(runs).chain([race.longer_than(&auto)]));
    }
    Ok(())
}
