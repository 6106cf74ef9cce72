//! Which lines and columns of the text are the grid, given that people add captions and editors
//! add and strip white space.

use super::captions::Stray;
use super::kinds::Kind;
use super::scan::{Line, Marker, Scan};
use super::{Padding, captions, legend};
use crate::Hint;
use crate::base::message::message;
use crate::format::role::Role;
use crate::format::{Decoded, Format, Marked, ReadError, ReadErrorKind};
use crate::{Grid, Point};

/// Short rows may add this many cells, or [`PADDING_A_CELL`] for each that is spelt out.
const MOST_PADDING: u64 = 1 << 26;
const PADDING_A_CELL: u64 = 64;

/// Leaves only the grid's rows in the scan, and says in words what was skipped.
pub(super) fn skip_captions(scan: &mut Scan, kind: Kind) -> Result<String, ReadError> {
    let width = scan.lines.iter().map(|line| line.length - line.indent).max().unwrap_or(0);
    if let Some(damaged) = scan.strays.iter().find(|stray| !stray.is_caption(scan.legend, width)) {
        return Err(damaged.fault.clone());
    }
    let mut skipped: Vec<u64> = scan.strays.iter().map(|stray| stray.number).collect();
    let mut rows = &scan.lines[..];
    // Where only blanks are open, a row may well be short and sparse.
    let zeros = rows.iter().any(|line| line.drawn_open);
    // A caption may happen to be spelt in cells: "1 1" above a matrix, or "BASE".
    let is_caption = |line: Line, next: Line, captioned: bool| {
        let length = line.length - line.indent;
        if let Some(doubt) = scan.doubts.iter().find(|doubt| doubt.number == line.number) {
            let paired = matches!((&*scan.starts, &*scan.exits), ([a], [b]) if a.0.y != b.0.y);
            let is_row = (paired && length == width) || (scan.sheet && line.holed);
            return Ok(
                !is_row && captions::is_caption(&doubt.text, &doubt.cells, scan.legend, width)
            );
        }
        if length == width || line.blank {
            return Ok(length < width);
        }
        if line.drawn {
            let tiny = length <= 2 && (captioned || (zeros && 2 * length < width));
            let digit = |x| u64::from(scan.is_wall(line, x) == (scan.legend.walls == "1"));
            let number = || (line.indent..line.length).fold(0, |tens, x| 10 * tens + digit(x));
            // Such as "10 10" above packed rows.
            let size = (length <= 9 && number() == width)
                || (zeros && line.holed && 2 * length <= width && length <= 9);
            return Ok(kind == Kind::Matrix && (tiny || size));
        }
        let on_line = |markers: &[Marker]| {
            let before = |y| markers.partition_point(|(at, _)| at.y < y);
            (before(line.number + 1) - before(line.number)) as u64
        };
        if length == 1 && line.indent == next.indent && scan.is_wall(next, line.indent) {
            let message = "this letter could be a title or a marker: remove it, or fill its row";
            return Err(ReadError::invalid(message).at(line.number + 1, line.indent + 1));
        }
        Ok(kind != Kind::PacMan
            && length > 2
            && on_line(&scan.starts) + on_line(&scan.exits) == length)
    };
    while let [first, next, ..] = *rows
        && is_caption(first, next, skipped.iter().take(100).any(|&n| n + 1 == first.number))?
    {
        skipped.push(first.number);
        rows = &rows[1..];
    }
    while let [.., next, last] = *rows
        && is_caption(last, next, false)?
    {
        skipped.push(last.number);
        rows = &rows[..rows.len() - 1];
    }
    if scan.sheet {
        rows = without_spacers(scan, rows, width)?;
    }
    let span = match (rows, scan.strays.first()) {
        ([] | [_], Some(stray)) if rows.len() < scan.strays.len() => {
            return Err(stray.fault.clone());
        }
        ([], _) => return Err(ReadError::invalid("the file is empty")),
        _ => rows[0].number..=rows[rows.len() - 1].number,
    };
    if let Some(inner) = scan.strays.iter().find(|stray| span.contains(&stray.number)) {
        return Err(inner.fault.clone());
    }
    scan.lines.retain(|line| span.contains(&line.number));
    scan.starts.retain(|(at, _)| span.contains(&at.y));
    scan.exits.retain(|(at, _)| span.contains(&at.y));

    let above = skipped.iter().filter(|&number| number < span.start()).count();
    let sides = [(above, "above"), (skipped.len() - above, "below")];
    let words = sides.iter().filter(|(lines, _)| *lines > 0).map(|&(lines, side)| {
        format!("; skipped {lines} line{} {side} the grid", if lines == 1 { "" } else { "s" })
    });
    Ok(words.collect())
}

/// A sheet's rows, less the blank ones that only set a title apart. They are known by an outer
/// wall beyond them; with none, they could as well be open cells.
fn without_spacers<'a>(scan: &Scan, rows: &'a [Line], width: u64) -> Result<&'a [Line], ReadError> {
    let filled = |line: &Line| !line.blank;
    let (Some(first), Some(last)) = (rows.iter().position(filled), rows.iter().rposition(filled))
    else {
        return Ok(rows);
    };
    let are_spacers = |blanks: &[Line], edge: Line| {
        let above = |number: u64| number < edge.number;
        // A title typed in the sheet is padded like a row. A header of every column is not.
        let is_title =
            |stray: &&Stray| stray.cells.ends_with(' ') && stray.cells.len() as u64 == width;
        let Some(blank) = blanks.first() else { return Ok(false) };
        let mut titles = scan.strays.iter().filter(is_title);
        if !titles.any(|title| above(title.number) == above(blank.number)) {
            return Ok(false);
        }
        if 2 * (0..width).filter(|&x| scan.is_wall(edge, x)).count() as u64 > width {
            return Ok(true);
        }
        let message = "this blank row could be open cells, or set a caption apart: \
                       remove the row or the caption";
        Err(ReadError::invalid(message).at(blank.number + 1, 1))
    };
    let from = if are_spacers(&rows[..first], rows[first])? { first } else { 0 };
    let to = if are_spacers(&rows[last + 1..], rows[last])? { last + 1 } else { rows.len() };
    Ok(&rows[from..to])
}

