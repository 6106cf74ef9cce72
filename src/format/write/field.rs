//! A distance field as a NumPy array.

use std::io::{self, Write};

use super::bytes::npy_header;
use crate::{DistanceValues, Distances};

impl Distances {
    /// Writes the [values](Self::values) as a `.npy` array of the shape `(height, width)`. It needs
    /// the `formats` feature.
    pub fn write_npy(&self, mut output: impl Write) -> io::Result<()> {
        let order = if cfg!(target_endian = "big") { '>' } else { '<' };
        let (element, bytes) = match self.values() {
            DistanceValues::I32(values) => ("i4", bytemuck::cast_slice(values)),
            DistanceValues::I64(values) => ("i8", bytemuck::cast_slice(values)),
        };
        npy_header(&format!("{order}{element}"), self.width(), self.height(), &mut output)?;
        output.write_all(bytes)
    }
}
