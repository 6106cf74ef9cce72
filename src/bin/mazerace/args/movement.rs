//! The flags for the rule of movement, and for the greatest cost.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazerace::format::Frame;
use mazerace::render::Picture;
use mazerace::{Corners, Movement, Query, StepCost};

#[derive(clap::Args)]
pub struct MovementArgs {
    /// Allow eight moves; a diagonal is √2 long
    #[arg(long, help_heading = "Movement")]
    diagonal: bool,
    /// Of the two cells beside a diagonal, none (strict), one (cut) or both (squeeze) may be wall [default: strict]
    #[arg(long, value_name = "RULE", requires = "diagonal", hide_possible_values = true, help_heading = "Movement",
        value_parser = PossibleValuesParser::new(["strict", "cut", "squeeze"]).try_map(|name| name.parse::<Corners>()))]
    corners: Option<Corners>,
    /// A step costs its length times the cell entered (enter), or times the mean of its two cells (mean) [default: enter]
    #[arg(long, value_name = "BY", requires = "costs", hide_possible_values = true, help_heading = "Movement",
        value_parser = PossibleValuesParser::new(["enter", "mean"]).try_map(|name| name.parse::<StepCost>()))]
    step_cost: Option<StepCost>,
}

impl MovementArgs {
    pub fn movement(&self) -> Movement {
        let movement = Movement::new().step_cost(self.step_cost.unwrap_or_default());
        if self.diagonal { movement.diagonal(self.corners.unwrap_or_default()) } else { movement }
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct BoundArgs {
    /// Leave out whatever costs more than this to reach; with no --costs, a cost is a length
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = cost, help_heading = "Movement")]
    pub max_cost: Option<f64>,
}

impl BoundArgs {
    /// In a frame, the bound was given in metres.
    pub fn in_cells(self, frame: Option<Frame>) -> Self {
        Self { max_cost: self.max_cost.map(|cost| frame.map_or(cost, |frame| frame.cells(cost))) }
    }

    pub fn bound(&self, query: Query) -> Query {
        match self.max_cost {
            Some(cost) => query.max_cost(cost),
            None => query,
        }
    }

    pub fn bound_picture<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        match self.max_cost {
            Some(cost) => picture.max_cost(cost),
            None => picture,
        }
    }
}

fn cost(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&cost| cost >= 0.0)
        .ok_or("use a number from 0 up, such as 250 or 7.5")
}
