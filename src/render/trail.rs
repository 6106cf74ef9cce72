//! The blocks that show the path, which may be more than it passes through.

use std::fmt::Debug;
use std::io;
use std::ops::Range;

use super::Picture;
use super::lines::{Line, Lines};
use super::view::View;
use crate::grid::rows::{RowReader, span};
use crate::{Extent, Grid, Path, Point};

/// The fewest rows of blocks that are worth a walk along the whole path.
const LEAST_ROWS: u64 = 64;

/// A path, in memory or not.
pub(crate) trait Route: Debug + Sync {
    fn extent(&self) -> Extent;

    /// The memory that it holds.
    fn bytes(&self) -> u64;

    /// Shows the pieces in order. Each begins at the last cell of the one before.
    fn each_piece(&self, show: &mut dyn FnMut(&Path) -> io::Result<()>) -> io::Result<()>;
}

impl Route for Path {
    fn extent(&self) -> Extent {
        self.extent()
    }

    fn bytes(&self) -> u64 {
        if self.movement().corners().is_some() { self.steps() } else { self.steps() / 4 }
    }

    fn each_piece(&self, show: &mut dyn FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        show(self)
    }
}

/// The blocks that a square brush covers along the path, found for a band of rows at a time.
pub(super) struct Stroke<'a> {
    picture: &'a Picture<'a>,
    path: &'a dyn Route,
    view: &'a View,
    /// The blocks across the brush.
    brush: u64,
    band_rows: u64,
    band: Option<(Range<u64>, Grid, RowReader)>,
}

impl Picture<'_> {
    /// The strokes of the path and of its halo, which take about `bytes` together.
    pub(super) fn trail<'a>(
        &'a self,
        view: &'a View,
        bytes: u64,
    ) -> io::Result<[Option<Stroke<'a>>; 2]> {
        let Some(path) = self.path else { return Ok([None, None]) };
        let side = view.width.max(view.height);
        let wanted = if view.emphasis { side.div_ceil(300).clamp(1, 4) } else { 1 };
        let (brush, halo) = if view.shift > 0 || wanted == 1 {
            (wanted, None)
        } else if self.is_roomy()? {
            // A wall may hide one side of the brush.
            (wanted | 1, None)
        } else {
            // A wider path would seem to turn into every side passage.
            (1, (view.scale == 1).then_some(2 * wanted - 1))
        };
        let (each, mut band_rows) = (if halo.is_some() { bytes / 2 } else { bytes }, view.height);
        while band_rows > LEAST_ROWS && Grid::memory_estimate(view.width, band_rows) > each {
            band_rows -= band_rows / 8;
        }
        let stroke = |brush| Stroke { picture: self, path, view, brush, band_rows, band: None };
        Ok([Some(stroke(brush)), halo.map(stroke)])
    }

    /// Whether squares of four open cells are common in what is shown, as in a map or a drawing
    /// with wide corridors.
    fn is_roomy(&self) -> io::Result<bool> {
        let (mut lines, width) = (Lines::new(self.cells, self.area), self.area.width);
        let mut pairs_above = vec![0; width.div_ceil(64) as usize];
        let (mut open, mut squares) = (0, 0);
        for y in 0..self.area.height {
            let line = lines.row(y)?;
            for (word, above) in pairs_above.iter_mut().enumerate() {
                let x = 64 * word as u64;
                let pairs = line.at(x) & line.at(x + 1) & span(word, 0..width - 1);
                open += u64::from((line.at(x) & span(word, 0..width)).count_ones());
                squares += u64::from((pairs & std::mem::replace(above, pairs)).count_ones());
            }
        }
        Ok(5 * squares > 3 * open)
    }
}

impl Stroke<'_> {
    /// A row of blocks, open where the brush has been. Rows are asked for from the top.
    pub(super) fn row(&mut self, y: u64) -> io::Result<Line<'_>> {
        // The last band goes before the next is made.
        let kept = self.band.take().filter(|(rows, ..)| rows.contains(&y));
        let band = match kept {
            Some(band) => band,
            None => {
                let rows = y..(y + self.band_rows).min(self.view.height);
                (rows.clone(), self.covered(rows)?, RowReader::default())
            }
        };
        let (rows, covered, reader) = self.band.insert(band);
        Ok(Line { words: reader.row(covered, y - rows.start), left: 0 })
    }

    fn covered(&self, rows: Range<u64>) -> io::Result<Grid> {
        let Self { view, brush, .. } = *self;
        let mut covered =
            Grid::solid(view.width, rows.end - rows.start).map_err(io::Error::other)?;
        let near = |at: u64, span: &Range<u64>| {
            at.saturating_sub(brush / 2).max(span.start)..(at + brush.div_ceil(2)).min(span.end)
        };
        let mut last = None;
        self.path.each_piece(&mut |piece| {
            for centre in piece.cells().filter_map(|cell| view.block_of(cell)) {
                if last.replace(centre) == Some(centre) {
                    continue;
                }
                for y in near(centre.y, &rows) {
                    for x in near(centre.x, &(0..view.width)) {
                        covered.set(Point::new(x, y - rows.start), true);
                    }
                }
            }
            self.picture.reporter.proceed().map_err(io::Error::other)
        })?;
        Ok(covered)
    }
}
