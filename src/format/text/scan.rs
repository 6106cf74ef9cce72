//! The grid reader: one pass that keeps a bit for each cell, before the grid's size is known.

use super::captions::{Doubt, Stray};
use super::legend::{self, Legend, Meaning};
use crate::format::admission::Admission;
use crate::format::{MOST_END_CELLS, ReadError, ReadErrorKind};
use crate::{Error, Grid, Point};

/// The bits of a byte's class. A byte with none is a wall.
const OPEN: u8 = 1;
const SPACE: u8 = 2;
/// Not a plain cell: a marker, part of a longer character, or a fault.
const SPECIAL: u8 = 4;

/// Past these many lines round the grid, or bytes in one, they are not captions.
const MOST_STRAYS: usize = 100;
const LONGEST_STRAY: usize = 1 << 16;

/// A line that has cells. Spaces at its ends are cells only in a sheet or in JSON.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// Counted from 0.
    pub(super) number: u64,
    /// The spaces before its first character.
    pub(super) indent: u64,
    /// The columns up to its last character that is not a space.
    pub(super) length: u64,
    /// Where its bits begin.
    offset: u64,
    /// Whether it has an open character other than the space.
    pub(super) drawn_open: bool,
    /// Whether it has anything but markers and spaces.
    pub(super) drawn: bool,
    /// Whether it has a space that is sure to be a cell, as one between two characters is.
    pub(super) holed: bool,
    /// Whether it has only spaces.
    pub(super) blank: bool,
}

/// A marker, at its column and line from 0.
pub(super) type Marker = (Point, char);

pub(super) struct Scan<'a> {
    pub(super) legend: &'a Legend,
    pub(super) lines: Vec<Line>,
    pub(super) strays: Vec<Stray>,
    pub(super) doubts: Vec<Doubt>,
    /// Whether the text is a sheet whose blank values are cells.
    pub(super) sheet: bool,
    pub(super) starts: Vec<Marker>,
    pub(super) exits: Vec<Marker>,
    pub(super) admission: &'a Admission,
    classes: [u8; 256],
    /// A wall's byte and an open cell's, which most texts have no others besides.
    usual: Option<[u8; 2]>,
    /// A bit for each character of every line, set if it is open.
    bits: Vec<u64>,
    line: Line,
    column: u64,
}

impl<'a> Scan<'a> {
    pub(super) fn new(legend: &'a Legend, admission: &'a Admission) -> Self {
        Self {
            legend,
            admission,
            lines: Vec::new(),
            strays: Vec::new(),
            doubts: Vec::new(),
            sheet: false,
            starts: Vec::new(),
            exits: Vec::new(),
            classes: std::array::from_fn(|byte| match byte as u8 {
                byte @ 0..0x80 => legend.meaning(byte.into()).map_or(SPECIAL, class),
                _ => SPECIAL,
            }),
            usual: None,
            bits: Vec::new(),
            line: Line::default(),
            column: 0,
        }
    }

    /// The current line, from 0.
    pub(super) fn number(&self) -> u64 {
        self.line.number
    }

    /// Takes a line with one character a cell, or a piece of one.
    pub(super) fn packed(&mut self, piece: &[u8], ends: bool) -> Result<(), ReadError> {
        let whole = ends && self.column == 0;
        let piece = if ends { piece.trim_ascii_end() } else { piece };
        match self.cells(piece)? {
            None if whole => self.end_spelt_row(piece, piece),
            None if ends => self.end_row(),
            None => Ok(()),
            Some((column, character)) => {
                let fault = ReadError::invalid(legend::unknown(character));
                let fault = fault.at(self.number() + 1, column + 1);
                if !whole || piece.len() > LONGEST_STRAY {
                    return Err(fault);
                }
                let text = String::from_utf8_lossy(piece);
                self.end_stray(&text, &text, fault)
            }
        }
    }

