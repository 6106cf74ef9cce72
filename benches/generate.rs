//! The time and the peak memory of making each family: `cargo bench --bench generate`.
//!
//! Arguments pick families, as in `-- eller prim`. Each run is a process of its own, so that the
//! peak is its own too. A file is encoded in full and then discarded, so no disk is timed.

#[path = "peers/peak.rs"]
mod peak;

use std::error::Error;
use std::process::Command;
use std::time::Instant;
use std::{env, io};

use mazerace::format::Format;
use mazerace::generate::{Family, Generator};

const SIDE: u64 = 16385;
const REPEATS: usize = 3;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, family, height, target] = &words[..]
        && flag == "--run"
    {
        return run(family.parse()?, height.parse()?, target);
    }
    let picked: Vec<Family> = words.iter().map(|word| Ok(word.parse()?)).collect::<Result<_>>()?;
    let families = if picked.is_empty() { Family::ALL } else { &picked };

    println!(
        "| {SIDE}² | Grid, s | Peak, bits a cell | PNG, s | Peak, MB |\n|---|---|---|---|---|"
    );
    for &family in families {
        let (grid, png) = (fastest(family, SIDE, "grid")?, fastest(family, SIDE, "png")?);
        let bits = 8.0 * grid.1 / (SIDE * SIDE) as f64;
        println!("| `{family}` | {:.2} | {bits:.1} | {:.2} | {:.1} |", grid.0, png.0, png.1 / 1e6);
    }
    if families.contains(&Family::Eller) {
        println!("\n| `eller`, {SIDE} wide | Height | s | Peak, MB |\n|---|---|---|---|");
        for target in ["pbm", "png"] {
            for height in [1025, 65537] {
                let (seconds, peak) = fastest(Family::Eller, height, target)?;
                println!("| {target} | {height} | {seconds:.2} | {:.1} |", peak / 1e6);
            }
        }
    }
    Ok(())
}

/// The fewest seconds and the most bytes of a few runs.
fn fastest(family: Family, height: u64, target: &str) -> Result<(f64, f64)> {
    (0..REPEATS).try_fold((f64::NAN, f64::NAN), |(least, most), _| {
        let words = ["--run", family.name(), &height.to_string(), target];
        let output = Command::new(env::current_exe()?).args(words).output()?;
        let said = String::from_utf8(output.stdout)?;
        let failure = || String::from_utf8_lossy(&output.stderr).into_owned();
        let (seconds, bytes) = said.trim().split_once(' ').ok_or_else(failure)?;
        Ok((least.min(seconds.parse()?), most.max(bytes.parse()?)))
    })
}

fn run(family: Family, height: u64, target: &str) -> Result<()> {
    let (maze, began) = (Generator::new(family, SIDE, height).seed(1), Instant::now());
    match target {
        "pbm" => maze.write(Format::Pbm, io::sink())?,
        "png" => maze.write(Format::Png, io::sink())?,
        _ => drop(std::hint::black_box(maze.grid()?)),
    }
    println!("{} {}", began.elapsed().as_secs_f64(), peak::peak_bytes().unwrap_or(f64::NAN));
    Ok(())
}
