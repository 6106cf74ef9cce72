//! Binary PBM (`P4`): a short text header, then rows of bits in which 1 is black.

use std::io::{BufRead, ErrorKind};

use super::{Decoded, Format, ReadError};
use crate::Grid;

pub(super) fn read(mut input: impl BufRead) -> Result<Decoded, ReadError> {
    input.read_exact(&mut [0; 2])?;
    let width = number(&mut input, "width")?;
    let height = number(&mut input, "height")?;
    let grid = Grid::from_rows(width, height, |y, row| {
        let bytes = &mut bytemuck::cast_slice_mut(row)[..width.div_ceil(8) as usize];
        input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => ReadError::invalid(format!(
                "the PBM is cut short: its header says {width}x{height}, but it ends after {y} rows"
            )),
            _ => error.into(),
        })?;
        row.iter_mut().for_each(|word| *word = !u64::from_be(*word).reverse_bits());
        Ok::<_, ReadError>(())
    })?;
    Ok(Decoded { grid, format: Format::Pbm, walls: "black pixels".into() })
}

/// Reads a number of the header, and the one white-space byte that ends it.
fn number(input: &mut impl BufRead, name: &str) -> Result<u64, ReadError> {
    let bad = |why: &str| ReadError::invalid(format!("the PBM header's {name} {why}"));
    let mut value = None;
    loop {
        match (header_byte(input)?, value) {
            (Some(digit @ b'0'..=b'9'), _) => {
                let tens = value.unwrap_or(0u64).checked_mul(10);
                let sum = tens.and_then(|tens| tens.checked_add(u64::from(digit - b'0')));
                value = Some(sum.ok_or_else(|| bad("is too large"))?);
            }
            (Some(b' ' | b'\t'..=b'\r'), Some(value)) => return Ok(value),
            (Some(b' ' | b'\t'..=b'\r'), None) => {}
            (Some(_), _) => return Err(bad("is not a whole number")),
            (None, _) => return Err(bad("is cut short")),
        }
    }
}

/// The next byte of the header. A comment counts as the line break that ends it.
fn header_byte(input: &mut impl BufRead) -> Result<Option<u8>, ReadError> {
    let mut in_comment = false;
    for byte in std::io::Read::bytes(input) {
        let byte = byte?;
        in_comment = (in_comment || byte == b'#') && !matches!(byte, b'\n' | b'\r');
        if !in_comment {
            return Ok(Some(byte));
        }
    }
    Ok(None)
}
