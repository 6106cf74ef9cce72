//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::io::{BufReader, Bytes, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;
use crate::Direction;

const BLOCK_BYTES: usize = 128 << 10;

/// The moves of a text of `NESW` letters in either case. White space and commas between them are
/// passed over, and anything else is an error with its line and column.
///
/// ```
/// use mazerace::format::MoveReader;
/// use mazerace::{Path, Point};
///
/// let moves: Vec<_> = MoveReader::new("s, e\nE\n".as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(Path::new(Point::new(1, 0), moves).end(), Point::new(3, 1));
/// # Ok::<(), mazerace::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct MoveReader<R> {
    bytes: Bytes<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    /// The move that each byte stands for.
    directions: [Option<Direction>; 256],
    line: u64,
    column: u64,
}

impl<R: Read> MoveReader<R> {
    /// Reads UTF-8, or UTF-16 with a byte order mark. The input needs no buffer.
    pub fn new(input: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            bytes: BufReader::with_capacity(BLOCK_BYTES, text).bytes(),
            directions: std::array::from_fn(|byte| Direction::from_letter(char::from(byte as u8))),
            line: 1,
            column: 0,
        }
    }

    #[cold]
    fn not_a_move(&self, byte: u8) -> ReadError {
        let found = if byte.is_ascii() { format!("{:?}", char::from(byte)) } else { "this".into() };
        ReadError::invalid(format!("{found} is not a move: use N, E, S and W"))
            .at(self.line, self.column)
    }
}

impl<R: Read> Iterator for MoveReader<R> {
    type Item = Result<Direction, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let byte = match self.bytes.next()? {
                Ok(byte) => byte,
                Err(error) => return Some(Err(error.into())),
            };
            self.column += 1;
            match (self.directions[usize::from(byte)], byte) {
                (Some(direction), _) => return Some(Ok(direction)),
                (_, b'\n') => (self.line, self.column) = (self.line + 1, 0),
                (_, b' ' | b'\t' | b'\r' | b',') => {}
                _ => return Some(Err(self.not_a_move(byte))),
            }
        }
    }
}
