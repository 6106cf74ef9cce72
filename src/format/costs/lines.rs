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

/// Reads a file's values, and notices a comma or a point that may part thousands.
#[derive(Default)]
pub(super) struct Numbers {
    /// Whether the file may be from where a point parts thousands.
    doubts_points: bool,
    has_whole: bool,
    commas: Marks,
    points: Marks,
}

/// What is known of a file's commas, or of its points.
#[derive(Default)]
struct Marks {
    /// The first value with one, and its line.
    first: Option<(String, u64)>,
    /// Whether one can only be a decimal mark.
    is_decimal: bool,
}

impl Marks {
    /// Returns whether the value has the mark.
    fn note(&mut self, mark: u8, value: &str, line: u64) -> bool {
        let Some(at) = value.bytes().position(|byte| byte == mark) else { return false };
        let (whole, rest) = (value[..at].trim_start_matches(['-', '+']), &value[at + 1..]);
        let may_be_thousands = rest.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
        self.is_decimal |= !may_be_thousands;
        self.first.get_or_insert_with(|| (quoted(value), line));
        true
    }
}

impl Numbers {
    /// For values that semicolons or tabs part, as spreadsheets save them where the comma is decimal.
    pub(super) fn doubting_points() -> Self {
        Self { doubts_points: true, ..Self::default() }
    }

    /// Takes note of a value that is plainly whole, and was not [read](Self::read).
    pub(super) fn note_whole(&mut self) {
        self.has_whole = true;
    }

    pub(super) fn read(&mut self, value: &str, line: u64) -> Result<f64, ReadError> {
        let Some(number) = number(value) else {
            let why = match value {
                "" => "a value is empty: write its cost, or inf for a wall".into(),
                _ => format!("{} is not a number: write a cost, or inf for a wall", quoted(value)),
            };
            return Err(ReadError::invalid(why).on_line(line));
        };
        let has_mark = self.points.note(b'.', value, line) | self.commas.note(b',', value, line);
        self.has_whole |= !has_mark && number.is_finite();
        Ok(number)
    }

    /// Fails unless the commas and the points in all that was read have just one meaning. Three
    /// decimals on every value are a program's, and among whole numbers they may be thousands.
    pub(super) fn finish(self) -> Result<(), ReadError> {
        let Self { doubts_points, has_whole, commas, points } = self;
        let (mark, (value, line), advice) = match (commas.first, points.first) {
            (Some(first), point) if point.is_some() || !commas.is_decimal => {
                ("comma", first, "write the numbers with decimal points and no commas")
            }
            (_, Some(first)) if doubts_points && has_whole && !points.is_decimal => {
                ("point", first, "write thousands with no mark, or add a 0 to a decimal")
            }
            _ => return Ok(()),
        };
        let why =
            format!("the {mark} in {value} may be a decimal mark or part thousands: {advice}");
        Err(ReadError::invalid(why).on_line(line))
    }
}

/// As much of a value as a message shows.
pub(super) fn quoted(value: &str) -> String {
    format!("{:?}", &value[..value.floor_char_boundary(40)])
}
