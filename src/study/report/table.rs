//! The summary's tables, for the terminal and the page.

use super::Results;
use super::axis::number;
use super::pools::Pool;
use super::statistics::Estimate;
use crate::study::plan::Mode;

pub type Row = Vec<String>;

/// Its first row is the header.
pub type Table = Vec<Row>;

pub const KEY: &str = "\
Time, cells visited and length are medians. Length and worst are a path's cost over the least cost.
Speedup is over the fewest workers, and is the product of visiting fewer cells and visiting them faster.
Spread is the least, median and greatest speedup of a run. Overhead is the extra cells visited.
Alone counts the runs in which no second worker worked. Each of their ratios is taken as 1.";

pub fn heading(mode: Mode) -> &'static str {
    match mode {
        Mode::Real => "Measured on real threads",
        Mode::Simulated => "Simulated with virtual workers",
    }
}

/// Each kind of maze that has runs, with a table of answers, and one of gains if it has any.
pub fn blocks(results: &Results, mode: Mode) -> Vec<(String, Vec<Table>)> {
    let (workers, time) = match mode {
        Mode::Real => ("threads", "ms"),
        Mode::Simulated => ("workers", "simulated ms"),
    };
    let of_answers = [time, "visited", "shortest (95% CI)", "length", "worst"];
    let of_gains =
        ["alone", "speedup (95% CI)", "fewer", "faster", "spread", "superlinear", "overhead"];
    let table = |kind: usize, columns: &[&str], cells: fn(Pool) -> Option<Row>| {
        let header = ["search", workers].iter().chain(columns).map(|&name| name.into()).collect();
        let rows = results.plan.settings_in(mode).filter_map(|setting| {
            let names = vec![results.badge(setting).label, setting.workers.to_string()];
            Some([names, cells(results.pool(kind, setting))?].concat())
        });
        [header].into_iter().chain(rows).collect::<Table>()
    };
    let blocks = results.plan.kinds.iter().enumerate().map(|(index, kind)| {
        let mut tables = vec![table(index, &of_answers, answers), table(index, &of_gains, gains)];
        tables.retain(|table| table.len() > 1);
        (kind.label(), tables)
    });
    blocks.filter(|(_, tables)| !tables.is_empty()).collect()
}

fn cell(estimate: Option<Estimate>, show: impl Fn(Estimate) -> String) -> String {
    estimate.map_or("-".into(), show)
}

fn ratio(estimate: Option<Estimate>) -> String {
    cell(estimate, |estimate| format!("{:.2}", estimate.value))
}

fn answers(pool: Pool) -> Option<Row> {
    let shortest = match pool.shortest() {
        None => "no path".into(),
        Some(_) if !pool.may_stray() => "always".into(),
        Some(Estimate { value, bar: [low, high], .. }) => {
            format!("{value:.0}% ({low:.0}-{high:.0})")
        }
    };
    Some(vec![
        format!("{:.3}", pool.time()?.value),
        number(pool.visited()?.value.round()),
        shortest,
        ratio(pool.stretch()),
        cell(pool.stretch(), |stretch| format!("{:.2}", stretch.whisker[1])),
    ])
}

fn gains(pool: Pool) -> Option<Row> {
    let gains = pool.gains().filter(|gains| !gains.mazes.is_empty())?;
    let [alone, all] = gains.alone_of_all();
    Some(vec![
        format!("{alone}/{all}"),
        cell(gains.speedup(), |Estimate { value, bar: [low, high], .. }| match all {
            1 => format!("{value:.2} (one run)"),
            _ => format!("{value:.2} ({low:.2}-{high:.2})"),
        }),
        ratio(gains.fewer()),
        ratio(gains.faster()),
        cell(gains.spread(), |Estimate { value, whisker: [least, most], .. }| {
            format!("{least:.2} {value:.2} {most:.2}")
        }),
        cell(gains.superlinear(), |share| format!("{:.0}%", share.value)),
        cell(gains.overhead(), |cells| format!("{:+}%", (100.0 * cells.value).round() - 100.0)),
    ])
}

pub fn summary(results: &Results) -> String {
    let (plan, mut text) = (results.plan, String::new());
    for mode in results.modes() {
        let timing = match mode {
            Mode::Real => "with counters off",
            Mode::Simulated => "whose times are a cost model's",
        };
        text += &format!("{}, {timing}; {}", heading(mode), plan.rule());
        if !plan.knobs.is_empty() {
            text += &format!("; tuned {}", plan.knobs);
        }
        text += "\n\n";
        for (label, tables) in blocks(results, mode) {
            text += &format!("{label}\n");
            text.extend(tables.iter().map(|table| aligned(table) + "\n"));
        }
    }
    let notes: String = results.handovers().iter().map(|note| format!("{note}\n")).collect();
    if text.is_empty() { text } else { format!("{text}{notes}{KEY}\n") }
}

fn aligned(table: &Table) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
    let line = |row: &Row| {
        let rest = row.iter().zip(&widths).skip(1);
        let rest: String = rest.map(|(cell, width)| format!("  {cell:>width$}")).collect();
        format!("  {:1$}{rest}\n", row[0], widths[0])
    };
    table.iter().map(line).collect()
}
