//! `mazerace convert`: write a maze in another format.

use std::io::{self, Write};
use std::path::PathBuf;

use mazerace::format::{EndSource, Ends, Format, Maze, Writer};

use crate::input::{ExitArgs, MazeArgs};
use crate::output::Output;
use crate::target::TargetArgs;
use crate::{Exit, Result, clash};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace convert maze.png maze.txt
  mazerace convert arena.map arena.pbm --start 3,1 --exit 40,47
  mazerace convert maze.npy - --to text")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    /// The file to write: .png, .pbm, .txt, .map or .npy; - is standard output
    out: PathBuf,
    #[command(flatten)]
    exits: ExitArgs,
    #[command(flatten)]
    target: TargetArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let format = args.target.format(&args.out)?;
    let outputs = [("OUT", args.out.as_path())];
    clash::check(&args.maze.file, &outputs)?;
    let mut options = args.maze.options(Some(&args.exits));
    if matches!(format, Format::Map | Format::Npy) {
        // The ends will have to be found from the gaps again, which a blocked margin would close.
        options = options.keep_margin();
    }
    let maze = args.maze.read(&options)?;
    clash::check_image(&maze, &outputs)?;

    let [starts, exits] = [maze.starts(), maze.exits()]
        .map(|ends| ends.map(Ends::cells).unwrap_or_default().iter().copied());
    let writer = Writer::new(maze.grid()).starts(starts).exits(exits);
    let mut output = Output::create(&args.out)?;
    writer.write(format, &mut output)?;
    output.finish()?;

    let unknown = maze.starts().and(maze.exits()).err();
    let unknown = unknown.map(|why| format!("converted, but {why}"));
    let lost = if writer.keeps_ends(format) { None } else { lost_ends(&maze, format) };
    for note in unknown.into_iter().chain(lost) {
        // The file is written, whether or not this can be.
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    Ok(Exit::Done)
}

/// Says that the new file lacks the ends, if there were any, and how to ask the same of it.
fn lost_ends(maze: &Maze, format: Format) -> Option<String> {
    const MOST_FLAGS: usize = 8;
    maze.starts().or(maze.exits()).ok()?;
    let mut flags = String::new();
    for (role, ends) in [("start", maze.starts()), ("exit", maze.exits())] {
        let Ok(ends) = ends else { continue };
        if matches!(ends.source(), EndSource::Gap | EndSource::Corner) && !maze.margin_blocked() {
            continue;
        }
        flags.extend(ends.cells().iter().take(MOST_FLAGS).map(|cell| format!(" --{role} {cell}")));
        if ends.cells().len() > MOST_FLAGS {
            flags += &format!(" (and {} more)", ends.cells().len() - MOST_FLAGS);
        }
    }
    let lack = match format {
        Format::Text => "text cannot mark an end on a wall, or a start that is an exit".into(),
        _ => format!("a .{format} file has no room for the ends"),
    };
    Some(match flags.as_str() {
        "" => format!("{lack}; solve will find the same ends from the walls"),
        _ => format!("{lack}; solve it with{flags}"),
    })
}
