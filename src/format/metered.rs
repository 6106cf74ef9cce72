//! Input that reports how far into it the reader is, and fails once the reading is cancelled.

use std::io::{self, Read, Seek, SeekFrom};

use crate::base::progress::Reporter;

pub(super) struct Metered<'a, R> {
    input: R,
    position: u64,
    /// Without one, nothing is reported.
    length: Option<u64>,
    reporter: &'a Reporter,
}

impl<'a, R> Metered<'a, R> {
    pub(super) fn new(input: R, length: Option<u64>, reporter: &'a Reporter) -> Self {
        Self { input, position: 0, length, reporter }
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reporter.proceed().map_err(io::Error::other)?;
        let count = self.input.read(buffer)?;
        self.position += count as u64;
        if let Some(length) = self.length {
            self.reporter.report(self.position, length);
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.input.seek(to)?;
        Ok(self.position)
    }
}
