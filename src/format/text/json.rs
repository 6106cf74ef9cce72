//! JSON: an array of rows, alone or in an object. A row is an array of cells or a string.

use std::fmt;
use std::io::BufRead;

use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::dialect::{Dialect, Kind};
use super::fields::{self, NO_CELL};
use super::scan::Scan;
use super::{SAMPLE_BYTES, frame, legend};
use crate::format::{Decoded, Format, ReadError, ReadErrorKind, ReadOptions};

/// The keys under which an object may hold its grid.
const GRID_KEYS: [&str; 7] = ["maze", "grid", "walls", "map", "matrix", "cells", "rows"];

pub(super) fn begins(sample: &str) -> bool {
    let mut marks = sample.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('['), Some('[' | '"' | ']')) | (Some('{'), Some('"' | '}'))
    )
}

pub(super) fn read(input: impl BufRead, options: &ReadOptions) -> Result<Decoded, ReadError> {
    let (rows, keys) = match serde_json::from_reader(input).map_err(explain)? {
        Node::Rows(rows) => (rows, Vec::new()),
        Node::Object(mut grids, keys) if grids.len() == 1 => (grids.remove(0), keys),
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
    let mut scan = Scan::new(&dialect.legend);
    for (y, row) in rows.iter().enumerate() {
        let blank = row.chars().position(|c| c == ' ').filter(|_| dialect.kind == Kind::Matrix);
        if let Some((x, cell)) = scan.cells(row.as_bytes())?.or(blank.map(|x| (x as u64, NO_CELL)))
        {
            let why = match cell {
                NO_CELL => "this is not one digit, one character, true or false".into(),
                _ => legend::unknown(cell),
            };
            return Err(ReadError::invalid(format!("cell {x},{y}: {why}")));
        }
        scan.end_row()?;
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

fn explain(error: serde_json::Error) -> ReadError {
    if error.is_io() {
        return std::io::Error::from(error).into();
    }
    let text = error.to_string();
    let why = text.split(" at line ").next().unwrap_or_default();
    ReadError::invalid(format!("bad JSON: {why}; --format text reads a row from each line"))
        .at(error.line() as u64, error.column().max(1) as u64)
}

/// A JSON value, with one character for each cell in it.
enum Node {
    Cell(char),
    /// A string, which may be a cell or a row.
    Text(String),
    Row(String),
    Rows(Vec<String>),
    /// The grids under [`GRID_KEYS`], and every key.
    Object(Vec<Vec<String>>, Vec<String>),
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
                grids.push(rows);
            }
            keys.push(key);
        }
        Ok(Node::Object(grids, keys))
    }
}
