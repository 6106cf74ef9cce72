//! `report.html`: one page, with no script and nothing to fetch.

use html_escape::{encode_double_quoted_attribute, encode_text};
use serde_json::Value;

use super::figures::Figure;
use super::{Results, table};
use crate::report::count;
use crate::study::plan::{Mode, Plan};
use crate::study::record::Record;

pub struct Drawn {
    pub mode: Mode,
    pub figure: &'static Figure,
    pub svg: String,
}

pub fn page(results: &Results, record: &Record, drawn: &[Drawn]) -> String {
    let has_both = results.modes().count() > 1;
    let link = |mode: Mode| format!("<a href=\"#{}\">{}</a>", mode.name(), table::heading(mode));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>mazerace study</title>\n\
         <style>\n{}</style>\n<h1>mazerace study</h1>\n{}<nav>{}</nav>\n{}</html>\n",
        include_str!("page.css"),
        preface(results, record),
        results.modes().filter(|_| has_both).map(link).collect::<String>(),
        results.modes().map(|mode| section(results, mode, drawn)).collect::<String>(),
    )
}

fn preface(results: &Results, record: &Record) -> String {
    let (facts, plan) = (&record.facts, results.plan);
    let word = |value: &Value| value.as_str().unwrap_or("unknown").to_owned();
    let arguments = facts["arguments"].as_array().into_iter().flatten();
    let (machine, rows) = (&facts["machine"], facts["rows"].as_u64().unwrap_or(0));
    let (processor, system) = (word(&machine["processor"]), word(&machine["system"]));
    let design = format!(
        "{} of {}, {} of each search on each. Every path was verified, and its cost compared with \
         that of a textbook search.",
        count(plan.order().count() as u64, "maze"),
        count(plan.kinds.len() as u64, "kind"),
        count(plan.repeats, "repeat"),
    );
    let command = [&facts["program"]].into_iter().chain(arguments).map(|it| quoted(word(it)));
    let entries = [
        ("Command", command.collect::<Vec<_>>().join(" ")),
        ("Design", design),
        ("Movement", plan.rule()),
        ("Tuning", tuning(plan)),
        ("Runs", format!("{} in {} s", count(rows, "run"), facts["seconds"])),
        ("Machine", format!("{processor}, {}, {system}", count(plan.cores as u64, "core"))),
        ("Version", format!("{}, {} build", word(&facts["version"]), word(&facts["build"]))),
    ];
    let entries = entries.map(|(name, text)| format!("<dt>{name}<dd>{}\n", encode_text(&text)));
    let cut_short = (rows < plan.rows()).then(|| {
        format!("The study was interrupted after {rows} of {}.", count(plan.rows(), "run"))
    });
    let handovers = Some(results.handovers().join(" ")).filter(|notes| !notes.is_empty());
    let warnings = cut_short.into_iter().chain(record.warnings.clone()).chain(handovers);
    let warnings: String =
        warnings.map(|text| format!("<p class=\"warning\">{}</p>\n", encode_text(&text))).collect();
    format!("<dl>\n{}</dl>\n{warnings}", entries.concat())
}

/// A word as a POSIX shell must be given it.
fn quoted(word: String) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.,/:=+@%".contains(letter);
    // zsh expands a word that begins with `=`.
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word;
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn tuning(plan: &Plan) -> String {
    let varies = plan.entrants.iter().any(|entrant| entrant.label != entrant.name);
    match (plan.knobs.is_empty(), varies) {
        (true, false) => "the defaults".into(),
        (true, true) => "as each search's name says".into(),
        (false, false) => plan.knobs.to_string(),
        (false, true) => format!("{}, and as each search's name says", plan.knobs),
    }
}

fn section(results: &Results, mode: Mode, drawn: &[Drawn]) -> String {
    let method = match mode {
        Mode::Real => format!(
            "Times are by the clock, with counters off, after {} on each maze. The searches took \
             turns in a shuffled order, and kept their threads and scratch memory between runs. Load balance, steals and \
             frontiers come from one more run on each maze, with counters on.",
            count(results.plan.warmup, "warm-up run")
        ),
        Mode::Simulated => "Nothing in this section was timed. The real search code ran on one \
            thread, with a seeded scheduler choosing whose turn it was. Paths and counts are exact \
            for that schedule. Times come from a cost model that knows nothing of caches or memory \
            bandwidth."
            .into(),
    };
    let (name, heading) = (mode.name(), table::heading(mode));
    let mut html = format!("<section id=\"{name}\">\n<h2>{heading}</h2>\n<p>{method}</p>\n");
    let drawn: Vec<&Drawn> = drawn.iter().filter(|drawn| drawn.mode == mode).collect();
    for answers in drawn.chunk_by(|a, b| a.figure.question == b.figure.question) {
        html += &format!("<h3>{}</h3>\n", answers[0].figure.question);
        for Drawn { figure, svg, .. } in answers {
            html += &format!(
                "<figure><div role=\"img\" aria-label=\"{}\">{svg}</div>\
                 <figcaption>{}</figcaption></figure>\n",
                encode_double_quoted_attribute(figure.title),
                figure.caption
            );
        }
    }
    html + &numbers(results, mode) + "</section>\n"
}

fn numbers(results: &Results, mode: Mode) -> String {
    let line = |tag: &str, row: &table::Row| {
        let cells = row.iter().map(|cell| format!("<{tag}>{}", encode_text(cell)));
        format!("<tr>{}\n", cells.collect::<String>())
    };
    let shown = |rows: &table::Table| {
        // The second column stays in sight beside the first, so the style needs that one's width.
        let name_width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0);
        format!(
            "<div tabindex=\"0\"><table style=\"--name: {name_width}ch\">\n{}{}</table></div>",
            line("th", &rows[0]),
            rows[1..].iter().map(|row| line("td", row)).collect::<String>()
        )
    };
    let mut html = format!("<h3>The numbers</h3>\n<p>{}</p>\n", table::KEY);
    for (label, tables) in table::blocks(results, mode) {
        let (label, tables) = (encode_text(&label), tables.iter().map(shown).collect::<String>());
        html += &format!("<details open><summary>{label}</summary>{tables}</details>\n");
    }
    html
}
