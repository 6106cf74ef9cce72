//! `mazerace generate`: make a maze from a seed, and write it.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;

use mazerace::Point;
use mazerace::format::Format;
use mazerace::generate::{Family, Generator};
use mazerace::render::Picture;

use crate::args::budget::Budget;
use crate::args::target::TargetArgs;
use crate::args::values;
use crate::io::output::{self, Output};
use crate::io::progress::{Stage, Unit};
use crate::{Exit, Result};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace generate backtracker --size 41x21 -o -
  mazerace generate prim --size 41x41 --scale 12 -o poster.png
  mazerace generate wilson --size 1001x1001 --seed 7 -o maze.png
  mazerace generate scattered --size 4097x4097 --density 0.38 --unsolvable -o worst.pbm
  mazerace generate eller --size 100001x100001 -o huge.pbm    # holds one row at a time")]
pub struct Args {
    /// Perfect: backtracker, kruskal, prim, wilson, eller or division. With loops: braided,
    /// scattered, rooms or open
    family: Family,
    /// The size in cells, walls included. An even side makes the east or south wall two cells
    /// thick, except in scattered and open, or with wide corridors
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: (u64, u64),
    /// The file to write: .png, .pbm, .txt, .map, .npy, or .svg for a picture; - is standard output
    #[arg(short, long, visible_alias = "output")]
    out: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    /// Pixels across a cell, in a .png, .pbm or .svg [default: 1; for .svg, enough to be legible]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::scale)]
    scale: Option<NonZeroU32>,
    /// The same seed gives the same maze [default: a random one, which is printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// For braided and eller: the share of inner walls to remove, from 0 to 1
    /// [default: 0.1 for braided, 0 for eller]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    loops: Option<f64>,
    /// For scattered: the share of cells that are walls, from 0 to 1 [default: 0.3]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    density: Option<f64>,
    /// The width of corridors and doors, in cells; walls stay one cell thick. Not for scattered or open
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    corridor: u64,
    /// Wall the exit in, so that there is no path
    #[arg(long)]
    unsolvable: bool,
    /// The most threads to use. Every family runs on one, and the maze never depends on this
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::threads)]
    threads: Option<usize>,
}

impl Args {
    fn generator(&self, seed: u64) -> Result<Generator> {
        let (width, height) = self.size;
        let mut maze =
            Generator::new(self.family, width, height).seed(seed).corridor(self.corridor);
        if let Some(loops) = self.loops {
            self.require(&[Family::Braided, Family::Eller], "--loops")?;
            maze = maze.loops(loops);
        }
        if let Some(density) = self.density {
            self.require(&[Family::Scattered], "--density")?;
            maze = maze.density(density);
        }
        Ok(maze.unsolvable(self.unsolvable).memory_budget(Budget::default().bytes()))
    }

    fn require(&self, families: &[Family], flag: &str) -> Result<()> {
        if families.contains(&self.family) {
            return Ok(());
        }
        let names: Vec<&str> = families.iter().map(|family| family.name()).collect();
        Err(format!("{flag} applies to {} only, not to {}", names.join(" and "), self.family)
            .into())
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let is_svg = !args.target.is_given() && output::extension(&args.out).as_deref() == Some("svg");
    let format = (!is_svg).then(|| args.target.format(&args.out)).transpose()?;
    let scale = args.scale.unwrap_or(NonZeroU32::MIN);
    if scale.get() > 1 && !matches!(format, None | Some(Format::Png | Format::Pbm)) {
        return Err("--scale is for an image: write a .png, .pbm or .svg".into());
    }
    // Short enough to type.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let maze = args.generator(seed)?;
    let mut output = Output::create(&args.out)?;
    if args.seed.is_none() && output::is_stdout(&args.out) {
        // It comes first, since the reader may close the pipe before the end.
        output::say(format!("seed {seed}"));
    }
    if args.threads > Some(1) {
        output::say("note: --threads changes nothing: every family runs on one");
    }
    let is_on_screen = output::is_stdout(&args.out) && io::stdout().is_terminal();
    let stage = Stage::with_bar("generating", Unit::Cells, !is_on_screen);
    let watched = maze.clone().on_progress(stage.callback());
    match format {
        Some(format) => watched.write_scaled(format, scale, &mut output)?,
        None => draw(&watched, args.scale, &mut output)?,
    }
    drop(stage);
    output.finish()?;

    if !output::is_stdout(&args.out) {
        let (name, family, (width, height)) = (args.out.display(), args.family, args.size);
        let [start, exit] = maze.ends_in(format.unwrap_or(Format::Png));
        let gaps = if start == maze.start() { "" } else { " (gaps in the outer wall)" };
        let scale = if is_svg { 1 } else { u64::from(scale.get()) };
        let [start, exit] = [start, exit]
            .map(|end| Point::new(end.x * scale + scale / 2, end.y * scale + scale / 2));
        let scaled = if scale > 1 { format!(" at {scale} pixels a cell") } else { String::new() };
        let sealed = if args.unsolvable { ", unsolvable" } else { "" };
        output::print(&format!(
            "Wrote {name}: {width}x{height} {family}{scaled}{sealed}, seed {seed}, \
             start {start}, exit {exit}{gaps}.\n"
        ))?;
    }
    Ok(Exit::Done)
}

/// Writes an SVG that shows every cell.
fn draw(maze: &Generator, scale: Option<NonZeroU32>, output: &mut Output) -> Result<()> {
    let grid = maze.grid()?;
    let legible = (1200 / grid.width().max(grid.height())).min(24) as u32;
    let scale = scale.or(NonZeroU32::new(legible)).unwrap_or(NonZeroU32::MIN);
    Picture::new(&grid).ends(&[maze.start()], &[maze.exit()])?.scale(scale).write_svg(output)?;
    Ok(())
}
