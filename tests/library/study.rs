use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use mazerace::study::{Answer, Search, Study, StudyError, Terrain, Trial};
use mazerace::{Algorithm, CancelToken, Corners, Grid, Heading, Movement, Path, Point};

/// It answers with the same steps from the start, whatever it is asked.
struct Fixed {
    name: &'static str,
    steps: Option<&'static [Heading]>,
    is_shortest: bool,
}

const STRAIGHT: &[Heading] = &[Heading::East, Heading::East];
const ROUND: &[Heading] = &[Heading::South, Heading::East, Heading::East, Heading::North];

fn mine(steps: &'static [Heading]) -> Fixed {
    Fixed { name: "mine", steps: Some(steps), is_shortest: false }
}

impl Search for Fixed {
    fn name(&self) -> &str {
        self.name
    }

    fn search(&mut self, trial: &Trial) -> Answer {
        let any = Movement::new().diagonal(Corners::Squeeze);
        let path = self.steps.map(|steps| Path::under(any, trial.starts[0], steps.to_vec()));
        // A second worker gets nothing to do, and a third gets some.
        Answer::new(path, [6, 0, 3].into_iter().take(trial.threads)).shortest(self.is_shortest)
    }

    fn honours(&self, movement: Movement, _: bool) -> bool {
        movement.corners().is_none()
    }
}

fn study_of<'a>(grid: Grid) -> Study<'a> {
    let study = Study::new().maze("yard", grid, &[Point::new(0, 0)], &[Point::new(2, 0)]);
    study.algorithms([Algorithm::Dijkstra]).threads([1]).repeats(2)
}

fn study<'a>() -> Study<'a> {
    study_of(Grid::from_open_fn(3, 2, |_| true).unwrap())
}

/// The rows of the search `mine`, with these columns.
fn columns(file: std::path::PathBuf, names: &[&str]) -> Vec<String> {
    let rows = csv::Reader::from_path(file).unwrap().into_deserialize();
    let rows = rows.map(Result::<HashMap<String, String>, _>::unwrap);
    let line = |row: HashMap<String, String>| {
        names.iter().map(|&name| row[name].clone()).collect::<Vec<_>>().join(" ")
    };
    let mut lines: Vec<_> = rows.filter(|row| row["algorithm"] == "mine").map(line).collect();
    lines.sort();
    lines.dedup();
    lines
}

#[test]
fn a_users_search_gets_rows_tables_and_charts() {
    let folder = tempfile::tempdir().unwrap();
    let study = study().search(mine(ROUND)).threads([1, 2, 3]).simulate([2]);
    let summary = study.run(&folder).unwrap();
    assert_eq!((summary.runs(), summary.is_complete()), (2 * (1 + 3 + 1), true));
    let names = ["mode", "threads", "visited", "shared", "cost_over_least"];
    let rows = columns(folder.path().join("runs.csv"), &names);
    assert_eq!(rows, ["real 1 6 no 2", "real 2 6 no 2", "real 3 9 yes 2"]);
    let rows = columns(folder.path().join("counters.csv"), &["imbalance", "steals_won"]);
    assert_eq!(rows, ["1.000 ", "2.000 "]);

    let table = summary.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        table.contains("mine 2 2/2 - - - - - - mine 3 0/2") && table.contains("+50%"),
        "{table}"
    );
    for file in ["report.html", "real-length.svg", "real-overhead.svg", "real-alone.svg"] {
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().contains("mine"), "{file}");
    }
}

#[test]
fn a_cost_map_is_judged_by_cost_and_not_by_steps() {
    let hill = || study_of(Grid::from_costs(3, 2, &[1, 9, 1, 1, 1, 1], None).unwrap());
    let folder = tempfile::tempdir().unwrap();
    hill().search(Fixed { is_shortest: true, ..mine(ROUND) }).run(&folder).unwrap();
    hill().search(mine(STRAIGHT)).replace(true).run(&folder).unwrap();
    let rows = columns(folder.path().join("runs.csv"), &["cost", "least_cost", "cost_over_least"]);
    assert_eq!(rows, ["10 4 2.5"]);
    let boast = hill().search(Fixed { is_shortest: true, ..mine(STRAIGHT) }).replace(true);
    assert!(boast.run(&folder).unwrap_err().to_string().contains("least cost: 10 and 4"));
}

