//! What is written for a browser: a search's replay and trace.

mod replay;
mod trace;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use mazerace::file::Loaded;

use crate::Exit;
use crate::args::observe::ObserveArgs;
use crate::io::input;
use crate::io::output::Output;
use crate::summary::run::Run;

/// Writes the trace and the replay, unless Ctrl-C ended the runs. The caller finishes the outputs.
pub fn write_observed(
    args: &ObserveArgs,
    file: &Path,
    loaded: &Loaded,
    runs: &[Run],
    exit: Exit,
) -> io::Result<Vec<Output>> {
    let mut written = Vec::new();
    if let Exit::Interrupted = exit {
        return Ok(written);
    }
    // People pass these files on, so they hold no folder's name.
    let maze = match file.file_name().filter(|_| !input::is_stdin(file)) {
        Some(name) => name.to_string_lossy(),
        None => "standard input".into(),
    };
    if let Some(name) = &args.trace {
        let mut out = BufWriter::new(written.push_mut(Output::for_result(name)?));
        trace::write(&maze, runs, &mut out)?;
        out.flush()?;
    }
    if let Some(name) = &args.replay {
        let page = replay::html(&maze, loaded, runs)?;
        written.push_mut(Output::for_result(name)?).write_all(page.as_bytes())?;
    }
    Ok(written)
}
