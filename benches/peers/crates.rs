//! The searches of the `pathfinding` crate, over an array of booleans.

use mazerace::Point;
use pathfinding::prelude::{astar, bfs};

use crate::measure::{Maze, Run, fastest, timed};

type Cell = (u32, u32);

/// Times its BFS and its A*. The maze must have an outer wall.
pub fn pathfinding(maze: &Maze, repeats: u32) -> [Run; 2] {
    let (width, height) = (maze.grid.width(), maze.grid.height());
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
    let open: &[bool] = &cells.map(|cell| maze.grid.is_open(cell)).collect::<Vec<_>>();
    let neighbours = |&(x, y): &Cell| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(move |&(x, y)| open[y as usize * width as usize + x as usize])
    };
    let [start, exit] = [maze.start, maze.exit].map(|cell| (cell.x as u32, cell.y as u32));
    let time = |search: &dyn Fn() -> Option<Vec<Cell>>| {
        let (ms, path) = fastest(repeats, || timed(search));
        Run { ms, steps: path.map(|cells| cells.len() as u64 - 1) }
    };
    let costed = |cell: &Cell| neighbours(cell).map(|next| (next, 1));
    let distance = |&(x, y): &Cell| x.abs_diff(exit.0) + y.abs_diff(exit.1);
    [
        time(&|| bfs(&start, neighbours, |&cell| cell == exit)),
        time(&|| astar(&start, costed, distance, |&cell| cell == exit).map(|found| found.0)),
    ]
}
