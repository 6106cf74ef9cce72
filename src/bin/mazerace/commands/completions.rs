//! `mazerace completions`: a script that completes commands and flags in a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::io::output;
use crate::{Cli, Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(mazerace completions bash)
  mazerace completions fish > ~/.config/fish/completions/mazerace.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "mazerace", &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(Exit::Done)
}
