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
    pub fn write_npy(&self, output: impl Write) -> io::Result<()> {
        self.values().write_npy(self.width(), output)
    }

    /// Writes the [values](Self::values) as CSV, a line for each row, with no header. It needs the
    /// `formats` feature.
    pub fn write_csv(&self, output: impl Write) -> io::Result<()> {
        self.values().write_csv(self.width(), output)
    }
}

impl CostValues {
    /// Writes them as a `.npy` array with rows of this width, which they must fill. It needs the
    /// `formats` feature.
    pub fn write_npy(&self, width: u64, mut output: impl Write) -> io::Result<()> {
        let (element, count, bytes) = match self {
            Self::I32(values) => ("i4", values.len(), cast_slice(values)),
            Self::I64(values) => ("i8", values.len(), cast_slice(values)),
            Self::F64(values) => ("f8", values.len(), cast_slice(values)),
        };
        npy_header(&native(element), width, rows(count, width)?, &mut output)?;
        output.write_all(bytes)
    }

    /// As [`write_npy`](Self::write_npy), but as CSV with no header.
    pub fn write_csv(&self, width: u64, mut output: impl Write) -> io::Result<()> {
        match self {
            Self::I32(values) => csv(values, width, &mut output),
            Self::I64(values) => csv(values, width, &mut output),
            Self::F64(values) => csv(values, width, &mut output),
        }
    }
}

fn rows(count: usize, width: u64) -> io::Result<u64> {
    let rows = (count as u64).checked_div(width).filter(|rows| rows * width == count as u64);
    rows.ok_or_else(|| super::invalid(format!("{count} values do not fill rows of {width}")))
}

fn csv(values: &[impl Display], width: u64, output: &mut dyn Write) -> io::Result<()> {
    rows(values.len(), width)?;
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
