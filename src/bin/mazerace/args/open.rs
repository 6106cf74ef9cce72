//! Opening the maze of `solve` and `verify`, which may be too large for memory.

use mazerace::Algorithm;
use mazerace::bands::BandSolver;
use mazerace::file::{FileError, Opened};

use crate::Result;
use crate::args::budget::Budget;
use crate::io::input::{self, ExitArgs, Fit, MazeArgs};
use crate::io::progress::{Stage, Unit};

/// The maze, in memory if each of these searches fits, and otherwise on disk. `whole_for` is a
/// flag that was given and needs it in memory.
pub fn open(
    maze: &MazeArgs,
    exits: &ExitArgs,
    budget: Budget,
    algorithms: &[Algorithm],
    whole_for: Option<&str>,
) -> Result<Opened> {
    if let Some(advice) = obstacle(maze, algorithms, whole_for) {
        return match maze.load_for(Some(exits), budget, algorithms)? {
            Fit::Loaded(loaded) => Ok(Opened::InMemory(*loaded)),
            Fit::TooLarge(why) => Err(format!("{why}. {advice}").into()),
        };
    }
    let stage = Stage::begin("loading", Unit::Bytes);
    let options = maze.options(Some(exits)).on_progress(stage.callback());
    budget.file_solver().open(&maze.file, &options, algorithms[0]).map_err(|error| {
        let name = input::name(&maze.file);
        match error {
            FileError::Failed(error) => maze.named(error),
            FileError::NotStreamable(error) => format!(
                "{}. Convert it first, as only a binary PBM file can be read by bands: \
                 mazerace convert {name} NEW.pbm",
                maze.too_large(&error)
            ),
            error => format!("{name}: {error}"),
        }
        .into()
    })
}

/// What would have to change for the maze to be left on disk, if anything.
fn obstacle(maze: &MazeArgs, algorithms: &[Algorithm], whole_for: Option<&str>) -> Option<String> {
    let objection = match (whole_for, algorithms) {
        (Some(flag), _) => format!("{flag} needs it whole, so leave that out"),
        (_, &[one]) if BandSolver::stands_in_for(one) => {
            let advice = "Save it as a PBM file, which can be read by bands";
            return input::is_stdin(&maze.file).then(|| advice.into());
        }
        (_, [one]) => format!("{one} needs it whole, so use --algo auto"),
        _ => "--compare needs it whole, so leave that out".into(),
    };
    Some(format!("A PBM can be solved by bands, but {objection}"))
}
