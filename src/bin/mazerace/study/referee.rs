//! The check of every answer against the textbook breadth-first search.

use mazerace::{Outcome, Path};

use super::mazes::Maze;
use crate::Result;

/// What is wrong with the outcome, given the length of a shortest path if there is one.
pub fn fault(maze: &Maze, outcome: &Outcome, shortest: Option<u64>) -> Result<Option<String>> {
    judge(maze, outcome.path(), outcome.is_shortest(), shortest)
}

fn judge(
    maze: &Maze,
    path: Option<&Path>,
    proven: bool,
    shortest: Option<u64>,
) -> Result<Option<String>> {
    let Some(path) = path else {
        return Ok(shortest.map(|steps| format!("it found no path, and bfs one of {steps} steps")));
    };
    let steps = path.steps();
    Ok(match (path.verify(&maze.grid)?, shortest) {
        (Err(fault), _) => Some(fault.to_string()),
        _ if !maze.starts.contains(&path.start()) || !maze.exits.contains(&path.end()) => {
            Some(format!("{} to {} is not from a start to an exit", path.start(), path.end()))
        }
        (_, None) => Some("it found a path, and bfs none".into()),
        (_, Some(least)) if steps < least || (proven && steps > least) => {
            Some(format!("it and bfs disagree on the shortest length: {steps} and {least} steps"))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use mazerace::{Direction, Grid, Point};

    use super::*;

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
            let fault = judge(&maze, path.as_ref(), proven, shortest).unwrap();
            assert_eq!(fault.is_some(), words.is_some(), "{moves:?}: {fault:?}");
            assert!(fault.unwrap_or_default().contains(words.unwrap_or_default()), "{moves:?}");
        }
    }
}
