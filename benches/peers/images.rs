//! The whole `mazerace solve` process, beside the Python peers' search alone.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use mazerace::{Point, format};
use serde_json::{Value, from_value};

use crate::measure::{Maze, Run, fastest, figure, heading, row, timed};
use crate::{Options, Result, python};

pub fn run(options: &Options, files: &[PathBuf]) -> Result {
    let peers = python::available();
    let mut columns = vec!["file", "steps", "mazerace, whole process"];
    columns.extend(&peers);
    columns.push("gain over the fastest");
    heading("Files: ms", &columns);
    for file in files {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazerace"));
        command.args(["solve", "--json"]).arg(file).stderr(Stdio::inherit());
        let (ms, output) = fastest(options.repeats, || timed(|| command.output()));
        let output = output?;
        if !output.status.success() {
            return Err(format!("no path through {}: {}", file.display(), output.status).into());
        }
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let ours = Run { ms, steps: report["steps"].as_u64() };
        let end = |key: &str| from_value(report[key].clone()).map(|(x, y)| Point::new(x, y));
        let grid = format::Maze::open(file)?.into_grid();
        let maze = Maze { grid, start: end("start")?, exit: end("exit")? };
        let mut times = Vec::new();
        for peer in &peers {
            times.push(python::solve(peer, &maze, options.repeats)?.agreeing(ours, peer));
        }
        let best = times.iter().copied().reduce(f64::min);
        let name = file.file_name().unwrap_or_default().display().to_string();
        row([name, report["steps"].to_string(), figure(ms)]
            .into_iter()
            .chain(times.into_iter().map(figure))
            .chain([best.map_or("-".into(), |best| figure(best / ms) + "×")]));
    }
    Ok(())
}
