//! Opening the maze of `solve`, `verify` and `draw`, which may be too large for memory.

use mazerace::bands::BandSolver;
use mazerace::file::{FileError, Loaded, Opened, Work};
use mazerace::format::{PbmFile, ReadError, ReadErrorKind};
use mazerace::{Algorithm, Movement};

use crate::Result;
use crate::args::budget::Budget;
use crate::io::input::{self, ExitArgs, Fit, MazeArgs};
use crate::io::progress::{Stage, Unit};

/// The maze, in memory if each of these works can begin there, and otherwise on disk. `whole_for`
/// is a flag that was given and needs it in memory.
pub fn open(
    maze: &MazeArgs,
    exits: &ExitArgs,
    budget: Budget,
    movement: Movement,
    works: &[Work],
    whole_for: Option<&str>,
) -> Result<Opened> {
    let whole_for = movement.corners().map(|_| "--diagonal").or(whole_for);
    if input::is_stdin(&maze.file) {
        let mut algorithms = searches(works);
        algorithms.iter_mut().for_each(|it| *it = it.for_memory(movement, maze.reading.costs));
        algorithms.push(Algorithm::Auto);
        return match maze.load_for(Some(exits), budget.searches(&algorithms, 0))? {
            Fit::Loaded(loaded) => Ok(Opened::InMemory(*loaded)),
            Fit::TooLarge(why) => {
                let advice = obstacle(maze, works, whole_for).unwrap_or_default();
                Err(format!("{why}. {advice}").into())
            }
        };
    }
    let stage = Stage::begin("loading", Unit::Bytes);
    let options = maze.options(Some(exits))?.on_progress(stage.callback());
    match budget.file_solver().movement(movement).load(&maze.file, &options, works) {
        Ok(loaded) => Ok(Opened::InMemory(loaded)),
        Err(error) if error.kind() == ReadErrorKind::OverBudget => {
            drop(stage);
            leave_on_disk(maze, exits, budget, works, whole_for, error).map(Opened::OnDisk)
        }
        Err(error) => Err(maze.named(error).into()),
    }
}

/// The maze on disk, after [`open`] or a search has found it `too_large` for memory.
pub fn leave_on_disk(
    maze: &MazeArgs,
    exits: &ExitArgs,
    budget: Budget,
    works: &[Work],
    whole_for: Option<&str>,
    too_large: ReadError,
) -> Result<Loaded<PbmFile>> {
    if let Some(advice) = obstacle(maze, works, whole_for) {
        return Err(format!("{}. {advice}", maze.too_large(&too_large)).into());
    }
    let stage = Stage::begin("loading", Unit::Bytes);
    let options = maze.options(Some(exits))?.on_progress(stage.callback());
    budget.file_solver().leave_on_disk(&maze.file, &options, too_large).map_err(|error| {
        let name = input::name(&maze.file);
        match error {
            FileError::Failed(error) => maze.named(error),
            FileError::NotStreamable(error) => format!(
                "{}. Convert it first, as only a binary PBM file can stay on disk: \
                 mazerace convert {name} NEW.pbm",
                maze.too_large(&error)
            ),
            error => format!("{name}: {error}"),
        }
        .into()
    })
}

fn searches(works: &[Work]) -> Vec<Algorithm> {
    let algorithm = |work: &Work| if let Work::Search(it) = work { Some(*it) } else { None };
    works.iter().filter_map(algorithm).collect()
}

/// What would have to change for the maze to be left on disk, if anything.
fn obstacle(maze: &MazeArgs, works: &[Work], whole_for: Option<&str>) -> Option<String> {
    if maze.reading.costs {
        return Some("A cost map cannot stay on disk, so crop it or make its cells larger".into());
    }
    let objection = match (whole_for, &searches(works)[..]) {
        (Some(flag), _) => format!("{flag} needs it whole, so leave that out"),
        (_, [_, _, ..]) => "--compare needs it whole, so leave that out".into(),
        (_, &[one]) if !BandSolver::stands_in_for(one) => {
            format!("{one} needs it whole, so use --algo auto")
        }
        _ => {
            let advice = "Save it as a PBM file, which can stay on disk";
            return input::is_stdin(&maze.file).then(|| advice.into());
        }
    };
    Some(format!("A PBM can stay on disk, but {objection}"))
}
