//! Costs in a NumPy array of any type of number, stored by row or by column.

use std::io::Read;

use super::{Priced, Shape, no_costs};
use crate::base::pages::zeroed_vec;
use crate::format::npy::Header;
use crate::format::{Format, ReadError, ReadOptions};

/// The rows that are taken at once from an array that is stored by column.
const BAND_ROWS: usize = 32;

pub(super) fn read(
    mut input: &mut dyn Read,
    length: Option<u64>,
    options: &ReadOptions,
) -> Result<Priced, ReadError> {
    let header = Header::read_within(&mut input, length)?;
    let Header { element, by_column, width, height } = header;
    if element.is_boolean() {
        return Err(no_costs("the array holds booleans"));
    }
    let mut shape = Shape::new(width, height, element.cost_bytes());
    if by_column {
        shape.held_bytes = shape.bytes(element.bytes as u64);
    }
    shape.admit(options)?;

    let priced = if by_column {
        let mut all = zeroed_vec::<u8>(shape.held_bytes)?;
        header.fill(&mut input, &mut all)?;
        let band_rows = BAND_ROWS.min(height as usize);
        let mut band = zeroed_vec::<f64>(width * band_rows as u64)?;
        shape.grid(Format::Npy, options, &mut |y, row| {
            let (y, within) = (y as usize, y as usize % band_rows);
            if within == 0 {
                let columns = all.chunks(height as usize * element.bytes);
                for (part, column) in band.chunks_mut(band_rows).zip(columns) {
                    element.decode(&column[y * element.bytes..], part);
                }
            }
            row.iter_mut()
                .zip(band.chunks(band_rows))
                .for_each(|(cost, part)| *cost = part[within]);
            Ok(())
        })
    } else {
        let mut bytes = zeroed_vec::<u8>(width * element.bytes as u64)?;
        shape.grid(Format::Npy, options, &mut |_, row| {
            header.fill(&mut input, &mut bytes).map(|()| element.decode(&bytes, row))
        })
    }?;
    header.check_end(&mut input)?;
    Ok(priced)
}
