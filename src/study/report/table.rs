//! The summary table, for the terminal and the page.

use super::Results;
use super::axis::number;
use super::pools::Pool;
use super::statistics::Estimate;
use crate::study::plan::Mode;

pub type Row = [String; 10];

pub fn heading(mode: Mode) -> &'static str {
    match mode {
        Mode::Real => "Measured on real threads",
        Mode::Simulated => "Simulated with virtual workers",
    }
}

pub fn header(mode: Mode) -> Row {
    let (workers, time) = match mode {
        Mode::Real => ("threads", "ms"),
        Mode::Simulated => ("workers", "simulated ms"),
    };
    let shortest = "shortest (95% CI)";
    ["search", workers, time, "visited", "speedup", "fewer", "faster", shortest, "length", "worst"]
        .map(String::from)
}

/// Each kind of maze that has runs, with a row for each setting.
pub fn blocks(results: &Results, mode: Mode) -> Vec<(String, Vec<Row>)> {
    let blocks = results.plan.kinds.iter().enumerate().map(|(index, kind)| {
        let pools = results.plan.settings_in(mode).map(|setting| results.pool(index, setting));
        (kind.label(), pools.filter_map(row).collect::<Vec<_>>())
    });
    blocks.filter(|(_, rows)| !rows.is_empty()).collect()
}

fn row(pool: Pool) -> Option<Row> {
    let ratio = |ratio: Option<f64>| ratio.map_or("-".into(), |ratio| format!("{ratio:.2}"));
    let value = |estimate: Option<Estimate>| ratio(estimate.map(|estimate| estimate.value));
    let shortest = match pool.shortest() {
        None => "no path".into(),
        Some(_) if !pool.may_stray() => "always".into(),
        Some(Estimate { value, bar: [low, high], .. }) => {
            format!("{value:.0}% ({low:.0}-{high:.0})")
        }
    };
    Some([
        pool.setting.algorithm.to_string(),
        pool.setting.workers.to_string(),
        format!("{:.3}", pool.time()?.value),
        number(pool.visited()?.value.round()),
        value(pool.speedup()),
        value(pool.fewer()),
        value(pool.faster()),
        shortest,
        value(pool.stretch()),
        ratio(pool.stretch().map(|stretch| stretch.whisker[1])),
    ])
}

pub const KEY: &str = "\
Time, cells visited and length are medians. Length and worst are over the shortest length.
Speedup is over the fewest workers, and is the product of visiting fewer cells and visiting them faster.";

pub fn summary(results: &Results) -> String {
    let mut text = String::new();
    for mode in results.modes() {
        let (header, blocks) = (header(mode), blocks(results, mode));
        let rows = || blocks.iter().flat_map(|(_, rows)| rows).chain([&header]);
        let width = |column: usize| rows().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..header.len()).map(width).collect();
        let line = |row: &Row| {
            let rest = row.iter().zip(&widths).skip(1);
            let rest: String = rest.map(|(cell, width)| format!("  {cell:>width$}")).collect();
            format!("  {:1$}{rest}\n", row[0], widths[0])
        };
        let timing = match mode {
            Mode::Real => "with counters off",
            Mode::Simulated => "whose times are a cost model's",
        };
        text += &format!("{}, {timing}\n\n", heading(mode));
        for (label, rows) in &blocks {
            let rows: String = [&header].into_iter().chain(rows).map(line).collect();
            text += &format!("{label}\n{rows}\n");
        }
    }
    if text.is_empty() { text } else { format!("{text}{KEY}\n") }
}
