//! A file that reports how far into it the reader is.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use crate::base::progress::Reporter;

pub(super) struct Metered<'a> {
    file: File,
    position: u64,
    length: u64,
    reporter: &'a Reporter,
}

impl<'a> Metered<'a> {
    pub(super) fn new(file: File, length: u64, reporter: &'a Reporter) -> Self {
        Self { file, position: 0, length, reporter }
    }
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.position += count as u64;
        self.reporter.report(self.position, self.length);
        Ok(count)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}
