//! Walls drawn as lines, `+--+` or in box characters. However many characters a square takes, `n`
//! squares a side become `2n + 1` cells.

use std::io::BufRead;
use std::ops::Range;

use super::kinds::Kind;
use super::legend::Legend;
use super::scan::{self, Marker, Scan};
use super::{SAMPLE_BYTES, captions, frame, lines};
use crate::Hint;
use crate::base::message::message;
use crate::format::role::Role;
use crate::format::{Decoded, Format, ReadError};
use crate::{Grid, Point};

const ACROSS: &str = "-─━═╴╶╸╺";
const DOWN: &str = "|│┃║";
const JOINTS: &str = "+┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╯╰╵╷╹╻";
/// Arrows, and the way that they point.
const ARROWS: [(&str, i8, i8); 4] =
    [("→⇨⇒>", 1, 0), ("←⇦⇐<", -1, 0), ("↓⇩⇓v", 0, 1), ("↑⇧⇑^", 0, -1)];

/// The legend, if the lines have strokes both ways and more of them than `other_cells`.
pub(super) fn legend(lines: &[&str], other_cells: usize) -> Option<Legend> {
    let count = |set: &str| -> usize {
        set.chars().map(|c| lines.iter().map(|line| line.matches(c).count()).sum::<usize>()).sum()
    };
    // A wide drawing's top line fills the whole sample.
    let is_top = matches!(lines, [line] if line.len() > SAMPLE_BYTES / 2) && count(JOINTS) > 0;
    if count(DOWN) == 0 && !is_top || count(ACROSS) <= other_cells {
        return None;
    }
    let top = lines.iter().find(|line| line.contains('-') && !captions::is_rule(line.trim()));
    let post = top.and_then(|top| top.trim().chars().next()).filter(|&c| "oO.*".contains(c));
    let walls = [ACROSS, DOWN, JOINTS].concat().chars().chain(post).collect::<String>();
    Some(Legend::new(&walls, &(ARROWS.map(|(arrows, ..)| arrows).concat() + ".")))
}

/// The evenly spaced columns, or lines, on which walls run.
#[derive(Default, Clone, Copy)]
struct Lattice {
    span: Option<(u64, u64)>,
    pitch: u64,
}

impl Lattice {
    /// Adds a wall's place, and tells whether there is still room between walls.
    fn add(&mut self, at: u64) -> bool {
        let (first, last) = self.span.unwrap_or((at, at));
        let mut rest = at.abs_diff(first);
        while rest != 0 {
            (self.pitch, rest) = (rest, self.pitch % rest);
        }
        self.span = Some((first.min(at), last.max(at)));
        self.pitch != 1
    }

    /// The cell of a character. One outside the drawing goes to the nearest edge.
    fn cell(self, at: u64) -> u64 {
        let (first, last) = self.span.unwrap_or_default();
        let at = at.clamp(first, last) - first;
        at / self.pitch + at.div_ceil(self.pitch)
    }

    fn cells(self) -> u64 {
        self.cell(u64::MAX) + 1
    }

    fn characters(self, cell: u64) -> Range<u64> {
        let wall = self.span.unwrap_or_default().0 + cell / 2 * self.pitch;
        if cell.is_multiple_of(2) { wall..wall + 1 } else { wall + 1..wall + self.pitch }
    }
}

pub(super) fn read(
    input: impl BufRead,
    mut scan: Scan,
    sample: &str,
) -> Result<Decoded, ReadError> {
    let legend = scan.legend;
    let uneven = || {
        ReadError::invalid(message!(
            "the lines are not evenly spaced with squares between them: give ",
            Hint::WallChars,
            " with the line characters to read one character a cell"
        ))
    };
    let has_posts = sample.lines().any(|line| {
        let first = line.trim_start().chars().next().unwrap_or('-');
        legend.walls.contains(first) && !ACROSS.contains(first) && !DOWN.contains(first)
    });
    let (mut columns, mut rows, mut arrows) = (Lattice::default(), Lattice::default(), Vec::new());
    lines::each(input, false, |line, _| {
        let (text, y) = (lines::text(line, scan.number())?, scan.number());
        if has_posts && captions::is_rule(text.trim()) {
            return scan.end_stray(&text, &text, uneven().at(y + 1, 1));
        }
        scan.packed(line, true)?;
        if scan.lines.last().is_none_or(|row| row.number != y) {
            return Ok(());
        }
        for (x, character) in (0..).zip(text.chars()).filter(|&(_, c)| c != ' ') {
            if let Some(&(_, dx, dy)) = ARROWS.iter().find(|(all, ..)| all.contains(character)) {
                let at = Point::new(x, y);
                scan::mark(&mut arrows, at, (at, dx, dy))?;
            } else if legend.walls.contains(character)
                && !((ACROSS.contains(character) || columns.add(x))
                    && (DOWN.contains(character) || rows.add(y)))
            {
                return Err(uneven().at(y + 1, x + 1));
            }
        }
        Ok(())
    })?;
    let skipped = frame::skip_captions(&mut scan, Kind::Characters)?;
    if columns.pitch == 0 || rows.pitch == 0 {
        return Err(uneven().at(scan.lines[0].number + 1, 1));
    }
    // A wall on the edge may be missing, but none may stick out.
    let cell = |at: Point| Point::new(columns.cell(at.x), rows.cell(at.y));
    let (width, height) = (columns.cells(), rows.cells());
    let (right, lines) = (
        columns.characters(width - 1).end,
        rows.characters(0).start..rows.characters(height - 1).end,
    );
    for &line in &scan.lines {
        let from = if lines.contains(&line.number) { right } else { 0 };
        if let Some(x) = (from..line.length).find(|&x| scan.is_wall(line, x)) {
            return Err(uneven().at(line.number + 1, x + 1));
        }
    }
    frame::admit(&scan, width, height, scan.lines.iter().map(|line| line.length).sum())?;

    let grid = Grid::from_rows(width, height, |y, row| {
        let band = rows.characters(y);
        let before = |y| scan.lines.partition_point(|line| line.number < y);
        let lines = &scan.lines[before(band.start)..before(band.end)];
        let whole = lines.len() as u64 == band.end - band.start;
        for x in 0..width {
            // A break anywhere in a wall is a door.
            let unbroken = |&line| columns.characters(x).all(|at| scan.is_wall(line, at));
            row[(x / 64) as usize] |= u64::from(!(whole && lines.iter().all(unbroken))) << (x % 64);
        }
        Ok::<_, ReadError>(())
    })?;

    // An arrow on the edge leads in or out.
    let (mut entries, mut ways_out): (Vec<Marker>, Vec<Marker>) = (Vec::new(), Vec::new());
    for (at, dx, dy) in arrows {
        let inward = |at, cells| i8::from(at == 0) - i8::from(at == cells - 1);
        match dx * inward(cell(at).x, width) + dy * inward(cell(at).y, height) {
            1 => entries.push((at, '>')),
            -1 => ways_out.push((at, '>')),
            _ => {}
        }
    }
    let walls = format!("drawn lines, as {}x{} squares{skipped}", width / 2, height / 2);
    let mut decoded = Decoded::unmarked(grid, Format::Text, walls);
    let (starts, exits) = (&scan.starts, &scan.exits);
    decoded.starts =
        frame::marked(Role::Start, if starts.is_empty() { &entries } else { starts }, cell);
    decoded.exits =
        frame::marked(Role::Exit, if exits.is_empty() { &ways_out } else { exits }, cell);
    Ok(decoded)
}
