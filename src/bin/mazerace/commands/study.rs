//! `mazerace study`: run many searches on many mazes, and report what they show.

use std::path::Path;

use mazerace::format::{ReadError, ReadOptions};
use mazerace::generate::Family;
use mazerace::study::{Study, StudyError};
use mazerace::{Algorithm, StepCost};

use crate::args::budget::Budget;
use crate::args::study::Args;
use crate::io::progress::{Stage, Unit};
use crate::io::{clash, input, interrupt, output};
use crate::summary::units::count;
use crate::{Exit, Result};

pub fn run(args: &Args) -> Result<Exit> {
    check_folder(args)?;
    check_flags(args)?;
    let mut study = design(args)?.on_warning(|warning| output::say(format!("warning: {warning}")));
    let options = args.reading.options().starts(args.start.clone()).exits(args.exit.clone());
    for (index, file) in args.files.iter().enumerate() {
        if !args.files[..index].contains(file) {
            study = with_file(study, args, file, &options).map_err(|e| input::named(file, e))?;
        }
    }

    let stage = Stage::begin("studying", Unit::Rows);
    let study = study.on_progress(stage.callback());
    let (summary, _) = interrupt::cancellable(|token| study.cancel_token(token).run(&args.out));
    drop(stage);
    let written =
        |runs| format!("{} in {}", count(runs, "run"), args.out.join("runs.csv").display());
    if let Err(StudyError::Wrong { fault, runs, .. }) = summary {
        output::say(format!("error: {fault}\nThe study stopped with {}.", written(runs)));
        return Ok(Exit::NoPath);
    }
    let summary = summary?;
    let (verdict, exit) = match summary.is_complete() {
        true => ("Recorded", Exit::Done),
        false => ("Interrupted with", Exit::Interrupted),
    };
    output::print(&format!(
        "{summary}{verdict} {}, every path verified. The report is {}.\n",
        written(summary.runs()),
        args.out.join("report.html").display()
    ))?;
    Ok(exit)
}

/// Fails if the study would lose an earlier one, or one of its own mazes.
fn check_folder(Args { out, force, files, .. }: &Args) -> Result<()> {
    if output::is_stdout(out) || (out.exists() && !out.is_dir()) {
        return Err(format!("--out needs a folder, and {} is not one", out.display()).into());
    }
    for earlier in Study::earlier_files(out) {
        if !force {
            let advice = "give another --out, or --force to replace the earlier study";
            return Err(format!("{} exists: {advice}", earlier.display()).into());
        }
        files.iter().try_for_each(|maze| clash::check(maze, &[("--out", &earlier)]))?;
    }
    Ok(())
}

/// Fails if a flag would change nothing.
fn check_flags(args: &Args) -> Result<()> {
    let has_usual_families = args.files.is_empty() && args.terrain.is_empty();
    let generates = has_usual_families || !args.family.is_empty() || !args.terrain.is_empty();
    let for_generated = [
        ("--size", !args.size.is_empty()),
        ("--loops", !args.loops.is_empty()),
        ("--mazes", args.mazes.is_some()),
        ("--seed", args.seed.is_some()),
    ];
    if let Some((flag, _)) = for_generated.iter().find(|(_, is_given)| *is_given && !generates) {
        return Err(format!("{flag} applies to generated mazes, not to files: add --family").into());
    }
    let has_braided =
        args.family.contains(&Family::Braided) || args.family.is_empty() && has_usual_families;
    let has_costs = args.reading.costs || !args.terrain.is_empty();
    if !args.loops.is_empty() && !has_braided {
        Err("--loops applies to braided only: add it to --family".into())
    } else if args.warmup.is_some() && args.threads.is_empty() && !args.simulate.is_empty() {
        Err("--warmup applies to real threads only: add --threads".into())
    } else if args.movement.movement().pricing() != StepCost::default() && !has_costs {
        Err("--step-cost applies to cost maps only: add --terrain, or files with --costs".into())
    } else {
        Ok(())
    }
}

fn design(args: &Args) -> Result<Study<'static>> {
    let mut study = Study::new()
        .families(args.family.clone())
        .terrains(args.terrain.clone())
        .sizes(args.size.clone())
        .loops(args.loops.clone())
        .movement(args.movement.movement())
        .algorithms(args.algo.clone())
        .tune(args.tune.knobs()?)
        .threads(args.threads.clone())
        .simulate(args.simulate.clone())
        .schedule_seed(args.schedule_seed)
        .repeats(args.repeats)
        .replace(args.force);
    for (name, values) in &args.vary {
        study = study.vary(name, values.split(','));
    }
    if let Some(mazes) = args.mazes {
        study = study.mazes(mazes);
    }
    if let Some(seed) = args.seed {
        study = study.seed(seed);
    }
    if let Some(warmup) = args.warmup {
        study = study.warmup(warmup);
    }
    if let Some(vectors) = args.vectors.vectors {
        study = study.vectors(vectors);
    }
    Ok(study)
}

fn with_file<'a>(
    study: Study<'a>,
    args: &Args,
    file: &Path,
    options: &ReadOptions,
) -> Result<Study<'a>, ReadError> {
    let is_plain = !args.reading.costs && args.movement.movement().corners().is_none();
    let reference = if is_plain { Algorithm::Bfs } else { Algorithm::Dijkstra };
    let fits = Budget::default().searches(&[reference], 0);
    let maze = input::read(file, &options.clone().admit_with_costs(fits))?;
    let (starts, exits) = (maze.starts()?.cells().to_vec(), maze.exits()?.cells().to_vec());
    Ok(study.maze(&input::name(file), maze.into_grid(), &starts, &exits))
}
