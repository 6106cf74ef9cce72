//! Grids from files.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use mazerace::format::{Ends, ReadError, ReadOptions};

use crate::arguments::{cleared, required, string};
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::query::MazeraceQuery;
use crate::read_options::MazeraceReadOptions;

/// Reads a maze file of any format that the program reads, and blocks its margin as the program
/// does; `path` is UTF-8. `query` gets the ends that the program would find. It may be NULL: no
/// ends are then looked for, and the grid is the one that `mazerace batch` searches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_grid_load(
    path: *const c_char,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
    query: Option<&mut MaybeUninit<Option<Box<MazeraceQuery>>>>,
) -> MazeraceError {
    let options = MazeraceReadOptions(ReadOptions::new());
    // SAFETY: the header asks the same of C.
    unsafe { mazerace_grid_load_with(path, Some(&options), grid, query) }
}

/// As mazerace_grid_load, with options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_grid_load_with(
    path: *const c_char,
    options: Option<&MazeraceReadOptions>,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
    query: Option<&mut MaybeUninit<Option<Box<MazeraceQuery>>>>,
) -> MazeraceError {
    guard(|| {
        let query = query.map(|place| place.write(None));
        let grid = cleared(grid, "grid")?;
        // SAFETY: C passes a string.
        let path = unsafe { string(path, "path") }?;
        let named = |error| Failure::reading(path, error);
        let options = required(options, "options")?.0.clone();
        let options = if query.is_some() { options } else { options.without_ends() };
        let maze = options.open(path).map_err(named)?;
        if let Some(query) = query {
            let cells = |ends: Result<&Ends, ReadError>| ends.map(|ends| ends.cells().to_vec());
            let (starts, exits) = (cells(maze.starts()), cells(maze.exits()));
            *query = Some(MazeraceQuery::new(starts.map_err(named)?, exits.map_err(named)?));
        }
        let frame = maze.frame();
        *grid = Some(Box::new(MazeraceGrid(maze.into_layers(), frame)));
        Ok(())
    })
}
