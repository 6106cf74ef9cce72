//! A ROS map's metres.

use mazerace::format::Frame;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::error::raise;
use crate::{Cell, Cells, cells, points};

/// The attributes of the package's `MapFrame`.
#[derive(FromPyObject, IntoPyObject)]
pub struct MapFrame {
    shape: (u64, u64),
    resolution: f64,
    origin: (f64, f64, f64),
}

impl From<Frame> for MapFrame {
    fn from(frame: Frame) -> Self {
        let shape = (frame.height(), frame.width());
        Self { shape, resolution: frame.resolution(), origin: frame.origin().into() }
    }
}

impl MapFrame {
    fn checked(&self) -> PyResult<Frame> {
        let [height, width]: Cell = self.shape.into();
        Frame::new(width, height, self.resolution, self.origin.into()).map_err(raise)
    }
}

/// The cell of each `(x, y)`.
#[pyfunction]
pub fn cells_at<'py>(
    frame: MapFrame,
    places: PyReadonlyArray2<'py, f64>,
) -> PyResult<Bound<'py, PyArray2<u64>>> {
    let (py, frame, places) = (places.py(), frame.checked()?, places.as_array());
    let found = places.rows().into_iter().map(|place| frame.cell([place[0], place[1]]));
    Ok(cells::array(py, &found.collect::<Result<Vec<_>, _>>().map_err(raise)?))
}

/// The `(x, y)` of each cell's centre.
#[pyfunction]
pub fn centres<'py>(frame: MapFrame, cells: Cells<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (py, frame) = (cells.py(), frame.checked()?);
    let places: Vec<_> = points(cells).into_iter().map(|cell| frame.centre(cell)).collect();
    Ok(Array2::from(places).into_pyarray(py))
}

#[pyfunction]
pub fn in_cells(frame: MapFrame, metres: f64) -> PyResult<f64> {
    Ok(frame.checked()?.cells(metres))
}

#[pyfunction]
pub fn in_metres(frame: MapFrame, cells: f64) -> PyResult<f64> {
    Ok(frame.checked()?.metres(cells))
}
