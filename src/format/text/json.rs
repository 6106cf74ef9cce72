//! JSON: an array of rows, alone or in an object. A row is an array of cells or a string.
//! It may be spelt as in Python, C or Java, and have words round it. The text is held, and its
//! rows go into the [`Scan`] one by one.

use std::borrow::Cow;
use std::io::BufRead;
use std::ops::ControlFlow::{Break, Continue};

use serde_json::value::RawValue;

use super::dialect::Dialect;
use super::fields::{self, NO_CELL};
use super::items::{each, item};
use super::kinds::Kind;
use super::literal::{self, are_words};
use super::scan::Scan;
use super::{SAMPLE_BYTES, frame, legend, lines, matrix};
use crate::base::message::message;
use crate::format::role::Role;
use crate::format::{Decoded, Format, ReadError, ReadErrorKind, ReadOptions};
use crate::{Hint, Message, Point};

/// The keys under which an object may hold its grid.
const GRID_KEYS: [&str; 7] = ["maze", "grid", "walls", "map", "matrix", "cells", "rows"];

/// How many opening brackets are tried as the beginning: a declaration has some of its own.
const MOST_TRIES: usize = 16;

/// The byte at which the JSON begins, if the text is JSON.
pub(super) fn find(sample: &str) -> Option<usize> {
    let begins = |text: &[u8]| {
        let mut marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
        matches!(
            (marks.next(), marks.next()),
            (Some(b'['), Some(b'[' | b'"' | b']')) | (Some(b'{'), Some(b'{' | b'"' | b'}'))
        )
    };
    if begins(sample.as_bytes()) {
        return sample.find(['[', '{']);
    }
    // Among other text it must prove itself, since a caption may have brackets too.
    let brackets = sample.match_indices(['[', '{']).map(|(from, _)| from).take(MOST_TRIES);
    brackets.filter(|&from| literal::may_begin_at(sample, from)).find(|&from| {
        let mut rest = sample.as_bytes()[from..].to_vec();
        if literal::respell(&mut rest) == Ok(false) {
            return begins(&rest);
        }
        parse(&rest).is_ok_and(|json| grid_of(json).is_some() && are_words(&rest[json.len()..]))
    })
}

/// The first value in the text, checked but not taken apart.
fn parse(text: &[u8]) -> serde_json::Result<&str> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter();
    values.next().unwrap_or_else(|| serde_json::from_slice(text)).map(RawValue::get)
}

/// `from` is the byte at which the JSON begins.
pub(super) fn read(
    mut input: impl BufRead,
    from: usize,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let mut text = Vec::new();
    input.read_to_end(&mut text)?;
    let from = text.len() - text.get(from..).unwrap_or(&text).trim_ascii_start().len();
    if let Err(at) = literal::respell(&mut text[from..]) {
        let message = format!("the JSON nests over {} levels deep", literal::DEEPEST);
        return Err(fault(&text, &text[from + at..], message));
    }
    let json = parse(&text[from..]).map_err(|error| {
        let (at, message) = explain(&text[from..], &error);
        fault(&text, &text[from + at..], message)
    })?;
    let after = text[from + json.len()..].trim_ascii();
    if !are_words(after) {
        let message = or_as_text("more follows the JSON");
        return Err(fault(&text, after, message));
    }
    let grid = grid_of(json).ok_or_else(|| {
        ReadError::invalid(format!(
            "the JSON is not an array of rows, nor an object with one under just one of {}",
            GRID_KEYS.join(", ")
        ))
    })?;

    let sample = sample(grid);
    let dialect = Dialect::guess(&sample, sample.len() < SAMPLE_BYTES, options)?;
    let mut scan = Scan::new(&dialect.legend, &options.admission);
    let stop = each(grid, |_, row| {
        scan_row(&mut scan, &text, row, dialect.kind).map_or_else(Break, Continue)
    });
    if let Break(error) = stop {
        return Err(error);
    }
    if scan.lines.is_empty() {
        return Err(ReadError::invalid("the JSON has no cells"));
    }
    if dialect.kind == Kind::Matrix
        && let Some((y, message)) = matrix::fault(&scan, &options.text)
    {
        return Err(fault(&text, item(grid, y).unwrap_or(grid).as_bytes(), message));
    }
    let mut decoded = frame::decode(&scan, dialect.kind == Kind::PacMan, options.text.pad)?;
    decoded.format = Format::Json;
    decoded.is_matrix = dialect.kind == Kind::Matrix;
    // Guessing from the walls would ignore ends that the file states, in an order that it does not.
    let roles = [
        (&mut decoded.starts, Role::Start, &["start", "entr", "begin", "source"][..]),
        (&mut decoded.exits, Role::Exit, &["exit", "end", "goal", "finish", "target", "dest"][..]),
    ];
    for (marked, role, words) in roles {
        if json.starts_with('{')
            && marked.as_ref().is_ok_and(Vec::is_empty)
            && let Some(key) = key_beginning(json, words)
        {
            let message = message!(key, " could be X,Y or row and column; give ", role.cells());
            *marked = Err(ReadError::new(ReadErrorKind::Ends, message));
        }
    }
    Ok(decoded)
}

