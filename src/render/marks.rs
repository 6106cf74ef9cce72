//! The lines between waypoints, and the colours of labelled cells.

use super::Picture;
use super::ink::{self, Ink};
use super::view::View;
use crate::{Error, Grid, Point};

impl<'a> Picture<'a> {
    /// Draws straight lines between these cells, over the path. It fails if one is outside the grid.
    pub fn waypoints(self, cells: &'a [Point]) -> Result<Self, Error> {
        cells.iter().try_for_each(|&cell| cell.require("waypoint", self.cells.size()))?;
        Ok(Self { waypoints: cells, ..self })
    }

    /// Colours each cell by its label, such as those of [`Regions`](crate::Regions), unless that is
    /// below `first`. Twelve colours are used in turn. It fails unless each cell has a label.
    pub fn labels(self, labels: &'a [i32], first: i32) -> Result<Self, Error> {
        let (width, height) = self.cells.size();
        Grid::check_count(width, height, labels.len())?;
        Ok(Self { labels: Some((labels, first)), ..self })
    }

    /// Spreads the [`region`](Self::region) and the [`distances`](Self::distances) through this grid,
    /// such as the maze [inflated](Grid::inflate). It fails unless that has the maze's size.
    pub fn within(self, grid: &'a Grid) -> Result<Self, Error> {
        if (grid.width(), grid.height()) != self.cells.size() {
            return Err(Error::Invalid("the grids of a picture must be of one size".into()));
        }
        Ok(Self { within: Some(grid), ..self })
    }

    /// The blocks on the lines between the waypoints.
    pub(super) fn line_blocks(&self, view: &View) -> Vec<Point> {
        let mut blocks = Vec::new();
        for &[from, to] in self.waypoints.array_windows() {
            let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
            for step in 0..=steps {
                let between = |a: u64, b: u64| (a * (steps - step) + b * step + steps / 2) / steps;
                let block = view.block_of(Point::new(between(from.x, to.x), between(from.y, to.y)));
                let block = block.filter(|block| blocks.last() != Some(block));
                blocks.extend(block);
            }
        }
        blocks
    }

    /// Inks each block of a row by the first of its cells that has a label.
    pub(super) fn paint_labels(&self, view: &View, y: u64, inks: &mut [Ink]) {
        let Some((labels, first)) = self.labels else { return };
        let (corner, width) = (view.area.corner, self.cells.size().0);
        for (x, ink) in (0..).zip(inks) {
            let mut cells = view.rows(y).flat_map(|row| {
                view.columns(x).map(move |column| (corner.y + row) * width + corner.x + column)
            });
            if let Some(cell) = cells.find(|&cell| labels[cell as usize] >= first) {
                let turn = labels[cell as usize].abs_diff(first) % ink::LABELS.len() as u32;
                *ink = ink::LABEL + turn as Ink;
            }
        }
    }
}