    /// Adds cells to the line, up to the first unknown character, which comes back with its column.
    pub(super) fn cells(&mut self, mut bytes: &[u8]) -> Result<Option<(u64, char)>, ReadError> {
        while !bytes.is_empty() {
            let [open, spaces, special] = self.classify(bytes);
            let plain = special.trailing_zeros();
            if plain > 0 {
                bytes = &bytes[plain as usize..];
                self.line.drawn_open |= (open & !spaces) << (64 - plain) != 0;
                self.line.drawn |= !spaces << (64 - plain) != 0;
                self.push(plain, open, spaces)?;
                continue;
            }
            let front = bytes[..bytes.len().min(4)].utf8_chunks().next();
            let character = front.and_then(|front| front.valid().chars().next());
            let Some((character, meaning)) =
                character.and_then(|c| Some((c, self.legend.meaning(c)?)))
            else {
                return Ok(Some((self.column, character.unwrap_or(char::REPLACEMENT_CHARACTER))));
            };
            bytes = &bytes[character.len_utf8()..];
            let marker = (Point::new(self.column, self.line.number), character);
            match meaning {
                Meaning::Start => mark(&mut self.starts, marker.0, marker)?,
                Meaning::Exit => mark(&mut self.exits, marker.0, marker)?,
                Meaning::Open | Meaning::Wall => self.line.drawn = true,
                Meaning::Space => {}
            }
            self.line.drawn_open |= meaning == Meaning::Open;
            self.push(1, (meaning != Meaning::Wall).into(), (meaning == Meaning::Space).into())?;
        }
        Ok(None)
    }

    /// As [`masks`], but by comparison where there are only the usual bytes: that runs in vectors.
    #[inline]
    fn classify(&mut self, bytes: &[u8]) -> [u64; 3] {
        if let (Some([wall, open]), Some(block)) = (self.usual, bytes.first_chunk::<64>())
            && block[0].is_ascii()
            && block.iter().fold(true, |all, &byte| all & ((byte == wall) | (byte == open)))
        {
            let hits = block.map(|byte| u8::from(byte == open));
            let eights = hits.as_chunks().0.iter().map(|eight| gather(u64::from_le_bytes(*eight)));
            let mask = eights.rfold(0, |mask, eight| mask << 8 | eight);
            return [mask, if self.classes[usize::from(open)] & SPACE == 0 { 0 } else { mask }, 0];
        }
        let masks @ [open, _, special] = masks(bytes, &self.classes);
        if special == 0 && open != 0 && !open != 0 {
            self.usual = Some([!open, open].map(|mask| bytes[mask.trailing_zeros() as usize]));
        }
        masks
    }

    /// Adds 1 to 64 characters to the line. Higher bits of the masks are ignored.
    fn push(&mut self, count: u32, open: u64, spaces: u64) -> Result<(), ReadError> {
        let used = u64::MAX >> (64 - count);
        let (open, filled) = (open & used, !spaces & used);
        let at = self.line.offset + self.column;
        let (word, shift) = ((at / 64) as usize, (at % 64) as u32);
        reserve(&mut self.bits, 2)?;
        self.bits.resize(word + 2, 0);
        self.bits[word] = self.bits[word] & !(u64::MAX << shift) | open << shift;
        self.bits[word + 1] = open.unbounded_shr(64 - shift);

        if filled != 0 {
            if self.line.length == 0 {
                self.line.indent = self.column + u64::from(filled.trailing_zeros());
            }
            let run = filled >> filled.trailing_zeros();
            let first = self.column + u64::from(filled.trailing_zeros());
            self.line.holed |=
                run & run.wrapping_add(1) != 0 || first > self.line.length.max(self.line.indent);
            self.line.length = self.column + u64::from(filled.ilog2()) + 1;
        }
        self.column += u64::from(count);
        if self.column > Grid::MAX_SIDE {
            return Err(Error::Size { width: self.column, height: self.line.number + 1 }.into());
        }
        Ok(())
    }

    /// Ends a line in which every space is a cell, since no editor has added or stripped any.
    pub(super) fn end_exact_row(&mut self) -> Result<(), ReadError> {
        self.line.blank = self.line.length == 0;
        self.line.holed |= self.line.length - self.line.indent < self.column;
        (self.line.indent, self.line.length) = (0, self.column);
        self.end_row()
    }

    /// Ends a line whose cells are all known, and keeps its text if it may yet be a caption.
    #[inline]
    pub(super) fn end_spelt_row(&mut self, text: &[u8], cells: &[u8]) -> Result<(), ReadError> {
        let number = self.number();
        let mut latest = self.starts.last().into_iter().chain(self.exits.last());
        if latest.any(|(at, marker)| at.y == number && marker.is_ascii_digit())
            && self.doubts.len() < MOST_STRAYS
            && text.len() <= LONGEST_STRAY
        {
            let [text, cells] = [text, cells].map(|bytes| String::from_utf8_lossy(bytes).into());
            self.doubts.push(Doubt { number, text, cells });
        }
        // An empty line has one blank value, but no separator to show that it is a row.
        if self.sheet && self.column > 1 { self.end_exact_row() } else { self.end_row() }
    }

