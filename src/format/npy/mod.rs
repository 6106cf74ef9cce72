//! NumPy's `.npy`: a two-dimensional array in which 1 is wall, read a block at a time.
//! One 2 may mark the start, and one 3 the exit.

mod element;
mod header;

use std::io::Read;

use super::{Decoded, Format, ReadError, ReadOptions};
use crate::base::message::message;
use crate::base::pages::Pages;
use crate::{Grid, Hint, Point};
pub(super) use element::Element;
pub(super) use header::{Header, MAGIC};

/// The words of cells that are read at once.
const BLOCK_WORDS: usize = 256;

/// `length` is the size of the whole file, where that is known. With `invert`, 0 is wall.
pub(super) fn read(
    mut input: impl Read,
    length: Option<u64>,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let header = Header::read_within(&mut input, length)?;
    let Header { element, width, height, .. } = header;
    options.admission.check(width, height)?;

    let invert = options.shading.invert;
    let block = vec![0; 64 * BLOCK_WORDS * element.bytes];
    let mut lines =
        Lines { input: &mut input, header: &header, invert, block, start: None, exit: None };
    let grid = if header.by_column {
        from_columns(width, height, |x, column| lines.read(x, column))?
    } else {
        Grid::from_rows(width, height, |y, row| lines.read(y, row))?
    };

    let Lines { start, exit, .. } = lines;

    header.check_end(&mut input)?;
    let walls = format!("elements that are {}", element.words()[usize::from(!invert)]);
    let mut decoded = Decoded::unmarked(grid, Format::Npy, walls);
    decoded.starts = Ok(Vec::from_iter(start));
    decoded.exits = Ok(Vec::from_iter(exit));
    Ok(decoded)
}

/// The rows of the array, or its columns if it is stored by column.
struct Lines<'a, R> {
    input: R,
    header: &'a Header,
    invert: bool,
    block: Vec<u8>,
    start: Option<Point>,
    exit: Option<Point>,
}

impl<R: Read> Lines<'_, R> {
    /// Reads the next line, whose number is `line`, as a bit for each open cell.
    fn read(&mut self, line: u64, open: &mut [u64]) -> Result<(), ReadError> {
        let Header { element, by_column, width, height } = *self.header;
        let cells = if by_column { height } else { width } as usize;
        for (first, open) in (0..).step_by(64 * BLOCK_WORDS).zip(open.chunks_mut(BLOCK_WORDS)) {
            let block = &mut self.block[..(cells - first).min(64 * BLOCK_WORDS) * element.bytes];
            self.header.fill(&mut self.input, block)?;
            let others = element.pack(block, open);
            if !self.invert {
                open.iter_mut().for_each(|word| *word = !*word);
            }
            for index in others {
                let along = (first + index) as u64;
                let (x, y) = if by_column { (line, along) } else { (along, line) };
                let bytes = &block[index * element.bytes..];
                // More than one of either would be terrain, or a drawn route.
                if element.is(bytes, 2) && self.start.is_none() {
                    self.start = Some(Point::new(x, y));
                } else if element.is(bytes, 3) && self.exit.is_none() {
                    self.exit = Some(Point::new(x, y));
                } else {
                    return Err(ReadError::invalid(message!(
                        format!("the element [{y}, {x}] (the cell "),
                        Point::new(x, y),
                        format!(") is {}, but a maze has only 0, 1, ", element.show(bytes)),
                        "one 2 as its start and one 3 as its exit: ",
                        "save a comparison that is true for walls, such as `array != 0`, ",
                        "or give ",
                        Hint::Costs,
                        " if its values are costs",
                    )));
                }
                open[index / 64] |= 1 << (index % 64);
            }
        }
        Ok(())
    }
}

/// As [`Grid::from_rows`], from the left.
fn from_columns(
    width: u64,
    height: u64,
    mut fill: impl FnMut(u64, &mut [u64]) -> Result<(), ReadError>,
) -> Result<Grid, ReadError> {
    let mut grid = Grid::solid(width, height)?;
    let mut column = Pages::zeroed(height.div_ceil(64) as usize)?;
    for x in 0..width {
        fill(x, &mut column)?;
        for y in 0..height {
            grid.set(Point::new(x, y), column[(y / 64) as usize] >> (y % 64) & 1 != 0);
        }
    }
    Ok(grid)
}
