//! The flags of a study.

use std::path::PathBuf;

use clap::builder::Resettable;
use clap::value_parser;
use mazerace::generate::Family;
use mazerace::study::Terrain;
use mazerace::{Algorithm, Point};

use crate::args::movement::MovementArgs;
use crate::args::reading::ReadingArgs;
use crate::args::tune::TuneArgs;
use crate::args::values;
use crate::args::vectors::VectorArgs;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    mut_group("ReadingArgs", |group| group.requires("files")),
    mut_arg("step_cost", |arg| arg.requires(Resettable::Reset)),
    after_help = "\
Examples:
  mazerace study --out first
  mazerace study --family braided --loops 0.01,0.1 --algo race --simulate 1,16,256 --out loops
  mazerace study --family braided --algo race-cells --simulate 1,256 --vary burst=1,64 --out bursts
  mazerace study --terrain smooth,rough --size 513x513 --diagonal --out terrain
  mazerace study a.png b.map --algo bfs,par-bfs --threads 1,2 --repeats 9 --out mine"
)]
pub struct Args {
    /// Mazes of your own, in place of generated ones; with --family or --terrain, as well as them
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The folder for runs.csv, counters.csv, study.json, report.html and the charts
    #[arg(short, long, value_name = "DIR")]
    pub out: PathBuf,
    /// Replace an earlier study in that folder
    #[arg(long, visible_alias = "overwrite")]
    pub force: bool,
    /// The families to generate [default: kruskal,braided,scattered]
    #[arg(long, value_name = "F,..", value_delimiter = ',')]
    pub family: Vec<Family>,
    /// The cost maps to generate: smooth, noise or rough
    #[arg(long, value_name = "T,..", value_delimiter = ',')]
    pub terrain: Vec<Terrain>,
    /// Their sizes in cells [default: 257x257,1025x1025, and 4097x4097 for several threads]
    #[arg(long, value_name = "WxH,..", value_delimiter = ',', value_parser = values::size)]
    pub size: Vec<(u64, u64)>,
    /// For braided: the shares of inner walls to remove, from 0 to 1 [default: 0.1]
    #[arg(long, value_name = "SHARE,..", value_delimiter = ',')]
    pub loops: Vec<f64>,
    /// The mazes of each family, size and share [default: 10, and 3 of the default 4097x4097]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub mazes: Option<u64>,
    /// The seed of the first of those; the others count on from it [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The searches [default: recursive,dfs,bfs,race,race-cells,par-bfs; with diagonals or costs, those of dijkstra,astar,jump,sweep that can]
    #[arg(long, value_name = "A,..", value_delimiter = ',', value_parser = values::algorithms())]
    pub algo: Vec<Algorithm>,
    #[command(flatten)]
    pub tune: TuneArgs,
    /// Run with each of these values of a --tune name; repeat for every combination
    #[arg(long, value_name = "NAME=A,B,..", value_parser = varied)]
    pub vary: Vec<(String, String)>,
    /// The counts of real threads [default: 1, 2, 4 and so on up to the cores; with --simulate, none]
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = values::threads)]
    pub threads: Vec<usize>,
    #[command(flatten)]
    pub vectors: VectorArgs,
    /// The counts of virtual workers, which run on one thread and take a cost model's time
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = values::threads)]
    pub simulate: Vec<usize>,
    /// The schedule of a simulation's first repeat; the others count on from it
    #[arg(long, value_name = "S", default_value_t = 0, requires = "simulate")]
    pub schedule_seed: u64,
    /// The runs of each search on each maze
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub repeats: u64,
    /// The unrecorded runs on real threads before those [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(0..=1000))]
    pub warmup: Option<u64>,
    /// Start each FILE at this cell, in place of its own start; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "files")]
    pub start: Vec<Point>,
    /// End each FILE at this cell, in place of its own exit; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "files")]
    pub exit: Vec<Point>,
    #[command(flatten)]
    pub movement: MovementArgs,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

fn varied(text: &str) -> Result<(String, String), &'static str> {
    let (name, values) = text.split_once('=').ok_or("use NAME=A,B, such as burst=1,64")?;
    Ok((name.into(), values.into()))
}
