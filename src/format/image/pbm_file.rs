//! A binary PBM that stays on disk. Its rows are all one length, so any of them can be read.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::OnceLock;
use std::time::SystemTime;

use super::netpbm::Netpbm;
use super::shades::{Bilevel, Shading};
use crate::format::cells::Cells;
use crate::format::margin::{Block, Enclosure, Stray};
use crate::format::{Decoded, Format, ReadError};
use crate::grid::rows::span;
use crate::sync::Mutex;
use crate::{Grid, Point};

const BUFFER_BYTES: usize = 64 << 10;

/// Copying so many bytes that are not wanted takes as long as a call to the system.
const CALL_BYTES: u64 = 4 << 10;

type Strip = [u64; 8];
const STRIP_CELLS: u64 = 8 * size_of::<Strip>() as u64;
const STRIPS: usize = 256;

/// The cells of a maze that [`ReadOptions::open_on_disk`](crate::format::ReadOptions::open_on_disk)
/// has left in its file, for [`bands`](crate::bands). Reading fails once the file has changed.
pub struct PbmFile {
    file: File,
    /// The file's length, and when it was last written.
    stamp: (u64, Option<SystemTime>),
    pub(crate) width: u64,
    pub(crate) height: u64,
    first_row: u64,
    bilevel: Bilevel,
    /// What is left when the margin is blocked.
    kept: Option<Enclosure>,
    /// For reading single cells, which follows walls: bits of rows, each after its place in the file.
    cache: Mutex<Box<[(u64, Strip); STRIPS]>>,
    /// The first failure in finding the ends, which cannot stop for one.
    failure: OnceLock<ReadError>,
}

fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], place: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, place)
}

/// Here a file has one position, so threads take turns.
#[cfg(not(unix))]
fn read_exact_at(mut file: &File, bytes: &mut [u8], place: u64) -> io::Result<()> {
    static TURN: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let _turn = TURN.lock();
    file.seek(SeekFrom::Start(place))?;
    file.read_exact(bytes)
}

/// Reads bytes that the system has at hand, and has it fetch any others. Tells whether it had them,
/// or nothing if it cannot work that way.
#[cfg(target_os = "linux")]
fn read_or_fetch_at(file: &File, bytes: &mut [u8], place: u64) -> Option<bool> {
    use rustix::io::{Errno, ReadWriteFlags, preadv2};
    match preadv2(file, &mut [io::IoSliceMut::new(bytes)], place, ReadWriteFlags::NOWAIT) {
        Ok(read) => Some(read == bytes.len()),
        Err(error) => (error == Errno::AGAIN).then_some(false),
    }
}

#[cfg(not(target_os = "linux"))]
fn read_or_fetch_at(_: &File, _: &mut [u8], _: u64) -> Option<bool> {
    None
}

impl PbmFile {
    pub(in crate::format) fn open(
        file: File,
        shading: Shading,
    ) -> Result<Decoded<Self>, ReadError> {
        let (stamp, mut input) = (stamp(&file)?, BufReader::new(&file));
        let Netpbm { width, height, note, .. } = Netpbm::open(&mut input, Some(stamp.0))?;
        Grid::check_size(width, height)?;
        let first_row = input.stream_position()?;

        // Without its rows the file is a header and what follows them, which can then be checked.
        let (mut outside, mut rest) = (Vec::new(), &file);
        for (from, bytes) in [(0, first_row), (first_row + height * width.div_ceil(8), 16)] {
            rest.seek(SeekFrom::Start(from))?;
            rest.take(bytes).read_to_end(&mut outside)?;
        }
        Netpbm::open(&mut outside.as_slice(), None)?.check_end()?;

        let (bilevel, walls) = super::shades::pbm_shades(shading);
        let (cache, failure) =
            (Mutex::new(Box::new([(0, Strip::default()); STRIPS])), OnceLock::new());
        let cells =
            Self { file, stamp, width, height, first_row, bilevel, kept: None, cache, failure };
        Ok(super::stored::noted(Decoded::unmarked(cells, Format::Pbm, walls), &note))
    }

