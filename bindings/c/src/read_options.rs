//! The choices in reading a file.

use std::ffi::c_char;

use mazerace::format::{Padding, ReadOptions};
use mazerace::{Algorithm, Error, Movement, Solver};

use crate::arguments::{required, string};
use crate::error::{Failure, MazeraceError, guard};

/// How to read a maze file.
pub struct MazeraceReadOptions(pub(crate) ReadOptions);

/// A change that fails leaves the options as they were.
fn change(
    options: Option<&mut MazeraceReadOptions>,
    changed: impl FnOnce(ReadOptions) -> Result<ReadOptions, Failure>,
) -> MazeraceError {
    guard(|| {
        let options = &mut required(options, "options")?.0;
        *options = changed(options.clone())?;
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
    // SAFETY: C passes a string.
    change(options, |old| match unsafe { string(margin, "margin") }? {
        margin @ ("auto" | "open" | "wall") => {
            Ok(old.keep_margin(margin == "open").block_margin(margin == "wall"))
        }
        other => Err(Failure::invalid(format!("a margin of `{other}`: use auto, open or wall"))),
    })
}

/// Reads the file as this format, such as "text", whatever it looks like.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_format(
    options: Option<&mut MazeraceReadOptions>,
    format: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| Ok(old.format(unsafe { string(format, "format") }?.parse()?)))
}

/// Takes the file's values as costs.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_set_costs(
    options: Option<&mut MazeraceReadOptions>,
    costs: bool,
) -> MazeraceError {
    change(options, |old| Ok(old.costs(costs)))
}

/// Says what a cost of 0 is: "wall" or "free". Otherwise a cost map that holds one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_zero(
    options: Option<&mut MazeraceReadOptions>,
    zero: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| Ok(old.zero(unsafe { string(zero, "zero") }?.parse()?)))
}

/// Takes the light pixels of an image as wall, or the zeros of a matrix.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_set_invert(
    options: Option<&mut MazeraceReadOptions>,
    invert: bool,
) -> MazeraceError {
    change(options, |old| Ok(old.invert(invert)))
}

/// Takes as wall the pixels of an image that are darker than this shade, from 0 (black) to 255.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_set_threshold(
    options: Option<&mut MazeraceReadOptions>,
    shade: u8,
) -> MazeraceError {
    change(options, |old| Ok(old.threshold(shade)))
}

/// Says how a short row of text goes on: as "wall" or as "open".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_pad(
    options: Option<&mut MazeraceReadOptions>,
    pad: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| match unsafe { string(pad, "pad") }? {
        "wall" => Ok(old.pad(Padding::Wall)),
        "open" => Ok(old.pad(Padding::Open)),
        other => Err(Failure::invalid(format!("a padding of `{other}`: use wall or open"))),
    })
}

/// Takes these UTF-8 characters of a text as wall, in place of the usual ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_wall_chars(
    options: Option<&mut MazeraceReadOptions>,
    characters: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| Ok(old.wall_chars(unsafe { string(characters, "characters") }?)))
}

/// Takes these characters as open, as well as the usual ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_open_chars(
    options: Option<&mut MazeraceReadOptions>,
    characters: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| Ok(old.open_chars(unsafe { string(characters, "characters") }?)))
}

/// Takes these characters, in either case, as starts, in place of the usual ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_start_chars(
    options: Option<&mut MazeraceReadOptions>,
    characters: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| Ok(old.start_chars(unsafe { string(characters, "characters") }?)))
}

/// Takes these characters, in either case, as exits, in place of the usual ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_read_options_set_exit_chars(
    options: Option<&mut MazeraceReadOptions>,
    characters: *const c_char,
) -> MazeraceError {
    // SAFETY: C passes a string.
    change(options, |old| Ok(old.exit_chars(unsafe { string(characters, "characters") }?)))
}

/// Refuses a file with MAZERACE_ERROR_MEMORY, before its grid is allocated, if its
/// mazerace_memory_estimate for "auto" is above `bytes`. For a cost map that is the estimate for
/// "sweep", with the costs.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_set_memory_budget(
    options: Option<&mut MazeraceReadOptions>,
    bytes: u64,
) -> MazeraceError {
    let fits = move |width, height, costs: u64| {
        let algorithm = Algorithm::Auto.for_memory(Movement::new(), costs > 0);
        let search = Solver::memory_estimate(width, height, algorithm);
        Error::unless_within(search.saturating_add(costs), bytes)
    };
    change(options, |old| Ok(old.admit_with_costs(fits)))
}

/// Frees options.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_read_options_free(options: Option<Box<MazeraceReadOptions>>) {
    drop(options);
}
