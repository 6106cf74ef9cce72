//! `mazerace verify`: referee a file of moves.

use std::path::PathBuf;

use mazerace::file::{Loaded, Opened, Work};
use mazerace::report::Cells;
use mazerace::{Cost, Course, Extent, MovesFault, Solver};

use crate::args::budget::Budget;
use crate::args::movement::MovementArgs;
use crate::args::open::open;
use crate::args::route::RadiusArgs;
use crate::io::input::{ExitArgs, MazeArgs};
use crate::io::{moves, output};
use crate::summary::route;
use crate::{Exit, Result, summary};

#[derive(clap::Args)]
#[command(after_help = "\
Give the same --start, --exit and movement as to solve.

Example:
  mazerace verify maze.png --moves path.txt")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The path, as NESW letters, parted by spaces with --diagonal; - is standard input
    #[arg(long, value_name = "IN")]
    moves: PathBuf,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    radius: RadiusArgs,
    #[command(flatten)]
    budget: Budget,
}

pub fn run(args: &Args) -> Result<Exit> {
    let letters = moves::open(&args.moves, &args.maze.file)?;
    let named = |error| moves::named(&args.moves, &error);
    let movement = args.movement.movement();
    let whole_for = args.radius.radius.map(|_| "--radius");
    let opened = open(&args.maze, &args.exits, args.budget, movement, &[Work::Verify], whole_for)?;
    match &opened {
        Opened::InMemory(loaded) => {
            let (grid, frame) = (loaded.maze.grid(), args.maze.world.frame(&loaded.maze));
            let solver = Solver::new().memory_budget(args.budget.bytes());
            let course = Course::new(&solver, grid, args.radius.cells(frame), false)?;
            let verdict = moves::follow(loaded, course.grid(), movement, &args.moves, letters)?;
            let mut more = route::radius(args.radius, frame);
            match (&verdict, frame) {
                (Ok(path), Some(frame)) => {
                    more +=
                        &format!("  world   {} m\n", route::number(frame.metres(path.length())));
                }
                (Err(_), _) if whole_for.is_some() => {
                    more += "  note    a cell within the radius of a wall counts as a wall\n";
                }
                _ => {}
            }
            announce(loaded, verdict.map(|path| (path.extent(), Some(path.cost(grid)))), &more)
        }
        Opened::OnDisk(loaded) => {
            let path = opened.read_moves(letters).map_err(named)?;
            let verdict = args.budget.file_solver().follow(&opened, path);
            let verdict = verdict.map_err(|error| args.maze.named(error))?;
            announce(loaded, verdict.map(|path| (path.extent(), None)), "")
        }
    }
}

fn announce(
    loaded: &Loaded<impl Cells>,
    verdict: Result<(Extent, Option<Cost>), MovesFault>,
    more: &str,
) -> Result<Exit> {
    let (verdict, exit) = match verdict {
        Ok((path, cost)) => (
            format!("Valid: {}{}.", summary::route(path), summary::total(loaded, cost)),
            Exit::Done,
        ),
        Err(fault) => (format!("Not valid: {fault}."), Exit::NoPath),
    };
    output::print(&format!("{verdict}\n{}{more}", summary::understood(loaded)))?;
    Ok(exit)
}
