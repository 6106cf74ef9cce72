//! `mazerace convert`: write a maze in another format.

use std::io;
use std::path::PathBuf;

use mazerace::format::{EndSource, Ends, Format, Maze, ReadErrorKind, ReadOptions, Writer};
use mazerace::{Course, Error, Solver};

use crate::args::budget::Budget;
use crate::args::route::RadiusArgs;
use crate::args::target::TargetArgs;
use crate::io::clash;
use crate::io::hints;
use crate::io::input::{self, ExitArgs, MazeArgs};
use crate::io::output::{self, Output};
use crate::io::progress::{Stage, Unit};
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace convert maze.png maze.txt
  mazerace convert arena.map arena.pbm --start 3,1 --exit 40,47
  mazerace convert floor.yaml inflated.png --world --radius 0.2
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
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    budget: Budget,
}

pub fn run(args: &Args) -> Result<Exit> {
    let format = args.target.format(&args.out)?;
    if args.maze.reading.costs && format != Format::Npy {
        return Err(format!("{format} would lose the costs: convert a cost map to .npy").into());
    }
    let outputs = [("OUT", args.out.as_path())];
    clash::check(&args.maze.file, &outputs)?;
    // With no room for the ends, they will be found from the gaps, which a blocked margin would close.
    let mut options = args.maze.options(Some(&args.exits))?;
    if matches!(format, Format::Map | Format::Npy) && !args.maze.reading.has_margin() {
        options = options.keep_margin(true);
    }
    // A named pipe can be opened only once.
    let mut opened = None;
    let Some(maze) = read_or_stream(args, options, format, &mut opened)? else {
        return Ok(Exit::Done);
    };
    clash::check_image(&maze, &outputs)?;

    let solver = Solver::new().memory_budget(args.budget.bytes());
    let radius = args.radius.cells(args.maze.world.frame(&maze));
    let course = Course::new(&solver, maze.grid(), radius, false)?;
    let mut writer = Writer::of_maze(&maze);
    // A radius is applied to the ground of the ends alone.
    let keeps_water = writer.keeps_water(if radius > 0.0 { Format::Pbm } else { format });
    if radius > 0.0 {
        let [starts, exits] = [maze.starts(), maze.exits()]
            .map(|ends| ends.map(Ends::cells).unwrap_or_default().to_vec());
        writer = Writer::new(course.grid()).starts(starts).exits(exits);
    }
    let mut output = opened.map_or_else(|| Output::create(&args.out), Ok)?;
    writer.write(format, &mut output)?;
    output.finish()?;

    let unknown = maze.starts().and(maze.exits()).err().filter(|_| !maze.grid().has_costs());
    let unknown =
        unknown.map(|why| format!("converted, but {}", hints::with_flags(&why.message())));
    let lost = if writer.keeps_ends(format) { None } else { lost_ends(&maze, format) };
    let why = if radius > 0.0 { "a radius leaves no room" } else { "only a .map has room" };
    let dry = (!keeps_water)
        .then(|| format!("{why} for both land and water, so one of them is now wall"));
    for note in unknown.into_iter().chain(lost).chain(dry) {
        output::say(format!("note: {note}"));
    }
    Ok(Exit::Done)
}

/// A PNG whose grid takes more than this is streamed to a PBM, even where it would fit.
const STREAMED_BYTES: u64 = 4 << 20;

/// The maze; or none, if it has been written as it was read. An output that it opens in vain is
/// left in `opened`.
fn read_or_stream(
    args: &Args,
    options: ReadOptions,
    format: Format,
    opened: &mut Option<Output>,
) -> Result<Option<Maze>> {
    let (file, budget) = (&args.maze.file, args.budget);
    let mut advice = "only a PNG file can be converted a row at a time, and only to PBM".to_owned();
    if args.radius.radius.is_some() {
        advice = "--radius needs it whole".into();
    } else if format == Format::Pbm && !input::is_stdin(file) && file.is_file() {
        // Only a whole grid can give a lone end its partner.
        let most = if args.maze.has_lone_end(&args.exits) { u64::MAX } else { STREAMED_BYTES };
        let is_small = move |width: u64, height: u64| {
            Error::unless_within(width * height / 8, most)?;
            budget.afford(reading_bytes(width, height))
        };
        match args.maze.read(&options.clone().admit(is_small)) {
            Err(error) if error.kind() == ReadErrorKind::OverBudget => {}
            maze => return Ok(Some(maze.map_err(|error| args.maze.named(error))?)),
        }
        let (stage, mut output) =
            (Stage::begin("converting", Unit::Bytes), Output::create(&args.out)?);
        match options.clone().on_progress(stage.callback()).stream_to_pbm(file, &mut output) {
            Ok(()) => return Ok(output.finish().map(|()| None)?),
            Err(error) => match error.kind() {
                ReadErrorKind::NotStreamable => {
                    (advice, *opened) = (error.to_string(), Some(output))
                }
                ReadErrorKind::Io(kind) => return Err(io::Error::new(kind, error).into()),
                _ => return Err(args.maze.named(error).into()),
            },
        }
    }
    let fits = move |width, height, costs: u64| {
        budget.afford(costs.saturating_add(reading_bytes(width, height)))
    };
    args.maze.read(&options.admit_with_costs(fits)).map(Some).map_err(|error| match error.kind() {
        ReadErrorKind::OverBudget => format!("{}; {advice}", args.maze.too_large(&error)).into(),
        _ => args.maze.named(error).into(),
    })
}

/// Text is read in two bits a cell, and an image with marks in about as many.
fn reading_bytes(width: u64, height: u64) -> u64 {
    width * height / 4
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
