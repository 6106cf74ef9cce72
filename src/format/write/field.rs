//! Fields and cost maps as arrays of numbers.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use bytemuck::cast_slice;

use super::BUFFER_BYTES;
use super::bytes::npy_header;
use crate::{CostField, CostValues, DistanceValues, Distances, Grid, Point};

impl Distances {
    /// Writes the [values](Self::values) as a `.npy` array of the shape `(height, width)`. It needs
    /// the `formats` feature.
    pub fn write_npy(&self, mut output: impl Write) -> io::Result<()> {
        let (element, bytes) = match self.values() {
            DistanceValues::I32(values) => ("i4", cast_slice(values)),
            DistanceValues::I64(values) => ("i8", cast_slice(values)),
        };
        npy_header(&native(element), self.width(), self.height(), &mut output)?;
        output.write_all(bytes)
    }
}

impl CostField {
    /// As [`Distances::write_npy`].
    pub fn write_npy(&self, mut output: impl Write) -> io::Result<()> {
        let (element, bytes) = match self.values() {
            CostValues::I32(values) => ("i4", cast_slice(values)),
            CostValues::I64(values) => ("i8", cast_slice(values)),
            CostValues::F64(values) => ("f8", cast_slice(values)),
        };
        npy_header(&native(element), self.width(), self.height(), &mut output)?;
        output.write_all(bytes)
    }

    /// Writes the [values](Self::values) as CSV, a line for each row, with no header. It needs the
    /// `formats` feature.
    pub fn write_csv(&self, mut output: impl Write) -> io::Result<()> {
        match self.values() {
            CostValues::I32(values) => csv(values, self.width(), &mut output),
            CostValues::I64(values) => csv(values, self.width(), &mut output),
            CostValues::F64(values) => csv(values, self.width(), &mut output),
        }
    }
}

fn csv(values: &[impl Display], width: u64, output: &mut dyn Write) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    for row in values.chunks(width as usize) {
        write!(output, "{}", row[0])?;
        row[1..].iter().try_for_each(|value| write!(output, ",{value}"))?;
        writeln!(output)?;
    }
    output.flush()
}

/// Writes a cost map as an array of floats, with infinity for a wall.
pub(super) fn costs(grid: &Grid, output: &mut dyn Write) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    npy_header("<f8", grid.width(), grid.height(), &mut output)?;
    for cell in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y))) {
        output.write_all(&grid.cost(cell).unwrap_or(f64::INFINITY).to_le_bytes())?;
    }
    output.flush()
}

/// NumPy's name for a type in this machine's byte order.
fn native(element: &str) -> String {
    format!("{}{element}", if cfg!(target_endian = "big") { '>' } else { '<' })
}
