//! The outputs of a search: checked before it, and put in place together after it.

use std::io;
use std::path::Path;

use mazerace::format::Maze;

use crate::Result;
use crate::io::clash;
use crate::io::output::{self, Output};

pub struct Outputs<'a> {
    names: Vec<(&'a str, &'a Path)>,
    stdout_is_taken: bool,
}

impl<'a> Outputs<'a> {
    /// `outputs` are the flags that name an output, with the name if one was given.
    pub fn check(maze: &Path, outputs: &[(&'a str, Option<&'a Path>)], json: bool) -> Result<Self> {
        let mut outputs: Vec<_> =
            outputs.iter().filter_map(|&(flag, name)| Some((flag, name?))).collect();
        let stdout_is_taken = outputs.iter().any(|(_, name)| output::is_stdout(name));
        outputs.extend(json.then_some(("--json", Path::new("-"))));
        clash::check(maze, &outputs)?;
        Ok(Self { names: outputs, stdout_is_taken })
    }

    /// The check that has to wait until the maze is read.
    pub fn check_image(&self, maze: &Maze) -> Result<()> {
        clash::check_image(maze, &self.names)
    }

    /// Puts the files in their places, now that all are whole, and prints the report.
    pub fn finish(self, mut written: Vec<Output>, report: &str) -> io::Result<()> {
        let heard: Vec<bool> =
            written.iter_mut().map(Output::is_heard).collect::<io::Result<_>>()?;
        Output::finish_all(written)?;
        if !self.stdout_is_taken {
            return output::print(report);
        }
        // A closed pipe ends the program quietly.
        if !heard.contains(&false) {
            output::say(report.trim_end());
        }
        Ok(())
    }
}
