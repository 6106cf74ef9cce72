//! The Python peers, which `peers.py` runs.

use std::ffi::OsString;
use std::io::{BufWriter, Seek, Write};
use std::process::{Command, Stdio};

use mazerace::Point;

use crate::Result;
use crate::measure::{Maze, Run};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/peers.py");

fn interpreter() -> OsString {
    std::env::var_os("PYTHON").unwrap_or_else(|| "python3".into())
}

/// The peers that the interpreter can import. It prints a line for each of the others.
pub fn available() -> Vec<&'static str> {
    let imports = |peer: &&str| {
        let probe = Command::new(interpreter()).args(["-c", &format!("import {peer}")]).output();
        let works = probe.is_ok_and(|output| output.status.success());
        if !works {
            println!(
                "\nSkipped {peer}: {} cannot import it. Install benches/peers/requirements.txt, \
                 and name the interpreter in PYTHON.",
                interpreter().display()
            );
        }
        works
    };
    ["scipy", "pyastar2d"].into_iter().filter(imports).collect()
}

/// Times a peer's search alone: not starting Python, reading the maze or building a graph.
pub fn solve(peer: &str, maze: &Maze, repeats: u32) -> Result<Run> {
    let Maze { grid, start, exit } = maze;
    let mut cells = BufWriter::new(tempfile::tempfile()?);
    for cell in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y))) {
        cells.write_all(&[grid.is_open(cell).into()])?;
    }
    let mut cells = cells.into_inner()?;
    cells.rewind()?;
    let numbers = [grid.width(), start.x, start.y, exit.x, exit.y, repeats.into()];
    let output = Command::new(interpreter())
        .args([SCRIPT, peer])
        .args(numbers.map(|number| number.to_string()))
        .stdin(cells)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("{peer} failed: {}", output.status).into());
    }
    let (ms, steps) = serde_json::from_slice(&output.stdout)?;
    Ok(Run { ms, steps })
}
