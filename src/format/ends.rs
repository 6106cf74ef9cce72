//! Settling a maze's ends.

use super::{Decoded, EndSource, Ends, Maze, ReadError, ReadErrorKind, ReadOptions};
use crate::Point;

pub(super) fn settle(decoded: Decoded, options: &ReadOptions) -> Result<Maze, ReadError> {
    let Decoded { grid, format, walls } = decoded;
    let given = |role, cells: &[Point]| match cells {
        [] => Err(ReadError::new(ReadErrorKind::Ends, format!("give --{role} X,Y"))),
        _ => Ok(Ends { cells: cells.to_vec(), source: EndSource::Given }),
    };
    let (starts, exits) = (given("start", &options.starts), given("exit", &options.exits));
    Ok(Maze { grid, format, walls, starts, exits, margin_blocked: false })
}