/// An object's first key that begins with one of the words, in its quotes.
fn key_beginning<'a>(object: &'a str, words: &[&str]) -> Option<&'a str> {
    let found = each(object, |key, _| {
        let begins = |word: &&str| {
            key.get(1..=word.len()).is_some_and(|front| front.eq_ignore_ascii_case(word))
        };
        if words.iter().any(begins) { Break(key) } else { Continue(()) }
    });
    found.break_value()
}

/// An error at the place of `part`, which lies within `text`.
fn fault(text: &[u8], part: &[u8], message: impl Into<Message>) -> ReadError {
    let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
    let line = before.iter().rev().take_while(|&&byte| byte != b'\n');
    let column = line.filter(|&&byte| byte & 0xc0 != 0x80).count();
    let number = memchr::memchr_iter(b'\n', before).count();
    ReadError::invalid(message).at(number as u64 + 1, column as u64 + 1)
}

/// The array of rows that the JSON is, or has under just one of the [`GRID_KEYS`].
fn grid_of(json: &str) -> Option<&str> {
    let is_grid = |value| {
        let is_row = |row: &str| {
            row.starts_with('[')
                || string(row).is_some_and(|row| row.len() > 1 && row.chars().count() > 1)
        };
        item(value, 0).is_some_and(is_row) && value.starts_with('[')
    };
    if !json.starts_with('{') {
        return Some(json).filter(|json| is_grid(json));
    }
    let mut grid = None;
    let twice = each(json, |key, value| {
        let named = GRID_KEYS.iter().any(|name| key.trim_matches('"').eq_ignore_ascii_case(name));
        if named && is_grid(value) && grid.replace(value).is_some() {
            Break(())
        } else {
            Continue(())
        }
    });
    grid.filter(|_| twice.is_continue())
}

/// The first cells, as lines of text.
fn sample(grid: &str) -> String {
    let mut sample = String::new();
    let _ = each(grid, |_, row| {
        let room = SAMPLE_BYTES.saturating_sub(sample.len());
        sample.extend(string(row).unwrap_or_default().chars().take(room));
        let mut push = |cell| {
            sample.push(cell);
            if sample.len() < SAMPLE_BYTES { Continue(()) } else { Break(()) }
        };
        each(row, |_, value| push(cell(value)))?;
        push('\n')
    });
    sample
}

/// Adds a row, which lies within `text`, to the scan.
fn scan_row(scan: &mut Scan, text: &[u8], row: &str, kind: Kind) -> Result<(), ReadError> {
    let y = scan.number();
    let mut cells = string(row).unwrap_or_default();
    if row.len() > lines::LONGEST_LINE && (row.starts_with('[') || row.contains('\\')) {
        let message = "a row is longer than 128 MiB: write it as text, one character a cell";
        return Err(ReadError::new(ReadErrorKind::TooLarge, message));
    }
    if !row.starts_with(['[', '"']) {
        return Err(fault(text, row.as_bytes(), format!("row {y} is not an array or a string")));
    }
    let _ = each(row, |_, value| {
        cells.to_mut().push(cell(value));
        Continue::<()>(())
    });
    let blank = || cells.chars().position(|c| c == ' ' && !scan.legend.has(c));
    let blank = if kind == Kind::Matrix { blank().map(|x| (x as u64, NO_CELL)) } else { None };
    let Some((x, cell)) = scan.cells(cells.as_bytes())?.or(blank) else {
        return scan.end_exact_row();
    };
    let why = match cell {
        NO_CELL => "this is not one digit, one character, true or false".into(),
        _ => legend::unknown(cell),
    };
    // In a string with escapes, the place is the row's.
    let in_string = row.char_indices().nth(x as usize + 1).filter(|_| !row.contains('\\'));
    let place = item(row, x).unwrap_or(&row[in_string.map_or(0, |(at, _)| at)..]);
    Err(fault(text, place.as_bytes(), message!("cell ", Point::new(x, y), ": ", why)))
}

/// The cell that a JSON value spells.
fn cell(value: &str) -> char {
    fields::cell(&string(value).unwrap_or(value.into()))
}

/// The text of a JSON value that is a string. Escapes stay as they are in one past the limit.
fn string(value: &str) -> Option<Cow<'_, str>> {
    let inner = value.strip_prefix('"')?.strip_suffix('"')?;
    let escaped = inner.len() <= lines::LONGEST_LINE && inner.contains('\\');
    let decoded = escaped.then(|| serde_json::from_str(value).ok()).flatten();
    Some(decoded.map_or(inner.into(), Cow::Owned))
}

/// The byte at which the parser stopped, and why.
fn explain(json: &[u8], error: &serde_json::Error) -> (usize, Message) {
    let lines = json.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let at = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    if json[at..].starts_with(b"...") {
        return (at, "NumPy has left cells out here: save the array with numpy.save".into());
    }
    let text = error.to_string();
    let why = text.split(" at line ").next().unwrap_or_default();
    (at, or_as_text(&format!("bad JSON: {why}")))
}

fn or_as_text(fault: &str) -> Message {
    message!(fault, "; ", Hint::TextFormat, " reads a row from each line")
}
