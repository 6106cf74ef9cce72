//! The flags for a radius, for metres, and for the kind of route.

use mazerace::format::{Frame, Maze};
use mazerace::{Grid, Point};

use crate::Result;

#[derive(clap::Args, Clone, Copy)]
pub struct WorldArgs {
    /// On a ROS map: places, the radius and lengths are in metres, in the map's own frame
    #[arg(long, help_heading = "Routes")]
    pub world: bool,
}

impl WorldArgs {
    /// The frame that the user's numbers are in, unless they are cells.
    pub fn frame<G>(self, maze: &Maze<G>) -> Option<Frame> {
        maze.frame().filter(|_| self.world)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct RadiusArgs {
    /// Close every cell whose centre is within this many cells of a wall's; metres with --world
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = radius, help_heading = "Routes")]
    pub radius: Option<f64>,
}

impl RadiusArgs {
    pub fn cells(self, frame: Option<Frame>) -> f64 {
        let radius = self.radius.unwrap_or(0.0);
        frame.map_or(radius, |frame| frame.cells(radius))
    }

    /// The cells that fit, unless all do.
    pub fn inflate(self, grid: &Grid, frame: Option<Frame>) -> Result<Option<Grid>> {
        let cells = self.cells(frame);
        Ok((cells > 0.0).then(|| grid.inflate(cells)).transpose()?)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct RouteArgs {
    #[command(flatten)]
    pub radius: RadiusArgs,
    /// Prefer the middle of corridors; the path is then not a shortest one
    #[arg(long, visible_alias = "centered", conflicts_with = "max_cost", help_heading = "Routes")]
    pub centred: bool,
    /// If no exit can be reached, go as near to one as possible; the status is then fell_short
    #[arg(long, help_heading = "Routes")]
    pub nearest: bool,
}

impl RouteArgs {
    /// The flag that makes the search run on a copy of the maze, if one was given.
    pub fn copies_for(self) -> Option<&'static str> {
        let radius = self.radius.radius.filter(|&radius| radius > 0.0);
        radius.map(|_| "--radius").or(self.centred.then_some("--centred"))
    }
}

fn radius(text: &str) -> Result<f64, &'static str> {
    let radius = text.parse().ok().filter(|radius| (0.0..f64::INFINITY).contains(radius));
    radius.ok_or("use a number from 0 up, such as 2 or 0.25")
}

/// A place in metres.
pub fn point(text: &str) -> Result<[f64; 2], String> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or_else(|| format!("{text:?} is not a point: write X,Y in metres, such as -1.5,0.25"))
}

/// The cell that the user's `X,Y` stands for.
pub fn cell(text: &str, frame: Option<Frame>) -> Result<Point> {
    Ok(match frame {
        Some(frame) => frame.cell(point(text)?)?,
        None => text.parse().map_err(|why| match point(text) {
            Ok(_) => format!("{why}; for metres, give --world"),
            Err(_) => format!("{why}"),
        })?,
    })
}
