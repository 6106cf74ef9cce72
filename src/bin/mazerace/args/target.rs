//! The format in which `convert` and `generate` write a maze.

use std::path::Path;

use clap::ValueEnum;
use mazerace::format::Format;

use crate::Result;
use crate::io::output;

#[derive(clap::Args)]
pub struct TargetArgs {
    /// The format to write [default: by OUT's extension; text for standard output]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Png,
    Pbm,
    #[value(alias = "txt")]
    Text,
    Map,
    Npy,
}

impl TargetArgs {
    pub fn is_given(&self) -> bool {
        self.to.is_some()
    }

    /// The format in which to write `out`.
    pub fn format(&self, out: &Path) -> Result<Format> {
        let by_name = || Format::from_extension(&output::extension(out)?);
        let by_default = output::is_stdout(out).then_some(Format::Text);
        self.to.map(Format::from).or_else(by_name).or(by_default).ok_or_else(|| {
            let advice = format!("end it with {}, or give --to FORMAT", Format::extensions());
            format!("cannot tell the format from the name {}: {advice}", out.display()).into()
        })
    }
}

impl From<Target> for Format {
    fn from(target: Target) -> Self {
        match target {
            Target::Png => Self::Png,
            Target::Pbm => Self::Pbm,
            Target::Text => Self::Text,
            Target::Map => Self::Map,
            Target::Npy => Self::Npy,
        }
    }
}
