//! Binary PBM (`P4`): a short text header, then rows of bits in which 1 is black.

use std::io::{BufRead, ErrorKind, Read};

use super::pixels::Bilevel;
use super::{Decoded, Format, ReadError};
use crate::Grid;

/// `length` is the size of the whole file, where that is known.
pub(super) fn read(input: impl BufRead, length: Option<u64>) -> Result<Decoded, ReadError> {
    // The limit only counts the bytes that the header takes.
    let mut input = input.take(u64::MAX);
    input.read_exact(&mut [0; 2])?;
    let windows_lines = input.fill_buf()?.starts_with(b"\r");
    let (width, _) = number(&mut input, "width")?;
    let (height, last) = number(&mut input, "height")?;
    // The format has one byte before the rows, but a header written as Windows text has two.
    if windows_lines && last == b'\r' && input.fill_buf()?.starts_with(b"\n") {
        input.consume(1);
    }

    let row_bytes = width.div_ceil(8);
    let mismatch =
        |how: &str| ReadError::invalid(format!("the PBM header says {width}x{height}, but {how}"));
    let cut_short = |rows: u64| mismatch(&format!("the file is cut short in row {rows}"));
    let left = length.map(|length| length.saturating_sub(u64::MAX - input.limit()));
    if let Some(rows) = left.and_then(|left| left.checked_div(row_bytes))
        && rows < height
    {
        return Err(cut_short(rows));
    }
    let grid = Grid::from_rows(width, height, |y, row| {
        let bytes = &mut bytemuck::cast_slice_mut(row)[..row_bytes as usize];
        input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => cut_short(y),
            _ => error.into(),
        })?;
        Bilevel::ONE_IS_WALL.classify(row);
        Ok::<_, ReadError>(())
    })?;

    // Another image may follow. Anything else means that the header's size is not the rows'.
    let mut rest = Vec::new();
    input.take(16).read_to_end(&mut rest)?;
    if !matches!(rest.trim_ascii_start(), [] | [b'P', b'1'..=b'7', ..]) {
        return Err(mismatch("more data follows the last row"));
    }
    Ok(Decoded::unmarked(grid, Format::Pbm, "black pixels".into()))
}

/// Reads a number of the header, and the one white-space byte that ends it.
fn number(input: &mut impl BufRead, name: &str) -> Result<(u64, u8), ReadError> {
    let bad = |why: &str| ReadError::invalid(format!("the PBM header's {name} {why}"));
    let mut value = None;
    loop {
        match (header_byte(input)?, value) {
            (Some(digit @ b'0'..=b'9'), _) => {
                let tens = value.unwrap_or(0u64).checked_mul(10);
                let sum = tens.and_then(|tens| tens.checked_add(u64::from(digit - b'0')));
                value = Some(sum.ok_or_else(|| bad("is too large"))?);
            }
            (Some(end @ (b' ' | b'\t'..=b'\r')), Some(value)) => return Ok((value, end)),
            (Some(b' ' | b'\t'..=b'\r'), None) => {}
            (Some(_), _) => return Err(bad("is not a whole number")),
            (None, _) => return Err(bad("is cut short")),
        }
    }
}

/// The next byte of the header. A comment counts as the line break that ends it.
fn header_byte(input: &mut impl BufRead) -> Result<Option<u8>, ReadError> {
    let mut in_comment = false;
    for byte in input.bytes() {
        let byte = byte?;
        in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
        if !in_comment {
            return Ok(Some(byte));
        }
    }
    Ok(None)
}
