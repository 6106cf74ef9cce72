//! `mazerace draw`: draw a saved path, without solving again.

use std::path::PathBuf;

use mazerace::file::{Opened, Work};

use crate::args::budget::Budget;
use crate::args::draw::LookArgs;
use crate::args::movement::MovementArgs;
use crate::args::open::open;
use crate::io::input::{ExitArgs, MazeArgs};
use crate::io::outputs::Outputs;
use crate::io::{clash, moves};
use crate::{Exit, Result, summary};

#[derive(clap::Args)]
#[command(after_help = "\
Give the same --start, --exit and movement as to solve.

Examples:
  mazerace draw huge.pbm --moves path.txt -o overview.png --memory 64MiB
  mazerace draw huge.pbm --moves path.txt -o corner.svg --crop 0,0,200x100")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The path, as NESW letters, parted by spaces with --diagonal; - is standard input
    #[arg(long, value_name = "IN")]
    moves: PathBuf,
    /// A .png, .svg or .txt file; - draws in the terminal
    #[arg(id = "draw", short = 'o', long = "out", value_name = "OUT")]
    out: PathBuf,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten, next_help_heading = "Pictures")]
    look: LookArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let drawing = args.look.plan(("-o", &args.out), &args.maze.file, args.budget)?;
    let outputs = Outputs::check(&args.maze.file, &[("-o", Some(&args.out))], false)?;
    clash::check_input(("the moves", &args.moves), ("-o", &args.out))?;
    let letters = moves::open(&args.moves, &args.maze.file)?;

    let movement = args.movement.movement();
    let opened =
        open(&args.maze, &args.exits, args.budget, movement, &[Work::Draw], drawing.whole_for())?;
    let (picture, understood) = match &opened {
        Opened::InMemory(loaded) => {
            outputs.check_image(&loaded.maze)?;
            (drawing.picture(loaded)?, summary::understood(loaded))
        }
        Opened::OnDisk(loaded) => (drawing.picture_on_disk(loaded)?, summary::understood(loaded)),
    };
    let drawn = match &opened {
        Opened::InMemory(loaded) if !movement.is_plain_on(loaded.maze.grid()) => {
            match moves::follow(loaded, loaded.maze.grid(), movement, &args.moves, letters)? {
                Ok(path) => {
                    let total = summary::total(loaded, Some(path.cost(loaded.maze.grid())));
                    Ok((
                        drawing.write(picture.path(&path)?)?,
                        summary::route(path.extent()) + &total,
                    ))
                }
                Err(fault) => Err(fault),
            }
        }
        _ => {
            let path =
                opened.read_moves(letters).map_err(|error| moves::named(&args.moves, &error))?;
            let verdict = args.budget.file_solver().follow(&opened, path);
            match verdict.map_err(|error| args.maze.named(error))? {
                Ok(path) => {
                    Ok((drawing.write(picture.stored_path(&path)?)?, summary::route(path.extent())))
                }
                Err(fault) => Err(fault),
            }
        }
    };
    let (written, verdict, exit) = match drawn {
        Ok((written, route)) => (vec![written], format!("Drew {route}"), Exit::Done),
        Err(fault) => (Vec::new(), format!("Not valid, so not drawn: {fault}"), Exit::NoPath),
    };
    outputs.finish(written, &format!("{verdict}.\n{understood}"))?;
    Ok(exit)
}
