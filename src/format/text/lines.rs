//! Text a line at a time, whichever of LF, CRLF and CR ends the lines.

use std::borrow::Cow;
use std::io::BufRead;

use crate::format::{ReadError, ReadErrorKind};

/// A line of separated cells is held whole, so it has a limit.
pub(in crate::format) const LONGEST_LINE: usize = 128 << 20;

/// A line as text. Only a short one, which may be a caption, is mended: that triples its size.
pub(super) fn text(line: &[u8], number: u64) -> Result<Cow<'_, str>, ReadError> {
    match str::from_utf8(line) {
        Ok(text) => Ok(text.into()),
        Err(_) if line.len() <= super::SAMPLE_BYTES => Ok(String::from_utf8_lossy(line)),
        Err(_) => Err(ReadError::invalid(super::legend::unknown('\0')).at(number + 1, 1)),
    }
}

/// Calls `take` with each line. With `in_pieces`, a long line comes as several pieces of whole
/// characters, so that it is never held; the flag says whether the piece ends its line.
pub(super) fn each(
    mut input: impl BufRead,
    in_pieces: bool,
    mut take: impl FnMut(&[u8], bool) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (mut held, mut after_return) = (Vec::new(), false);
    loop {
        let bytes = input.fill_buf()?;
        if bytes.is_empty() {
            return take(&held, true);
        }
        let mut from = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let line = &bytes[std::mem::replace(&mut from, end + 1)..end];
            let after_return = std::mem::replace(&mut after_return, bytes[end] == b'\r');
            if !held.is_empty() {
                held.extend_from_slice(line);
                take(&held, true)?;
                held.clear();
            } else if !(after_return && line.is_empty() && bytes[end] == b'\n') {
                take(line, true)?;
            }
        }
        held.extend_from_slice(&bytes[from..]);
        let used = bytes.len();
        input.consume(used);
        if in_pieces && held.len() > super::SAMPLE_BYTES {
            // The last character may be incomplete, so it waits.
            let last = held.iter().rposition(|byte| byte & 0xc0 != 0x80).unwrap_or(0);
            let cut = last.max(held.len() - 4);
            take(&held[..cut], false)?;
            held.drain(..cut);
        } else if held.len() > LONGEST_LINE {
            let message = "a line is longer than 128 MiB: write it with one character a cell";
            return Err(ReadError::new(ReadErrorKind::TooLarge, message));
        }
    }
}
