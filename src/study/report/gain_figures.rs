//! The charts of what more workers gain.

use super::Results;
use super::axis::Scale;
use super::chart::Chart;
use super::figures::{Figure, by_workers, labels, workers_axis, workers_panel};
use crate::study::plan::Mode;

const SPEED: &str = "Do more workers pay?";

pub const OF_GAINS: &[Figure] = &[
    Figure {
        name: "time",
        question: SPEED,
        title: "time to an answer",
        caption: "Lower is faster. The mark is the median, and the bar holds the middle half of the \
            runs over all mazes. A dashed level is a search that has only one worker.",
        chart: |results, mode| {
            by_workers(results, mode, ("milliseconds", Scale::Log, |pool| pool.time()))
        },
    },
    Figure {
        name: "alone",
        question: SPEED,
        title: "runs in which no second worker worked",
        caption: "Such a run ended before it shared any work, or before a helper came. It counts \
            as a speedup of 1, whatever its time. Where all runs are such, no speedup is shown.",
        chart: |results, mode| {
            by_workers(results, mode, ("% of runs", Scale::Linear, |pool| pool.gains()?.alone()))
        },
    },
    Figure {
        name: "speedup",
        question: SPEED,
        title: "speedup = visited fewer cells × visited cells faster",
        caption: "Each run is compared with the same search on the same maze with the fewest \
            workers. Visiting fewer cells is luck: another order of search met the exit sooner, and \
            that is how a race can gain more than its count of workers. Visiting cells faster is \
            the parallel gain. Marks are geometric means, so the second and third panels of a row \
            multiply to the first. Bars are 95% intervals.",
        chart: speedups,
    },
    Figure {
        name: "speedups",
        question: SPEED,
        title: "the distribution of speedups",
        caption: "The mark is the median, the thick bar holds the middle half of the runs, and the \
            thin line holds them all.",
        chart: |results, mode| {
            by_workers(results, mode, ("speedup", Scale::Log, |pool| pool.gains()?.spread()))
        },
    },
    Figure {
        name: "superlinear",
        question: SPEED,
        title: "runs whose speedup is superlinear",
        caption: "These runs gained more than their count of workers. Bars are 95% Wilson intervals.",
        chart: |results, mode| {
            let name = "% of runs";
            by_workers(results, mode, (name, Scale::Linear, |pool| pool.gains()?.superlinear()))
        },
    },
    Figure {
        name: "overhead",
        question: SPEED,
        title: "search overhead, as cells visited over those of the fewest workers",
        caption: "Above 1, the workers did work that one would have been spared. Marks are geometric \
            means, and bars are 95% intervals.",
        chart: |results, mode| {
            by_workers(results, mode, ("factor", Scale::Log, |pool| pool.gains()?.overhead()))
        },
    },
];

fn speedups(results: &Results, mode: Mode) -> Chart {
    let panels = labels(results).flat_map(|(kind, label)| {
        let part = |name| (kind, format!("{label}: {name}"));
        [
            workers_panel(results, mode, part("speedup"), |pool| pool.gains()?.speedup()),
            workers_panel(results, mode, part("fewer cells"), |pool| pool.gains()?.fewer()),
            workers_panel(results, mode, part("faster"), |pool| pool.gains()?.faster()),
        ]
    });
    Chart { x: workers_axis(mode), y: ("factor", Scale::Log), panels: panels.collect() }
}
