//! The replay: one web page that holds its own style, script and recording.
//!
//! Users' text reaches the page only here, escaped. The recording is numbers and Base64.

mod recording;

use std::io;

use html_escape::encode_safe;
use mazerace::file::Loaded;

use crate::summary::run::Run;
use crate::summary::units::count;
use crate::summary::{self, observed};

const SCRIPT: &str = concat!(
    include_str!("recording.js"),
    include_str!("colours.js"),
    include_str!("words.js"),
    include_str!("canvas.js"),
    include_str!("clock.js"),
    include_str!("view.js"),
    include_str!("maze.js"),
    include_str!("timeline.js"),
    include_str!("picker.js"),
    include_str!("pointers.js"),
    include_str!("keys.js"),
    include_str!("player.js"),
);

pub fn html(maze: &str, loaded: &Loaded, runs: &[Run]) -> io::Result<String> {
    let grid = loaded.maze.grid();
    let clock = match runs[0].stats().simulation {
        Some(_) => "Simulated: the workers are virtual, and every time comes from a cost model.",
        None => "Real threads. Recording slows a search, so these times are not a benchmark.",
    };
    Ok(format!(
        include_str!("page.html"),
        maze = encode_safe(maze),
        size = format_args!("{} × {}", grid.width(), grid.height()),
        clock = clock,
        panels = runs.iter().map(|run| panel(loaded, run)).collect::<String>(),
        style = include_str!("page.css"),
        recording = recording::json(loaded, runs)?,
        script = SCRIPT,
    ))
}

fn panel(loaded: &Loaded, run: &Run) -> String {
    let stats = run.stats();
    let steals = stats.workers.iter().map(|worker| worker.steals_won).sum();
    let cost = match stats.simulation {
        Some(simulation) => observed::prediction(simulation),
        None => observed::time(stats.duration),
    };
    let visited = count(run.outcome.visited(), "cell");
    format!(
        include_str!("panel.html"),
        title = run.title(),
        verdict = encode_safe(&summary::verdict(loaded, &run.outcome)),
        facts = format_args!("{visited} visited, {}, {cost}", count(steals, "steal")),
        alone = observed::alone(&run.outcome).map(|why| format!(" {why}")).unwrap_or_default(),
        counters = observed::counters(stats),
    )
}
