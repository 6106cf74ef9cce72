//! The check of every answer against a textbook search: breadth-first, or Dijkstra's where steps
//! differ in cost.

use super::mazes::Maze;
use crate::{Algorithm, Cost, Error, Movement, Path, Query, Solver};

/// Totals that are not whole are taken as equal within this share, which is what the searches promise.
const ROUNDING: f64 = 2e-6;

/// The steps and the total of a path.
#[derive(Clone, Copy)]
pub struct Length {
    pub steps: u64,
    pub cost: Cost,
}

impl Length {
    pub fn of(path: &Path, maze: &Maze) -> Self {
        Self { steps: path.steps(), cost: path.cost(&maze.grid) }
    }

    pub fn exceeds(self, other: Self) -> bool {
        match (self.cost, other.cost) {
            (Cost::Whole(cost), Cost::Whole(other)) => cost > other,
            (cost, other) => cost.to_f64() > other.to_f64() * (1.0 + ROUNDING),
        }
    }
}

pub struct Referee<'a> {
    maze: &'a Maze,
    reference: Algorithm,
    /// Of a shortest path, if there is one.
    pub least: Option<Length>,
}

impl<'a> Referee<'a> {
    pub fn new(maze: &'a Maze, movement: Movement, query: &Query) -> Result<Self, Error> {
        let is_plain = movement.is_plain_on(&maze.grid);
        let reference = if is_plain { Algorithm::Bfs } else { Algorithm::Dijkstra };
        let truth =
            Solver::with_threads(1)?.solve(&maze.grid, &query.clone().algorithm(reference))?;
        Ok(Self { maze, reference, least: truth.path().map(|path| Length::of(path, maze)) })
    }

    /// What is wrong with an answer, whose path has the study's rule of movement.
    pub fn fault(&self, path: Option<&Path>, proven: bool) -> Result<Option<String>, Error> {
        let Self { maze, reference, least } = *self;
        let Some(path) = path else {
            let missed = |least: Length| {
                format!("it found no path, and {reference} one of {} steps", least.steps)
            };
            return Ok(least.map(missed));
        };
        if let Err(fault) = path.verify(&maze.grid)? {
            return Ok(Some(fault.to_string()));
        }
        let (start, end, length) = (path.start(), path.end(), Length::of(path, maze));
        Ok(match least {
            _ if !maze.starts.contains(&start) || !maze.exits.contains(&end) => {
                Some(format!("{start} to {end} is not from a start to an exit"))
            }
            None => Some(format!("it found a path, and {reference} none")),
            Some(least) if least.exceeds(length) || (proven && length.exceeds(least)) => {
                let (cost, least) = (length.cost, least.cost);
                Some(format!("it and {reference} disagree on the least cost: {cost} and {least}"))
            }
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Direction, Grid, Point};

    #[test]
    fn every_kind_of_wrong_answer_is_caught() {
        let (start, wall) = (Point::new(0, 0), Point::new(2, 1));
        let grid = Grid::from_open_fn(3, 2, |cell| cell != wall).unwrap();
        let maze = Maze { grid, starts: vec![start], exits: vec![Point::new(2, 0)] };
        for (moves, proven, shortest, words) in [
            (Some("EE"), true, Some(2), None),
            (Some("SENE"), false, Some(2), None),
            (None, false, None, None),
            (Some("SENE"), true, Some(2), Some("disagree")),
            (Some("EE"), false, Some(4), Some("disagree")),
            (Some("SEEN"), false, Some(2), Some("enters the wall")),
            (Some("ES"), false, Some(2), Some("not from a start to an exit")),
            (Some("EE"), false, None, Some("bfs none")),
            (None, false, Some(2), Some("found no path")),
        ] {
            let path = moves.map(|m| Path::new(start, m.chars().flat_map(Direction::from_letter)));
            let least = shortest.map(|steps| Length { steps, cost: Cost::Whole(steps.into()) });
            let referee = Referee { maze: &maze, reference: Algorithm::Bfs, least };
            let fault = referee.fault(path.as_ref(), proven).unwrap();
            assert_eq!(fault.is_some(), words.is_some(), "{moves:?}: {fault:?}");
            assert!(fault.unwrap_or_default().contains(words.unwrap_or_default()), "{moves:?}");
        }
    }
}