#[test]
fn a_wrong_answer_ends_the_study() {
    for (search, words) in [
        (Fixed { steps: None, ..mine(ROUND) }, "found no path"),
        (Fixed { is_shortest: true, ..mine(ROUND) }, "disagree"),
        (mine(&[Heading::East]), "not from a start to an exit"),
        (mine(&[Heading::SouthEast, Heading::NorthEast]), "diagonal"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let error = study().search(search).run(&folder).unwrap_err();
        let StudyError::Wrong { fault, .. } = error else { panic!("{error}") };
        assert!(fault.starts_with("mine with 1") && fault.contains(words), "{fault}");
        assert!(!folder.path().join("report.html").exists());
    }
}

#[test]
fn a_design_that_cannot_run_is_refused_before_anything_is_written() {
    let named = |name| study().search(Fixed { name, ..mine(ROUND) });
    let race = || study().algorithms([Algorithm::Race]);
    let cell = || Grid::from_open_fn(1, 1, |_| true).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (study, words) in [
        (named("<b>"), "cannot name"),
        (named(""), "cannot name"),
        (named("race"), "another search"),
        (named("mine").search(mine(ROUND)), "another search"),
        (named("mine").threads([]).simulate([4]), "cannot be simulated"),
        (named("mine").movement(Movement::new().diagonal(Corners::Cut)), "does not honour"),
        (race().terrains([Terrain::Noise]), "race cannot search with costs"),
        (race().vary("burst", [0]), "burst cannot be"),
        (race().vary("burst", [0; 0]), "no values"),
        (race().vary("burst", 1..40).vary("alone", 1..40), "combinations"),
        (study().vary("burst", [1]), "none of these searches"),
        (study().repeats(0), "0 repeats"),
        (study().simulate([0]), "0 workers"),
        (study().loops([0.5]), "braided"),
        (study().terrains([Terrain::Rough]).sizes([(0, 5)]), "0x5"),
        (study().maze("void", cell(), &[], &[]), "void has no start"),
        (study_of(cell()), "outside"),
    ] {
        let error = study.run(folder.path().join("out")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(!folder.path().join("out").exists());

    study().run(&folder).unwrap();
    let error = study().run(&folder).unwrap_err();
    assert!(matches!(error, StudyError::Io(error) if error.kind() == ErrorKind::AlreadyExists));
}

#[test]
fn the_default_study_has_a_large_size_if_it_has_several_threads() {
    let token = CancelToken::new();
    token.cancel();
    for (threads, mazes) in [(&[1][..], 60), (&[1, 2], 69)] {
        let folder = tempfile::tempdir().unwrap();
        let study = Study::new().threads(threads.to_vec()).cancel_token(&token);
        assert!(!study.run(&folder).unwrap().is_complete());
        let record = fs::read_to_string(folder.path().join("study.json")).unwrap();
        assert!(record.contains(&format!("\"mazes\": {mazes},")), "{record}");
    }
}

#[test]
fn a_busy_machine_is_warned_of_if_anything_is_timed() {
    let (folder, heard) = (tempfile::tempdir().unwrap(), RefCell::new(Vec::new()));
    let (cores, is_over) = (mazerace::Solver::new().threads(), AtomicBool::new(false));
    let [timed, simulated] = std::thread::scope(|scope| {
        for _ in 0..4 * cores {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let timed = study().algorithms([Algorithm::Race]).threads([cores]);
        let timed = timed.on_warning(|warning| heard.borrow_mut().push(warning.to_owned()));
        let simulated = study().threads([]).simulate([1]).run(folder.path().join("simulated"));
        let summaries = [timed.run(&folder), simulated];
        is_over.store(true, Relaxed);
        summaries
    });
    assert_eq!(timed.unwrap().warnings(), *heard.borrow());
    assert!(simulated.unwrap().warnings().is_empty());
    for file in ["report.html", "study.json"] {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains("The machine is busy") && heard.borrow().len() == 1, "{file}");
    }
}
