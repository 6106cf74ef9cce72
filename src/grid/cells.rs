//! Grids from a caller's slice or closure. Each name says what a true value means.

use super::{Grid, Point};
use crate::Error;

impl Grid {
    /// Copies out whether each cell of a row is open. It fails unless the row is in the grid, and
    /// `cells` is as long.
    ///
    /// ```
    /// let (grid, mut cells) = (mazerace::Grid::from_walls(3, 1, &[0, 1, 0])?, [0u8; 3]);
    /// grid.copy_row(0, &mut cells)?;
    /// assert_eq!(cells, [1, 0, 1]);
    /// assert!(grid.copy_row(1, &mut cells).is_err());
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn copy_row<T: From<bool>>(&self, y: u64, cells: &mut [T]) -> Result<(), Error> {
        self.require("row's cell", Point::new(0, y))?;
        Self::check_count(self.width, 1, cells.len())?;
        let (whole, rest) = cells.as_chunks_mut::<8>();
        let fill = |column: usize, cells: &mut [T]| {
            let tile = self.tiles()[self.layout.tile_at(column + 1, (y / 8) as usize + 1)];
            let line = (tile >> (8 * (y % 8))) as u8;
            cells.iter_mut().enumerate().for_each(|(x, cell)| *cell = (line >> x & 1 != 0).into());
        };
        whole.iter_mut().enumerate().for_each(|(column, cells)| fill(column, cells));
        fill(whole.len(), rest);
        Ok(())
    }

    /// A grid from `width * height` values, row after row, in which `true`, or any number but
    /// zero, is a wall.
    ///
    /// ```
    /// use mazerace::{Grid, Point};
    /// let grid = Grid::from_walls(3, 2, &[0, 1, 0,
    ///                                     0, 0, 0])?;
    /// assert!(!grid.is_open(Point::new(1, 0)));
    /// assert_eq!(grid, Grid::from_open(3, 2, &[true, false, true, true, true, true])?);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn from_walls<T>(width: u64, height: u64, walls: &[T]) -> Result<Self, Error>
    where
        T: Copy + Default + PartialEq,
    {
        Self::from_slice(width, height, walls, |value| value == T::default())
    }

    /// As [`from_walls`](Self::from_walls), but `true`, or any number but zero, is an open cell.
    pub fn from_open<T>(width: u64, height: u64, open: &[T]) -> Result<Self, Error>
    where
        T: Copy + Default + PartialEq,
    {
        Self::from_slice(width, height, open, |value| value != T::default())
    }

    /// A grid whose open cells are those for which `is_open` is true. It is asked row by row.
    pub fn from_open_fn(
        width: u64,
        height: u64,
        mut is_open: impl FnMut(Point) -> bool,
    ) -> Result<Self, Error> {
        Self::from_rows(width, height, |y, row| {
            for (word, left) in row.iter_mut().zip((0..).step_by(64)) {
                *word = pack((left..width.min(left + 64)).map(|x| is_open(Point::new(x, y))));
            }
            Ok(())
        })
    }

    /// As [`from_open_fn`](Self::from_open_fn), but `true` is a wall.
    pub fn from_walls_fn(
        width: u64,
        height: u64,
        mut is_wall: impl FnMut(Point) -> bool,
    ) -> Result<Self, Error> {
        Self::from_open_fn(width, height, |cell| !is_wall(cell))
    }

    /// Fails unless a grid can have this size, and so many values are one for each cell.
    pub(crate) fn check_count(width: u64, height: u64, given: usize) -> Result<(), Error> {
        Self::layout_for(width, height)?;
        let cells = width * height;
        if given as u64 != cells {
            return Err(Error::Invalid(format!(
                "a grid of {width}x{height} cells takes {cells} values, and {given} were given"
            )));
        }
        Ok(())
    }

    fn from_slice<T: Copy>(
        width: u64,
        height: u64,
        values: &[T],
        is_open: impl Fn(T) -> bool,
    ) -> Result<Self, Error> {
        Self::check_count(width, height, values.len())?;
        Self::from_rows(width, height, |y, row| {
            let line = &values[(y * width) as usize..][..width as usize];
            let (whole, rest) = line.as_chunks::<64>();
            for (word, values) in row.iter_mut().zip(whole) {
                *word = pack(values.iter().map(|&value| is_open(value)));
            }
            if let Some(word) = row.get_mut(whole.len()) {
                *word = pack(rest.iter().map(|&value| is_open(value)));
            }
            Ok(())
        })
    }
}

/// Up to 64 flags as a word, the first in the lowest bit. They become bytes, which compilers do in
/// vectors, and then a multiplication gathers each eight.
#[inline(always)]
fn pack(flags: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(flags).for_each(|(byte, flag)| *byte = u8::from(flag));
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
    bytes.as_chunks().0.iter().fold(0, |word, eight| word >> 8 | gather(eight) & 0xff << 56)
}
