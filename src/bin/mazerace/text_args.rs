//! The flags that override what is guessed about a file's format and its characters.

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use mazerace::format::{Format, Padding, ReadOptions};

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Map, Format::Npy, Format::Png, Format::Pbm];

#[derive(clap::Args)]
pub struct TextArgs {
    /// Read the file as this format, whatever it looks like; CSV is text
    #[arg(long, value_name = "NAME", value_parser = format_names(), ignore_case = true, help_heading = "Reading")]
    format: Option<Format>,
    /// The characters that are wall, in place of the usual ones
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), help_heading = "Reading")]
    wall: Vec<String>,
    /// Characters that are open, as well as the usual ones
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), help_heading = "Reading")]
    open: Vec<String>,
    /// The characters that mark a start, in place of S and A
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), help_heading = "Reading")]
    start_char: Vec<String>,
    /// The characters that mark an exit, in place of E, B, G and F
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), help_heading = "Reading")]
    exit_char: Vec<String>,
    /// How a short row of text goes on
    #[arg(long, value_name = "AS", help_heading = "Reading")]
    pad: Option<Pad>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pad {
    Wall,
    Open,
}

fn format_names() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(FORMATS.iter().map(|format| format.name())).try_map(|name| {
        let named = FORMATS.iter().find(|format| format.name().eq_ignore_ascii_case(&name));
        named.copied().ok_or("no such format")
    })
}

impl TextArgs {
    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::new()
            .wall_chars(&self.wall.concat())
            .open_chars(&self.open.concat())
            .start_chars(&self.start_char.concat())
            .exit_chars(&self.exit_char.concat());
        let options = match self.pad {
            Some(Pad::Wall) => options.pad(Padding::Wall),
            Some(Pad::Open) => options.pad(Padding::Open),
            None => options,
        };
        self.format.into_iter().fold(options, ReadOptions::format)
    }
}