    /// Ends a line whose cells are all known.
    pub(super) fn end_row(&mut self) -> Result<(), ReadError> {
        let line = self.line;
        if line.length > 0 {
            // A line between two rows is a row too, whatever it looks like.
            if let Some(last) = self.lines.last().filter(|last| line.drawn && !last.blank)
                && let Some(stray) = self.strays.iter().find(|stray| stray.number > last.number)
                && (self.lines.len() > 2 || last.length >= line.length)
            {
                return Err(stray.fault.clone());
            }
            reserve(&mut self.lines, 1)?;
            self.lines.push(line);
            if self.lines.len().is_multiple_of(64) {
                self.admission.check(line.length, self.lines.len() as u64)?;
            }
        }
        self.next_line(line.offset + line.length);
        Ok(())
    }

    /// Ends a line that is no row because of `fault`. Whether it is a caption is settled later.
    pub(super) fn end_stray(
        &mut self,
        text: &str,
        cells: &str,
        fault: ReadError,
    ) -> Result<(), ReadError> {
        if self.strays.len() == MOST_STRAYS || text.len() > LONGEST_STRAY || text.contains('\0') {
            let damaged = self.strays.iter().find(|stray| !stray.is_caption(self.legend, 0));
            return Err(damaged.map_or(fault, |stray| stray.fault.clone()));
        }
        let number = self.number();
        self.strays.push(Stray { number, text: text.into(), cells: cells.into(), fault });
        for markers in [&mut self.starts, &mut self.exits] {
            markers.truncate(markers.partition_point(|(at, _)| at.y < number));
        }
        self.next_line(self.line.offset);
        Ok(())
    }

    fn next_line(&mut self, offset: u64) {
        self.column = 0;
        self.line = Line { number: self.line.number + 1, offset, ..Line::default() };
    }

    /// Whether the line has a wall in that column.
    pub(super) fn is_wall(&self, line: Line, column: u64) -> bool {
        let at = line.offset + column;
        column < line.length && self.bits[(at / 64) as usize] >> (at % 64) & 1 == 0
    }

    /// Copies a line's cells from column `left` on to the front of `row`, and leaves the rest.
    pub(super) fn copy(&self, line: Line, left: u64, row: &mut [u64]) {
        for (cells, column) in row.iter_mut().zip((left..line.length).step_by(64)) {
            let at = line.offset + column;
            let (word, shift) = ((at / 64) as usize, (at % 64) as u32);
            let next = self.bits.get(word + 1).map_or(0, |next| next.unbounded_shl(64 - shift));
            let used = u64::MAX >> 64u64.saturating_sub(line.length - column);
            *cells = (*cells & !used) | ((self.bits[word] >> shift | next) & used);
        }
    }
}

/// Lists the marker at a place in the text, unless there are too many.
pub(super) fn mark<T>(markers: &mut Vec<T>, at: Point, marker: T) -> Result<(), ReadError> {
    if markers.len() as u64 == MOST_END_CELLS {
        let message = format!("there are over {MOST_END_CELLS} markers of one kind");
        return Err(ReadError::new(ReadErrorKind::TooLarge, message).at(at.y + 1, at.x + 1));
    }
    markers.push(marker);
    Ok(())
}

#[inline]
fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    // Where there is no room for twice as many, there may be for an eighth more.
    items
        .try_reserve(more)
        .or_else(|_| items.try_reserve_exact(more + items.len() / 8))
        .map_err(|_| Error::OutOfMemory { bytes: 2 * size_of_val(&items[..]) as u64 })
}

fn class(meaning: Meaning) -> u8 {
    match meaning {
        Meaning::Wall => 0,
        Meaning::Open => OPEN,
        Meaning::Space => OPEN | SPACE,
        Meaning::Start | Meaning::Exit => SPECIAL,
    }
}

/// Which of the first 64 bytes are [`OPEN`], [`SPACE`] and [`SPECIAL`]. What follows the first
/// special one is not to be trusted, and bytes past the end count as special.
#[inline]
fn masks(bytes: &[u8], classes: &[u8; 256]) -> [u64; 3] {
    let mut masks = [0; 3];
    for at in (0..64).step_by(8) {
        let rest = bytes.get(at..).unwrap_or_default();
        let class = |byte: &u8| classes[usize::from(*byte)];
        let eight = u64::from_le_bytes(match rest.first_chunk::<8>() {
            Some(eight) => eight.each_ref().map(class),
            None => std::array::from_fn(|i| rest.get(i).map_or(SPECIAL, class)),
        });
        for (bit, mask) in masks.iter_mut().enumerate() {
            *mask |= gather(eight >> bit) << at;
        }
        if masks[2] != 0 {
            break;
        }
    }
    masks
}

/// The low bit of each of eight bytes, as one byte.
#[inline]
fn gather(eight: u64) -> u64 {
    (eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}
