//! The formats with one byte a cell: text, Moving AI `.map` and NumPy `.npy`.

use std::io::{self, Write};

use super::{Outline, RowSink};
use crate::format::npy::MAGIC;
use crate::{Grid, Point};

pub(super) fn text(
    outline: &Outline,
    output: &mut impl Write,
    rows: impl FnOnce(RowSink) -> io::Result<()>,
) -> io::Result<()> {
    let starts = outline.starts.iter().map(|&cell| (cell, b'S'));
    let mut markers: Vec<_> =
        starts.chain(outline.exits.iter().map(|&cell| (cell, b'E'))).collect();
    markers.sort_unstable_by_key(|(cell, _)| cell.y);
    Spelling { wall: b'#', open: b'.', row_end: b"\n", markers }.write(outline.width, output, rows)
}

pub(super) fn map(
    &Outline { width, height, .. }: &Outline,
    output: &mut impl Write,
    rows: impl FnOnce(RowSink) -> io::Result<()>,
) -> io::Result<()> {
    map_header(width, height, output)?;
    Spelling { wall: b'@', open: b'.', row_end: b"\n", markers: vec![] }.write(width, output, rows)
}

pub(super) fn map_with_water(land: &Grid, water: &Grid, output: &mut impl Write) -> io::Result<()> {
    map_header(land.width(), land.height(), output)?;
    let spelt = |cell| match (land.is_open(cell), water.is_open(cell)) {
        (true, _) => b'.',
        (_, true) => b'W',
        _ => b'@',
    };
    (0..land.height()).try_for_each(|y| {
        let row = (0..land.width()).map(|x| spelt(Point::new(x, y)));
        output.write_all(&Vec::from_iter(row.chain([b'\n'])))
    })
}

fn map_header(width: u64, height: u64, output: &mut impl Write) -> io::Result<()> {
    write!(output, "type octile\nheight {height}\nwidth {width}\nmap\n")
}

pub(super) fn npy(
    &Outline { width, height, .. }: &Outline,
    output: &mut impl Write,
    rows: impl FnOnce(RowSink) -> io::Result<()>,
) -> io::Result<()> {
    npy_header("|b1", width, height, output)?;
    Spelling { wall: 1, open: 0, row_end: b"", markers: vec![] }.write(width, output, rows)
}

/// `element` is NumPy's name for the type.
pub(super) fn npy_header(
    element: &str,
    width: u64,
    height: u64,
    output: &mut impl Write,
) -> io::Result<()> {
    // With the 10 bytes before it, this aligns the data to 64 bytes. The longest sides fit.
    const LENGTH: u8 = 118;
    let keys =
        format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    output.write_all(MAGIC)?;
    output.write_all(&[1, 0, LENGTH, 0])?;
    writeln!(output, "{keys:padded$}", padded = usize::from(LENGTH - 1))
}

struct Spelling {
    wall: u8,
    open: u8,
    row_end: &'static [u8],
    /// Cells with a byte of their own, from the top down.
    markers: Vec<(Point, u8)>,
}

impl Spelling {
    fn write(
        self,
        width: u64,
        output: &mut impl Write,
        rows: impl FnOnce(RowSink) -> io::Result<()>,
    ) -> io::Result<()> {
        let spelt: [[u8; 8]; 256] = std::array::from_fn(|cells| {
            std::array::from_fn(|x| if cells >> x & 1 != 0 { self.open } else { self.wall })
        });
        let mut words = vec![[[0; 8]; 8]; width.div_ceil(64) as usize];
        let (mut markers, mut y) = (self.markers.into_iter().peekable(), 0);
        rows(&mut |row| {
            for (word, open) in words.iter_mut().zip(row) {
                *word = open.to_le_bytes().map(|cells| spelt[usize::from(cells)]);
            }
            let line = &mut words.as_flattened_mut().as_flattened_mut()[..width as usize];
            while let Some((cell, marker)) = markers.next_if(|(cell, _)| cell.y == y) {
                line[cell.x as usize] = marker;
            }
            y += 1;
            output.write_all(line)?;
            output.write_all(self.row_end)
        })
    }
}
