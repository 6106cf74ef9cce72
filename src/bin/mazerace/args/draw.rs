//! `--draw` and its options, which `solve`, `reach` and `draw` share.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use mazerace::file::Loaded;
use mazerace::format::{Format, Maze, PbmFile};
use mazerace::render::{Drawn, Medium, Picture};
use mazerace::{Outcome, Point};

use crate::Result;
use crate::args::budget::Budget;
use crate::args::values;
use crate::io::input;
use crate::io::output::{self, Output};
use crate::io::progress::{Stage, Unit};

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct DrawArgs {
    /// Draw the result to a .png, .svg or .txt file; - draws in the terminal
    #[arg(long, value_name = "OUT")]
    pub draw: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
}

/// The options of a picture, for a command whose output has the id `draw`.
#[derive(clap::Args, Default)]
pub struct LookArgs {
    /// Colour the cells that a breadth-first search visits, by their distance from the start
    #[arg(long, requires = "draw")]
    visited: bool,
    /// Draw only WxH cells, from the top-left cell X,Y
    #[arg(long, value_name = "X,Y,WxH", requires = "draw", allow_hyphen_values = true, value_parser = crop)]
    crop: Option<(Point, u64, u64)>,
    /// Pixels across a cell; 1 is full resolution [default: scaled up or down to be legible]
    #[arg(long, value_name = "N", requires = "draw", allow_negative_numbers = true, value_parser = values::scale)]
    scale: Option<NonZeroU32>,
    /// Draw black walls on white, in place of an image's own look
    #[arg(long, requires = "draw")]
    plain: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Canvas {
    File(Medium),
    Terminal,
}

/// A picture that was asked for, in a form that can be drawn.
pub struct Drawing<'a> {
    args: &'a LookArgs,
    budget: Budget,
    name: &'a Path,
    canvas: Canvas,
    maze_file: &'a Path,
}

impl DrawArgs {
    /// As for `--draw OUT --visited`.
    pub fn distances(out: &Path) -> Self {
        Self { draw: Some(out.into()), look: LookArgs { visited: true, ..LookArgs::default() } }
    }

    /// As [`LookArgs::plan`], if a picture was asked for.
    pub fn plan<'a>(&'a self, maze_file: &'a Path, budget: Budget) -> Result<Option<Drawing<'a>>> {
        let plan = |name| self.look.plan(("--draw", name), maze_file, budget);
        self.draw.as_deref().map(plan).transpose()
    }
}

impl LookArgs {
    /// Fails if the flags cannot be obeyed, before any long work.
    pub fn plan<'a>(
        &'a self,
        (flag, name): (&str, &'a Path),
        maze_file: &'a Path,
        budget: Budget,
    ) -> Result<Drawing<'a>> {
        let canvas = match output::extension(name) {
            _ if output::is_stdout(name) => Canvas::Terminal,
            Some(extension) => {
                Canvas::File(Medium::from_extension(&extension).ok_or_else(|| {
                    format!("{flag} writes {}, not .{extension}", Medium::extensions())
                })?)
            }
            None => Canvas::File(Medium::Text),
        };
        if matches!(canvas, Canvas::File(Medium::Text) | Canvas::Terminal)
            && self.scale > Some(NonZeroU32::MIN)
        {
            return Err(
                "text has one character a cell: use --scale 1, or draw a .png or .svg".into()
            );
        }
        Ok(Drawing { args: self, budget, name, canvas, maze_file })
    }
}

