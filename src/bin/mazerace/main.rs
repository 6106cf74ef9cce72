//! The `mazerace` program. Each subcommand parses its flags, calls the library and prints.
//!
//! From the top down, the folders are `commands`, `pages`, `args`, `summary` and `io`.

mod args;
mod commands;
mod io;
mod pages;
mod summary;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use mazerace::{MemoryBudget, Status};

use commands::{
    batch, completions, convert, demo, distances, draw, generate, inspect, matrix, reach, regions,
    solve, verify,
};
use io::{interrupt, output};

/// A multithreaded search engine for grid mazes
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  mazerace generate backtracker --size 101x101 -o maze.png
  mazerace solve maze.png --draw solved.png

A cell is X,Y: column, then row, from 0,0 at the top left.

Exit codes: 0 found or done; 1 no path, or a path that falls short or is not valid;
2 bad input or usage; 3 timed out; 130 stopped by Ctrl-C."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find a path from a start to an exit
    Solve(solve::Args),
    /// Count the cells that the start reaches
    Reach(reach::Args),
    /// Answer a file of queries on one maze
    Batch(batch::Args),
    /// Write each cell's distance from the start, as an array or a picture
    Distances(distances::Args),
    /// Write the distances between every two of some cells
    Matrix(matrix::Args),
    /// Label the connected regions, as an array or a picture
    Regions(regions::Args),
    /// Count a maze's regions, loops and dead ends, and say whether it is perfect
    Inspect(inspect::Args),
    /// Check a file of moves against a maze
    Verify(verify::Args),
    /// Draw a maze with a file of moves, without solving again
    Draw(draw::Args),
    /// Make a maze from a seed
    Generate(generate::Args),
    /// Write a maze in another format, or with its walls grown by a radius
    Convert(convert::Args),
    /// Compare searches over many mazes and thread counts, and write a report with charts
    Study(Box<args::study::Args>),
    /// Draw a small maze solved, then compare the algorithms on a large one
    Demo(demo::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

/// An error ends the program with its message and [`Exit::BadInput`].
type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The program's exit codes.
#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    NoPath = 1,
    BadInput = 2,
    TimedOut = 3,
    Interrupted = 130,
}

impl Exit {
    /// The code for a search. It may have finished before it saw Ctrl-C.
    fn of(status: Status, interrupted: bool) -> Self {
        match status {
            _ if interrupted => Self::Interrupted,
            Status::Found | Status::Done => Self::Done,
            Status::TimedOut => Self::TimedOut,
            _ => Self::NoPath,
        }
    }
}

fn run(command: Command) -> Result<Exit> {
    MemoryBudget::conserve_address_space();
    interrupt::install()?;
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Reach(args) => reach::run(&args),
        Command::Batch(args) => batch::run(&args),
        Command::Distances(args) => distances::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Regions(args) => regions::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Study(args) => commands::study::run(&args),
        Command::Demo(args) => demo::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

fn main() -> ExitCode {
    let exit = run(Cli::parse().command).unwrap_or_else(|error| {
        // Whoever closed the pipe has all that they want.
        if error.downcast_ref().is_some_and(output::is_closed_pipe) {
            return Exit::Done;
        }
        output::say(format!("error: {error}"));
        Exit::BadInput
    });
    interrupt::end_if_caught();
    ExitCode::from(exit as u8)
}
