//! The header of a `.npy` file: a version, a length, and a Python dictionary of three keys.

use std::io::{ErrorKind, Read};

use npyz::{DType, NpyHeader, Order};

use super::element::Element;
use crate::format::ReadError;

pub(in crate::format) const MAGIC: &[u8; 6] = b"\x93NUMPY";

/// Only arrays of records have longer headers.
const MOST_BYTES: u32 = 1 << 16;
/// Only arrays of records have more opening brackets.
const MOST_BRACKETS: usize = 4;

const CUT_SHORT: &str = "the file is cut short";

#[derive(Clone, Copy)]
pub(in crate::format) struct Header {
    pub(in crate::format) element: Element,
    /// Whether the array is stored a column at a time, as in Fortran.
    pub(in crate::format) by_column: bool,
    pub(in crate::format) width: u64,
    pub(in crate::format) height: u64,
}

impl Header {
    /// Reads it, and fails if a file of `length` bytes is too short for the elements.
    pub(in crate::format) fn read_within(
        input: &mut impl Read,
        length: Option<u64>,
    ) -> Result<Self, ReadError> {
        // The limit only counts the bytes that the header takes.
        let mut input = input.take(u64::MAX);
        let header = Self::read(&mut input)?;
        let Self { element, width, height, .. } = header;
        let needed = width.saturating_mul(height).saturating_mul(element.bytes as u64);
        if length.is_some_and(|length| length.saturating_sub(u64::MAX - input.limit()) < needed) {
            return Err(header.mismatch(CUT_SHORT));
        }
        Ok(header)
    }

    /// Reads the next elements.
    pub(in crate::format) fn fill(
        &self,
        input: &mut impl Read,
        bytes: &mut [u8],
    ) -> Result<(), ReadError> {
        input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => self.mismatch(CUT_SHORT),
            _ => error.into(),
        })
    }

    /// Another array may follow. Anything else means that the header does not describe the data.
    pub(in crate::format) fn check_end(&self, input: &mut impl Read) -> Result<(), ReadError> {
        let mut rest = Vec::new();
        input.take(MAGIC.len() as u64).read_to_end(&mut rest)?;
        if !rest.is_empty() && rest != MAGIC {
            return Err(self.mismatch("more data follows the last element"));
        }
        Ok(())
    }

    fn mismatch(&self, how: &str) -> ReadError {
        ReadError::invalid(format!(
            "the array's shape is ({}, {}), but {how}",
            self.height, self.width
        ))
    }

    fn read(input: &mut impl Read) -> Result<Self, ReadError> {
        let header = NpyHeader::from_reader(&bounded(input)?[..]).map_err(|error| {
            // A fault of syntax goes on to quote the whole header.
            let why = error.to_string();
            damaged(why.split(": syntax error").next().unwrap_or_default())
        })?;
        let DType::Plain(name) = header.dtype() else { return Err(Element::unsuitable("records")) };
        let element = Element::of(&name)?;
        let by_column = header.order() == Order::Fortran;
        match *header.shape() {
            [height, width] | [height, width, 1] => Ok(Self { element, by_column, width, height }),
            ref shape => {
                let sides: Vec<String> = shape.iter().map(u64::to_string).collect();
                Err(ReadError::invalid(format!(
                    "the array's shape is ({}), but a maze has two dimensions: (rows, columns)",
                    sides.join(", ")
                )))
            }
        }
    }
}

fn damaged(why: &str) -> ReadError {
    ReadError::invalid(format!("the .npy header is invalid: {why}"))
}

/// The header's bytes, if they are safe to give to `npyz`. It allocates whatever length they state,
/// takes exponential time over nested brackets, and multiplies the sides without a check.
fn bounded(input: &mut impl Read) -> Result<Vec<u8>, ReadError> {
    let mut fill = |bytes: &mut [u8]| {
        input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => ReadError::invalid("the .npy header is cut short"),
            _ => error.into(),
        })
    };
    let (mut lead, mut length) = ([0; 8], [0; 4]);
    fill(&mut lead)?;
    let length_bytes = match lead {
        _ if !lead.starts_with(MAGIC) => return Err(ReadError::invalid("this is not a .npy file")),
        [.., 1, 0] => 2,
        [.., 2 | 3, 0] => 4,
        [.., major, minor] => {
            let message = format!("the .npy version is {major}.{minor}, not 1.0, 2.0 or 3.0");
            return Err(ReadError::invalid(message));
        }
    };
    fill(&mut length[..length_bytes])?;
    let front = [&lead, &length[..length_bytes]].concat();
    let length = u32::from_le_bytes(length);
    if length > MOST_BYTES {
        let message = format!("the .npy header has {length} bytes, and the limit is {MOST_BYTES}");
        return Err(ReadError::invalid(message));
    }
    let mut text = vec![0; length as usize];
    fill(&mut text)?;
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > MOST_BRACKETS {
        return Err(Element::unsuitable("records"));
    }
    let mut elements = 1_u64;
    for word in text.split_mut(|byte| b"()[],:".contains(byte) || byte.is_ascii_whitespace()) {
        if let [b'0'..=b'9' | b'+' | b'-', ..] = word {
            // Python 2 wrote a long integer with an L.
            if let [.., last @ b'L'] = word {
                *last = b' ';
            }
            let word = String::from_utf8_lossy(word);
            let side = word.trim_end().parse::<u64>().ok().filter(|_| !word.starts_with('+'));
            let product = side.and_then(|side| elements.checked_mul(side.max(1)));
            elements = product.ok_or_else(|| damaged("no array has such a shape"))?;
        }
    }
    Ok([front, text].concat())
}
