//! `mazerace draw`: draw a saved path, without solving again.

use std::path::PathBuf;

use mazerace::file::{Opened, Work};

use crate::args::budget::Budget;
use crate::args::draw::LookArgs;
use crate::args::open::open;
use crate::io::input::{ExitArgs, MazeArgs};
use crate::io::outputs::Outputs;
use crate::io::{clash, moves};
use crate::{Exit, Result, summary};

#[derive(clap::Args)]
#[command(after_help = "\
Give the same --start and --exit as to solve.

Examples:
  mazerace draw huge.pbm --moves path.txt -o overview.png --memory 64MiB
  mazerace draw huge.pbm --moves path.txt -o corner.svg --crop 0,0,200x100")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The path, as NESW letters; - is standard input
    #[arg(long, value_name = "IN")]
    moves: PathBuf,
    /// A .png, .svg or .txt file; - draws in the terminal
    #[arg(id = "draw", short = 'o', long = "out", value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten, next_help_heading = "Pictures")]
    look: LookArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let drawing = args.look.plan(("-o", &args.out), &args.maze.file, args.budget)?;
    let outputs = Outputs::check(&args.maze.file, &[("-o", Some(&args.out))], false)?;
    clash::check_moves(&args.moves, ("-o", &args.out))?;
    let letters = moves::open(&args.moves, &args.maze.file)?;

    let opened = open(&args.maze, &args.exits, args.budget, &[Work::Draw], drawing.whole_for())?;
    let (picture, understood) = match &opened {
        Opened::InMemory(loaded) => {
            outputs.check_image(&loaded.maze)?;
            (drawing.picture(loaded)?, summary::understood(loaded))
        }
        Opened::OnDisk(loaded) => (drawing.picture_on_disk(loaded)?, summary::understood(loaded)),
    };
    let path = opened.read_moves(letters).map_err(|error| moves::named(&args.moves, &error))?;
    let verdict = args.budget.file_solver().follow(&opened, path);
    let (written, verdict, exit) = match verdict.map_err(|error| args.maze.named(error))? {
        Ok(path) => {
            let written = drawing.write(picture.stored_path(&path)?)?;
            (vec![written], format!("Drew {}", summary::route(path.extent())), Exit::Done)
        }
        Err(fault) => (Vec::new(), format!("Not valid, so not drawn: {fault}"), Exit::NoPath),
    };
    outputs.finish(written, &format!("{verdict}.\n{understood}"))?;
    Ok(exit)
}
