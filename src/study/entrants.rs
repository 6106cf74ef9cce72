//! The searches of a study, each with one setting of the knobs.

use super::plan::{distinct, invalid};
use super::{Search, Study};
use crate::{Algorithm, Error, Grid, Knobs};

const MOST_TUNINGS: usize = 1 << 10;
const LONGEST_NAME: usize = 32;

#[derive(Clone, PartialEq)]
pub struct Entrant {
    pub method: Method,
    pub name: String,
    /// Those that bear on it.
    pub knobs: Knobs,
    /// What tables and charts call it: its name, and its values of the knobs that vary.
    pub label: String,
    pub is_parallel: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    BuiltIn(Algorithm),
    /// Its place among the user's searches.
    Own(usize),
}

/// The built-in searches in their order, then the user's. Each can search every maze.
pub fn entrants(study: &Study, has_costs: bool) -> Result<Vec<Entrant>, Error> {
    let tunings = tunings(study)?;
    let mut entrants = Vec::new();
    for algorithm in algorithms(study, has_costs)? {
        let entrant = |(all, varied): &(Knobs, Knobs)| Entrant {
            method: Method::BuiltIn(algorithm),
            name: algorithm.name().into(),
            knobs: all.heeded_by(algorithm),
            label: format!("{algorithm} {}", varied.heeded_by(algorithm)).trim_end().into(),
            is_parallel: algorithm.is_parallel(),
        };
        entrants.extend(distinct(&tunings.iter().map(entrant).collect::<Vec<_>>()));
    }
    for (knob, _) in tunings.iter().flat_map(|(all, _)| all.iter()) {
        let is_heeded = |entrant: &Entrant| match entrant.method {
            Method::BuiltIn(algorithm) => knob.bears_on(algorithm),
            Method::Own(_) => false,
        };
        if !entrants.iter().any(is_heeded) {
            return invalid(format!("none of these searches has this knob:\n{knob}"));
        }
    }
    for (index, search) in study.own.iter().enumerate() {
        check_own(search.as_ref(), study, has_costs, &entrants)?;
        entrants.push(Entrant {
            method: Method::Own(index),
            name: search.name().into(),
            knobs: Knobs::new(),
            label: search.name().into(),
            is_parallel: search.is_parallel(),
        });
    }
    Ok(entrants)
}

fn algorithms(study: &Study, has_costs: bool) -> Result<Vec<Algorithm>, Error> {
    use Algorithm::*;
    // What a search can do depends only on whether a grid has costs.
    let grid = match has_costs {
        true => Grid::from_costs(1, 1, &[2], None)?,
        false => Grid::solid(1, 1)?,
    };
    let mut algorithms = distinct(&study.algorithms);
    if algorithms.is_empty() {
        algorithms = match study.movement.is_plain_on(&grid) {
            true => vec![Recursive, Dfs, Bfs, Race, RaceCells, ParBfs],
            false => vec![Dijkstra, AStar, Jump, Sweep],
        };
        algorithms.retain(|algorithm| algorithm.honours(&grid, study.movement));
    }
    algorithms.iter().try_for_each(|algorithm| algorithm.check(&grid, study.movement))?;
    Ok(algorithms)
}

/// Each combination of the values that vary: with the fixed knobs, and by itself.
fn tunings(study: &Study) -> Result<Vec<(Knobs, Knobs)>, Error> {
    let mut tunings = vec![(study.knobs.clone(), Knobs::new())];
    let mut names: Vec<&str> = study.knobs.iter().map(|(knob, _)| knob.name()).collect();
    for (name, values) in &study.varied {
        if names.contains(&name.as_str()) {
            return invalid(format!("{name} is set twice"));
        } else if values.is_empty() {
            return invalid(format!("{name} has no values to vary"));
        } else if tunings.len() * values.len() > MOST_TUNINGS {
            return invalid(format!("a study takes up to {MOST_TUNINGS} combinations of knobs"));
        }
        names.push(name);
        for (all, varied) in std::mem::take(&mut tunings) {
            for value in values {
                tunings.push((all.clone().set(name, value)?, varied.clone().set(name, value)?));
            }
        }
    }
    Ok(tunings)
}

fn check_own(
    search: &dyn Search,
    study: &Study,
    has_costs: bool,
    others: &[Entrant],
) -> Result<(), Error> {
    let name = search.name();
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    if !is_plain || name.len() > LONGEST_NAME {
        let rule = "ASCII letters, digits and hyphens, a letter first";
        invalid(format!("{name:?} cannot name a search: use up to {LONGEST_NAME} {rule}"))
    } else if name.parse::<Algorithm>().is_ok() || others.iter().any(|other| other.name == name) {
        invalid(format!("another search is named {name}"))
    } else if !search.honours(study.movement, has_costs) {
        invalid(format!("{name} does not honour this study's moves or costs: see Search::honours"))
    } else if study.threads.is_empty() && !study.simulate.is_empty() {
        invalid(format!("{name} cannot be simulated: give the study real threads too"))
    } else {
        Ok(())
    }
}
