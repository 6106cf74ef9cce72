//! `mazerace solve`: find a path.

use std::path::PathBuf;
use std::time::Instant;

use mazerace::file::{FileSolver, Loaded, Opened, Work};
use mazerace::format::{Frame, PbmFile};
use mazerace::{Algorithm, Error, Order, Query};

use crate::args::budget::Budget;
use crate::args::draw::{DrawArgs, Drawing};
use crate::args::movement::{BoundArgs, MovementArgs};
use crate::args::observe::ObserveArgs;
use crate::args::open::{leave_on_disk, open};
use crate::args::route::RouteArgs;
use crate::args::search::SearchArgs;
use crate::args::tune::TuneArgs;
use crate::args::values;
use crate::io::coordinates::Coordinates;
use crate::io::input::{ExitArgs, MazeArgs};
use crate::io::moves;
use crate::io::output::{self, Output};
use crate::io::outputs::Outputs;
use crate::io::pieces::Pieces;
use crate::io::progress::{Stage, Unit};
use crate::{Exit, Result, pages, summary};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazerace solve maze.png --draw solved.png
  mazerace solve maze.txt --draw - --visited
  mazerace solve terrain.tif --costs --diagonal --start 0,26 --exit 148,485
  mazerace solve floor.yaml --world --start -1.5,0 --exit 4,2.25 --radius 0.2 --waypoints -
  mazerace solve huge.pbm --draw corner.svg --crop 0,0,200x100
  mazerace solve huge.pbm --memory 512MiB --moves path.txt
  mazerace solve maze.png --compare race,par-bfs --simulate 8 --replay race.html
  mazerace solve maze.pbm --start 1,1 --exit 99,99 --algo race --moves path.txt --json")]
pub struct Args {
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    exits: ExitArgs,
    /// The search; all but race, race-cells, dfs and recursive find a shortest path
    #[arg(long, value_name = "NAME", default_value_t, value_parser = values::algorithms())]
    algo: Algorithm,
    /// Run several searches in place of --algo's one; --replay shows them side by side
    #[arg(long, value_name = "A,B,..", value_delimiter = ',', conflicts_with = "algo", hide_possible_values = true, value_parser = values::algorithms())]
    compare: Vec<Algorithm>,
    /// The order in which recursive, dfs and bfs try a cell's neighbours [default: ESWN]
    #[arg(long, value_name = "LETTERS")]
    order: Option<Order>,
    /// Write the path as one line of NESW letters, parted by spaces with --diagonal; - is standard output
    #[arg(long, value_name = "OUT")]
    moves: Option<PathBuf>,
    /// Write the path's cells as X,Y to a .csv or .json file; - is CSV on standard output
    #[arg(long, value_name = "OUT")]
    path: Option<PathBuf>,
    /// Write the few cells between which straight lines stay in the open, as for --path
    #[arg(long, value_name = "OUT", help_heading = "Routes")]
    waypoints: Option<PathBuf>,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    bound: BoundArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    tune: TuneArgs,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    observe: ObserveArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (moves, cells) = (args.moves.as_deref(), args.path.as_deref());
    let form = cells.map(|name| Coordinates::for_name("--path", name)).transpose()?;
    let lines = args.waypoints.as_deref();
    let lines_form = lines.map(|name| Coordinates::for_name("--waypoints", name)).transpose()?;
    let drawing = args.draw.plan(&args.maze.file, args.budget)?;
    let names = [
        ("--moves", moves),
        ("--path", cells),
        ("--waypoints", lines),
        ("--draw", args.draw.draw.as_deref()),
    ];
    let names = [&names[..], &args.observe.outputs()?].concat();
    let outputs = Outputs::check(&args.maze.file, &names, args.search.json)?;

    let algorithms = if args.compare.is_empty() { &[args.algo][..] } else { &args.compare };
    let mut works: Vec<Work> = algorithms.iter().copied().map(Work::from).collect();
    let for_picture = drawing.as_ref().and_then(Drawing::whole_for);
    works.extend(for_picture.map(|_| Work::Draw));
    let whole_for = for_picture.or(args.observe.observation().map(|_| "observing a search"));
    let whole_for = whole_for.or(args.bound.max_cost.map(|_| "--max-cost"));
    let whole_for = whole_for.or(args.route.copies_for()).or(lines.map(|_| "--waypoints"));
    let whole_for = whole_for.or(args.route.nearest.then_some("--nearest"));
    let knobs = args.tune.knobs_for(algorithms)?;
    let whole_for = whole_for.or((!knobs.is_empty()).then_some("--tune"));
    let movement = args.movement.movement();
    let opened = open(&args.maze, &args.exits, args.budget, movement, &works, whole_for)?;
    let loaded = match opened {
        Opened::InMemory(loaded) => loaded,
        Opened::OnDisk(loaded) => {
            note_unheeded(args, algorithms);
            return from_disk(args, &loaded, loaded.query(), form, drawing, outputs);
        }
    };
    outputs.check_image(&loaded.maze)?;
    let (grid, frame) = (loaded.maze.grid(), args.maze.world.frame(&loaded.maze));
    let (bound, radius) = (args.bound.in_cells(frame), args.route.radius);
    let picture = drawing.as_ref().map(|drawing| drawing.picture(&loaded)).transpose()?;
    let picture = picture.map(|picture| bound.bound_picture(picture.movement(movement)));
    note_unheeded(args, algorithms);
    let (solver, began) = (file_solver(args)?, Instant::now());
    let mut query = bound
        .bound(loaded.query())
        .movement(movement)
        .order(args.order.unwrap_or_default())
        .tune(knobs)
        .nearest(args.route.nearest);
    let searched = args.observe.run(&args.search, query.clone(), algorithms, |query| {
        let mut solver = solver.in_memory(&loaded)?;
        if args.route.copies_for().is_some() {
            solver = solver.memory_budget(args.budget.bytes());
        }
        solver.drive(grid, query, radius.cells(frame), args.route.centred)
    });
    let (runs, exit) = match searched {
        Err(error @ Error::OverBudget { .. }) => {
            drop(picture);
            drop(loaded);
            let whole_for = movement.corners().map(|_| "--diagonal").or(whole_for);
            let Args { maze, exits, budget, .. } = args;
            let loaded = leave_on_disk(maze, exits, *budget, &works, whole_for, error.into())?;
            if let Some(deadline) = args.search.timeout.and_then(|it| began.checked_add(it)) {
                query = query.deadline(deadline);
            }
            return from_disk(args, &loaded, query, form, drawing, outputs);
        }
        searched => searched?,
    };
    let outcome = &runs[0].outcome;

