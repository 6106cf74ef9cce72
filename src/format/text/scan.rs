//! One pass over text that keeps a bit for each character, before the grid's size is known.

use std::io::{self, BufRead, Read};

use super::legend::{Legend, Meaning};
use crate::format::ReadError;
use crate::{Error, Grid, Point};

/// The bits of a byte's class. A byte with none is a wall.
const OPEN: u8 = 1;
const SPACE: u8 = 2;
/// Not a plain cell: a line break, a marker, part of a longer character, or a fault.
const SPECIAL: u8 = 4;

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// A line that has something other than spaces.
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
}

/// A marker, at its column and line from 0.
pub(super) type Marker = (Point, char);

#[derive(Default)]
pub(super) struct Scan {
    pub(super) lines: Vec<Line>,
    pub(super) starts: Vec<Marker>,
    pub(super) exits: Vec<Marker>,
    /// Whether an open character other than the space appears.
    pub(super) drawn_open: bool,
    /// The characters other than spaces in the even columns and in the odd ones.
    pub(super) filled: [u64; 2],
    /// A bit for each character of every line, set if it is open.
    bits: Vec<u64>,
    line: Line,
    column: u64,
}

impl Scan {
    pub(super) fn new(mut input: impl BufRead, legend: &Legend) -> Result<Self, ReadError> {
        let classes: [u8; 256] = std::array::from_fn(|byte| match byte as u8 {
            byte @ 0..0x80 => legend.meaning(byte.into()).map_or(SPECIAL, class),
            _ => SPECIAL,
        });
        let mut scan = Self::default();
        loop {
            let bytes = input.fill_buf()?;
            if bytes.is_empty() {
                scan.end_line();
                return Ok(scan);
            }
            let [open, spaces, special] = masks(bytes, &classes);
            let plain = special.trailing_zeros();
            if plain > 0 {
                input.consume(plain as usize);
                scan.drawn_open |= (open & !spaces) << (64 - plain) != 0;
                scan.push(plain, open, spaces)?;
            } else {
                scan.special(&mut input, legend)?;
            }
        }
    }

    /// Takes one character of any kind.
    fn special(&mut self, input: &mut impl BufRead, legend: &Legend) -> Result<(), ReadError> {
        let place = Point::new(self.column, self.line.number);
        let fault = |message| ReadError::invalid(message).at(place.y + 1, place.x + 1);
        let Some(character) = next_character(input)?.filter(|&character| character != '\0') else {
            return Err(fault("this is not a PNG, a binary PBM or UTF-8 text".into()));
        };
        if character == '\r' && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        if matches!(character, '\r' | '\n') {
            self.end_line();
            return Ok(());
        }
        let meaning = legend.meaning(character).ok_or_else(|| {
            fault(format!("unknown character {character:?}: {}", legend.describe()))
        })?;
        match meaning {
            Meaning::Start => self.starts.push((place, character)),
            Meaning::Exit => self.exits.push((place, character)),
            Meaning::Open => self.drawn_open = true,
            Meaning::Wall | Meaning::Space => {}
        }
        self.push(1, u64::from(!matches!(meaning, Meaning::Wall)), 0)
    }

    /// Adds 1 to 64 characters to the line. Higher bits of the masks are ignored.
    fn push(&mut self, count: u32, open: u64, spaces: u64) -> Result<(), ReadError> {
        let used = u64::MAX >> (64 - count);
        let (open, filled) = (open & used, !spaces & used);
        let at = self.line.offset + self.column;
        let (word, shift) = ((at / 64) as usize, (at % 64) as u32);
        self.bits.resize(word + 2, 0);
        self.bits[word] |= open << shift;
        self.bits[word + 1] = open.unbounded_shr(64 - shift);

        if filled != 0 {
            if self.line.length == 0 {
                self.line.indent = self.column + u64::from(filled.trailing_zeros());
            }
            self.line.length = self.column + u64::from(filled.ilog2()) + 1;
            let parity = (self.column % 2) as usize;
            self.filled[parity] += u64::from((filled & EVEN_BITS).count_ones());
            self.filled[1 - parity] += u64::from((filled & !EVEN_BITS).count_ones());
        }
        self.column += u64::from(count);
        if self.column > Grid::MAX_SIDE {
            return Err(Error::Size { width: self.column, height: self.line.number + 1 }.into());
        }
        Ok(())
    }

    fn end_line(&mut self) {
        let line = self.line;
        if line.length > 0 {
            self.lines.push(line);
        }
        let offset = line.offset + std::mem::take(&mut self.column);
        self.line = Line { number: line.number + 1, offset, ..Line::default() };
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
    // The multiplication gathers the low bit of each of eight bytes into the top byte.
    let gather = |eight: u64| (eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
    let mut masks = [0; 3];
    for at in (0..64).step_by(8) {
        let rest = bytes.get(at..).unwrap_or_default();
        let class = |byte: &u8| classes[usize::from(*byte)];
        let eight = u64::from_le_bytes(match rest.first_chunk::<8>() {
            Some(eight) => eight.each_ref().map(class),
            None => std::array::from_fn(|i| rest.get(i).map_or(SPECIAL, class)),
        });
        for (bit, mask) in masks.iter_mut().enumerate() {
            *mask |= gather(eight >> bit) >> 56 << at;
        }
        if masks[2] != 0 {
            break;
        }
    }
    masks
}

/// The next character, or none if the bytes are not UTF-8.
fn next_character(input: &mut impl Read) -> io::Result<Option<char>> {
    let mut bytes = [0; 4];
    for length in 1..=bytes.len() {
        if input.read(&mut bytes[length - 1..length])? == 0 {
            break;
        }
        if let Ok(text) = str::from_utf8(&bytes[..length]) {
            return Ok(text.chars().next());
        }
    }
    Ok(None)
}
