//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::io::{BufReader, Bytes, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;
use crate::{Direction, Heading, Movement, Path, Point};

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

    /// Reads all the moves, as a path from `start` that is to obey a rule. If that allows diagonals,
    /// white space or commas part the moves, and `NE` is one step.
    ///
    /// ```
    /// use mazerace::format::MoveReader;
    /// use mazerace::{Corners, Movement, Point};
    ///
    /// let path = |movement| MoveReader::new("SE E".as_bytes()).into_path(Point::new(0, 0), movement);
    /// assert_eq!(path(Movement::new())?.steps(), 3);
    /// assert_eq!(path(Movement::new().diagonal(Corners::Strict))?.steps(), 2);
    /// # Ok::<(), mazerace::format::ReadError>(())
    /// ```
    pub fn into_path(mut self, start: Point, movement: Movement) -> Result<Path, ReadError> {
        let mut fault = None;
        let path = if movement.corners().is_some() {
            let steps = std::iter::from_fn(|| self.heading().map_err(|e| fault = Some(e)).ok()?);
            Path::under(movement, start, steps.fuse())
        } else {
            let moves = self.map_while(|read| read.map_err(|e| fault = Some(e)).ok());
            Path::new(start, moves.fuse()).obeying(movement)
        };
        fault.map_or(Ok(path), Err)
    }

    /// The next word, as one step.
    fn heading(&mut self) -> Result<Option<Heading>, ReadError> {
        let (mut word, mut length, mut place) = ([0; 3], 0, (0, 0));
        while length < word.len()
            && let Some(byte) = self.bytes.next().transpose()?
        {
            self.column += 1;
            if self.directions[usize::from(byte)].is_some() {
                if length == 0 {
                    place = (self.line, self.column);
                }
                word[length] = byte;
                length += 1;
            } else {
                self.pass_over(byte)?;
                if length > 0 {
                    break;
                }
            }
        }
        let word = String::from_utf8_lossy(&word[..length]);
        let heading = (length > 0).then(|| word.parse::<Heading>()).transpose();
        heading.map_err(|error| {
            ReadError::invalid(format!("{error}, with spaces between them")).at(place.0, place.1)
        })
    }

    /// Fails unless the byte is one that may stand between moves.
    #[inline]
    fn pass_over(&mut self, byte: u8) -> Result<(), ReadError> {
        match byte {
            b'\n' => (self.line, self.column) = (self.line + 1, 0),
            b' ' | b'\t' | b'\r' | b',' => {}
            _ => return Err(self.not_a_move(byte)),
        }
        Ok(())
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
            if let Some(direction) = self.directions[usize::from(byte)] {
                return Some(Ok(direction));
            }
            if let Err(error) = self.pass_over(byte) {
                return Some(Err(error));
            }
        }
    }
}
