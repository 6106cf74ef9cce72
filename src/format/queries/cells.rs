//! A list of cells, as for a distance matrix. It is written as a table of queries is.

use std::io::Read;

use super::lines::Lines;
use super::table::{self, Header, SEPARATORS};
use crate::Point;
use crate::format::{Frame, ReadError};

/// Reads a table with a cell in each row, or with a `frame` a place in metres.
///
/// A header may name `x` and `y`, or `col` and `row`, in any order among other columns. Without one a
/// row is X and Y. A cell is known by its place in the list, so any row with a fault fails the whole.
///
/// ```
/// use mazerace::Point;
/// use mazerace::format::read_cells;
/// let cells = read_cells("name;row;col\nDock;1;4\n".as_bytes(), None)?;
/// assert_eq!(cells, [Point::new(4, 1)]);
/// # Ok::<(), mazerace::format::ReadError>(())
/// ```
pub fn read_cells(input: impl Read, frame: Option<&Frame>) -> Result<Vec<Point>, ReadError> {
    let (mut lines, mut header) = (Lines::new(input), None::<Header<2>>);
    // The first line above the cells that is wrong unless a header follows it.
    let (mut cells, mut doubt) = (Vec::new(), None);
    while let Some(mut line) = lines.next()? {
        if table::is_filler(&line) {
            continue;
        }
        let separator = header.as_ref().map(|header| [header.separator()]);
        lines.join_quoted(&mut line, separator.as_ref().map_or(&SEPARATORS[..], |one| one))?;
        let text = &line.text;
        let fields = match &mut header {
            Some(header) => header.values(text),
            None => table::bare_values(text, frame.is_some(), "x,y"),
        };
        let why = match fields.and_then(|fields| table::cell(&fields, frame)) {
            Ok(cell) => {
                doubt.take().map_or(Ok(()), Err)?;
                cells.push(cell);
                continue;
            }
            Err(why) => why,
        };
        if let Some(names) = Header::of_cells(text.trim_start_matches(['#', ' '])) {
            (header, doubt) = (Some(names), None);
        } else if table::words(text).next() != Some("#") || may_name_axes(text) {
            let fault = ReadError::invalid(why).on_line(line.number);
            if header.is_some() || !cells.is_empty() {
                return Err(fault);
            }
            let is_one_field =
                !text.trim_end_matches(table::parts_words).contains(table::is_separator);
            if !(is_one_field && table::is_title(text)) || may_name_axes(text) {
                doubt.get_or_insert(fault);
            }
        }
    }
    doubt.map_or(Ok(()), Err)?;
    match cells.is_empty() {
        true => Err(ReadError::invalid("there are no cells: write a line of X,Y for each")),
        false => Ok(cells),
    }
}

/// To pass over names that are not understood could swap X and Y.
fn may_name_axes(text: &str) -> bool {
    let names: Vec<&str> = table::words(text).filter(|&word| word != "#").collect();
    let is_axis = |name: &&str| name.len() == 1 || name.to_lowercase().starts_with("lat");
    table::speaks_of_axes(text) || names.len() == 2 && names.iter().any(is_axis)
}
