//! A path that is kept on disk, and its verifier.

use std::ops::RangeInclusive;
use std::{fmt, io};

use super::spool::{Slot, Spool};
use super::{Band, Packed, pack, unpack};
use crate::format::ReadError;
use crate::path::Referee;
use crate::path::moves::Moves;
use crate::{Direction, Extent, Path, PathFault, Point};

/// The moves in a piece of a path that is stored as it comes.
const PIECE: usize = 1 << 16;

/// A path too long for memory. Its moves are in a temporary file, at two bits a step, which goes
/// when the path is dropped.
///
/// ```
/// use mazerace::bands::StoredPath;
/// use mazerace::{Direction, Point};
/// let path = StoredPath::new(Point::new(0, 0), [Direction::East; 3])?;
/// assert_eq!((path.steps(), path.end()), (3, Point::new(3, 0)));
/// for piece in path.pieces() {
///     print!("{}", piece?.compass());
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct StoredPath {
    spool: Spool,
    /// In the path's order.
    pieces: Vec<Piece>,
    ends: [Point; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) ends: [Packed; 2],
    /// The highest and the lowest row that it can touch.
    pub(super) rows: [u32; 2],
    pub(super) slot: Slot,
}

impl StoredPath {
    /// The path that makes these moves. It need not be legal: see
    /// [`BandSolver::verify`](super::BandSolver::verify).
    pub fn new(start: Point, moves: impl IntoIterator<Item = Direction>) -> io::Result<Self> {
        let (spool, mut pieces, mut at) = (Spool::new()?, Vec::new(), start);
        let mut moves = moves.into_iter().peekable();
        while pieces.is_empty() || moves.peek().is_some() {
            let (from, mut rows) = (pack(at), [pack(at)[1]; 2]);
            let piece = moves.by_ref().take(PIECE).inspect(|&way| {
                at = at.step(way);
                rows = [rows[0].min(pack(at)[1]), rows[1].max(pack(at)[1])];
            });
            let slot = spool.put(piece.collect::<Moves>())?;
            pieces.push(Piece { ends: [from, pack(at)], rows, slot });
        }
        Ok(Self { spool, pieces, ends: [start, at] })
    }

    /// From legs in any order, each of which ends where the next begins.
    pub(super) fn of_legs(spool: Spool, mut pieces: Vec<Piece>, ends: [Point; 2]) -> Self {
        pieces.sort_unstable_by_key(|piece| piece.ends[0]);
        let mut places = vec![0u32; pieces.len()];
        let mut at = pack(ends[0]);
        for place in 0..pieces.len() as u32 {
            let index = pieces.partition_point(|piece| piece.ends[0] < at);
            (places[index], at) = (place, pieces[index].ends[1]);
        }
        for index in 0..pieces.len() {
            while places[index] as usize != index {
                let place = places[index] as usize;
                pieces.swap(index, place);
                places.swap(index, place);
            }
        }
        Self::of_pieces(spool, pieces, ends)
    }

    /// From pieces in the path's order.
    pub(super) fn of_pieces(spool: Spool, pieces: Vec<Piece>, ends: [Point; 2]) -> Self {
        Self { spool, pieces, ends }
    }

    /// The first cell.
    pub fn start(&self) -> Point {
        self.ends[0]
    }

    /// The last cell.
    pub fn end(&self) -> Point {
        self.ends[1]
    }

    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.slot.steps).sum()
    }

    /// Its ends and its length.
    pub fn extent(&self) -> Extent {
        Extent { start: self.start(), end: self.end(), steps: self.steps() }
    }

    /// The whole path in memory, at two bits a step.
    pub fn to_path(&self) -> io::Result<Path> {
        let mut moves = Moves::default();
        for piece in &self.pieces {
            moves.append(&self.spool.get(piece.slot)?);
        }
        Ok(Path::between(self.start(), self.end(), moves))
    }

    /// The same moves from another start.
    pub(crate) fn moved_to(&self, start: Point) -> io::Result<Self> {
        let mut failure = Ok(());
        let pieces = self.pieces().map_while(|piece| piece.map_err(|e| failure = Err(e)).ok());
        let moved = Self::new(start, pieces.flat_map(|piece| Vec::from_iter(piece.moves())));
        failure.and(moved)
    }

    /// The path in order, in pieces that fit in memory. Each begins at the last cell of the one
    /// before. There is at least one.
    pub fn pieces(&self) -> impl Iterator<Item = io::Result<Path>> + '_ {
        self.pieces.iter().scan(self.start(), |at, piece| {
            Some(self.load(piece).map(|mut path| {
                // Far outside every grid, a cell does not survive packing.
                if piece.ends.as_flattened().contains(&u32::MAX) {
                    path = Path::new(*at, path.moves());
                }
                *at = path.end();
                path
            }))
        })
    }

    fn load(&self, piece: &Piece) -> io::Result<Path> {
        let [from, to] = piece.ends.map(unpack);
        Ok(Path::between(from, to, self.spool.get(piece.slot)?))
    }

    /// The first fault that shows in one band of a maze that is `height` rows high.
    pub(super) fn first_fault(
        &self,
        band: &Band,
        height: u64,
    ) -> Result<Option<PathFault>, ReadError> {
        let (mut referee, rows, mut steps) = (Referee::new(&band.grid)?, band.rows(), 0);
        let touches =
            |span: RangeInclusive<u64>| *span.start() < rows.end && rows.start <= *span.end();
        for (index, piece) in self.pieces.iter().enumerate() {
            let first = steps;
            steps += piece.slot.steps;
            if !touches(piece.rows[0].into()..=piece.rows[1].into()) {
                continue;
            }
            // A piece's first cell is the last of the piece before.
            let path = self.load(piece)?;
            let mut cells = (first..).zip(path.cells()).skip(usize::from(index > 0));
            let verdict = cells.try_for_each(|(step, cell)| match cell.y {
                y if y >= height => Err(PathFault::Outside { step }),
                y if rows.contains(&y) => referee.admit(step, cell, band.local(cell)),
                _ => Ok(()),
            });
            if let Err(fault) = verdict {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for StoredPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StoredPath({} to {} in {} steps)", self.start(), self.end(), self.steps())
    }
}
