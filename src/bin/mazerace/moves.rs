//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::io::{self, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use mazerace::{Direction, Path, Point};

use crate::Result;

const BLOCK_BYTES: usize = 128 << 10;

pub fn write(path: &Path, output: &mut impl Write) -> io::Result<()> {
    let mut letters = path.moves().map(|direction| direction.letter() as u8);
    let mut block = vec![0; BLOCK_BYTES];
    loop {
        let filled = block.iter_mut().zip(&mut letters).map(|(at, letter)| *at = letter).count();
        output.write_all(&block[..filled])?;
        if filled < BLOCK_BYTES {
            return output.write_all(b"\n");
        }
    }
}

/// Reads letters in either case. White space and commas between them are passed over.
pub fn read(start: Point, input: impl Read) -> Result<Path> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let directions: [_; 256] = std::array::from_fn(|i| Direction::from_letter(char::from(i as u8)));
    let input = BufReader::with_capacity(BLOCK_BYTES, decoded);
    let (mut line, mut column, mut fault) = (1u64, 0u64, None);
    let mut bytes = input.bytes();
    let moves = std::iter::from_fn(|| {
        loop {
            let byte = bytes.next()?.map_err(|error| fault = Some(error.into())).ok()?;
            column += 1;
            match (directions[usize::from(byte)], byte) {
                (Some(direction), _) => return Some(direction),
                (_, b'\n') => (line, column) = (line + 1, 0),
                (_, b' ' | b'\t' | b'\r' | b',') => {}
                _ => {
                    fault = Some(not_a_move(line, column, byte).into());
                    return None;
                }
            }
        }
    });
    let path = Path::new(start, moves);
    fault.map_or(Ok(path), Err)
}

#[cold]
fn not_a_move(line: u64, column: u64, byte: u8) -> String {
    let found = if byte.is_ascii() { format!("{:?}", char::from(byte)) } else { "this".into() };
    format!("line {line}, column {column}: {found} is not a move: use N, E, S and W")
}
