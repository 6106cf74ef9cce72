//! The flags of a study.

use std::path::PathBuf;

use clap::value_parser;
use mazerace::generate::Family;
use mazerace::{Algorithm, Point};

use crate::args::reading::ReadingArgs;
use crate::args::values;
use crate::args::vectors::VectorArgs;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    mut_group("ReadingArgs", |group| group.requires("files")),
    after_help = "\
Examples:
  mazerace study --out first
  mazerace study --family braided --loops 0.01,0.1 --algo race --simulate 1,16,256 --out loops
  mazerace study a.png b.map --algo bfs,par-bfs --threads 1,2 --repeats 9 --out mine"
)]
pub struct Args {
    /// Mazes of your own, in place of generated ones; with --family, as well as them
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
    /// Their sizes in cells [default: 257x257,1025x1025]
    #[arg(long, value_name = "WxH,..", value_delimiter = ',', value_parser = values::size)]
    pub size: Vec<(u64, u64)>,
    /// For braided: the shares of inner walls to remove, from 0 to 1 [default: 0.1]
    #[arg(long, value_name = "SHARE,..", value_delimiter = ',')]
    pub loops: Vec<f64>,
    /// The mazes of each family, size and share [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub mazes: Option<u64>,
    /// The seed of the first of those; the others count on from it [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The searches
    #[arg(long, value_name = "A,..", value_delimiter = ',', value_parser = values::algorithms(),
        default_value = "recursive,dfs,bfs,race,race-cells,par-bfs")]
    pub algo: Vec<Algorithm>,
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
    pub reading: ReadingArgs,
}
