//! The program on mazes that do not fit its budget. The files go in the temporary folder.

use std::fs::File;

use mazerace::Algorithm;
use mazerace::format::Format;
use mazerace::generate::Family;
use serde_json::Value;

use crate::flat::Flat;
use crate::measure::{Maze, fastest, figure, heading, row, timed};
use crate::program::program;
use crate::shape::Shape;
use crate::{Options, Result};

fn write(family: Shape, side: u64) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let file = File::create(folder.path().join("maze.pbm"))?;
    family.generator(side).seed(1).write(Format::Pbm, file)?;
    Ok(folder)
}

pub fn run(options: &Options) -> Result {
    let side = options.side_or(16385);
    let times = ["flat BFS flood", "bands, 1 thread", "bands, 2", "speedup", "verify"];
    let title = format!("Bands at {side}² in 32 MiB: ms of the whole process");
    heading(&title, &[&["family"][..], &times, &["peak, MiB", "bands", "over shortest"]].concat());
    for family in options.shapes() {
        let folder = write(family, side)?;
        let run = |words: &str| fastest(options.repeats, || program(folder.path(), words, 0));
        let solve = "solve maze.pbm --memory 32MiB --moves path --json --threads";
        let [one, two] = [1, 2].map(|threads| run(&format!("{solve} {threads}")));
        let verify = run("verify maze.pbm --memory 32MiB --moves path");

        let grid = mazerace::format::Maze::open(folder.path().join("maze.pbm"))?.into_grid();
        let ends = family.generator(side);
        let maze = Maze { grid, start: ends.start(), exit: ends.exit() };
        let shortest = maze.solve(Algorithm::Auto, 2, 1).0.steps.ok_or("no path")? as f64;
        let flood = Flat::new(&maze.grid).flood(maze.start, options.repeats).0;
        let report: Value = serde_json::from_str(&two.1.1)?;
        let excess = 100.0 * (report["steps"].as_f64().ok_or("no steps")? / shortest - 1.0);
        let peak = one.1.0.max(two.1.0).max(verify.1.0);
        let figures = [flood, one.0, two.0, one.0 / two.0, verify.0, peak].map(figure);
        let last = [report["bands"].to_string(), format!("{excess:.1}%")];
        row([family.to_string()].into_iter().chain(figures).chain(last));
    }
    Ok(())
}

/// One perfect maze far larger than its budget: made, solved and verified.
pub fn huge(options: &Options) -> Result {
    let side = options.side_or(200_001);
    let columns = ["steps", "bands", "generate, s", "solve, s", "verify, s", "peak, MiB"];
    heading(&format!("An eller maze of {side}² in 1 GiB"), &columns);
    let (generate, folder) = timed(|| write(Shape::Of(Family::Eller), side));
    let folder = folder?;
    let solve = program(folder.path(), "solve maze.pbm --memory 1GiB --moves path --json", 0);
    let verify = program(folder.path(), "verify maze.pbm --memory 1GiB --moves path", 0);
    let report: Value = serde_json::from_str(&solve.1.1)?;
    assert_eq!(report["shortest"], true);
    let figures = [generate / 1e3, solve.0 / 1e3, verify.0 / 1e3, solve.1.0.max(verify.1.0)];
    row(["steps", "bands"]
        .map(|key| report[key].to_string())
        .into_iter()
        .chain(figures.map(figure)));
    Ok(())
}
