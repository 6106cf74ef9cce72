//! Grids from files.

use std::ffi::c_char;
use std::mem::{MaybeUninit, take};

use mazerace::format::{Ends, ReadError, ReadOptions};
use mazerace::{Algorithm, Error, Solver};

use crate::arguments::{cleared, required, string};
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::query::MazeraceQuery;

/// How to read a maze file.
pub struct MazeraceReadOptions(ReadOptions);

/// Reads a maze file of any format that the program reads, and blocks its margin as the program
/// does; `path` is UTF-8. `query` gets the ends that the program would find. It may be NULL: the
/// file then needs no ends.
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
        let maze = required(options, "options")?.0.open(path).map_err(named)?;
        if let Some(query) = query {
            let cells = |ends: Result<&Ends, ReadError>| ends.map(|ends| ends.cells().to_vec());
            let (starts, exits) = (cells(maze.starts()), cells(maze.exits()));
            *query = Some(MazeraceQuery::new(starts.map_err(named)?, exits.map_err(named)?));
        }
        *grid = Some(Box::new(MazeraceGrid(maze.into_layers())));
        Ok(())
    })
}

/// The options that mazerace_grid_load uses.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_new() -> Box<MazeraceReadOptions> {
    Box::new(MazeraceReadOptions(ReadOptions::new()))
}

/// Says what the ground outside the maze's outer wall is: "open", as the file has it, or "wall".
/// The default, "auto", goes by the file's format and its ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_margin(
    options: Option<&mut MazeraceReadOptions>,
    margin: *const c_char,
) -> MazeraceError {
    guard(|| {
        let options = &mut required(options, "options")?.0;
        // SAFETY: C passes a string.
        let margin = unsafe { string(margin, "margin") }?;
        if !["auto", "open", "wall"].contains(&margin) {
            return Err(Failure::invalid(format!(
                "a margin of `{margin}`: use auto, open or wall"
            )));
        }
        *options = take(options).keep_margin(margin == "open").block_margin(margin == "wall");
        Ok(())
    })
}

/// Refuses a file with MAZERACE_ERROR_MEMORY, before its grid is allocated, if its
/// mazerace_memory_estimate for "auto" is above `bytes`.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_set_memory_budget(
    options: Option<&mut MazeraceReadOptions>,
    bytes: u64,
) -> MazeraceError {
    guard(|| {
        let options = &mut required(options, "options")?.0;
        *options = take(options).admit(move |width, height| {
            Error::unless_within(Solver::memory_estimate(width, height, Algorithm::Auto), bytes)
        });
        Ok(())
    })
}

/// Frees options.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_free(options: Option<Box<MazeraceReadOptions>>) {
    drop(options);
}
