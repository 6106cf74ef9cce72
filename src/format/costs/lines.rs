//! Text that is asked for a line at a time, and the numbers in it.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::format::image::Input;
use crate::format::text::LONGEST_LINE;
use crate::format::{ReadError, ReadErrorKind};

/// How programs spell a missing value, besides NaN.
const MISSING: [&str; 5] = ["na", "n/a", "#n/a", "null", "none"];

pub(super) struct Lines<'a> {
    input: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    /// The current line, without its end or the spaces round it.
    pub(super) text: String,
    /// Its number, from 1.
    pub(super) number: u64,
    after_return: bool,
}

impl<'a> Lines<'a> {
    /// Reads UTF-8, or UTF-16 with a byte order mark, from its beginning.
    pub(super) fn new(input: &'a mut dyn Input) -> Result<Self, ReadError> {
        input.rewind()?;
        let input: &mut dyn Read = input;
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = BufReader::with_capacity(64 << 10, text);
        Ok(Self { input, text: String::new(), number: 0, after_return: false })
    }

    /// Goes to the next line that is not empty, and tells whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool, ReadError> {
        let mut line = Vec::new();
        while self.read(&mut line)? {
            // A title may be in any encoding. DOS ended a file with Ctrl-Z.
            self.text.clear();
            self.text += String::from_utf8_lossy(&line).trim_matches([' ', '\u{a0}', '\x1a']);
            if !self.text.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads a line, whichever of LF, CRLF and CR ends it.
    fn read(&mut self, line: &mut Vec<u8>) -> Result<bool, ReadError> {
        line.clear();
        if self.after_return && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        self.number += 1;
        while line.len() <= LONGEST_LINE {
            let bytes = self.input.fill_buf()?;
            let end = memchr::memchr3(b'\n', b'\r', 0, bytes);
            if end.is_some_and(|end| bytes[end] == 0) {
                let why =
                    "this is neither a known kind of image nor text in UTF-8, or UTF-16 with a BOM";
                return Err(ReadError::invalid(why));
            }
            line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() || used == 0 {
                return Ok(end.is_some() || !line.is_empty());
            }
        }
        Err(ReadError::new(ReadErrorKind::TooLarge, "a line is longer than 128 MiB")
            .on_line(self.number))
    }

    pub(super) fn fault(&self, why: impl Into<String>) -> ReadError {
        ReadError::invalid(why.into()).on_line(self.number)
    }
}

/// The number that a value spells, with a decimal point or a decimal comma. A missing one is NaN.
pub(super) fn number(value: &str) -> Option<f64> {
    let parsed = value.parse().ok().or_else(|| value.replacen(',', ".", 1).parse().ok());
    // Digits that overflow are no way to write a wall.
    let overflows =
        |number: &f64| number.is_infinite() && value.contains(|c: char| c.is_ascii_digit());
    let is_missing = || MISSING.iter().any(|word| word.eq_ignore_ascii_case(value));
    parsed.filter(|number| !overflows(number)).or_else(|| is_missing().then_some(f64::NAN))
}

/// Reads a file's values, and notices a comma that may part thousands.
#[derive(Default)]
pub(super) struct Numbers {
    has_point: bool,
    /// Whether some comma can only be a decimal one.
    has_decimal_comma: bool,
    /// The first value with a comma, and its line.
    first_comma: Option<(String, u64)>,
}

impl Numbers {
    pub(super) fn read(&mut self, value: &str, line: u64) -> Result<f64, ReadError> {
        let Some(number) = number(value) else {
            let why = match value {
                "" => "a value is empty: write its cost, or inf for a wall".into(),
                _ => format!("{} is not a number: write a cost, or inf for a wall", quoted(value)),
            };
            return Err(ReadError::invalid(why).on_line(line));
        };
        self.has_point |= value.bytes().any(|byte| byte == b'.');
        if let Some(at) = value.bytes().position(|byte| byte == b',') {
            let (whole, rest) = (value[..at].trim_start_matches(['-', '+']), &value[at + 1..]);
            let may_be_thousands =
                rest.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
            self.has_decimal_comma |= !may_be_thousands;
            self.first_comma.get_or_insert_with(|| (quoted(value), line));
        }
        Ok(number)
    }

    /// Fails unless the commas in all that was read have just one meaning.
    pub(super) fn finish(self) -> Result<(), ReadError> {
        match self.first_comma {
            Some((value, line)) if self.has_point || !self.has_decimal_comma => {
                let why = format!(
                    "the comma in {value} may be a decimal mark or part thousands: \
                     write the numbers with decimal points and no commas"
                );
                Err(ReadError::invalid(why).on_line(line))
            }
            _ => Ok(()),
        }
    }
}

/// As much of a value as a message shows.
pub(super) fn quoted(value: &str) -> String {
    format!("{:?}", &value[..value.floor_char_boundary(40)])
}
