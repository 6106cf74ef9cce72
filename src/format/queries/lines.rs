//! The lines of a stream, in bounded memory, with ways to look ahead and come back.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use tempfile::SpooledTempFile;

use super::table::COLUMNS;
use crate::format::{ReadError, ReadErrorKind};

const MOST_ROW_BYTES: usize = 16 << 20;
/// The most lines that quotes may join into one row.
const MOST_ROW_LINES: usize = 100;
/// A longer look ahead is kept in a temporary file, which has no name.
const SPOOL_BYTES: usize = 4 << 20;

/// A line, or several that quotes join.
pub(super) struct Line {
    /// From 1.
    pub(super) number: u64,
    pub(super) text: String,
}

pub(super) struct Lines<R> {
    /// Lines that were given back, with the next one last. They come before the others.
    unread: Vec<String>,
    /// What [`any_ahead`](Self::any_ahead) passed over. It comes before the input.
    replay: Option<Splitter<SpooledTempFile>>,
    input: Splitter<DecodeReaderBytes<R, Vec<u8>>>,
    /// The number of the last line that was taken.
    number: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { unread: Vec::new(), replay: None, input: Splitter::new(text), number: 0 }
    }

    pub(super) fn next(&mut self) -> Result<Option<Line>, ReadError> {
        let number = self.number + 1;
        let mut text = self.unread.pop();
        if let (None, Some(replay)) = (&text, &mut self.replay) {
            text = replay.line(number)?;
        }
        if text.is_none() {
            self.replay = None;
            text = self.input.line(number)?;
        }
        self.number += u64::from(text.is_some());
        Ok(text.map(|text| Line { number, text }))
    }

    fn give_back(&mut self, text: String) {
        self.unread.push(text);
        self.number -= 1;
    }

    /// Whether a line that is not empty comes next.
    pub(super) fn has_more(&mut self) -> Result<bool, ReadError> {
        let Some(line) = self.next()? else { return Ok(false) };
        let has_more = !line.text.is_empty();
        self.give_back(line.text);
        Ok(has_more)
    }

    /// Adds to `line` those that a quoted field runs on into. A quote that does not close as CSV
    /// requires is a stray one, and joins nothing, so that it costs no other row.
    pub(super) fn join_quoted(
        &mut self,
        line: &mut Line,
        separators: &[u8],
    ) -> Result<(), ReadError> {
        if !line.text.contains('"') {
            return Ok(());
        }
        let mut quotes = Quotes::Closed.after(&line.text, separators);
        let mut more = Vec::new();
        let mut bytes = line.text.len();
        while quotes == Quotes::Open && more.len() + 1 < MOST_ROW_LINES && bytes <= MOST_ROW_BYTES {
            let Some(next) = self.next()? else { break };
            quotes = quotes.after(&next.text, separators);
            bytes += next.text.len();
            more.push(next.text);
        }
        if quotes == Quotes::Closed {
            line.text.extend(more.iter().flat_map(|text| ["\n", text]));
        } else {
            more.into_iter().rev().for_each(|text| self.give_back(text));
        }
        Ok(())
    }

    /// Whether any of the lines to come passes the test. All are still to come afterwards.
    pub(super) fn any_ahead(
        &mut self,
        mut test: impl FnMut(&str) -> bool,
    ) -> Result<bool, ReadError> {
        let number = self.number;
        let mut spool = BufWriter::new(SpooledTempFile::new(SPOOL_BYTES));
        let mut found = false;
        // All that is held already goes through the spool too, to stay in order.
        while !found || !self.unread.is_empty() || self.replay.is_some() {
            let Some(line) = self.next()? else { break };
            found = found || test(&line.text);
            writeln!(spool, "{}", line.text).map_err(cannot_spool)?;
        }
        let mut spool = spool.into_inner().map_err(|error| cannot_spool(error.into_error()))?;
        spool.rewind().map_err(cannot_spool)?;
        self.replay = Some(Splitter::new(spool));
        self.number = number;
        Ok(found)
    }
}

fn cannot_spool(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    let text =
        format!("cannot keep the queries in the temporary folder {}: {error}", folder.display());
    io::Error::new(error.kind(), text)
}

/// How the quotes of a row stand at the end of a line.
#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    Closed,
    Open,
    /// A field went on after its closing quote.
    Stray,
}

impl Quotes {
    fn after(mut self, line: &str, separators: &[u8]) -> Self {
        let bytes = line.as_bytes();
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| separators.contains(byte));
        let mut places = memchr::memchr_iter(b'"', bytes);
        while let Some(place) = places.next() {
            let (before, after) = (&bytes[..place], &bytes[place + 1..]);
            match self {
                Self::Closed if is_edge(before.last()) => self = Self::Open,
                Self::Open if after.starts_with(b"\"") => _ = places.next(),
                Self::Open if is_edge(after.first()) || after.trim_ascii_start().is_empty() => {
                    self = Self::Closed;
                }
                Self::Open => return Self::Stray,
                _ => {}
            }
        }
        self
    }
}

/// Parts a text at LF, CR LF or CR.
struct Splitter<R> {
    input: BufReader<R>,
    follows_cr: bool,
    /// A terminal would wait for more, if it were asked again.
    has_ended: bool,
}

impl<R: Read> Splitter<R> {
    fn new(input: R) -> Self {
        let input = BufReader::with_capacity(64 << 10, input);
        Self { input, follows_cr: false, has_ended: false }
    }

    fn line(&mut self, number: u64) -> Result<Option<String>, ReadError> {
        let mut line = Vec::new();
        while !self.has_ended {
            let block = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                block => block?,
            };
            if std::mem::take(&mut self.follows_cr) && block.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            self.has_ended = block.is_empty();
            let length = memchr::memchr3(b'\n', b'\r', 0, block).unwrap_or(block.len());
            let end = block.get(length).copied();
            line.extend_from_slice(&block[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            if line.len() > MOST_ROW_BYTES {
                let why = format!("a row of queries may have {} MiB at most", MOST_ROW_BYTES >> 20);
                return Err(ReadError::new(ReadErrorKind::TooLarge, why).on_line(number));
            }
            match end {
                Some(0) => {
                    let why =
                        format!("this is not text: give a .scen file, or a CSV such as {COLUMNS}");
                    return Err(ReadError::invalid(why).on_line(number));
                }
                Some(end) => {
                    self.follows_cr = end == b'\r';
                    return Ok(Some(text_of(line)));
                }
                None => {}
            }
        }
        Ok((!line.is_empty()).then(|| text_of(line)))
    }
}

fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into())
}
