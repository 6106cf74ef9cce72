//! `solve` and `verify` on a maze that does not fit in memory.

use mazerace::bands::{BandOutcome, BandSolver};
use mazerace::format::PbmFile;
use mazerace::{Algorithm, Query};

use crate::args::budget::Budget;
use crate::args::search::SearchArgs;
use crate::io::input::{Loaded, MazeArgs};
use crate::io::output;
use crate::io::progress::{Stage, Unit};
use crate::{Exit, Result, report};

/// Why bands cannot stand in for these searches, if they cannot.
pub fn objection(algorithms: &[Algorithm], flags: &[(&str, bool)]) -> Option<String> {
    let flag = flags.iter().find(|(_, given)| *given).map(|(flag, _)| flag);
    match (algorithms, flag) {
        (_, Some(flag)) => Some(format!("{flag} needs it whole, so leave that out")),
        ([Algorithm::Auto | Algorithm::Race], _) => None,
        ([one], _) => Some(format!("{one} needs it whole, so use --algo auto")),
        _ => Some("--compare needs it whole, so leave that out".into()),
    }
}

pub fn solve(
    maze: &MazeArgs,
    loaded: &Loaded<PbmFile>,
    search: &SearchArgs,
    budget: Budget,
    query: Query,
) -> Result<(BandOutcome, Exit)> {
    let mut solver = BandSolver::new(budget.for_bands());
    if let Some(threads) = search.threads {
        solver = solver.threads(threads);
    }
    if let Some(vectors) = search.vectors.vectors {
        solver = solver.vectors(vectors)?;
    }
    let stage = Stage::begin("searching by bands", Unit::Rows);
    let (outcome, interrupted) =
        search.limited(query, stage, |query| solver.solve(loaded.maze.grid(), query));
    let outcome = outcome.map_err(|error| maze.named(error))?;
    if outcome.path().is_some() && !outcome.is_shortest() {
        let why = "the maze does not fit in memory, and was solved by bands";
        output::say(format!("warning: {why}: the path may not be shortest"));
    }
    let exit = Exit::of(outcome.status(), interrupted);
    Ok((outcome, exit))
}

pub fn report(loaded: &Loaded<PbmFile>, outcome: &BandOutcome, json: bool) -> String {
    if json {
        let mut report = report::json(loaded, outcome);
        for observed in ["simulation", "stats", "compared"] {
            report[observed] = serde_json::Value::Null;
        }
        return format!("{report}\n");
    }
    let (verdict, effort) = (report::verdict(loaded, outcome), report::effort(loaded, outcome));
    format!("{verdict}.\n{}{effort}", report::understood(loaded))
}
