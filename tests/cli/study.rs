use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::{Value, json};

use crate::{Folder, MAZE};

type Row = HashMap<String, String>;

const SMALL: &str = "study --family braided --size 41x31 --mazes 2 --threads 1 --out out";

fn rows(folder: &Folder, name: &str) -> Vec<Row> {
    let mut table = csv::Reader::from_path(folder.path(name)).unwrap();
    table.deserialize().map(Result::unwrap).collect()
}

fn record(folder: &Folder) -> Value {
    serde_json::from_str(&folder.text("out/study.json")).unwrap()
}

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

#[test]
fn every_combination_has_a_row_and_the_settings_take_turns() {
    let folder = Folder::new();
    let run = folder.run(
        "study --family kruskal,braided --loops 0.02,0.3 --size 41x31,21x21 --algo bfs,race,bfs \
         --threads 2,1 --mazes 2 --repeats 3 --out out",
    );
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(run.stdout.contains("Recorded 108 runs") && run.stdout.contains("counters off"));
    let runs = rows(&folder, "out/runs.csv");
    let key = ["family", "width", "loops", "seed", "algorithm", "threads", "repeat"];
    let keys: HashSet<_> = runs.iter().map(|r| key.map(|k| &r[k])).collect();
    assert_eq!((runs.len(), keys.len()), (108, 108));
    assert_eq!(column(&runs[..9], "repeat").concat(), "111222333");
    let orders: HashSet<_> = runs.chunks(3).map(|round| column(round, "algorithm")).collect();
    assert_eq!(orders.len(), 3);
    for row in &runs {
        assert_eq!([&row["status"], &row["mode"], &row["counters"]], ["found", "real", "off"]);
        assert!(row["search_ms"].parse::<f64>().unwrap() > 0.0);
        if row["family"] == "kruskal" || row["algorithm"] == "bfs" {
            assert_eq!(row["steps"], row["shortest_steps"]);
        }
    }
    assert_eq!(column(&rows(&folder, "out/counters.csv"), "counters"), ["on"; 36]);
    let record = record(&folder);
    assert_eq!((&record["status"], &record["rows"]), (&json!("complete"), &json!(108)));
    assert_eq!(record["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(record["arguments"][2], "kruskal,braided");
}

#[test]
fn generate_remakes_a_rows_maze() {
    for (family, loops) in [("scattered", ""), ("braided", ""), ("braided", "--loops 0.4")] {
        let (folder, size) = (Folder::new(), "--size 61x40");
        let rest = "--algo dfs --mazes 2 --repeats 1 --out out";
        folder.run(&format!("study --family {family} {size} {loops} {rest}")).says(0, "2 runs");
        for row in rows(&folder, "out/runs.csv") {
            let seed = &row["seed"];
            folder.run(&format!("generate {family} {size} {loops} --seed {seed} -o m.pbm"));
            let number = |name: &str| row[name].parse::<u64>().unwrap();
            let expected = json!({"steps": number("steps"), "visited": number("visited")});
            folder.run("solve m.pbm --algo dfs --json").reports(0, expected);
            folder.run("solve m.pbm --json").reports(0, json!({"steps": number("shortest_steps")}));
        }
    }
}

#[test]
fn a_simulation_repeats_exactly_and_is_never_given_as_a_measurement() {
    let folder = Folder::new();
    let study = "study --family braided --size 801x801 --mazes 1 --algo race-cells --simulate 1,64";
    for out in ["a", "b", "c --schedule-seed 9"] {
        folder.run(&format!("{study} --out {out}")).says(0, "simulated ms");
    }
    assert_eq!(folder.text("a/runs.csv"), folder.text("b/runs.csv"));
    let [runs, others] = ["a/runs.csv", "c/runs.csv"].map(|name| rows(&folder, name));
    assert_ne!(column(&runs, "visited"), column(&others, "visited"));
    assert_eq!(column(&runs, "mode"), ["simulated"; 6]);
    assert_eq!(column(&runs, "search_ms"), [""; 6]);
    assert_eq!(column(&runs, "schedule_seed").concat(), "001122");
    assert!(folder.text("a/simulated-speedup.svg").contains("Simulated: speedup"));
    assert!(!folder.text("a/report.html").contains("Measured"));
}

#[test]
fn the_summary_splits_the_speedup_of_the_rows() {
    let folder = Folder::new();
    let run = folder.run(
        "study --family braided --size 301x301 --mazes 3 --repeats 2 --algo race-cells \
         --simulate 1,8 --tune alone=0 --out out",
    );
    let runs = rows(&folder, "out/runs.csv");
    let gain = |name: &str| {
        let sign = |row: &Row| if row["threads"] == "1" { 1.0 } else { -1.0 };
        let logs = runs.iter().map(|row| sign(row) * row[name].parse::<f64>().unwrap().ln());
        (logs.sum::<f64>() / 6.0).exp()
    };
    let (speedup, fewer) = (gain("simulated_span_ms"), gain("visited"));
    let lines = run.stdout.lines().filter(|line| line.contains("race-cells"));
    let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    let [_, answers, gains] = &lines[..] else { panic!("{}", run.stdout) };
    let expected = [speedup, fewer, speedup / fewer].map(|gain| format!("{gain:.2}"));
    assert_eq!((gains[2], [gains[3], gains[5], gains[6]].map(String::from)), ("0/6", expected));
    assert_eq!(gains[11], format!("{:+.0}%", 100.0 / fewer - 100.0));
    // No hit in three mazes: the interval does not count their six runs.
    assert_eq!(answers[4..6], ["0%", "(0-56)"]);
}

#[test]
fn runs_that_shared_nothing_are_marked_and_show_no_speedup() {
    let folder = Folder::new();
    let run = folder.run("study maze.txt --algo race --threads 1,2 --out out");
    let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("race 2 3/3 - - - - - -"), "{words}");
    assert_eq!(column(&rows(&folder, "out/runs.csv"), "shared"), ["no"; 6]);
    assert!(!folder.path("out/real-speedup.svg").exists());
}

#[test]
fn each_combination_of_knobs_runs_on_the_searches_that_have_them() {
    let folder = Folder::new();
    let study = "study --family braided --size 101x101 --mazes 1 --repeats 1 --simulate 8";
    let knobs = "--tune alone=0 --vary burst=1,default --vary end=oldest,newest";
    let run = folder.run(&format!("{study} --algo race-cells,bfs {knobs} --out out"));
    run.says(0, "; tuned alone=0").says(0, "race-cells burst=1 end=newest");
    let mut runs = rows(&folder, "out/runs.csv");
    runs.sort_by_key(|row| row["tuning"].clone());
    let tunings = "|alone=0 end=newest|alone=0 end=oldest|burst=1 alone=0 end=newest|\
        burst=1 alone=0 end=oldest";
    assert_eq!(column(&runs, "tuning").join("|"), tunings);
    let first = &record(&folder)["plan"]["settings"][0]["tuning"];
    assert_eq!(first, &json!({"burst": 1, "alone": 0, "end": "oldest"}));
    assert!(folder.text("out/report.html").contains("<dt>Tuning<dd>alone=0"));
    assert!(folder.text("out/simulated-time.svg").contains("race-cells burst=1 end=newest"));

    // A row's tuning repeats its run.
    folder.run("generate braided --size 101x101 --seed 1 -o m.pbm");
    assert_eq!(column(&runs, "visited").into_iter().collect::<HashSet<_>>().len(), 5);
    for row in &runs[1..] {
        let tuning = row["tuning"].replace(' ', ",");
        let solve = format!("solve m.pbm --algo race-cells --simulate 8 --tune {tuning} --json");
        folder.run(&solve).reports(0, json!({"visited": row["visited"].parse::<u64>().unwrap()}));
    }
}

#[test]
fn a_tuning_is_recorded_in_every_output_of_a_search() {
    let folder = Folder::new();
    for search in ["solve maze.txt --algo race", "reach maze.txt"] {
        let tuned = format!("{search} --tune victim=random --tune burst=1");
        let words = "burst=1 victim=random";
        folder.run(&format!("{tuned} --trace t.json --replay r.html")).says(0, words);
        assert!(folder.text("t.json").contains(words) && folder.text("r.html").contains(words));
        let tuning = json!({"tuning": {"burst": 1, "victim": "random"}});
        folder.run(&format!("{tuned} --json")).reports(0, tuning);
        folder.run(&format!("{search} --json")).reports(0, json!({"tuning": null}));
        folder.run(&format!("{search} --tune burst=0")).says(2, "use 1 to 65536");
        folder.run(&format!("{tuned} --tune burst=2")).says(2, "set twice");
        assert!(folder.run(&format!("{search} --tune beam=1")).stderr.contains("changes nothing"));
    }
    folder.run("solve --help").says(0, "victim (race, race-cells, tree): Whom");
    folder.run("solve maze.txt --simulate 2").says(0, "parallelism 1.00");
    let folder = folder.with("big.pbm", crate::open_ground(8000, 8000));
    folder.run("solve big.pbm --memory 8MiB --tune beam=1").says(2, "--tune");
}

#[test]
fn diagonals_and_cost_maps_are_studied_with_the_searches_that_can() {
    let folder = Folder::new().with("hill.csv", "1,9,1\n1,1,1\n");
    let small = "--size 40x30 --mazes 2";
    for (flags, searches) in [
        (format!("--family rooms {small} --diagonal"), "astar dijkstra jump sweep"),
        (format!("--terrain smooth,rough {small} --step-cost mean"), "astar dijkstra sweep"),
        (format!("--family rooms {small} --algo skeleton,auto"), "auto skeleton"),
        ("hill.csv --costs --start 0,0 --exit 2,0".into(), "astar dijkstra sweep"),
    ] {
        folder.run(&format!("study {flags} --threads 1 --force --out out")).says(0, "always");
        let runs = rows(&folder, "out/runs.csv");
        let names: BTreeSet<_> = column(&runs, "algorithm").into_iter().collect();
        assert_eq!(Vec::from_iter(names).join(" "), searches);
        assert!(runs.iter().all(|row| row["cost_over_least"] == "1"), "{flags}");
        let is_by_steps = flags.contains("skeleton") || flags.contains("hill");
        assert_eq!(
            runs.iter().all(|row| row["least_cost"] == row["steps"]),
            is_by_steps,
            "{flags}"
        );
    }
}

#[test]
fn files_are_studied_with_or_without_a_path_and_their_names_stay_text() {
    let folder = Folder::new().with("=a,b.txt", MAZE).with("shut.txt", "#####\n#S#E#\n#####\n");
    folder.run("study =a,b.txt shut.txt --algo dfs --repeats 1 --out out").says(0, "no path");
    let runs = rows(&folder, "out/runs.csv");
    assert_eq!(column(&runs, "file"), ["'=a,b.txt", "shut.txt"]);
    assert_eq!(column(&runs, "status"), ["found", "no_path"]);
    assert_eq!(column(&runs, "shortest_steps"), ["6", ""]);
    assert_eq!(column(&runs, "seed"), ["", ""]);

    folder.run("study maze.txt --exit 3,1 --algo bfs --repeats 1 --out near").says(0, "1 run");
    assert_eq!(column(&rows(&folder, "near/runs.csv"), "steps"), ["3"]);
}

#[test]
fn an_earlier_study_is_replaced_only_when_asked() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} --simulate 2")).says(0, "Recorded");
    let (folder, before) = (folder.with("out/notes.txt", "mine"), "out/simulated-time.svg");
    let runs = folder.text("out/runs.csv");
    folder.run(SMALL).says(2, "--force");
    folder.run(&format!("{SMALL} --force --size 2x2")).says(2, "2x2");
    assert!(folder.text("out/runs.csv") == runs && folder.path(before).exists());

    folder.run(&format!("{SMALL} --force --algo bfs")).says(0, "6 runs");
    assert_eq!(rows(&folder, "out/runs.csv").len(), 6);
    assert!(folder.text("out/notes.txt") == "mine" && !folder.path(before).exists());
}

