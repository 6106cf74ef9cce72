//! The check that no output takes the place of an input or of another output.

use std::fs;
use std::path::{Path, PathBuf};

use mazerace::format::Maze;

use crate::Result;
use crate::io::input;
use crate::io::output::{self, Output};

/// Fails unless each output, given with what the user calls it, can be written and loses nothing.
pub fn check(maze: &Path, outputs: &[(&str, &Path)]) -> Result<()> {
    let maze = place(if input::is_stdin(maze) { Path::new("/dev/stdin") } else { maze });
    for (i, &(flag, name)) in outputs.iter().enumerate() {
        let here = place(name).filter(|_| !output::is_stdout(name));
        if here.is_some() && here == maze {
            let why = "names the maze itself, which would be lost";
            return Err(format!("{flag} {why}: give another file").into());
        }
        for &(other, its_name) in &outputs[..i] {
            let why = if output::is_stdout(name) && output::is_stdout(its_name) {
                "both need standard output"
            } else if here.is_some() && here == place(its_name) {
                "name the same file"
            } else {
                continue;
            };
            return Err(format!("{other} and {flag} {why}: give {other} another file").into());
        }
        Output::check(name)?;
    }
    Ok(())
}

/// Fails if an output is the image of a ROS map, whose name is known only once the map is read.
pub fn check_image(maze: &Maze, outputs: &[(&str, &Path)]) -> Result<()> {
    let Some(image) = maze.image_file().and_then(place) else { return Ok(()) };
    let is_image = |name| !output::is_stdout(name) && place(name).as_ref() == Some(&image);
    match outputs.iter().find(|(_, name)| is_image(name)) {
        Some((flag, _)) => {
            let why = "names the map's own image, which would be lost";
            Err(format!("{flag} {why}: give another file").into())
        }
        None => Ok(()),
    }
}

/// Fails if an output is a second input, given with what it holds.
pub fn check_input((what, file): (&str, &Path), (flag, name): (&str, &Path)) -> Result<()> {
    let file = place(if input::is_stdin(file) { Path::new("/dev/stdin") } else { file });
    if file.is_some() && !output::is_stdout(name) && place(name) == file {
        return Err(format!("{flag} names {what}, which would be lost: give another file").into());
    }
    Ok(())
}

/// The one name of the regular file that is there, or that would be made there.
fn place(name: &Path) -> Option<PathBuf> {
    if name.exists() {
        return fs::canonicalize(name).ok().filter(|path| path.is_file());
    }
    let name = output::destination(name).ok()?;
    Some(fs::canonicalize(name.parent()?).ok()?.join(name.file_name()?))
}
