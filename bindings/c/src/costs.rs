//! Cost maps.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use mazerace::{Error, Grid, Zero};

use crate::arguments::{cleared, named, required, string};
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::point::MazeracePoint;

/// Numbers in C's memory.
struct Array {
    first: *const c_void,
    width: u64,
    height: u64,
    /// In bytes, to the next column and to the next row. None if the array is packed.
    strides: Option<(isize, isize)>,
}

impl Array {
    /// # Safety
    /// Each cell's place holds a `T`.
    unsafe fn read<T>(&self, zero: Option<Zero>, widen: impl Fn(T) -> f64) -> Result<Grid, Error> {
        let size = size_of::<T>() as isize;
        let (across, down) = self.strides.unwrap_or((size, size.wrapping_mul(self.width as isize)));
        Grid::from_cost_rows(self.width, self.height, zero, |y, row| {
            for (x, cost) in (0..).zip(row) {
                let offset = y as isize * down + x * across;
                // SAFETY: the caller vouches for it.
                *cost =
                    widen(unsafe { self.first.byte_offset(offset).cast::<T>().read_unaligned() });
            }
            Ok(())
        })
    }
}

/// A cost map from an array, to which it keeps no pointer. `number` is the type of a cost: "uint8",
/// "uint16", "uint32", "uint64", "int8", "int16", "int32", "int64", "float" or "double". The cost
/// of x,y is `x * x_stride + y * y_stride` bytes from `costs`; two strides of 0 mean row by row
/// with no gaps. Infinity and NaN are walls, and a negative cost is refused. `zero` says what a
/// cost of 0 is: "wall" or "free", or NULL to refuse one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_grid_from_costs(
    width: u64,
    height: u64,
    costs: *const c_void,
    number: *const c_char,
    x_stride: isize,
    y_stride: isize,
    zero: *const c_char,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
) -> MazeraceError {
    guard(|| {
        let grid = cleared(grid, "grid")?;
        required((!costs.is_null()).then_some(()), "costs")?;
        // SAFETY: C passes two strings.
        let (number, zero) = unsafe { (string(number, "number")?, named(zero, "zero")?) };
        let strides = Some((x_stride, y_stride)).filter(|&strides| strides != (0, 0));
        let array = Array { first: costs, width, height, strides };
        // SAFETY: the header asks the same of C.
        let made = unsafe {
            match number {
                "uint8" => array.read::<u8>(zero, f64::from),
                "uint16" => array.read::<u16>(zero, f64::from),
                "uint32" => array.read::<u32>(zero, f64::from),
                "uint64" => array.read(zero, |cost: u64| cost as f64),
                "int8" => array.read::<i8>(zero, f64::from),
                "int16" => array.read::<i16>(zero, f64::from),
                "int32" => array.read::<i32>(zero, f64::from),
                "int64" => array.read(zero, |cost: i64| cost as f64),
                "float" => array.read::<f32>(zero, f64::from),
                "double" => array.read::<f64>(zero, f64::from),
                other => {
                    let types = "uint8 to uint64, int8 to int64, float or double";
                    return Err(Failure::invalid(format!(
                        "a number of type `{other}`: use {types}"
                    )));
                }
            }
        };
        *grid = Some(Box::new(MazeraceGrid(made?.into(), None)));
        Ok(())
    })
}

/// Whether the grid is a cost map.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_has_costs(grid: Option<&MazeraceGrid>) -> bool {
    grid.is_some_and(|grid| grid.0.grid().has_costs())
}

/// A cell's cost, which is 1 unless the grid is a cost map; INFINITY for a wall or a cell outside.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_cost(grid: Option<&MazeraceGrid>, cell: MazeracePoint) -> f64 {
    grid.and_then(|grid| grid.0.grid().cost(cell.into())).unwrap_or(f64::INFINITY)
}

/// Gives a cell of a cost map a new cost, which opens it or walls it up. No search of the grid may
/// be running. It takes constant time, but for up to three calls in a grid's life, which copy its
/// costs to a wider type.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_set_cost(
    grid: Option<&mut MazeraceGrid>,
    cell: MazeracePoint,
    cost: f64,
) -> MazeraceError {
    guard(|| Ok(required(grid, "grid")?.0.set_cost(cell.into(), cost)?))
}
