//! The flags that override what is guessed about a file's format and its walls.

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use mazerace::Zero;
use mazerace::format::{Format, Padding, ReadOptions};

#[derive(clap::Args)]
pub struct ReadingArgs {
    /// Read the file as this format, whatever it looks like; CSV is text
    #[arg(long, value_name = "NAME", value_parser = format_names(), ignore_case = true, help_heading = "Reading")]
    format: Option<Format>,
    /// Take the file's values as costs; infinity, NaN and its no-data value are walls
    #[arg(long, help_heading = "Reading")]
    pub costs: bool,
    /// What a cost of 0 is; without this, a map that holds one is refused
    #[arg(long, value_name = "AS", requires = "costs", help_heading = "Reading",
        value_parser = PossibleValuesParser::new(["wall", "free"]).try_map(|name| name.parse::<Zero>()))]
    zero: Option<Zero>,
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
    pad: Option<Ground>,
    /// In an image, take as wall the pixels darker than this, from 0 (black) to 255 (white)
    #[arg(long, value_name = "SHADE", help_heading = "Reading")]
    threshold: Option<u8>,
    /// Take the light pixels of an image as wall, or the zeros of a matrix
    #[arg(long, help_heading = "Reading")]
    invert: bool,
    /// Whether the outside of the maze can be walked [default: wall round an image's or a text's outer wall]
    #[arg(long, value_name = "AS", help_heading = "Reading")]
    margin: Option<Ground>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Ground {
    Wall,
    Open,
}

fn format_names() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse())
}

impl ReadingArgs {
    pub fn has_margin(&self) -> bool {
        self.margin.is_some()
    }

    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::new()
            .costs(self.costs)
            .invert(self.invert)
            .keep_margin(self.margin == Some(Ground::Open))
            .block_margin(self.margin == Some(Ground::Wall))
            .wall_chars(&self.wall.concat())
            .open_chars(&self.open.concat())
            .start_chars(&self.start_char.concat())
            .exit_chars(&self.exit_char.concat());
        let options = match self.pad {
            Some(Ground::Wall) => options.pad(Padding::Wall),
            Some(Ground::Open) => options.pad(Padding::Open),
            None => options,
        };
        let options = self.zero.into_iter().fold(options, ReadOptions::zero);
        let options = self.threshold.into_iter().fold(options, ReadOptions::threshold);
        self.format.into_iter().fold(options, ReadOptions::format)
    }
}
