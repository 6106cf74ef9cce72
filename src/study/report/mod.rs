//! What the runs show: a table for the terminal, and a page of charts.

mod axis;
mod chart;
mod figures;
mod gain_figures;
mod gains;
mod page;
mod pools;
mod statistics;
mod table;
mod wrap;

pub use pools::Results;
pub use table::summary;

use std::io;

use crate::study::folder::{self, Folder};
use crate::study::record::Record;
use figures::Figure;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// In the order of the page.
fn figures() -> impl Iterator<Item = &'static Figure> {
    [figures::OF_PATHS, gain_figures::OF_GAINS, figures::OF_WORK].into_iter().flatten()
}

pub fn figure_names() -> Vec<&'static str> {
    figures().map(|figure| figure.name).collect()
}

/// Writes the page, and each of its charts as a file too.
pub fn write(results: &Results, record: &Record, folder: &Folder) -> io::Result<()> {
    let mut drawn = Vec::new();
    for mode in results.modes() {
        for figure in figures() {
            let svg = (figure.chart)(results, mode).svg(figure.title, mode);
            if let Some(svg) = svg.map_err(io::Error::other)? {
                folder.write(&folder::chart_name(mode, figure.name), &svg)?;
                drawn.push(page::Drawn { mode, figure, svg });
            }
        }
    }
    folder.write(folder::REPORT, &page::page(results, record, &drawn))
}
