//! Pictures of a file and of a saved path, within the budget.

use std::io::{self, Read};

use super::{FileSolver, Loaded, Opened};
use crate::bands::{BandSolver, Source, StoredPath};
use crate::format::{MoveReader, PbmFile, ReadError};
use crate::path::{Referee, arrival};
use crate::render::{Picture, Route};
use crate::{Error, Extent, Grid, MovesFault, Path, PathFault, Point};

/// A path is checked no faster in larger bands than these.
const MOST_BAND_BYTES: u64 = 32 << 20;

impl Route for StoredPath {
    fn extent(&self) -> Extent {
        self.extent()
    }

    fn bytes(&self) -> u64 {
        0
    }

    fn each_piece(&self, show: &mut dyn FnMut(&Path) -> io::Result<()>) -> io::Result<()> {
        self.pieces().try_for_each(|piece| show(&piece?))
    }
}

impl<'a> Picture<'a> {
    /// As [`path`](Self::path), for one that is kept on disk. It fails if an end is outside the grid.
    pub fn stored_path(self, path: &'a StoredPath) -> Result<Self, Error> {
        self.route(path, [path.start(), path.end()])
    }
}

impl Opened {
    /// Reads [moves](MoveReader) into a temporary file, as a path from the first start.
    pub fn read_moves(&self, input: impl Read) -> Result<StoredPath, ReadError> {
        let mut fault = None;
        let moves = MoveReader::new(input).map_while(|read| read.map_err(|e| fault = Some(e)).ok());
        let path = StoredPath::new(self.ends().0[0], moves.fuse())?;
        fault.map_or(Ok(path), Err)
    }
}

impl FileSolver {
    /// The maze and its ends, to be drawn in what the maze leaves of the budget.
    pub fn picture<'a>(&self, loaded: &'a Loaded) -> Result<Picture<'a>, Error> {
        let (starts, exits) = loaded.ends();
        let picture = Picture::new(loaded.maze.grid()).ends(starts, exits)?;
        Ok(picture.memory_budget(self.beside(loaded.maze.bytes())))
    }

    /// As [`picture`](Self::picture), for a maze that was left on disk.
    pub fn picture_on_disk<'a>(&self, loaded: &'a Loaded<PbmFile>) -> Result<Picture<'a>, Error> {
        let (starts, exits) = loaded.ends();
        let picture = Picture::on_disk(loaded.maze.grid()).ends(starts, exits)?;
        Ok(picture.memory_budget(self.beside(0)))
    }

    /// Finds the start from which a path's moves lead to an exit, as [`Path::verify_moves`] does,
    /// and gives the path from there. The inner result is the verdict.
    ///
    /// ```
    /// use mazerace::file::{FileSolver, Opened, Work};
    /// use mazerace::format::ReadOptions;
    /// use mazerace::Point;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("open.pbm");
    /// std::fs::write(&file, [&b"P4 1000 1000\n"[..], &[0; 125_000]].concat())?;
    /// let options = ReadOptions::new().starts([Point::new(0, 0)]).exits([Point::new(2, 1)]);
    /// let solver = FileSolver::new().memory(200_000);
    /// let opened = solver.open(&file, &options, Work::Draw)?;
    /// let path = solver.follow(&opened, opened.read_moves("ESE".as_bytes())?)??;
    ///
    /// let picture = match &opened {
    ///     Opened::InMemory(loaded) => solver.picture(loaded)?,
    ///     Opened::OnDisk(loaded) => solver.picture_on_disk(loaded)?,
    /// };
    /// let mut text = Vec::new();
    /// picture.stored_path(&path)?.crop(Point::new(0, 0), 3, 2)?.write_text(&mut text)?;
    /// assert_eq!(text, b"S. \n .E\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn follow(
        &self,
        opened: &Opened,
        path: StoredPath,
    ) -> Result<Result<StoredPath, MovesFault>, ReadError> {
        let verify = |path: &StoredPath| match opened {
            Opened::InMemory(loaded) => verify_in(loaded.maze.grid(), path),
            Opened::OnDisk(loaded) => {
                let file = loaded.maze.grid();
                self.verifier(file.size())?.verify(file, path)
            }
        };
        let (starts, exits) = opened.ends();
        let from = |start: Point| (start != path.start()).then(|| path.moved_to(start)).transpose();
        let verdict = arrival::judge(path.extent(), starts, exits, |start| {
            verify(from(start)?.as_ref().unwrap_or(&path))
        })?;
        Ok(match verdict {
            Ok(extent) => Ok(from(extent.start)?.unwrap_or(path)),
            Err(fault) => Err(fault),
        })
    }

    /// A check holds just one band and the cells of it that the path has been to, which is far less
    /// than a search by bands would plan for.
    fn verifier(&self, (width, height): (u64, u64)) -> Result<BandSolver, Error> {
        let (budget, mut rows) = (self.beside(0), height);
        // Reading takes eight rows of bits besides.
        let needs =
            |rows| Grid::memory_estimate(width, rows).saturating_mul(2).saturating_add(width);
        while rows > 8 && needs(rows) > (budget / 2).min(MOST_BAND_BYTES) {
            rows = rows.div_ceil(2);
        }
        Error::unless_within(needs(rows), budget)?;
        Ok(BandSolver::new(u64::MAX).threads(1).band_rows(rows))
    }
}

fn verify_in(grid: &Grid, path: &StoredPath) -> Result<Result<(), PathFault>, ReadError> {
    let (mut referee, mut steps) = (Referee::new(grid)?, 0);
    for (index, piece) in path.pieces().enumerate() {
        let piece = piece?;
        // A piece's first cell is the last of the piece before.
        let mut cells = (steps..).zip(piece.cells()).skip(usize::from(index > 0));
        if let Err(fault) = cells.try_for_each(|(step, cell)| referee.admit(step, cell, cell)) {
            return Ok(Err(fault));
        }
        steps += piece.steps();
    }
    Ok(Ok(()))
}
