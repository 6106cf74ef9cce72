//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::io::{self, Read, Write};

use mazerace::Point;
use mazerace::format::MoveReader;

use crate::Result;
use crate::io::pieces::Pieces;

const BLOCK_BYTES: usize = 128 << 10;

pub fn write(path: &impl Pieces, output: &mut impl Write) -> io::Result<()> {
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

pub fn read<W: Pieces>(start: Point, input: impl Read) -> Result<W> {
    let mut fault = None;
    let moves = MoveReader::new(input).map_while(|read| read.map_err(|e| fault = Some(e)).ok());
    let path = W::of_moves(start, moves.fuse())?;
    fault.map_or(Ok(path), |error| Err(error.into()))
}
