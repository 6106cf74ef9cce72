//! The time and memory of each kind of picture: `cargo bench --bench pictures [-- SIDE]`.
//!
//! Each is drawn once, to an output that counts its bytes. Memory is the rise of the process's
//! peak while it is drawn, which only Linux tells.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::Instant;

use mazerace::generate::{Family, Generator};
use mazerace::render::Picture;
use mazerace::{Query, Solver};

struct Counter(usize);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let side = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(16385);
    println!("| {side}² | Picture | Seconds | Memory, MB | File, MB |\n|---|---|---|---|---|");
    for family in [Family::Backtracker, Family::Braided] {
        let maze = Generator::new(family, side, side).seed(1);
        let grid = maze.grid()?;
        let outcome = Solver::new().solve(&grid, &Query::new(maze.start(), maze.exit()))?;
        let solved = Picture::new(&grid).path(outcome.path().ok_or("no path")?)?;
        let reached = Picture::new(&grid).ends(&[maze.start()], &[])?.region();
        let pictures = [
            ("path, full resolution", solved.clone().scale(NonZeroU32::MIN)),
            ("path, overview", solved.clone()),
            ("region, overview", reached),
            ("distances, overview", solved.clone().distances()),
            ("distances, full resolution", solved.distances().scale(NonZeroU32::MIN)),
        ];
        for (name, picture) in pictures {
            // This brings the peak down to what is in use.
            let before =
                fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| peak_megabytes());
            let (began, mut file) = (Instant::now(), Counter(0));
            picture.write_png(&mut file)?;
            let (seconds, size) = (began.elapsed().as_secs_f64(), file.0 as f64 / 1e6);
            let rise = before.zip(peak_megabytes()).map(|(before, after)| after - before);
            let rise = rise.map_or("?".into(), |rise| format!("{rise:.0}"));
            println!("| `{family}` | {name} | {seconds:.2} | {rise} | {size:.1} |");
        }
    }
    Ok(())
}
