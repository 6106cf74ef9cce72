//! A path as the commands use it, whether it is in memory or on disk.

use std::io;

use mazerace::bands::StoredPath;
use mazerace::{Direction, Path, Point};

/// A path's ends and length.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: Point,
    pub end: Point,
    pub steps: u64,
}

pub trait Walk: Sized {
    fn of_moves(start: Point, moves: impl Iterator<Item = Direction>) -> io::Result<Self>;

    /// The same moves from another start.
    fn moved_to(&self, start: Point) -> io::Result<Self>;

    fn extent(&self) -> Extent;

    /// Shows the pieces in order. Each begins at the last cell of the one before.
    fn each_piece(&self, show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()>;
}

impl Walk for Path {
    fn of_moves(start: Point, moves: impl Iterator<Item = Direction>) -> io::Result<Self> {
        Ok(Self::new(start, moves))
    }

    fn moved_to(&self, start: Point) -> io::Result<Self> {
        Self::of_moves(start, self.moves())
    }

    fn extent(&self) -> Extent {
        Extent { start: self.start(), end: self.end(), steps: self.steps() }
    }

    fn each_piece(&self, mut show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        show(self)
    }
}

impl Walk for StoredPath {
    fn of_moves(start: Point, moves: impl Iterator<Item = Direction>) -> io::Result<Self> {
        Self::new(start, moves)
    }

    fn moved_to(&self, start: Point) -> io::Result<Self> {
        let mut failure = Ok(());
        let pieces = self.pieces().map_while(|piece| piece.map_err(|e| failure = Err(e)).ok());
        let moved = Self::new(start, pieces.flat_map(|piece| Vec::from_iter(piece.moves())));
        failure.and(moved)
    }

    fn extent(&self) -> Extent {
        Extent { start: self.start(), end: self.end(), steps: self.steps() }
    }

    fn each_piece(&self, mut show: impl FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        self.pieces().try_for_each(|piece| show(&piece?))
    }
}
