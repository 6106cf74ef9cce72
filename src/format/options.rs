//! The choices in reading a maze, and the way from bytes to a [`Maze`].

use std::fs::File;
use std::io::{BufReader, Read};

use super::{Maze, ReadError, ends, pbm};
use crate::Point;

/// Large enough to make system calls rare, small enough to stay in the cache.
const BUFFER_BYTES: usize = 128 << 10;

/// How to read a maze. The [module](super) has an example.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) starts: Vec<Point>,
    pub(super) exits: Vec<Point>,
    pub(super) without_exits: bool,
}

impl ReadOptions {
    /// Options that take everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes these starts, if there are any, in place of the file's.
    pub fn starts(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.starts = cells.into_iter().collect();
        self
    }

    /// Takes these exits, if there are any, in place of the file's.
    pub fn exits(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.exits = cells.into_iter().collect();
        self
    }

    /// Infers no exit from the shape of the walls, for a flood. With [`starts`](Self::starts),
    /// the grid is then exactly the file's.
    pub fn without_exits(mut self) -> Self {
        self.without_exits = true;
        self
    }

    /// Reads a file. Its content decides the format, not its name.
    pub fn open(&self, path: impl AsRef<std::path::Path>) -> Result<Maze, ReadError> {
        self.read(File::open(path)?)
    }

    /// Reads a stream, which needs no buffer of its own.
    pub fn read(&self, input: impl Read) -> Result<Maze, ReadError> {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        ends::settle(pbm::read(input)?, self)
    }
}
