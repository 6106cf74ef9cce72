//! What the runs show: a table for the terminal, and a page of charts.

mod axis;
mod chart;
mod figures;
mod page;
mod pools;
mod statistics;
mod table;
mod wrap;

pub use pools::Results;
pub use table::summary;

use crate::Result;
use crate::study::folder::{self, Folder};
use crate::study::record::Record;
use figures::FIGURES;

pub fn figure_names() -> Vec<&'static str> {
    FIGURES.iter().map(|figure| figure.name).collect()
}

/// Writes the page, and each of its charts as a file too.
pub fn write(results: &Results, record: &Record, folder: &Folder) -> Result<()> {
    let mut drawn = Vec::new();
    for mode in results.modes() {
        for figure in FIGURES {
            if let Some(svg) = (figure.chart)(results, mode).svg(figure.title, mode)? {
                folder.write(&folder::chart_name(mode, figure.name), &svg)?;
                drawn.push(page::Drawn { mode, figure, svg });
            }
        }
    }
    Ok(folder.write(folder::REPORT, &page::page(results, record, &drawn))?)
}