/// A text that stops within a row, after rows that are all one length, has been cut off.
pub(super) fn refuse_cut_off(scan: &Scan) -> Result<(), ReadError> {
    match &scan.lines[..] {
        [above @ .., last]
            if above.len() >= 3
                && last.number + 1 == scan.number()
                && last.length < above[0].length
                && above.iter().all(|line| line.length == above[0].length) =>
        {
            let message = message!(
                "the file is cut short in this row: complete the row, or give ",
                Hint::Pad
            );
            Err(ReadError::invalid(message).at(last.number + 1, 1))
        }
        _ => Ok(()),
    }
}

/// The grid of a scan that has only rows, and at least one. `spaces_open` tells that the space is
/// the open character, even if others appear.
pub(super) fn decode(
    scan: &Scan,
    spaces_open: bool,
    pad: Option<Padding>,
) -> Result<Decoded, ReadError> {
    let lines = &scan.lines;
    let spaces_open = spaces_open
        || (scan.sheet && !scan.legend.walls.contains(' '))
        || !(scan.legend.walls.contains(' ') || lines.iter().any(|line| line.drawn_open));
    let indent = lines.iter().map(|line| line.indent).min();
    let left = indent.filter(|_| !spaces_open).unwrap_or(0);
    let width = lines.iter().map(|line| line.length - left).max().unwrap_or(0);
    let top = lines[0].number;

    // An editor may strip a row of spaces bare, but a whole sheet's blank rows have separators.
    let whole_sheet = scan.sheet && lines.iter().all(|line| line.length == width);
    let empty_is_row = spaces_open && !whole_sheet;
    let apart = |pair: &[Line]| pair[1].number == pair[0].number + 2;
    // Python's CSV writer does this on Windows, by ending its lines in CR CR LF.
    let double_spaced = pad.is_none() && lines.len() >= 3 && lines.windows(2).all(apart);
    if double_spaced && empty_is_row {
        let message = message!(
            "every second line is empty: remove those lines, or give ",
            Hint::Pad,
            " to keep them"
        );
        return Err(ReadError::invalid(message).at(top + 2, 1));
    }
    let pitch = 1 + u64::from(double_spaced);
    let height = (lines[lines.len() - 1].number - top) / pitch + 1;
    let spelt: u64 = lines.iter().map(|line| line.length - left).sum();
    admit(scan, width, height, spelt)?;

    // Where the space is the open character, a short row has lost its trailing spaces.
    let pad_open = pad.map_or(spaces_open, |pad| pad == Padding::Open);
    let mut rows = lines.iter().peekable();
    let grid = Grid::from_rows(width, height, |y, row| {
        if pad_open {
            row.fill(u64::MAX);
        }
        match rows.next_if(|line| line.number == top + pitch * y) {
            Some(&line) => scan.copy(line, left, row),
            None if !empty_is_row && pad.is_none() => {
                let message = message!(
                    "an empty line parts the rows: remove it, or give ",
                    Hint::Pad,
                    " to keep it"
                );
                return Err(ReadError::invalid(message).at(top + y + 1, 1));
            }
            None => {}
        }
        Ok(())
    })?;
    let mut walls = legend::list(&scan.legend.walls);
    if spelt < width * height && !pad_open {
        walls += " and the ends of short rows";
    }
    let cell = |at: Point| Point::new(at.x - left, (at.y - top) / pitch);
    let mut decoded = Decoded::unmarked(grid, Format::Text, walls);
    decoded.starts = marked(Role::Start, &scan.starts, cell);
    decoded.exits = marked(Role::Exit, &scan.exits, cell);
    Ok(decoded)
}

/// The cells of one kind of marker. Two of the usual letters may well mean two different things.
pub(super) fn marked(role: Role, markers: &[Marker], cell: impl Fn(Point) -> Point) -> Marked {
    if let Some(&(_, first)) = markers.first()
        && let Some((place, other)) =
            markers.iter().find(|(_, letter)| !letter.eq_ignore_ascii_case(&first))
    {
        let message = message!(
            format!("both {first:?} and {other:?} could mark the {role}; give "),
            role.cells(),
            ", or ",
            role.characters(),
            " for one and ",
            Hint::OpenChars,
            " for the other"
        );
        return Err(ReadError::new(ReadErrorKind::Ends, message).at(place.y + 1, place.x + 1));
    }
    Ok(markers.iter().map(|&(at, _)| cell(at)).collect())
}

/// One long line and many short ones would make a vast grid of a small file.
pub(super) fn admit(scan: &Scan, width: u64, height: u64, spelt: u64) -> Result<(), ReadError> {
    let padding = width.saturating_mul(height).saturating_sub(spelt);
    if padding <= MOST_PADDING.max(PADDING_A_CELL * spelt) {
        return Ok(scan.admission.check(width, height)?);
    }
    let message = format!(
        "the rows are too uneven: a {width}x{height} grid needs {padding} more cells than they have"
    );
    Err(ReadError::new(ReadErrorKind::TooLarge, message))
}
