//! JSON: an array of rows, alone or in an object. A row is an array of cells or a string.
//! It may be spelt as in Python, and have words round it.

use std::collections::BTreeMap;
use std::fmt;
use std::io::BufRead;

use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::dialect::Dialect;
use super::fields::{self, NO_CELL};
use super::kinds::Kind;
use super::scan::Scan;
use super::{SAMPLE_BYTES, captions, frame, legend, literal};
use crate::format::{Decoded, Format, ReadError, ReadErrorKind, ReadOptions};

/// The keys under which an object may hold its grid.
const GRID_KEYS: [&str; 7] = ["maze", "grid", "walls", "map", "matrix", "cells", "rows"];

/// The byte at which the JSON begins, if the text is JSON.
pub(super) fn find(sample: &str) -> Option<usize> {
    let from = sample.find(['[', '{'])?;
    let (before, rest) = sample.split_at(from);
    let mut marks = rest.chars().filter(|c| !c.is_whitespace());
    let begins = matches!(
        (marks.next(), marks.next()),
        (Some('['), Some('[' | '"' | ']')) | (Some('{'), Some('"' | '}'))
    );
    if begins && before.trim().is_empty() {
        return Some(from);
    }
    // Among other text it must prove itself, since a caption may have brackets too.
    let mut rest = rest.as_bytes().to_vec();
    literal::respell(&mut rest);
    let is_grid = match parse(&rest) {
        Ok((Node::Rows(_), end)) => are_words(&rest[end..]),
        Ok((Node::Object(grids, _), end)) => !grids.is_empty() && are_words(&rest[end..]),
        Ok(_) => false,
        Err(error) => begins && error.is_eof(),
    };
    // The line may begin as code does: `m = np.array(`.
    let above = &before[..before.rfind(['\n', '\r']).unwrap_or(0)];
    let lead = before[above.len()..].trim();
    let led = lead.is_empty() || lead.ends_with(['=', '(', ':']);
    (is_grid && led && are_words(above.as_bytes())).then_some(from)
}

/// Whether every line is a title, a fence or the end of a statement, and so no row of a maze.
fn are_words(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).lines().all(|line| {
        let line = line.trim().trim_start_matches([')', ';']);
        let is_word = |word: &str| word.len() > 2 && captions::varied(word);
        let has_word = line.split(|c: char| !c.is_alphabetic()).any(is_word);
        line.is_empty() || captions::is_rule(line) || (has_word && !line.contains('['))
    })
}

/// The first value in the text, and the byte after it.
fn parse(text: &[u8]) -> serde_json::Result<(Node, usize)> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter();
    let node = values.next().unwrap_or_else(|| serde_json::from_slice(text))?;
    Ok((node, values.byte_offset()))
}

/// `from` is the byte at which the JSON begins.
pub(super) fn read(
    mut input: impl BufRead,
    from: usize,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let mut text = Vec::new();
    input.read_to_end(&mut text)?;
    let fault = |text: &[u8], at: usize, message: String| {
        let before = String::from_utf8_lossy(&text[..at]);
        let column = before.chars().rev().take_while(|&c| c != '\n').count();
        ReadError::invalid(message).at(before.matches('\n').count() as u64 + 1, column as u64 + 1)
    };
    let from = text
        .iter()
        .skip(from)
        .position(|byte| !byte.is_ascii_whitespace())
        .map_or(0, |blanks| from + blanks);
    literal::respell(&mut text[from..]);
    let (node, length) = parse(&text[from..]).map_err(|error| {
        let (at, message) = explain(&text[from..], &error);
        fault(&text, from + at, message)
    })?;
    let (json, after) = text[from..].split_at(length);
    if !are_words(after) {
        let message = "more follows the JSON; --format text reads a row from each line";
        return Err(fault(&text, text.len() - after.trim_ascii_start().len(), message.into()));
    }
    let (key, rows, keys) = match node {
        Node::Rows(rows) => (None, rows, Vec::new()),
        Node::Object(mut grids, keys) if grids.len() == 1 => {
            let (key, rows) = grids.remove(0);
            (Some(key), rows, keys)
        }
        _ => {
            return Err(ReadError::invalid(format!(
                "the JSON is not an array of rows, nor an object with one under just one of {}",
                GRID_KEYS.join(", ")
            )));
        }
    };
    let cells = rows.iter().flat_map(|row| row.chars().chain(['\n']));
    let sample: String = cells.take(SAMPLE_BYTES).collect();
    let dialect = Dialect::guess(&sample, sample.len() < SAMPLE_BYTES, options)?;
    let mut scan = Scan::new(&dialect.legend, &options.admission);
    for (y, row) in rows.iter().enumerate() {
        let blank = row.chars().position(|c| c == ' ').filter(|_| dialect.kind == Kind::Matrix);
        if let Some((x, cell)) = scan.cells(row.as_bytes())?.or(blank.map(|x| (x as u64, NO_CELL)))
        {
            let why = match cell {
                NO_CELL => "this is not one digit, one character, true or false".into(),
                _ => legend::unknown(cell),
            };
            let at = locate(json, key.as_deref(), x as usize, y).unwrap_or(0);
            return Err(fault(&text, from + at, format!("cell {x},{y}: {why}")));
        }
        scan.end_exact_row()?;
    }
    if scan.lines.is_empty() {
        return Err(ReadError::invalid("the JSON has no cells"));
    }
    let mut decoded = frame::decode(&scan, dialect.kind == Kind::PacMan, options.text.pad)?;
    decoded.format = Format::Json;
    // Guessing from the walls would ignore ends that the file states, in an order that it does not.
    let roles = [
        (&mut decoded.starts, "start", &["start", "entr", "begin", "source"][..]),
        (&mut decoded.exits, "exit", &["exit", "end", "goal", "finish", "target", "dest"][..]),
    ];
    for (marked, role, words) in roles {
        let names = |key: &&String| words.iter().any(|word| key.to_lowercase().starts_with(word));
        if let Some(key) = keys.iter().find(names)
            && marked.as_ref().is_ok_and(Vec::is_empty)
        {
            let message = format!("{key:?} could be X,Y or row and column; give --{role} X,Y");
            *marked = Err(ReadError::new(ReadErrorKind::Ends, message));
        }
    }
    Ok(decoded)
}

