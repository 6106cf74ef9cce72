//! Text with one character a cell. A [`Scan`] reads the characters by a [`Legend`]; this file
//! decides which rectangle they make, since editors add and strip white space.

mod legend;
mod scan;

use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Decoded, Format, Marked, ReadError, ReadErrorKind};
use crate::{Grid, Point};
use legend::Legend;
use scan::{Line, Marker, Scan};

/// Short rows may add this many cells, or as many as the text spells out if that is more.
const MOST_PADDING: u64 = 1 << 30;

pub(super) fn read(input: impl Read) -> Result<Decoded, ReadError> {
    let legend = Legend::HASHES;
    let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let scan = Scan::new(BufReader::with_capacity(64 << 10, input), &legend)?;
    let frame = Frame::of(&scan)?;
    frame.refuse_spread_cells(&scan)?;
    frame.refuse_huge_padding(&scan)?;

    let mut lines = scan.lines.iter().peekable();
    let grid = Grid::from_rows(frame.width, frame.height, |y, row| {
        if !scan.drawn_open {
            // Where the space is the open character, a short row has lost its trailing spaces.
            row.fill(u64::MAX);
        }
        match lines.next_if(|line| line.number == frame.origin.y + y) {
            Some(&line) => scan.copy(line, frame.origin.x, row),
            None if scan.drawn_open => {
                let message = "an empty line parts the rows: remove it, or keep one maze a file";
                return Err(ReadError::invalid(message).at(frame.origin.y + y + 1, 1));
            }
            None => {}
        }
        Ok(())
    })?;
    Ok(Decoded {
        grid,
        format: Format::Text,
        walls: legend::list(legend.walls),
        starts: frame.marked("start", &scan.starts),
        exits: frame.marked("exit", &scan.exits),
    })
}

/// Where the grid lies in the text.
struct Frame {
    /// The column and line, from 0, of the cell 0,0.
    origin: Point,
    width: u64,
    height: u64,
}

impl Frame {
    fn of(scan: &Scan) -> Result<Self, ReadError> {
        let (Some(first), Some(last)) = (scan.lines.first(), scan.lines.last()) else {
            return Err(ReadError::invalid("the file is empty"));
        };
        let indent = scan.lines.iter().map(|line| line.indent).min();
        let left = indent.filter(|_| scan.drawn_open).unwrap_or(0);
        let right = scan.lines.iter().map(|line| line.length).max().unwrap_or(left);
        let origin = Point::new(left, first.number);
        Ok(Self { origin, width: right - left, height: last.number - first.number + 1 })
    }

    /// Spaces between all the cells, or empty lines between all the rows, would read as corridors.
    fn refuse_spread_cells(&self, scan: &Scan) -> Result<(), ReadError> {
        let Self { origin, width, height } = *self;
        let [even, odd] = scan.filled;
        let dense = even + odd > width.saturating_mul(height) / 4;
        if width >= 5 && height >= 3 && dense && (even == 0 || odd == 0) {
            let message = "every second column is blank: remove the spaces between the cells";
            return Err(ReadError::invalid(message).at(origin.y + 1, scan.lines[0].indent + 2));
        }
        let apart = |pair: &[Line]| pair[1].number == pair[0].number + 2;
        if scan.lines.len() >= 3 && scan.lines.windows(2).all(apart) {
            let message = "every second line is empty: remove the empty lines between the rows";
            return Err(ReadError::invalid(message).at(origin.y + 2, 1));
        }
        Ok(())
    }

    /// One long line and many short ones would make a vast grid of a small file.
    fn refuse_huge_padding(&self, scan: &Scan) -> Result<(), ReadError> {
        let Self { origin, width, height } = *self;
        let spelt: u64 = scan.lines.iter().map(|line| line.length - origin.x).sum();
        let padding = width.saturating_mul(height) - spelt;
        if padding <= MOST_PADDING.max(spelt) {
            return Ok(());
        }
        let message = format!(
            "the rows are too uneven: a {width}x{height} grid needs {padding} more cells than they have"
        );
        Err(ReadError::new(ReadErrorKind::TooLarge, message))
    }

    /// The cells of one kind of marker. Two different letters may well mean two different things.
    fn marked(&self, role: &str, markers: &[Marker]) -> Marked {
        if let Some(&(_, first)) = markers.first()
            && let Some((place, other)) =
                markers.iter().find(|(_, letter)| !letter.eq_ignore_ascii_case(&first))
        {
            let message =
                format!("both {first:?} and {other:?} could mark the {role}; give --{role} X,Y");
            return Err(ReadError::new(ReadErrorKind::Ends, message).at(place.y + 1, place.x + 1));
        }
        let cell = |(at, _): &Marker| Point::new(at.x - self.origin.x, at.y - self.origin.y);
        Ok(markers.iter().map(cell).collect())
    }
}
