//! Whether each reader's time and memory grow in proportion to its file.

use std::fs;

use mazerace::format::{Format, Writer};
use mazerace::{Grid, Point};

use crate::measure::{fastest, figure, heading, row};
use crate::program::program;
use crate::{Options, Result};

/// The cells of the smaller file.
const CELLS: u64 = 4_000_000;

const KINDS: [&str; 11] =
    ["text", "csv", "json", "drawing", "map", "npy", "pbm", "plain pgm", "png", "moves", "queries"];

/// A file of one kind with about this many cells across and down.
fn file(kind: &str, width: u64, height: u64) -> Result<Vec<u8>> {
    let (across, down) = (width as usize, height as usize);
    let lines = |begin: &str, two_cells: &str, end: &str| {
        [begin, &two_cells.repeat(across / 2 - 1), end].concat()
    };
    Ok(match kind {
        "csv" => lines("0,0", ",1,0", "\n").repeat(down).into(),
        "json" => format!("[{}]", vec![lines("[0,0", ",1,0", "]"); down].join(",\n")).into(),
        "drawing" => {
            let (wall, squares) = (lines("+", "-+", "\n"), lines("|", " |", "\n"));
            (wall.clone() + &(squares + &wall).repeat(down.div_ceil(2))).into()
        }
        "plain pgm" => {
            format!("P2 {width} {height} 9\n{}", lines("9 9", " 0 9", "\n").repeat(down)).into()
        }
        "moves" => lines("EW", "EW", "\n").repeat(down).into(),
        // A query stands for twenty cells, and a long line has that many columns more.
        "queries" => {
            let rest = ",0".repeat(across / 20);
            format!("x1,y1,x2,y2{rest}\n{}", format!("0,0,0,0{rest}\n").repeat(down.div_ceil(20)))
                .into()
        }
        name => {
            let format = Format::ALL.iter().find(|format| format.name() == name).ok_or(name)?;
            let grid =
                Grid::from_open_fn(width, height, |Point { x, y }| x % 4 != 2 || y % 2 == 1)?;
            let mut bytes = Vec::new();
            Writer::new(&grid).write(*format, &mut bytes)?;
            bytes
        }
    })
}

pub fn run(options: &Options) -> Result {
    let title = format!("Reading {} cells: s and MiB, and each over that of a tenth", 10 * CELLS);
    heading(&title, &["file", "square", "long lines", "short lines"]);
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("small"), "S.E\n")?;
    let shapes: [fn(u64) -> u64; 3] = [|cells| cells.isqrt() & !1, |cells| cells / 2, |_| 8];
    for kind in KINDS {
        let (words, code) = match kind {
            "moves" => ("verify small --moves file", 1),
            "queries" => ("batch small file", 0),
            _ => ("convert file /dev/null --to npy", 0),
        };
        let mut figures = vec![kind.to_owned()];
        for width in shapes {
            let measure = |cells| -> Result<_> {
                fs::write(
                    folder.path().join("file"),
                    file(kind, width(cells), cells / width(cells))?,
                )?;
                let (ms, (peak, _)) =
                    fastest(options.repeats, || program(folder.path(), words, code));
                Ok((ms / 1e3, peak))
            };
            let (small, large) = (measure(CELLS)?, measure(10 * CELLS)?);
            let (time, memory) = (large.0 / small.0, large.1 / small.1);
            figures.push(format!(
                "{} ({time:.1}×), {:.0} ({memory:.1}×)",
                figure(large.0),
                large.1
            ));
        }
        row(figures);
    }
    Ok(())
}
