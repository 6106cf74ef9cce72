//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;

use mazerace::Point;
use mazerace::format::{MoveReader, ReadError};

use crate::Result;
use crate::io::input;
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

/// Opens the moves that go with a maze.
pub fn open(name: &Path, maze: &Path) -> Result<Box<dyn Read>> {
    if input::is_stdin(maze) && input::is_stdin(name) {
        return Err("the maze and the moves cannot both come from standard input".into());
    }
    Ok(input::open(name).map_err(|error| named(name, &error))?)
}

pub fn named(name: &Path, error: &dyn Display) -> String {
    format!("{}: {error}", input::name(name))
}

pub fn read(start: Point, input: impl Read) -> Result<mazerace::Path, ReadError> {
    let mut fault = None;
    let moves = MoveReader::new(input).map_while(|read| read.map_err(|e| fault = Some(e)).ok());
    let path = mazerace::Path::new(start, moves.fuse());
    fault.map_or(Ok(path), Err)
}
