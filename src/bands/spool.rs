//! A temporary file that has no name, so that nothing is left of it however we end.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::path::moves::Moves;
use crate::sync::Mutex;

/// Where some moves are in the file.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    offset: u64,
    pub(super) steps: u64,
}

pub(super) struct Spool {
    file: Mutex<File>,
    /// The bytes that are spoken for. It only hands out places, so it needs no ordering.
    end: AtomicU64,
}

impl Spool {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self { file: Mutex::new(tempfile::tempfile().map_err(named)?), end: AtomicU64::new(0) })
    }

    /// The offset of new room for so many words.
    pub(super) fn reserve(&self, words: usize) -> u64 {
        self.end.fetch_add(8 * words as u64, Relaxed)
    }

    pub(super) fn write(&self, offset: u64, words: &[u64]) -> io::Result<()> {
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(offset)).map_err(named)?;
        file.write_all(bytemuck::cast_slice(words)).map_err(named)
    }

    pub(super) fn read(&self, offset: u64, len: usize) -> io::Result<Vec<u64>> {
        let mut words = vec![0; len];
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(offset)).map_err(named)?;
        file.read_exact(bytemuck::cast_slice_mut(&mut words)).map_err(named)?;
        Ok(words)
    }

    pub(super) fn put(&self, moves: Moves) -> io::Result<Slot> {
        let (steps, words) = (moves.len(), moves.into_words());
        let offset = self.reserve(words.len());
        self.write(offset, &words)?;
        Ok(Slot { offset, steps })
    }

    pub(super) fn get(&self, slot: Slot) -> io::Result<Moves> {
        Ok(Moves::from_words(self.read(slot.offset, Moves::words_for(slot.steps))?, slot.steps))
    }
}

fn named(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    let (folder, variable) = (folder.display(), if cfg!(windows) { "TMP" } else { "TMPDIR" });
    let text = format!(
        "cannot keep a file in the temporary folder {folder}: {error}. Set {variable} to another"
    );
    io::Error::new(error.kind(), text)
}
