//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::io::{self, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use mazerace::{Direction, Point};

use crate::Result;
use crate::walk::Walk;

const BLOCK_BYTES: usize = 128 << 10;

pub fn write(path: &impl Walk, output: &mut impl Write) -> io::Result<()> {
    let (mut block, mut filled) = (vec![0; BLOCK_BYTES], 0);
    path.each_piece(|piece| {
        let mut letters = piece.moves().map(|direction| direction.letter() as u8);
        loop {
            let room = block[filled..].iter_mut();
            filled += room.zip(&mut letters).map(|(at, letter)| *at = letter).count();
            if filled < BLOCK_BYTES {
                return Ok(());
            }
            output.write_all(&block[..std::mem::take(&mut filled)])?;
        }
    })?;
    block[filled] = b'\n';
    output.write_all(&block[..=filled])
}

/// Reads letters in either case. White space and commas between them are passed over.
pub fn read<W: Walk>(start: Point, input: impl Read) -> Result<W> {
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
    let path = W::of_moves(start, moves.fuse())?;
    fault.map_or(Ok(path), Err)
}

#[cold]
fn not_a_move(line: u64, column: u64, byte: u8) -> String {
    let found = if byte.is_ascii() { format!("{:?}", char::from(byte)) } else { "this".into() };
    format!("line {line}, column {column}: {found} is not a move: use N, E, S and W")
}
