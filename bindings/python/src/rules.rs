//! The rule of movement, the greatest cost, and the kind of route.

use mazerace::{Cost, Movement, Query};
use pyo3::prelude::*;

use crate::error::raise;

/// The attributes of the package's `Rules`.
#[derive(FromPyObject)]
pub struct Rules {
    #[pyo3(from_py_with = named_movement)]
    pub movement: Movement,
    pub max_cost: Option<f64>,
    pub nearest: bool,
    pub radius: f64,
    pub centred: bool,
}

/// The corner rule, or None for four moves, and the way to price a step.
pub type Names = (Option<String>, String);

fn named_movement(names: &Bound<'_, PyAny>) -> PyResult<Movement> {
    movement(names.extract()?)
}

pub fn movement((corners, step_cost): Names) -> PyResult<Movement> {
    let movement = Movement::new().step_cost(step_cost.parse().map_err(raise)?);
    Ok(match corners {
        Some(corners) => movement.diagonal(corners.parse().map_err(raise)?),
        None => movement,
    })
}

/// The reverse of [`movement`].
pub fn names(movement: Movement) -> Names {
    (movement.corners().map(|corners| corners.to_string()), movement.pricing().to_string())
}

impl Rules {
    pub fn apply(&self, query: Query) -> Query {
        let query = query.movement(self.movement).nearest(self.nearest);
        match self.max_cost {
            Some(cost) => query.max_cost(cost),
            None => query,
        }
    }

    /// Whether the search is of an inflated or a centred copy of the maze.
    pub fn needs_course(&self) -> bool {
        self.radius != 0.0 || self.centred
    }
}

/// A cost as Python has it.
#[derive(IntoPyObject)]
pub enum Total {
    Int(u128),
    Float(f64),
}

impl From<Cost> for Total {
    fn from(cost: Cost) -> Self {
        match cost {
            Cost::Whole(total) => Self::Int(total),
            other => Self::Float(other.to_f64()),
        }
    }
}
