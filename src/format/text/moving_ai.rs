//! The maps of the Moving AI benchmarks: <https://movingai.com/benchmarks/formats.html>.

use std::io::BufRead;
use std::ops::Range;

use super::legend::Legend;
use super::scan::Scan;
use super::{frame, lines};
use crate::Hint;
use crate::base::message::message;
use crate::format::{Decoded, Format, ReadError, ReadOptions};
use crate::{Error, Grid, Point};

/// In lines.
const LONGEST_TITLE: u64 = 40;

/// Whether the sample has the header, perhaps under a short title.
pub(super) fn begins(sample: &str) -> bool {
    let words: Vec<String> = sample.split_whitespace().take(40).map(str::to_lowercase).collect();
    words.windows(3).any(|words| words[0] == "type" && ["height", "width"].contains(&&*words[2]))
}

pub(super) fn read(input: impl BufRead, options: &ReadOptions) -> Result<Decoded, ReadError> {
    options.refuse_pad_and_invert("a Moving AI map")?;
    // Water cannot be entered from the ground, and is a grid of its own. Swamp can, and `G` is ground.
    let legend = Legend::marked("@OTW", ".GS", "", "").amended(&options.text.legend);
    let mut scan = Scan::new(&legend, &options.admission);
    let (mut width, mut height, mut in_title, mut in_header) = (None, None, true, true);
    let mut water = Runs::of(b'W');
    let mut trees = options.joins_trees.then(|| Runs::of(b'T'));
    let mut note = |line, piece: &[u8], ends| {
        water.note(line, piece, ends);
        trees.iter_mut().for_each(|trees| trees.note(line, piece, ends));
    };
    lines::each(input, true, |piece, ends| {
        if !in_header {
            note(scan.number(), piece, ends);
            return scan.packed(piece, ends);
        }
        let fault = |message: &str| ReadError::invalid(message).at(scan.number() + 1, 1);
        let number =
            |word: &str| word.parse::<u64>().map_err(|_| fault("the size is not a whole number"));
        match String::from_utf8_lossy(piece).to_lowercase().split_whitespace().collect::<Vec<_>>()[..]
        {
            [] => {}
            ["type", "hex"] => return Err(fault("a hex map is not a grid of squares")),
            ["type", _] => in_title = false,
            ["width", word] => width = Some(number(word)?),
            ["height", word] => height = Some(number(word)?),
            _ if in_title && width.or(height).is_none() && scan.number() < LONGEST_TITLE => {}
            _ if width.is_none() || height.is_none() => {
                return Err(fault("a Moving AI map begins with lines for type, height and width"));
            }
            ["map"] => in_header = false,
            _ => {
                in_header = false;
                note(scan.number(), piece, ends);
                return scan.packed(piece, ends);
            }
        }
        scan.end_row()
    })?;
    if let Some(stray) =
        scan.strays.iter().find(|stray| !stray.is_caption(&legend, width.unwrap_or(0)))
    {
        return Err(stray.fault.clone());
    }
    let (Some(width), Some(height), Some(last)) = (width, height, scan.lines.last()) else {
        return Err(ReadError::invalid(
            "the map needs lines for type, height and width, then rows",
        ));
    };
    let mismatch = |how: String| {
        let fault = format!("the header says {width}x{height}, but {how}; ");
        ReadError::invalid(message!(fault, Hint::TextFormat, " ignores the header"))
    };
    if let Some(line) = scan.lines.iter().find(|line| line.length - line.indent != width) {
        let cells = line.length - line.indent;
        let fault = mismatch(format!("this row has {cells} cells"));
        return Err(fault.at(line.number + 1, cells.min(width) + 1));
    }
    if scan.lines.len() as u64 != height {
        let fault = mismatch(format!("there are {} rows", scan.lines.len()));
        return Err(fault.at(last.number + 1, 1));
    }
    let land = frame::decode(&scan, false, None)?;
    let apart = |runs: Runs| {
        let legend = &options.text.legend;
        let is_told = legend.has(runs.letter.into()) || !legend.walls.is_empty();
        if is_told { Ok(None) } else { runs.grid(&scan, &land.grid) }
    };
    let (water, trees) = (apart(water)?, trees.map_or(Ok(None), apart)?);
    Ok(Decoded { format: Format::Map, water, trees, ..land })
}

/// The runs of one letter in a map.
struct Runs {
    letter: u8,
    /// Each one's line from 0, and its columns.
    runs: Vec<(u64, Range<u64>)>,
    column: u64,
}

impl Runs {
    fn of(letter: u8) -> Self {
        Self { letter, runs: Vec::new(), column: 0 }
    }

    /// Takes a line, or a piece of one.
    fn note(&mut self, line: u64, piece: &[u8], ends: bool) {
        for x in memchr::memchr_iter(self.letter, piece).map(|index| self.column + index as u64) {
            match self.runs.last_mut() {
                Some((at, run)) if *at == line && run.end == x => run.end += 1,
                _ => self.runs.push((line, x..x + 1)),
            }
        }
        self.column = if ends { 0 } else { self.column + piece.len() as u64 };
    }

    fn grid(self, scan: &Scan, land: &Grid) -> Result<Option<Grid>, Error> {
        if self.runs.is_empty() {
            return Ok(None);
        }
        let mut cells = Grid::solid(land.width(), land.height())?;
        for (line, run) in self.runs {
            // A caption is no row.
            let Ok(y) = scan.lines.binary_search_by_key(&line, |row| row.number) else { continue };
            for x in run {
                cells.set_open(Point::new(x - scan.lines[y].indent, y as u64), true)?;
            }
        }
        Ok(Some(cells))
    }
}
