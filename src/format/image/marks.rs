//! The red, green and blue regions of an image, which are open and mark its ends.
//!
//! A colour that runs through the whole drawing marks nothing. It is the walls or the background,
//! and goes by its shade; or, if the walls outnumber it, it is a route drawn in, and is open.

use super::Rgba;
use super::shades::{Counts, Shading};
use crate::format::{MOST_END_CELLS, Marked, ReadError, ReadErrorKind, outer_wall};
use crate::grid::rows::RowReader;
use crate::{Error, Grid, Point};

/// A pixel has a colour if that channel leads both others by more than this.
const LEAD: u8 = 64;
/// A light pixel with more than this lead may be the smoothed edge of a region.
const FRINGE_LEAD: u8 = 8;
/// Uncoloured pixels below this shade count as walls, before the threshold is known.
const INK: usize = 192;
/// Of a larger region only the rim is an end, which gives the same shortest path.
const WHOLE_CELLS: u64 = 1 << 16;

const NAMES: [&str; 3] = ["red", "green", "blue"];
const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;
const FRINGE: usize = 3;
const UNCOLOURED: usize = 3;

/// By how much one channel leads both others.
fn lead(pixel: Rgba, colour: usize) -> u8 {
    pixel[colour].saturating_sub(pixel[(colour + 1) % 3].max(pixel[(colour + 2) % 3]))
}

/// Whether a pixel has so much of one colour that it may be part of a mark.
pub(super) fn may_mark(pixel: Rgba) -> bool {
    pixel[3] > 0 && (0..3).any(|colour| lead(pixel, colour) > LEAD)
}

pub(super) struct Marks {
    size: (u64, u64),
    shading: Shading,
    /// The cells of each colour and of the fringe, at a bit a pixel, once there are any.
    regions: [Option<Result<Grid, Error>>; 4],
    /// The shades of each colour, and of the rest.
    counts: [Counts; 4],
    is_end: [bool; 3],
}

impl Marks {
    pub(super) fn new(width: u64, height: u64, shading: Shading) -> Self {
        let (regions, counts) = (Default::default(), [[0; 256]; 4]);
        Self { size: (width, height), shading, regions, counts, is_end: [false; 3] }
    }

    /// Takes note of a pixel, and returns its shade.
    #[inline]
    pub(super) fn observe(&mut self, cell: Point, pixel: Rgba) -> u16 {
        let shade = self.shading.shade(pixel);
        let grey = pixel[0] == pixel[1] && pixel[1] == pixel[2];
        let class = if grey { UNCOLOURED } else { self.observe_colour(cell, pixel, shade) };
        self.counts[class][usize::from(shade)] += 1;
        shade.into()
    }

    fn observe_colour(&mut self, cell: Point, pixel: Rgba, shade: u8) -> usize {
        let lead = |colour| lead(pixel, colour);
        let Some(colour) = (0..3).find(|&colour| lead(colour) > 0) else { return UNCOLOURED };
        let region = match (u16::from(lead(colour)) * u16::from(pixel[3]) / 255) as u8 {
            lead if lead > LEAD => colour,
            lead if lead > FRINGE_LEAD && shade >= 128 => FRINGE,
            _ => return UNCOLOURED,
        };
        let (width, height) = self.size;
        if let Ok(cells) = self.regions[region].get_or_insert_with(|| Grid::solid(width, height)) {
            cells.set(cell, true);
        }
        region
    }

