//! `--vectors`, which every command that searches has.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazerace::{Error, Solver, Vectors};

#[derive(clap::Args, Clone, Copy)]
pub struct VectorArgs {
    /// The widest instructions to search with [default: the widest that the processor has]
    #[arg(long, value_name = "NAME", value_parser = available())]
    pub vectors: Option<Vectors>,
}

/// The parser refuses what the processor lacks, so that no maze is loaded in vain.
fn available() -> impl TypedValueParser<Value = Vectors> {
    PossibleValuesParser::new(Vectors::ALL.iter().map(|vectors| vectors.name())).try_map(|name| {
        let vectors: Vectors = name.parse()?;
        vectors.check().map(|()| vectors)
    })
}

impl VectorArgs {
    /// A solver with this many workers, or one for each core.
    pub fn solver(self, threads: Option<usize>) -> Result<Solver, Error> {
        let solver = threads.map_or_else(|| Ok(Solver::new()), Solver::with_threads)?;
        match self.vectors {
            Some(vectors) => solver.vectors(vectors),
            None => Ok(solver),
        }
    }
}
