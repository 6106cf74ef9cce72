//! The report's charts: what each plots, and how to read it.

use super::Results;
use super::axis::Scale;
use super::chart::{Chart, Panel, Series};
use super::pools::Pool;
use super::statistics::{self, Estimate};
use crate::study::mazes::Recipe;
use crate::study::plan::{Mode, Setting, distinct};
use crate::study::run::Counters;

pub struct Figure {
    /// Part of its file's name.
    pub name: &'static str,
    /// The section of the page that it belongs to.
    pub question: &'static str,
    pub title: &'static str,
    pub caption: &'static str,
    pub chart: fn(&Results, Mode) -> Chart,
}

/// A vertical axis, and what is plotted on it.
pub type Measure = (&'static str, Scale, fn(Pool) -> Option<Estimate>);

const SHORTEST: Measure =
    ("% of runs", Scale::Linear, |pool| pool.shortest().filter(|_| pool.may_stray()));
const STRETCH: Measure =
    ("cost / least cost", Scale::Log, |pool| pool.stretch().filter(|_| pool.may_stray()));

const PATHS: &str = "Is the path the shortest?";
const WORK: &str = "How is the work shared?";

pub const OF_PATHS: &[Figure] = &[
    Figure {
        name: "shortest",
        question: PATHS,
        title: "how often the path is a shortest one",
        caption: "Bars are 95% Wilson intervals. They count mazes, not repeats, except for a file. \
            Searches that prove their path shortest are left out: they are always at 100%. \
            A dashed level is a search that has only one worker.",
        chart: |results, mode| by_workers(results, mode, SHORTEST),
    },
    Figure {
        name: "length",
        question: PATHS,
        title: "path length over the shortest length",
        caption: "A length is a path's cost, and 1 is a shortest path. The mark is the median, the thick bar holds the middle half \
            of the runs, and the thin line holds them all.",
        chart: |results, mode| by_workers(results, mode, STRETCH),
    },
    Figure {
        name: "shortest-by-size",
        question: PATHS,
        title: "how often the path is a shortest one, by the maze's size",
        caption: "Each search has its most workers. Bars are 95% Wilson intervals.",
        chart: |results, mode| by_size(results, mode, SHORTEST),
    },
    Figure {
        name: "length-by-size",
        question: PATHS,
        title: "path length over the shortest length, by the maze's size",
        caption: "Each search has its most workers. Median, middle half and range.",
        chart: |results, mode| by_size(results, mode, STRETCH),
    },
    Figure {
        name: "shortest-by-loops",
        question: PATHS,
        title: "how often the path is a shortest one, by the share of loops",
        caption: "A share of 0 is a perfect maze, which has one path. Each search has its most \
            workers. Bars are 95% Wilson intervals.",
        chart: |results, mode| by_loops(results, mode, SHORTEST),
    },
    Figure {
        name: "length-by-loops",
        question: PATHS,
        title: "path length over the shortest length, by the share of loops",
        caption: "Each search has its most workers. Median, middle half and range.",
        chart: |results, mode| by_loops(results, mode, STRETCH),
    },
];

pub const OF_WORK: &[Figure] = &[
    Figure {
        name: "balance",
        question: WORK,
        title: "load balance, as the busiest worker's cells over the mean",
        caption: "1 is an even load. A value equal to the count of workers means that one of them \
            did everything. Median and middle half, from runs with counters on.",
        chart: |results, mode| {
            let measure = |pool: Pool| counted(pool, |counters| counters.imbalance);
            by_workers(results, mode, ("busiest / mean", Scale::Log, measure))
        },
    },
    Figure {
        name: "steals",
        question: WORK,
        title: "steals won in a run",
        caption: "A steal moves work to an idle worker. Searches that never stole are left out. \
            Median and middle half, from runs with counters on.",
        chart: |results, mode| by_workers(results, mode, ("steals", Scale::Linear, steals)),
    },
    Figure {
        name: "frontier",
        question: WORK,
        title: "the breadth-first frontier's width",
        caption: "The cells at each distance from the start, in the first maze of each kind. They \
            are all the work that a parallel breadth-first search has to share at one time.",
        chart: frontiers,
    },
];

fn counted(pool: Pool, count: fn(&Counters) -> Option<f64>) -> Option<Estimate> {
    statistics::median(pool.counters().filter_map(count)).filter(|_| !pool.setting.sequential)
}

fn steals(pool: Pool) -> Option<Estimate> {
    let stole = pool.counters().any(|counters| counters.steals_won > Some(0));
    counted(pool, |counters| Some(counters.steals_won? as f64)).filter(|_| stole)
}

pub fn workers_axis(mode: Mode) -> (&'static str, Scale) {
    (if mode == Mode::Real { "threads" } else { "simulated workers" }, Scale::Steps)
}

/// A panel with a series for each search, which `series` makes from that search's settings.
fn panel(
    results: &Results,
    mode: Mode,
    title: String,
    series: impl Fn(&[Setting]) -> Series,
) -> Panel {
    let settings: Vec<Setting> = results.plan.settings_in(mode).collect();
    let series = settings.chunk_by(|a, b| a.entrant == b.entrant).map(series).collect();
    Panel { title, series }
}

pub fn workers_panel(
    results: &Results,
    mode: Mode,
    (kind, title): (usize, String),
    measure: fn(Pool) -> Option<Estimate>,
) -> Panel {
    let point = |&s: &Setting| Some((s.workers as f64, measure(results.pool(kind, s))?));
    panel(results, mode, title, |settings| Series {
        search: results.badge(settings[0]),
        is_level: settings[0].sequential,
        points: settings.iter().filter_map(point).collect(),
    })
}

pub fn labels(results: &Results) -> impl Iterator<Item = (usize, String)> {
    results.plan.kinds.iter().map(|kind| kind.label()).enumerate()
}

pub fn by_workers(results: &Results, mode: Mode, (name, scale, measure): Measure) -> Chart {
    let panels = labels(results).map(|kind| workers_panel(results, mode, kind, measure));
    Chart { x: workers_axis(mode), y: (name, scale), panels: panels.collect() }
}

fn by_size(results: &Results, mode: Mode, measure: Measure) -> Chart {
    by_recipe(results, mode, measure, "side in cells (√ of the area)", |recipe| {
        let (width, height) = recipe.size;
        Some((recipe.unsized_label(), (width as f64 * height as f64).sqrt().round()))
    })
}

fn by_loops(results: &Results, mode: Mode, measure: Measure) -> Chart {
    by_recipe(results, mode, measure, "share of inner walls removed", |recipe| {
        Some((format!("{}, {}", recipe.family, recipe.sides()), recipe.loops?))
    })
}

/// `place` gives a kind of maze its panel's title and its x. A panel needs two kinds or more.
fn by_recipe(
    results: &Results,
    mode: Mode,
    (name, scale, measure): Measure,
    x_name: &'static str,
    place: fn(Recipe) -> Option<(String, f64)>,
) -> Chart {
    let kinds = results.plan.kinds.iter().enumerate();
    let places: Vec<_> = kinds.filter_map(|(i, kind)| Some((i, place(kind.recipe()?)?))).collect();
    let titles: Vec<&String> = places.iter().map(|(_, (title, _))| title).collect();
    let panels = distinct(&titles).into_iter().filter_map(|title| {
        let members = || places.iter().filter(|(_, (its_title, _))| its_title == title);
        members().nth(1)?;
        Some(panel(results, mode, title.clone(), |settings| {
            let most = settings[settings.len() - 1];
            let points = members()
                .filter_map(|&(kind, (_, x))| Some((x, measure(results.pool(kind, most))?)));
            Series { search: results.badge(most), is_level: false, points: points.collect() }
        }))
    });
    Chart { x: (x_name, Scale::Steps), y: (name, scale), panels: panels.collect() }
}

fn frontiers(results: &Results, mode: Mode) -> Chart {
    let panels = labels(results).map(|(kind, label)| {
        panel(results, mode, label, |settings| {
            let first = results.pool(kind, settings[0]).counters().next();
            let widths = first.iter().flat_map(|counters| &counters.frontier);
            let points = widths.map(|&(x, width)| (x, Estimate::exact(width))).collect();
            Series { search: results.badge(settings[0]), is_level: false, points }
        })
    });
    let (x, y) = (("steps from the start", Scale::Linear), ("cells in a level", Scale::Log));
    Chart { x, y, panels: panels.collect() }
}