#[test]
fn bad_flags_are_refused_before_anything_is_written() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--family open --loops 0.1", "--loops applies to braided"),
        ("--size 9x9 --loops 2", "loops"),
        ("--size 1000000000x1000000000", "memory"),
        ("--threads 1,0", "from 1 to 1024"),
        ("--repeats 0", "--repeats"),
        ("--schedule-seed 3", "--simulate"),
        ("--simulate 2 --warmup 2", "real threads only"),
        ("--vary burst", "NAME=A,B"),
        ("--vary burst=1,x", "burst cannot be"),
        ("--vary burst=1,2 --tune burst=3", "set twice"),
        ("--algo bfs --tune burst=3", "none of these searches"),
        ("--algo bfs --diagonal", "bfs cannot search with diagonal"),
        ("--terrain hilly", "smooth, noise, rough"),
        ("--step-cost mean", "cost maps only"),
        ("--invert", "<FILE>"),
        ("maze.txt --mazes 3", "--mazes applies to generated"),
        ("maze.txt --start 50,50", "50,50"),
        ("maze.txt missing.png", "missing.png"),
    ] {
        folder.run(&format!("study {flags} --out out")).says(2, words);
    }
    folder.run("study --out maze.txt").says(2, "needs a folder");
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn threads_that_cannot_help_get_a_warning() {
    let folder = Folder::new();
    let run = folder.run("study maze.txt --algo race --threads 1024 --out out");
    assert!(run.code == 0 && run.stderr.starts_with("warning: 1024 threads outnumber"));
    assert!(folder.text("out/report.html").contains("1024 threads outnumber"));
    let run = folder.run("study maze.txt --algo bfs --threads 1,2 --out other");
    assert!(run.code == 0 && run.stderr.contains("each runs with one worker"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_rows_and_reports_on_them() {
    use std::process::Stdio;

    let folder = Folder::new();
    let mut command = folder.command("study --size 201x201 --mazes 100000 --threads 1 --out out");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let so_far = || std::fs::read_to_string(folder.path("out/runs.csv")).unwrap_or_default();
    while so_far().lines().count() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    crate::interrupt::ctrl_c(child).says(130, "Interrupted with");
    let (runs, record) = (rows(&folder, "out/runs.csv"), record(&folder));
    assert!(runs.iter().all(|row| row["status"] == "found"));
    assert_eq!((&record["status"], &record["rows"]), (&json!("interrupted"), &json!(runs.len())));
    assert!(folder.text("out/report.html").contains("was interrupted"));
}

#[test]
fn a_search_that_hands_over_is_not_credited_in_silence() {
    let folder = Folder::new();
    let study = "study --family braided,kruskal --size 65x65 --mazes 2 --repeats 1 --threads 1";
    let run = folder.run(&format!("{study} --algo tree,bi-bfs --out out"));
    let note = "tree handed over to bi-bfs in 2 of 2 runs.";
    assert_eq!(run.says(0, note).stdout.matches("handed over").count(), 1);
    assert!(folder.text("out/report.html").contains(note));
}
