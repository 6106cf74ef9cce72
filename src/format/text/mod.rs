//! Mazes in text. The first lines suggest a [`Dialect`]; a [`Scan`] reads the cells by its
//! [`Legend`]; [`frame`] decides which rectangle they make.

mod captions;
mod choices;
mod dialect;
mod drawing;
mod fields;
mod frame;
mod items;
mod json;
mod kinds;
mod legend;
mod lines;
mod literal;
mod matrix;
mod moving_ai;
mod scan;

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Decoded, Format, ReadError, ReadErrorKind, ReadOptions, costs};
use crate::base::message::message;
use crate::{Hint, Point};
pub(super) use choices::Choices;
pub use choices::Padding;
use dialect::Dialect;
use fields::Splitter;
use kinds::{Kind, Layout};
pub(super) use lines::LONGEST_LINE;
use scan::Scan;

/// How much of the text the dialect is guessed from.
const SAMPLE_BYTES: usize = 64 << 10;

/// What people write in a sheet for the ends. They are no cells, as a legend has the same words.
const END_WORDS: [&str; 7] = ["start", "begin", "entrance", "end", "exit", "goal", "finish"];

pub(super) fn read(input: &mut dyn Read, options: &ReadOptions) -> Result<Decoded, ReadError> {
    options.text.legend.refuse_two_meanings()?;
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut head = Vec::new();
    input.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut head)?;
    if head.contains(&0) {
        return Err(ReadError::invalid(legend::unknown('\0')));
    }
    let sample = String::from_utf8_lossy(&head);
    let input = BufReader::with_capacity(64 << 10, head.as_slice().chain(input));
    let json_at = || json::find(&sample);
    match options.format {
        Some(Format::Json) => return json::read(input, json_at().unwrap_or(0), options),
        Some(Format::Map) => return moving_ai::read(input, options),
        None if let Some(from) = json_at() => return json::read(input, from, options),
        None if moving_ai::begins(&sample) => return moving_ai::read(input, options),
        None if costs::is_esri(&sample) => return Err(costs::only_costs(Format::Asc)),
        _ => {}
    }
    rows(input, &sample, head.len() < SAMPLE_BYTES, options).map_err(|error| {
        if error.kind() == ReadErrorKind::Invalid && costs::has_many_values(&sample) {
            return error.followed_by(costs::advice());
        }
        error
    })
}

/// Reads a grid of characters, a matrix or a drawing. `is_whole` tells whether the sample is all of it.
fn rows(
    input: impl BufRead,
    sample: &str,
    is_whole: bool,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let dialect = Dialect::guess(sample, is_whole, options)?;
    let Dialect { layout, kind, .. } = dialect;
    let mut scan = Scan::new(&dialect.legend, &options.admission);
    let mut how = String::new();
    match layout {
        Layout::Drawing => {
            options.refuse_pad_and_invert("a line drawing")?;
            return drawing::read(input, scan, sample);
        }
        Layout::Packed => lines::each(input, true, |piece, ends| scan.packed(piece, ends))?,
        _ => {
            let mut splitter = Splitter::new(&dialect, sample);
            scan.sheet = splitter.blanks_are_cells;
            separated(input, &mut splitter, &mut scan)?;
            let separator = if let Layout::Fields(byte) = layout { char::from(byte) } else { ' ' };
            how = format!("; cells are separated by {separator:?}");
            if splitter.numbered {
                how += "; skipped a column of row numbers";
            }
        }
    }
    let skipped = frame::skip_captions(&mut scan, kind)?;
    if options.text.pad.is_none() {
        frame::refuse_cut_off(&scan)?;
    }
    if kind == Kind::Matrix
        && let Some((y, message)) = matrix::fault(&scan, &options.text)
    {
        return Err(ReadError::invalid(message).at(y + 1, 1));
    }
    let mut decoded = frame::decode(&scan, kind == Kind::PacMan, options.text.pad)?;
    decoded.is_matrix = kind == Kind::Matrix;
    if kind == Kind::PacMan {
        how += ", as in Pac-Man";
    }
    let is_open = |y| decoded.grid.is_open(Point::new(0, y));
    if scan.sheet
        && scan.lines[0].blank
        && (0..decoded.grid.height()).all(is_open)
        && scan.starts.iter().chain(&scan.exits).all(|(at, _)| at.x > 0)
    {
        how += "; the blank first row and column count as cells";
    }
    decoded.walls += &(how + &skipped);
    Ok(decoded)
}

/// Scans rows of separated cells.
fn separated(
    input: impl BufRead,
    splitter: &mut Splitter,
    scan: &mut Scan,
) -> Result<(), ReadError> {
    let mut cells = String::new();
    lines::each(input, false, |line, _| {
        let line = lines::text(line, scan.number())?;
        cells.clear();
        splitter.split(&line, |_, value| cells.push(fields::cell(value)));
        let Some((index, cell)) = scan.cells(cells.as_bytes())? else {
            return scan.end_spelt_row(line.as_bytes(), cells.as_bytes());
        };

        let (mut indices, mut column, mut message) = (0.., 0, legend::unknown(cell));
        splitter.split(&line, |at, value| {
            if indices.next() == Some(index) {
                let blanks = line[at..].len() - line[at..].trim_start_matches(' ').len();
                column = line[..at + blanks].chars().count() as u64;
                if cell == fields::NO_CELL {
                    let value: String = value.trim().chars().take(40).collect();
                    let advice = match END_WORDS.contains(&&*value.to_lowercase()) {
                        true => "write S for the start and E for the exit".into(),
                        false => message!(
                            "if each character is a cell, name them with ",
                            Hint::WallChars,
                            " and ",
                            Hint::OpenChars
                        ),
                    };
                    let fault =
                        format!("{value:?} is not a cell, which is 0, 1 or one character; ");
                    message = message!(fault, advice);
                }
            }
        });
        let fault = ReadError::invalid(message).at(scan.number() + 1, column + 1);
        scan.end_stray(&line, &cells, fault)
    })
}
