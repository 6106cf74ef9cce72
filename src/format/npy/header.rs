//! The header of a `.npy` file: a version, a length, and a Python dictionary of three keys.
//!
//! The keys are looked up, not parsed as Python: only a flat dictionary can describe a maze.

use std::io::{ErrorKind, Read};

use super::element::Element;
use crate::format::ReadError;

pub(in crate::format) const MAGIC: &[u8; 6] = b"\x93NUMPY";

/// Only arrays of records have longer headers.
const MOST_BYTES: u32 = 1 << 16;

pub(super) struct Header {
    pub(super) element: Element,
    /// Whether the array is stored a column at a time, as in Fortran.
    pub(super) by_column: bool,
    pub(super) width: u64,
    pub(super) height: u64,
}

impl Header {
    pub(super) fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let text = dictionary(input)?;
        let damaged = |key| ReadError::invalid(format!("the .npy header has no valid '{key}'"));
        let value = |key, before: &str, after: &[char]| {
            let (_, rest) = text.split_once(&format!("'{key}':{before}")).ok_or(damaged(key))?;
            rest.split_once(after).map(|(value, _)| value).ok_or(damaged(key))
        };
        if text.contains("'descr':[") {
            return Err(Element::unsuitable("records"));
        }
        let element = Element::named(value("descr", "'", &['\''])?)?;
        let by_column = match value("fortran_order", "", &[',', '}'])? {
            "True" => true,
            "False" => false,
            _ => return Err(damaged("fortran_order")),
        };
        let shape = value("shape", "(", &[')'])?;
        // Python 2 wrote a long integer with an L.
        let sides = shape.split_terminator(',').map(|side| side.trim_end_matches('L').parse());
        match sides.collect::<Result<Vec<u64>, _>>().map_err(|_| damaged("shape"))?[..] {
            [height, width] => Ok(Self { element, by_column, width, height }),
            _ => Err(ReadError::invalid(format!(
                "the array's shape is ({shape}), but a maze has two dimensions: (rows, columns)"
            ))),
        }
    }
}

/// The dictionary's text, with no white space and one kind of quote.
fn dictionary(input: &mut impl Read) -> Result<String, ReadError> {
    let mut fill = |bytes: &mut [u8]| {
        input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => ReadError::invalid("the .npy header is cut short"),
            _ => error.into(),
        })
    };
    let (mut lead, mut length) = ([0; 8], [0; 4]);
    fill(&mut lead)?;
    match lead {
        _ if !lead.starts_with(MAGIC) => return Err(ReadError::invalid("this is not a .npy file")),
        [.., 1, 0] => fill(&mut length[..2])?,
        [.., 2 | 3, 0] => fill(&mut length)?,
        [.., major, minor] => {
            let message = format!("the .npy version is {major}.{minor}, not 1.0, 2.0 or 3.0");
            return Err(ReadError::invalid(message));
        }
    }
    let length = u32::from_le_bytes(length);
    if length > MOST_BYTES {
        let message = format!("the .npy header has {length} bytes, and the limit is {MOST_BYTES}");
        return Err(ReadError::invalid(message));
    }
    let mut bytes = vec![0; length as usize];
    fill(&mut bytes)?;
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    Ok(String::from_utf8_lossy(&bytes).replace('"', "'"))
}
