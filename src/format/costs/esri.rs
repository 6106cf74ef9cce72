//! ESRI ASCII grids: lines of a key and a value, then the numbers, with line breaks anywhere.

use super::lines::{Lines, Numbers, number, quoted};
use super::{Priced, Shape};
use crate::format::image::Input;
use crate::format::{Format, ReadError, ReadOptions};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "nodata_value",
    "cellsize",
    "dx",
    "dy",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
];

/// ESRI's value for no data, where the header gives none.
const USUAL_NO_DATA: f64 = -9999.0;

/// The place in [`KEYS`] of the word that the text begins with.
fn key(text: &str) -> Option<usize> {
    let word = text.split_whitespace().next()?;
    KEYS.iter().position(|key| key.eq_ignore_ascii_case(word))
}

/// Whether a text begins with such a header.
pub(in crate::format) fn begins(text: &str) -> bool {
    let value = text.split_whitespace().nth(1);
    key(text).is_some() && value.and_then(number).is_some()
}

/// `length` is the size of the file.
pub(super) fn read(
    input: &mut dyn Input,
    length: u64,
    options: &ReadOptions,
) -> Result<Priced, ReadError> {
    let mut lines = Lines::new(input)?;
    let [columns, rows, no_data, size, across, down, ..] = header(&mut lines)?;
    let (width, height) = (side(columns, "ncols")?, side(rows, "nrows")?);
    let mismatch =
        |how: &str| format!("the header says {width} columns and {height} rows, but {how}");
    let shape = Shape { no_data: no_data.or(Some(USUAL_NO_DATA)), ..Shape::new(width, height, 8) };
    // A value takes a digit and a space.
    if shape.bytes(2) > length {
        return Err(ReadError::invalid(mismatch("the file is cut short")));
    }
    shape.admit(options)?;

    // Rows may wrap, but lines that all hold `nrows` values show that the two sides were swapped.
    let has_height = |lines: &Lines| lines.text.split_ascii_whitespace().count() as u64 == height;
    let mut is_swapped = width != height && height > 1 && has_height(&lines);
    let (mut numbers, mut used) = (Numbers::default(), 0);
    let mut priced = shape.grid(Format::Asc, options, &mut |y, row| {
        for cost in row {
            while lines.text[used..].trim_ascii_start().is_empty() {
                if !lines.advance()? {
                    return Err(ReadError::invalid(mismatch(&format!(
                        "the file is cut short in row {y}"
                    ))));
                }
                used = 0;
                is_swapped = is_swapped && has_height(&lines);
            }
            let rest = lines.text[used..].trim_ascii_start();
            let value = rest.split_ascii_whitespace().next().unwrap_or(rest);
            used = lines.text.len() - rest.len() + value.len();
            *cost = numbers.read(value, lines.number)?;
        }
        Ok(())
    })?;
    while lines.text[used..].trim_ascii().is_empty() {
        if !lines.advance()? {
            if is_swapped {
                return Err(ReadError::invalid(mismatch(&format!(
                    "each line has {height} values"
                ))));
            }
            priced.cell_size = size.or(across).zip(size.or(down)).map(Into::into);
            return numbers.finish().map(|()| priced);
        }
        used = 0;
    }
    Err(lines.fault(mismatch("more values follow")))
}

/// The value of each of the [`KEYS`]. It leaves `lines` at the first line of numbers.
fn header(lines: &mut Lines) -> Result<[Option<f64>; KEYS.len()], ReadError> {
    let mut values = [None; KEYS.len()];
    while lines.advance()? {
        let mut words = lines.text.split_whitespace();
        let Some(first) = words.next() else { continue };
        let Some(key) = key(first) else {
            return match number(first) {
                Some(_) => Ok(values),
                None => Err(lines
                    .fault(format!("{} is no key of an ESRI grid, nor a number", quoted(first)))),
            };
        };
        let value = words.next().filter(|_| words.next().is_none()).and_then(number);
        let value = value.ok_or_else(|| lines.fault(format!("{first} needs one number")))?;
        if values[key].replace(value).is_some() {
            return Err(lines.fault(format!("the header gives {first} twice")));
        }
    }
    Err(ReadError::invalid("the ESRI grid has no values after its header"))
}

fn side(value: Option<f64>, key: &str) -> Result<u64, ReadError> {
    let side = value.filter(|side| *side >= 1.0 && side.fract() == 0.0);
    let why = || format!("the header of an ESRI grid needs {key}, as a whole number from 1");
    side.map(|side| side as u64).ok_or_else(|| ReadError::invalid(why()))
}
