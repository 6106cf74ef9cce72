//! A cost map's costs, from NumPy.

use mazerace::{Error, Grid, Zero};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::raise;
use crate::{Cell, interrupt};

/// A map from a flat array, if its numbers are of a type that can be read where they lie.
pub fn from_flat(
    shape: Cell,
    costs: &Bound<'_, PyAny>,
    zero: Option<Zero>,
) -> Option<PyResult<Grid>> {
    macro_rules! first_of {
        ($($number:ty),+) => { None$(.or_else(|| {
            let costs = costs.cast::<PyArray1<$number>>().ok()?;
            Some(read(shape, costs, zero, |cost| cost as f64))
        }))+ };
    }
    first_of!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64)
}

fn read<T: Element + Copy>(
    [height, width]: Cell,
    costs: &Bound<'_, PyArray1<T>>,
    zero: Option<Zero>,
    widen: impl Fn(T) -> f64 + Sync,
) -> PyResult<Grid> {
    let (py, costs) = (costs.py(), costs.try_readonly()?);
    let costs = costs.as_slice()?;
    let grid = interrupt::run(py, costs.len() as u64, None, |token| {
        Grid::from_cost_rows(width, height, zero, |y, row| {
            let costs = &costs[(y * width) as usize..];
            row.iter_mut().zip(costs).for_each(|(place, &cost)| *place = widen(cost));
            if token.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
        })
    });
    grid?.map_err(raise)
}

/// An error of the library's, or of the code that gives the bands.
struct Failure(PyErr);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(raise(error))
    }
}

/// A map from an iterator of flat `float64` arrays, each of some whole rows.
pub fn from_bands(
    [height, width]: Cell,
    bands: &Bound<'_, PyAny>,
    zero: Option<Zero>,
) -> PyResult<Grid> {
    let (py, bands) = (bands.py(), bands.as_unbound());
    let (mut band, mut used) = (Vec::new(), 0);
    let next = |py: Python<'_>, band: &mut Vec<f64>| {
        let array = bands.bind(py).call_method0("__next__")?;
        array.extract::<PyReadonlyArray1<f64>>()?.as_slice()?.clone_into(band);
        PyResult::Ok(())
    };
    let grid = py.detach(|| {
        Grid::from_cost_rows(width, height, zero, |_, row| {
            if used == band.len() {
                Python::attach(|py| next(py, &mut band)).map_err(Failure)?;
                used = 0;
            }
            row.copy_from_slice(&band[used..][..row.len()]);
            used += row.len();
            Ok(())
        })
    });
    grid.map_err(|Failure(error)| error)
}