impl Drawing<'_> {
    /// The flag that needs the maze in memory, if one was given.
    pub fn whole_for(&self) -> Option<&'static str> {
        self.args.visited.then_some("--visited")
    }

    /// The maze and its ends. It fails if the crop misses the maze, so it comes before the search.
    pub fn picture<'a>(&self, loaded: &'a Loaded) -> Result<Picture<'a>> {
        self.styled(self.budget.file_solver().picture(loaded)?, &loaded.maze)
    }

    /// The maze with no ends.
    pub fn walls<'a>(&self, maze: &'a Maze) -> Result<Picture<'a>> {
        self.styled(Picture::new(maze.grid()), maze)
    }

    /// As [`picture`](Self::picture), for a maze that was left on disk.
    pub fn picture_on_disk<'a>(&self, loaded: &'a Loaded<PbmFile>) -> Result<Picture<'a>> {
        self.styled(self.budget.file_solver().picture_on_disk(loaded)?, &loaded.maze)
    }

    fn styled<'a, G>(&self, mut picture: Picture<'a>, maze: &Maze<G>) -> Result<Picture<'a>> {
        if let Some((corner, width, height)) = self.args.crop {
            picture = picture.crop(corner, width, height)?;
        }
        let own = has_a_look(maze, self.maze_file).then_some(self.maze_file);
        if let Some(image) = own.or(maze.image_file()).filter(|_| !self.args.plain) {
            picture = picture.backdrop(image);
        }
        Ok(match self.args.scale {
            Some(scale) => picture.scale(scale),
            None if self.canvas == Canvas::Terminal && io::stdout().is_terminal() => {
                let columns = console::Term::stdout().size().1.into();
                picture.fit(columns, 4 * columns)
            }
            None => picture,
        })
    }

    /// Draws the outcome of a whole search.
    pub fn write_outcome<'a>(&self, picture: Picture<'a>, outcome: &'a Outcome) -> Result<Output> {
        match outcome.path() {
            Some(path) => self.write(picture.path(path)?),
            None => self.write_region(picture),
        }
    }

    /// Draws what the starts reach, or where there is no memory to find that, just the maze.
    pub fn write_region(&self, picture: Picture) -> Result<Output> {
        if self.args.visited || picture.can_fill() {
            return self.write(picture.region());
        }
        output::say(
            "note: the region that the start reaches does not fit in memory, and is not drawn",
        );
        self.write(picture)
    }

    /// The caller finishes the output.
    pub fn write(&self, picture: Picture) -> Result<Output> {
        let picture = if self.args.visited { picture.distances() } else { picture };
        let mut out = Output::for_result(self.name)?;
        let is_on_screen = self.canvas == Canvas::Terminal && io::stdout().is_terminal();
        // A picture that fits the screen is small, so it can wait until the bar has gone.
        let (is_held, mut held) = (is_on_screen && self.args.scale.is_none(), Vec::new());
        let stage = Stage::with_bar("drawing", Unit::Rows, is_held || !is_on_screen);
        let picture = picture.on_progress(stage.callback());
        let sink: &mut dyn Write = if is_held { &mut held } else { &mut out };
        let Drawn { block, .. } = match self.canvas {
            Canvas::File(medium) => picture.write(medium, sink),
            Canvas::Terminal if wants_colour() => picture.write_ansi(sink),
            Canvas::Terminal => picture.write_text(sink),
        }?;
        drop(stage);
        out.write_all(&held).and_then(|()| out.flush())?;
        if block > 1 {
            let hint = "for every cell, add --scale 1 or --crop X,Y,WxH";
            output::say(format!(
                "note: the picture is an overview, in blocks of {block}x{block} cells; {hint}"
            ));
        }
        Ok(out)
    }
}

pub fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Whether the maze is an image that can be read again, and shows more than its grid does.
/// Drawing from the grid is several times faster.
fn has_a_look<G>(maze: &Maze<G>, file: &Path) -> bool {
    let is_black_and_white = || {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(file).ok()?));
        let info = decoder.read_header_info().ok()?;
        Some((info.color_type, info.bit_depth) == (png::ColorType::Grayscale, png::BitDepth::One))
    };
    !input::is_stdin(file)
        && file.is_file()
        && match maze.format() {
            Format::Png => maze.margin_blocked() || is_black_and_white() == Some(false),
            Format::Pbm => maze.margin_blocked(),
            Format::Pgm | Format::Ppm | Format::Bmp | Format::Gif | Format::Jpeg => true,
            _ => false,
        }
}

fn crop(text: &str) -> Result<(Point, u64, u64), &'static str> {
    let parts = text.rsplit_once(',');
    let parts = parts.and_then(|(corner, size)| corner.parse().ok().zip(values::size(size).ok()));
    let crop = parts.map(|(corner, (width, height))| (corner, width, height));
    crop.ok_or("write the top-left cell and the size as X,Y,WxH, such as 100,200,80x60")
}
