//! Moves in a temporary file that has no name, so that nothing is left of it however we end.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use crate::path::moves::Moves;
use crate::sync::Mutex;

/// Where some moves are in the file.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    offset: u64,
    pub(super) steps: u64,
}

pub(super) struct Spool(Mutex<File>);

impl Spool {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self(Mutex::new(tempfile::tempfile().map_err(named)?)))
    }

    pub(super) fn put(&self, moves: Moves) -> io::Result<Slot> {
        let (steps, words) = (moves.len(), moves.into_words());
        let mut file = self.0.lock();
        let offset = file.seek(SeekFrom::End(0)).map_err(named)?;
        file.write_all(bytemuck::cast_slice(&words)).map_err(named)?;
        Ok(Slot { offset, steps })
    }

    pub(super) fn get(&self, slot: Slot) -> io::Result<Moves> {
        let mut words = vec![0; Moves::words_for(slot.steps)];
        let mut file = self.0.lock();
        file.seek(SeekFrom::Start(slot.offset)).map_err(named)?;
        file.read_exact(bytemuck::cast_slice_mut(&mut words)).map_err(named)?;
        Ok(Moves::from_words(words, slot.steps))
    }
}

fn named(error: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    let text =
        format!("cannot keep the path in the temporary folder {}: {error}", folder.display());
    io::Error::new(error.kind(), text)
}