    /// Decides what each colour is, given the `drawing` by shades alone. Returns the shades of the
    /// pixels that are still to be told by them.
    pub(super) fn settle(&mut self, drawing: &Grid) -> Result<Counts, ReadError> {
        if let Some(Err(error)) = self.regions.iter().flatten().find(|region| region.is_err()) {
            return Err(error.clone().into());
        }
        let mut counts = self.counts[UNCOLOURED];
        let ink: u64 = counts[..INK].iter().sum();
        // With nothing else drawn, one colour is the walls, however few they are.
        let alone = ink == 0 && (0..3).filter_map(|colour| self.region(colour)).count() == 1;
        for colour in [RED, GREEN, BLUE] {
            let Some(region) = self.region(colour) else { continue };
            let (width, height) = outer_wall::extent(drawing).unwrap_or(self.size);
            let (columns, rows) = occupied(region);
            if !alone && (4 * columns <= 3 * width || 4 * rows <= 3 * height) {
                self.is_end[colour] = true;
            } else if region.open_cells() > ink {
                counts.iter_mut().zip(self.counts[colour]).for_each(|(sum, more)| *sum += more);
                self.regions[colour] = None;
            }
        }
        Ok(counts)
    }

    /// Opens the coloured cells, and returns the starts and the exits.
    pub(super) fn apply(self, grid: &mut Grid) -> [Marked; 2] {
        let coloured: Vec<&Grid> = (0..3).filter_map(|colour| self.region(colour)).collect();
        for region in &coloured {
            each_cell(region, |cell| grid.set(cell, true));
        }
        if let Some(fringe) = self.region(FRINGE).filter(|_| !coloured.is_empty()) {
            each_cell(fringe, |cell| {
                if coloured.iter().any(|region| around(cell).any(|next| region.is_open(next))) {
                    grid.set(cell, true);
                }
            });
        }
        let (starts, exits) = match self.is_end {
            [true, true, true] => {
                let message = "cannot tell the exit: both red and blue mark one; give --exit X,Y";
                return [
                    self.cells(GREEN, "start"),
                    Err(ReadError::new(ReadErrorKind::Ends, message)),
                ];
            }
            [true, true, false] => (GREEN, RED),
            [false, true, _] => (GREEN, BLUE),
            _ => (RED, BLUE),
        };
        [self.cells(starts, "start"), self.cells(exits, "exit")]
    }

    fn region(&self, index: usize) -> Option<&Grid> {
        self.regions[index].as_ref()?.as_ref().ok()
    }

    fn cells(&self, colour: usize, role: &str) -> Marked {
        let mut cells = Vec::new();
        let Some(region) = self.region(colour).filter(|_| self.is_end[colour]) else {
            return Ok(cells);
        };
        let whole = region.open_cells() <= WHOLE_CELLS;
        each_cell(region, |cell| {
            if cells.len() as u64 <= MOST_END_CELLS
                && (whole || !around(cell).all(|next| region.is_open(next)))
            {
                cells.push(cell);
            }
        });
        if cells.len() as u64 > MOST_END_CELLS {
            let why = format!("the {} marks have over {MOST_END_CELLS} edge pixels", NAMES[colour]);
            let message = format!("cannot tell the {role}: {why}; give --{role} X,Y");
            return Err(ReadError::new(ReadErrorKind::Ends, message));
        }
        Ok(cells)
    }
}

/// The cell and the eight round it.
fn around(Point { x, y }: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |i| Point::new((x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1)))
}

fn each_row(region: &Grid, mut visit: impl FnMut(u64, &[u64])) {
    let mut rows = RowReader::default();
    (0..region.height()).for_each(|y| visit(y, rows.row(region, y)));
}

fn each_cell(region: &Grid, mut visit: impl FnMut(Point)) {
    each_row(region, |y, row| {
        for (left, mut cells) in (0..).step_by(64).zip(row.iter().copied()) {
            while cells != 0 {
                visit(Point::new(left + u64::from(cells.trailing_zeros()), y));
                cells &= cells - 1;
            }
        }
    });
}

/// How many columns and how many rows have any of the region.
fn occupied(region: &Grid) -> (u64, u64) {
    let (mut columns, mut rows) = (vec![0; region.row_words()], 0);
    each_row(region, |_, row| {
        columns.iter_mut().zip(row).for_each(|(seen, cells)| *seen |= cells);
        rows += u64::from(row.iter().any(|&cells| cells != 0));
    });
    (columns.iter().map(|word: &u64| u64::from(word.count_ones())).sum(), rows)
}