/// The byte at which a cell is spelt. For a string with escapes, it is the row's.
fn locate(json: &[u8], key: Option<&str>, x: usize, y: usize) -> Option<usize> {
    let item = |array, index: usize| {
        serde_json::from_str::<Vec<&RawValue>>(array).ok()?.get(index).map(|item| item.get())
    };
    let mut grid = str::from_utf8(json).ok()?;
    if let Some(key) = key {
        grid = serde_json::from_str::<BTreeMap<String, &RawValue>>(grid).ok()?.remove(key)?.get();
    }
    let row = item(grid, y)?;
    let cell = match item(row, x) {
        Some(cell) => cell,
        None if row.contains('\\') => row,
        None => &row[row.char_indices().nth(x + 1)?.0..],
    };
    Some(cell.as_ptr().addr() - json.as_ptr().addr())
}

/// The byte at which the parser stopped, and why.
fn explain(json: &[u8], error: &serde_json::Error) -> (usize, String) {
    let lines = json.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
    let at = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    if json[at..].starts_with(b"...") {
        return (at, "NumPy has left cells out here: save the array with numpy.save".into());
    }
    let text = error.to_string();
    let why = text.split(" at line ").next().unwrap_or_default();
    (at, format!("bad JSON: {why}; --format text reads a row from each line"))
}

/// A JSON value, with one character for each cell in it.
enum Node {
    Cell(char),
    /// A string, which may be a cell or a row.
    Text(String),
    Row(String),
    Rows(Vec<String>),
    /// The grids under [`GRID_KEYS`], and every key.
    Object(Vec<(String, Vec<String>)>, Vec<String>),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Cell(NO_CELL))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Cell(if value { '1' } else { '0' }))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Cell(fields::digit(value as f64)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Cell(fields::digit(value as f64)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Cell(fields::digit(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        // The items as the cells of a row, and as the rows of a grid for as long as they could be.
        let (mut row, mut rows, mut cells) = (String::new(), Vec::new(), false);
        while let Some(item) = items.next_element()? {
            let (cell, as_row) = match item {
                Node::Cell(cell) => (cell, None),
                Node::Text(text) if text.chars().nth(1).is_none() => (fields::cell(&text), None),
                Node::Text(text) | Node::Row(text) => (NO_CELL, Some(text)),
                Node::Rows(_) | Node::Object(..) => (NO_CELL, None),
            };
            row.push(cell);
            cells |= as_row.is_none();
            rows.extend(as_row);
        }
        Ok(if cells || rows.is_empty() { Node::Row(row) } else { Node::Rows(rows) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let (mut grids, mut keys) = (Vec::new(), Vec::new());
        while let Some((key, value)) = entries.next_entry::<String, Node>()? {
            if let Node::Rows(rows) = value
                && GRID_KEYS.contains(&key.to_lowercase().as_str())
            {
                grids.push((key.clone(), rows));
            }
            keys.push(key);
        }
        Ok(Node::Object(grids, keys))
    }
}
