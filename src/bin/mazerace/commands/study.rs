//! `mazerace study`: run many searches on many mazes, and report what they show.

use crate::io::{interrupt, output};
use crate::pages::study::{self as report, Results};
use crate::study::args::Args;
use crate::study::folder::{self, Folder};
use crate::study::plan::Plan;
use crate::study::record::Record;
use crate::study::sweep::{self, Ending};
use crate::summary::units::count;
use crate::{Exit, Result};

pub fn run(args: &Args) -> Result<Exit> {
    let figures = report::figure_names();
    folder::check(&args.out, &figures, args.force)?;
    let plan = Plan::new(args)?;
    if let Some(warning) = &plan.warning {
        output::say(format!("warning: {warning}"));
    }
    let mut folder = Folder::create(&args.out, &figures, &args.files)?;
    let mut record = Record::new(&plan);
    folder.write(folder::RECORD, &record.json())?;

    let mut runs = Vec::new();
    let (ending, _) = interrupt::cancellable(|token| {
        sweep::sweep(&plan, token, |run| Ok(folder.append(&plan, runs.push_mut(run))?))
    });
    let ending = ending?;
    let results = Results { plan: &plan, runs: &runs };
    let rows = runs.iter().filter(|run| run.is_trial()).count() as u64;
    record.end(&ending, rows);
    folder.write(folder::RECORD, &record.json())?;

    let (table, page) = (args.out.join(folder::RUNS), args.out.join(folder::REPORT));
    let written = format!("{} in {}", count(rows, "run"), table.display());
    if let Ending::Wrong(fault) = ending {
        output::say(format!("error: {fault}\nThe study stopped with {written}."));
        return Ok(Exit::NoPath);
    }
    report::write(&results, &record, &folder)?;
    let (verdict, exit) = match ending {
        Ending::Interrupted => ("Interrupted with", Exit::Interrupted),
        _ => ("Recorded", Exit::Done),
    };
    output::print(&format!(
        "{}{verdict} {written}, every path verified. The report is {}.\n",
        report::summary(&results),
        page.display()
    ))?;
    Ok(exit)
}
