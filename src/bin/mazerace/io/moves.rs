//! Files of moves: `NESW` letters, streamed, since a path can have billions.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;

use mazerace::file::Loaded;
use mazerace::format::MoveReader;
use mazerace::{Grid, Movement, MovesFault};

use crate::Result;
use crate::io::input;
use crate::io::pieces::Pieces;

const BLOCK_BYTES: usize = 128 << 10;

pub fn write(path: &impl Pieces, output: &mut impl Write) -> io::Result<()> {
    if let Some(path) = path.with_diagonals() {
        return output.write_all((path.compass() + "\n").as_bytes());
    }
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

/// Reads the moves, and gives the path from the start from which they lead to an exit. The inner
/// result is the verdict.
pub fn follow(
    loaded: &Loaded,
    grid: &Grid,
    movement: Movement,
    name: &Path,
    letters: impl Read,
) -> Result<Result<mazerace::Path, MovesFault>> {
    let (starts, exits) = loaded.ends();
    let path = MoveReader::new(letters).into_path(starts[0], movement);
    let path = path.map_err(|error| named(name, &error))?;
    Ok(path.verify_moves(grid, starts, exits)?.map(|extent| {
        if extent.start == path.start() {
            return path;
        }
        mazerace::Path::under(movement, extent.start, path.headings())
    }))
}
