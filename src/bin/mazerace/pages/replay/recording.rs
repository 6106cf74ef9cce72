//! What the page plays, in a bounded size but for the paths. `recording.js` reads it.
//! Times are in nanoseconds.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use mazerace::file::Loaded;
use mazerace::observe::{Replay, WorkerStats};
use mazerace::render::Picture;
use mazerace::{Grid, Path, Point};
use serde_json::{Value, json};

use crate::summary::run::Run;

/// The most pixels on a side of any layer. Browsers refuse canvases that are much larger.
const MOST_SIDE: u64 = 4200;
/// A claim's time is rounded up to one of this many frames of its run.
const FRAMES: u16 = 1000;
/// The most starts, and the most exits, that are marked.
const MOST_ENDS: usize = 1000;

pub fn json(loaded: &Loaded, runs: &[Run]) -> io::Result<Value> {
    let grid = loaded.maze.grid();
    let starts = loaded.starts.cells();
    let exits = loaded.exits.as_ref().map_or(&[][..], |exits| exits.cells());
    let marked = |cells: &[Point]| -> Vec<[u64; 2]> {
        let stride = cells.len().div_ceil(MOST_ENDS).max(1);
        cells.iter().step_by(stride).map(|cell| [cell.x, cell.y]).collect()
    };
    Ok(json!({
        "width": grid.width(),
        "height": grid.height(),
        "walls": walls(grid)?,
        "starts": marked(starts),
        "exits": marked(exits),
        "ends": starts.len() + exits.len(),
        "frames": FRAMES,
        "simulated": runs[0].stats().simulation.is_some(),
        "runs": runs.iter().map(run).collect::<io::Result<Value>>()?,
    }))
}

/// A PNG of the walls or the terrain, with a pixel for each cell, or each block of a large maze.
fn walls(grid: &Grid) -> io::Result<Value> {
    let picture = match grid.width().max(grid.height()) {
        ..=MOST_SIDE => Picture::new(grid).scale(NonZeroU32::MIN),
        _ => Picture::new(grid).fit(MOST_SIDE / 2, MOST_SIDE / 2),
    };
    let mut png = Vec::new();
    let block = picture.write_png(&mut png)?.block;
    Ok(json!({"block": block, "terrain": grid.has_costs(), "png": BASE64_STANDARD.encode(png)}))
}

fn run(run: &Run) -> io::Result<Value> {
    let stats = run.stats();
    let replay = stats.replay.as_ref().expect("the search was recorded");
    let finish = stats.finish.map(|end| json!({"winner": end.winner, "at": nanoseconds(end.at)}));
    Ok(json!({
        "duration": nanoseconds(stats.duration).max(1),
        "finish": finish,
        "claims": claims(replay, stats.duration)?,
        "path": run.outcome.path().map(path).transpose()?,
        "workers": stats.workers.iter().map(worker).collect::<Value>(),
    }))
}

/// The frame of each block's first claim, 0 if it has none, and the worker that made it.
fn claims(replay: &Replay, duration: Duration) -> io::Result<Value> {
    // A long, thin maze has few blocks in all, but can have too many on a side.
    let joined = replay.columns().max(replay.rows()).div_ceil(MOST_SIDE).next_power_of_two();
    let [columns, rows] = [replay.columns(), replay.rows()].map(|side| side.div_ceil(joined));
    let mut blocks = vec![(0, 0); (columns * rows) as usize];
    for (claim, index) in replay.claims().zip(0..) {
        let Some(claim) = claim else { continue };
        let share = claim.at.div_duration_f64(duration);
        let frame = ((share * f64::from(FRAMES)).ceil() as u16).clamp(1, FRAMES);
        let (x, y) = (index % replay.columns() / joined, index / replay.columns() / joined);
        let block = &mut blocks[(y * columns + x) as usize];
        if block.0 == 0 || frame < block.0 {
            *block = (frame, claim.worker as u16);
        }
    }
    Ok(json!({
        "block": replay.block() * joined,
        "columns": columns,
        "rows": rows,
        "frames": packed(blocks.iter().flat_map(|block| block.0.to_le_bytes()))?,
        "workers": packed(blocks.iter().flat_map(|block| block.1.to_le_bytes()))?,
    }))
}

/// The start, and a byte for each step: the eighths of a turn, clockwise, from east to its heading.
fn path(path: &Path) -> io::Result<Value> {
    let headings = packed(path.headings().map(|heading| heading as u8))?;
    Ok(json!({"start": [path.start().x, path.start().y], "headings": headings}))
}

fn worker(worker: &WorkerStats) -> Value {
    let spans = worker.busy_spans.iter().map(|span| [span.start, span.end].map(nanoseconds));
    let steals = worker.steals.iter().map(|steal| {
        json!([nanoseconds(steal.at), steal.victim, steal.cell.map(|cell| [cell.x, cell.y])])
    });
    json!({
        "counters": worker,
        "spans": spans.collect::<Vec<_>>(),
        "steals": steals.collect::<Value>(),
    })
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos() as u64
}

fn packed(mut bytes: impl Iterator<Item = u8>) -> io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    while let Some(first) = bytes.next() {
        let some: Vec<u8> = [first].into_iter().chain(bytes.by_ref().take(1 << 16)).collect();
        encoder.write_all(&some)?;
    }
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}
