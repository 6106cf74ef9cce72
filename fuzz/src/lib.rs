//! What the fuzz targets of the maze readers check. `fuzz/run` runs them.

use mazerace::Error;
use mazerace::format::{Format, Maze, Padding, ReadOptions, Writer};

/// Larger mazes would only slow the fuzzer down.
const MOST_CELLS: u64 = 1 << 18;

/// Reads bytes as a format, with flags chosen by their count. They must be refused, or give a maze
/// whose ends lie in it, and which reads back the same once it is written.
pub fn read(format: Format, bytes: &[u8]) {
    let options = ReadOptions::new()
        .format(format)
        .admit(|width, height| Error::unless_within(width.max(8) * height.max(8), MOST_CELLS));
    let options = match bytes.len() % 8 {
        1 => options.invert(true),
        2 if format == Format::Text => options.pad(Padding::Open),
        3 if format == Format::Text => options.wall_chars("w█").open_chars("é"),
        _ => options,
    };
    if let Ok(maze) = options.read(bytes) {
        check(&maze);
    }
}

fn check(maze: &Maze) {
    let grid = maze.grid();
    for ends in [maze.starts(), maze.exits()].into_iter().flatten() {
        assert!(!ends.cells().is_empty());
        assert!(ends.cells().iter().all(|end| end.x < grid.width() && end.y < grid.height()));
    }
    let mut written = Vec::new();
    Writer::new(grid).write(Format::Pbm, &mut written).unwrap();
    assert_eq!(ReadOptions::new().keep_margin(true).read(&written[..]).unwrap().grid(), grid);
}
