//! A path as it is read and written, whether it is in memory or on disk.

use std::io;

use mazerace::bands::StoredPath;
use mazerace::{Direction, Path, Point};

pub trait Pieces: Sized {
    fn of_moves(start: Point, moves: impl Iterator<Item = Direction>) -> io::Result<Self>;

    fn start(&self) -> Point;

    /// Shows the pieces in order. Each begins at the last cell of the one before.
    fn each_piece(&self, show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()>;
}

impl Pieces for Path {
    fn of_moves(start: Point, moves: impl Iterator<Item = Direction>) -> io::Result<Self> {
        Ok(Self::new(start, moves))
    }

    fn start(&self) -> Point {
        self.start()
    }

    fn each_piece(&self, mut show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        show(self)
    }
}

impl Pieces for StoredPath {
    fn of_moves(start: Point, moves: impl Iterator<Item = Direction>) -> io::Result<Self> {
        Self::new(start, moves)
    }

    fn start(&self) -> Point {
        self.start()
    }

    fn each_piece(&self, mut show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        self.pieces().try_for_each(|piece| show(&piece?))
    }
}
