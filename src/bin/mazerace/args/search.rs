//! The flags of a search, and running it under Ctrl-C.

use std::time::Duration;

use mazerace::{Error, Outcome, Query, Solver};

use crate::Exit;
use crate::args::values;
use crate::args::vectors::VectorArgs;
use crate::io::interrupt;
use crate::io::progress::{Stage, Unit};

#[derive(clap::Args)]
pub struct SearchArgs {
    /// The number of workers [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::threads)]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub vectors: VectorArgs,
    /// Give up after searching this long, with exit code 3
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = values::seconds)]
    pub timeout: Option<Duration>,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,
}

impl SearchArgs {
    pub fn solver(&self) -> Result<Solver, Error> {
        self.vectors.solver(self.threads)
    }

    /// Runs `search`, and gives its outcome with the exit code for it.
    pub fn run(
        &self,
        query: Query,
        search: impl FnOnce(&Query) -> Result<Outcome, Error>,
    ) -> Result<(Outcome, Exit), Error> {
        let stage = Stage::begin("searching", Unit::Cells);
        let (outcome, interrupted) = self.limited(query, stage, search);
        let outcome = outcome?;
        let exit = Exit::of(outcome.status(), interrupted);
        Ok((outcome, exit))
    }

    /// Runs a query under the timeout, a progress bar and Ctrl-C. Also tells whether that came.
    pub fn limited<T>(
        &self,
        mut query: Query,
        stage: Stage,
        search: impl FnOnce(&Query) -> T,
    ) -> (T, bool) {
        if let Some(timeout) = self.timeout {
            query = query.timeout(timeout);
        }
        let query = query.on_progress(stage.callback());
        interrupt::cancellable(|token| search(&query.cancel_token(token)))
    }
}
