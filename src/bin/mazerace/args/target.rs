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
    /// The format in which to write `out`.
    pub fn format(&self, out: &Path) -> Result<Format> {
        let by_name = || Target::from_str(&output::extension(out)?, true).ok();
        let by_default = output::is_stdout(out).then_some(Target::Text);
        Ok(match self.to.or_else(by_name).or(by_default) {
            Some(Target::Png) => Format::Png,
            Some(Target::Pbm) => Format::Pbm,
            Some(Target::Text) => Format::Text,
            Some(Target::Map) => Format::Map,
            Some(Target::Npy) => Format::Npy,
            None => {
                let advice = "end it with .png, .pbm, .txt, .map or .npy, or give --to FORMAT";
                let name = out.display();
                return Err(format!("cannot tell the format from the name {name}: {advice}").into());
            }
        })
    }
}