    let mut written = pages::write_observed(&args.observe, &args.maze.file, &loaded, &runs, exit)?;
    let (has_ended, mut waypoints) = (matches!(exit, Exit::Done | Exit::NoPath), Vec::new());
    if let Some(path) = outcome.path().filter(|_| has_ended) {
        written.extend(write_path(args, form, frame, path)?);
        if let Some((name, form)) = lines.zip(lines_form) {
            waypoints = outcome.waypoints(grid)?;
            form.write_cells(&waypoints, frame, written.push_mut(Output::for_result(name)?))?;
        }
    }
    if let Some((drawing, picture)) = drawing.zip(picture).filter(|_| has_ended) {
        let has_fill = outcome.path().is_none() || for_picture.is_some();
        let fitting = if has_fill { radius.inflate(grid, frame)? } else { None };
        let picture = picture.within(fitting.as_ref().unwrap_or(grid))?.waypoints(&waypoints)?;
        written.push(drawing.write_outcome(picture, outcome)?);
    }
    outputs.finish(written, &args.observe.report(&args.search, &loaded, &runs, radius, frame)?)?;
    Ok(exit)
}

/// Says which flags none of the searches will heed.
fn note_unheeded(args: &Args, algorithms: &[Algorithm]) {
    let note = |flag: &str, heeds: fn(Algorithm) -> bool| {
        if !algorithms.iter().copied().any(heeds) {
            let heeding = Algorithm::ALL.iter().copied().filter(|&algorithm| heeds(algorithm));
            let heeding: Vec<_> = heeding.map(Algorithm::name).collect();
            let asked: Vec<_> = algorithms.iter().map(|algorithm| algorithm.name()).collect();
            output::say(format!(
                "note: {flag} changes nothing for {}; it applies to {}",
                asked.join(", "),
                heeding.join(", ")
            ));
        }
    };
    if args.order.is_some() {
        note("--order", Algorithm::heeds_order);
    }
    if args.search.threads.is_some_and(|threads| threads > 1) {
        note("--threads", Algorithm::is_parallel);
    }
}

fn file_solver(args: &Args) -> Result<FileSolver> {
    let mut solver = args.budget.file_solver();
    if let Some(threads) = args.search.threads {
        solver = solver.threads(threads);
    }
    if let Some(vectors) = args.search.vectors.vectors {
        solver = solver.vectors(vectors)?;
    }
    Ok(solver)
}

fn from_disk(
    args: &Args,
    loaded: &Loaded<PbmFile>,
    query: Query,
    form: Option<Coordinates>,
    drawing: Option<Drawing>,
    outputs: Outputs,
) -> Result<Exit> {
    let picture = drawing.as_ref().map(|drawing| drawing.picture_on_disk(loaded)).transpose()?;
    let solver = file_solver(args)?.on_disk()?;
    let stage = Stage::begin("searching from disk", Unit::Rows);
    let query = query.algorithm(args.compare.first().copied().unwrap_or(args.algo));
    let (outcome, interrupted) =
        args.search.limited(query, stage, |query| solver.solve(loaded.maze.grid(), query));
    let outcome = outcome.map_err(|error| args.maze.named(error))?;
    if outcome.path().is_some() && !outcome.is_shortest() {
        let why = "the maze does not fit in memory, and race solved it by bands";
        output::say(format!("warning: {why}: the path may not be shortest"));
    }

    let exit = Exit::of(outcome.status(), interrupted);
    let mut written = match (outcome.path(), exit) {
        (Some(path), Exit::Done) => write_path(args, form, None, path)?,
        _ => Vec::new(),
    };
    if let (Some((drawing, picture)), Exit::Done | Exit::NoPath) = (drawing.zip(picture), exit) {
        written.push(match outcome.path() {
            Some(path) => drawing.write(picture.stored_path(path)?)?,
            None => drawing.write_region(picture)?,
        });
    }
    let report = if args.search.json {
        serde_json::to_string(&summary::report(loaded, &outcome))? + "\n"
    } else {
        let verdict = summary::verdict(loaded, &outcome);
        format!("{verdict}.\n{}{}", summary::understood(loaded), summary::effort(loaded, &outcome))
    };
    outputs.finish(written, &report)?;
    Ok(exit)
}

fn write_path(
    args: &Args,
    form: Option<Coordinates>,
    frame: Option<Frame>,
    path: &impl Pieces,
) -> Result<Vec<Output>> {
    let mut written = Vec::new();
    if let Some(name) = &args.moves {
        moves::write(path, written.push_mut(Output::for_result(name)?))?;
    }
    if let Some((name, form)) = args.path.as_deref().zip(form) {
        form.write(path, frame, written.push_mut(Output::for_result(name)?))?;
    }
    Ok(written)
}
