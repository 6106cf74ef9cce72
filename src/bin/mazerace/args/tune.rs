//! `--tune`, which sets the knobs of a search.

use mazerace::{Algorithm, Error, Knob, Knobs};

use crate::io::output;

const HELP: &str =
    "Set a threshold or policy, such as burst=1; repeat for several. --help lists them";

#[derive(clap::Args)]
pub struct TuneArgs {
    #[arg(long, value_name = "NAME=VALUE", help = HELP, long_help = long_help(), value_parser = pairs)]
    tune: Vec<String>,
}

fn long_help() -> String {
    let knobs: String = Knob::ALL.iter().map(|knob| format!("\n{knob}")).collect();
    format!("Set a threshold or policy, such as burst=1; repeat for several\n{knobs}")
}

fn pairs(text: &str) -> Result<String, Error> {
    text.parse::<Knobs>().map(|_| text.into())
}

impl TuneArgs {
    /// It fails if one is set twice.
    pub fn knobs(&self) -> Result<Knobs, Error> {
        self.tune.join(",").parse()
    }

    /// As [`knobs`](Self::knobs), with a note on each that none of these searches will heed.
    pub fn knobs_for(&self, algorithms: &[Algorithm]) -> Result<Knobs, Error> {
        let knobs = self.knobs()?;
        for (knob, _) in knobs.iter() {
            if !algorithms.iter().any(|&algorithm| knob.bears_on(algorithm)) {
                let asked: Vec<_> = algorithms.iter().map(|algorithm| algorithm.name()).collect();
                let (name, asked) = (knob.name(), asked.join(", "));
                output::say(format!("note: --tune {name} changes nothing for {asked}"));
            }
        }
        Ok(knobs)
    }
}
