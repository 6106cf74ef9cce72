//! A path as it is written, whether it is in memory or on disk.

use std::io;

use mazerace::bands::StoredPath;
use mazerace::{Path, Point};

pub trait Pieces {
    fn start(&self) -> Point;

    /// The whole path, if its rule allows diagonals. Such a path is never on disk.
    fn with_diagonals(&self) -> Option<&Path> {
        None
    }

    /// Shows the pieces in order. Each begins at the last cell of the one before.
    fn each_piece(&self, show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()>;
}

impl Pieces for Path {
    fn start(&self) -> Point {
        self.start()
    }

    fn with_diagonals(&self) -> Option<&Path> {
        self.movement().corners().map(|_| self)
    }

    fn each_piece(&self, mut show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        show(self)
    }
}

impl Pieces for StoredPath {
    fn start(&self) -> Point {
        self.start()
    }

    fn each_piece(&self, mut show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        self.pieces().try_for_each(|piece| show(&piece?))
    }
}
