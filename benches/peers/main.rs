//! mazerace beside its peers, as Markdown tables: `cargo bench --bench peers -- --help`.
//!
//! The answers are checked against each other, and a disagreement ends the run.

mod bands;
mod cliffs;
mod costs;
mod crates;
mod embed;
mod fit;
mod flat;
mod images;
mod measure;
mod observe;
mod peak;
mod program;
mod python;
mod readers;
mod routes;
mod scale;
mod scenario;
mod shape;
mod stop;
mod sweep;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use mazerace::Vectors;
use shape::Shape;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times mazerace beside its peers. PYTHON names the interpreter of the Python peers (default
/// python3), which needs the packages in benches/peers/requirements.txt.
#[derive(Parser)]
struct Options {
    /// Any of table, cliffs, stop and growth, which are the default; sweep; costs; fit; huge; bands; huge-bands; observe; near; batch; scenario; matrix; waypoints; readers; and last, images FILE..
    sections: Vec<String>,
    /// The mazes' side, made odd [default: 4097; for growth, near and bands 16385; for fit 8193; for batch and matrix 1025;
    /// for huge and huge-bands 100001]
    #[arg(long, value_parser = clap::value_parser!(u64).range(41..))]
    side: Option<u64>,
    /// Runs of each search, of which the fastest counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Only this family, in table, stop, growth, fit, observe, near and batch
    #[arg(long)]
    family: Option<Shape>,
    /// The widest instructions to use: portable, avx2 or avx512
    #[arg(long)]
    vectors: Option<Vectors>,
    /// Only this case, in cliffs
    #[arg(long, value_parser = cliffs::CASES.map(|(name, _)| name))]
    case: Option<String>,
    /// A Moving AI map for scenario and waypoints, whose queries are in FILE.scen
    #[arg(long, value_name = "FILE")]
    map: Vec<PathBuf>,
    /// Leaves pathfinding, SciPy and pyastar2d out of table, as large sides need
    #[arg(long)]
    no_slow_peers: bool,
    /// Passed by `cargo bench`, and not by `cargo test`.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn side_or(&self, default: u64) -> u64 {
        self.side.unwrap_or(default) | 1
    }

    fn side(&self) -> u64 {
        self.side_or(4097)
    }

    fn shapes(&self) -> Vec<Shape> {
        self.family.map_or(Shape::ALL.to_vec(), |one| vec![one])
    }
}

type Section = fn(&Options) -> Result;

const SECTIONS: [(&str, Section); 17] = [
    ("table", table::run),
    ("cliffs", cliffs::run),
    ("sweep", sweep::run),
    ("costs", costs::run),
    ("fit", fit::run),
    ("stop", stop::run),
    ("growth", scale::growth),
    ("huge", scale::huge),
    ("bands", bands::run),
    ("huge-bands", bands::huge),
    ("observe", observe::run),
    ("near", embed::near),
    ("batch", embed::batch),
    ("scenario", scenario::run),
    ("matrix", routes::matrix),
    ("waypoints", routes::waypoints),
    ("readers", readers::run),
];

fn run(options: &Options) -> Result {
    if let Some(vectors) = options.vectors {
        measure::use_vectors(vectors)?;
    }
    let mut parts = options.sections.splitn(2, |word| word == "images");
    let mut names: Vec<&str> = parts.next().into_iter().flatten().map(String::as_str).collect();
    let files: Option<Vec<PathBuf>> = parts.next().map(|all| all.iter().map(Into::into).collect());
    if options.sections.is_empty() {
        names = vec!["table", "cliffs", "stop", "growth"];
    }
    if files.as_ref().is_some_and(Vec::is_empty) {
        return Err("images needs at least one file".into());
    }
    let find = |name| match SECTIONS.iter().find(|section| section.0 == name) {
        Some(section) => Ok(section.1),
        None => Err(format!("{name:?} is not a section: see --help").into()),
    };
    for section in names.into_iter().map(find).collect::<Result<Vec<_>>>()? {
        section(options)?;
    }
    files.map_or(Ok(()), |files| images::run(options, &files))
}

fn main() -> ExitCode {
    let options = Options::parse();
    if !options.bench {
        println!("skipped: run `cargo bench --bench peers`");
    } else if let Err(error) = run(&options) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