    /// Fails if some cell could not be read while the ends were found.
    pub(in crate::format) fn check(&self) -> Result<(), ReadError> {
        self.if_unchanged(Ok(()))?;
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Reads some rows as a grid.
    pub(crate) fn grid_of(&self, rows: Range<u64>) -> Result<Grid, ReadError> {
        if rows.is_empty() || rows.end > self.height {
            let message = format!("a maze of {} rows has no band {rows:?}", self.height);
            return Err(ReadError::invalid(message));
        }
        let mut next = self.reader(rows.clone());
        Grid::from_sure_rows(self.width, rows.end - rows.start, |_, row| next(row))
    }

    /// Reads a rectangle, as [`Source::read_area`](crate::bands::Source::read_area) does.
    pub(crate) fn area_of(
        &self,
        columns: Range<u64>,
        rows: Range<u64>,
        cells: &mut [u64],
    ) -> Result<(), ReadError> {
        let [width, height] = [&columns, &rows].map(|span| span.end.saturating_sub(span.start));
        let words = (cells.len() as u64).checked_div(height).unwrap_or(0) as usize;
        let is_inside = columns.end <= self.width && rows.end <= self.height;
        if !is_inside
            || !columns.start.is_multiple_of(8)
            || !(1..=64 * words as u64).contains(&width)
        {
            let message = format!("cannot read columns {columns:?} of rows {rows:?} from {self:?}");
            return Err(ReadError::invalid(message));
        }
        let cells = &mut cells[..words * height as usize];
        let first = self.first_row + rows.start * self.row_bytes() + columns.start / 8;
        let (length, bytes) = (width.div_ceil(8) as usize, bytemuck::cast_slice_mut(cells));
        let parts = bytes.chunks_mut(8 * words).map(|row| &mut row[..length]).collect();
        self.if_unchanged(match self.row_bytes() {
            ..=CALL_BYTES => self.read_with_gaps(first, parts),
            _ => self.read_apart(first, parts),
        })?;

        self.bilevel.classify(cells);
        let inside: Vec<u64> = (0..words).map(|word| span(word, 0..width)).collect();
        let mut mask = vec![u64::MAX; words];
        for (y, row) in rows.zip(cells.chunks_mut(words)) {
            if let Some(kept) = &self.kept {
                kept.row_from(Point::new(columns.start, y), &mut mask);
            }
            for ((cells, inside), kept) in row.iter_mut().zip(&inside).zip(&mask) {
                *cells &= inside & kept;
            }
        }
        Ok(())
    }

    /// Reads parts of equal length, a row apart, many at a call.
    fn read_with_gaps(&self, first: u64, mut parts: Vec<&mut [u8]>) -> io::Result<()> {
        let (stride, mut buffer) = (self.row_bytes() as usize, Vec::new());
        let together = BUFFER_BYTES / stride;
        for (place, parts) in (first..).step_by(together * stride).zip(parts.chunks_mut(together)) {
            buffer.resize((parts.len() - 1) * stride + parts[0].len(), 0);
            read_exact_at(&self.file, &mut buffer, place)?;
            for (part, bytes) in parts.iter_mut().zip(buffer.chunks(stride)) {
                part.copy_from_slice(&bytes[..part.len()]);
            }
        }
        Ok(())
    }

    /// Reads parts a row apart, one at a call. It asks for all before it waits for any, so that the
    /// disk works on many at once.
    fn read_apart(&self, first: u64, parts: Vec<&mut [u8]>) -> io::Result<()> {
        let mut late = Vec::from_iter((first..).step_by(self.row_bytes() as usize).zip(parts));
        let mut had = Some(true);
        late.retain_mut(|(place, part)| {
            had = had.and_then(|_| read_or_fetch_at(&self.file, part, *place));
            had != Some(true)
        });
        late.into_iter().try_for_each(|(place, part)| read_exact_at(&self.file, part, place))
    }

    fn row_bytes(&self) -> u64 {
        self.width.div_ceil(8)
    }

    fn read_at(&self, place: u64, bytes: &mut [u8]) -> Result<(), ReadError> {
        self.if_unchanged(read_exact_at(&self.file, bytes, place))
    }

    fn if_unchanged(&self, read: io::Result<()>) -> Result<(), ReadError> {
        if stamp(&self.file)? != self.stamp {
            return Err(ReadError::invalid("the file changed while it was being read"));
        }
        Ok(read?)
    }

    /// Reads rows one after another, in the form of [`Grid::from_rows`].
    fn reader(&self, rows: Range<u64>) -> impl FnMut(&mut [u64]) -> Result<(), ReadError> {
        let (length, mut y) = (self.row_bytes() as usize, rows.start);
        let (mut buffer, mut used, mut mask) = (Vec::new(), 0, Vec::new());
        move |row| {
            if used == buffer.len() {
                let count = (BUFFER_BYTES / length).clamp(1, (rows.end - y) as usize);
                buffer.resize(count * length, 0);
                self.read_at(self.first_row + y * length as u64, &mut buffer)?;
                used = 0;
            }
            bytemuck::cast_slice_mut(row)[..length].copy_from_slice(&buffer[used..][..length]);
            self.bilevel.classify(row);
            if let Some(kept) = &self.kept {
                mask.resize(row.len(), 0);
                kept.row(y, &mut mask);
                row.iter_mut().zip(&mask).for_each(|(cells, kept)| *cells &= kept);
            }
            (used, y) = (used + length, y + 1);
            Ok(())
        }
    }

    fn note_failure(&self, result: Result<(), ReadError>) {
        if let Err(error) = result {
            self.failure.get_or_init(|| error);
        }
    }
}

/// The ends are found before the margin is blocked.
impl Cells for PbmFile {
    fn width(&self) -> u64 {
        self.width
    }

    fn height(&self) -> u64 {
        self.height
    }

    fn is_open(&self, cell: Point) -> bool {
        self.word_of_row(cell.y, (cell.x / 64) as usize) >> (cell.x % 64) & 1 != 0
    }

    fn word_of_row(&self, y: u64, word: usize) -> u64 {
        let cell = Point::new(64 * word as u64, y);
        let in_row = cell.x / STRIP_CELLS * STRIP_CELLS / 8;
        let place = self.first_row + cell.y * self.row_bytes() + in_row;
        let mut cache = self.cache.lock();
        let (held, strip) = &mut cache[(cell.y + cell.x / STRIP_CELLS * 37) as usize % STRIPS];
        if *held != place {
            let length = (self.row_bytes() - in_row).min(STRIP_CELLS / 8) as usize;
            let bytes = &mut bytemuck::cast_slice_mut(strip)[..length];
            self.note_failure(read_exact_at(&self.file, bytes, place).map_err(ReadError::from));
            self.bilevel.classify(strip);
            *held = place;
        }
        strip[(cell.x % STRIP_CELLS / 64) as usize]
    }

    fn read_tile_row(&self, top: u64, rows: &mut [u64]) {
        let wanted = top..self.height.min(top + 8);
        let rows = rows.chunks_exact_mut(self.row_words()).take(wanted.clone().count());
        self.note_failure({ rows }.try_for_each(self.reader(wanted)));
    }
}

impl Block for PbmFile {
    fn keep_only(&mut self, enclosure: &Enclosure) -> Vec<Stray> {
        self.kept = Some(enclosure.clone());
        Vec::new()
    }
}

impl fmt::Debug for PbmFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PbmFile({}x{})", self.width, self.height)
    }
}
