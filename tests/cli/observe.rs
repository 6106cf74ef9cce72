use serde_json::{Value, json};

use crate::Folder;

/// It holds a maze that is large enough for a race to wake its workers.
fn folder() -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.run("generate kruskal --size 1501x1501 --seed 1 -o big.pbm").code, 0);
    folder
}

fn sum(list: &Value, key: &str) -> f64 {
    list.as_array().unwrap().iter().map(|item| item[key].as_f64().unwrap()).sum()
}

#[test]
fn the_counters_add_up() {
    let folder = folder();
    let report =
        |words| folder.run(&format!("{words} big.pbm --stats --json")).reports(0, json!({}));
    for words in ["solve --algo race --threads 3", "reach --simulate 3", "solve --threads 3"] {
        let report = report(words);
        let stats = &report["stats"];
        let (workers, duration) = (&stats["workers"], stats["duration_ms"].as_f64().unwrap());
        assert_eq!(sum(workers, "cells"), report["visited"], "{words}");
        assert!((sum(workers, "busy_ms") + sum(workers, "idle_ms") - 3.0 * duration).abs() < 1e-6);
        assert_eq!(stats["simulated"], words.contains("simulate"));
        assert_eq!(stats["finish"]["winner"].is_u64(), words.contains("race"), "{words}");
    }
    let bfs = report("solve --algo par-bfs");
    assert_eq!(sum(&bfs["stats"]["frontier"], "cells"), bfs["visited"]);
    let unobserved = json!({"stats": null, "simulation": null, "compared": null});
    folder.run("solve big.pbm --json").reports(0, unobserved);
}

#[test]
fn the_summary_has_a_row_for_each_of_a_few_workers_and_the_spread_of_many() {
    let folder = folder();
    let race = |flags| folder.run(&format!("solve big.pbm --algo race --stats {flags}"));
    race("--threads 3").says(0, "\nCounters").says(0, "\n       2  ").says(0, "winner    worker");
    let many = race("--simulate 1024");
    assert!(many.says(0, "\n  median  ").stdout.lines().count() < 20);
    assert!(!many.stdout.contains("called no others"));
    folder.run("solve maze.txt --algo race --simulate 4").says(0, "Worker 0 called no others");
    folder.run("solve maze.txt --algo bfs --stats").says(0, "8 levels from the start, at most 4");
}

#[test]
fn a_simulation_repeats_exactly_and_is_labelled_everywhere() {
    let folder = folder();
    let race = "solve big.pbm --algo race --simulate 8 --stats --trace t.json --replay r.html";
    let run = |seed| {
        let run = folder.run(&format!("{race} --schedule-seed {seed} --moves m --json"));
        let report = run.reports(0, json!({"threads": 8}));
        assert_eq!(report["simulation"]["schedule_seed"], seed);
        (report["stats"].clone(), ["m", "t.json", "r.html"].map(|name| folder.text(name)))
    };
    let (stats, files) = run(5);
    assert!(run(5) == (stats.clone(), files.clone()));
    assert_ne!(run(6).0, stats);
    assert!(files[1..].iter().all(|file| file.contains("race on 8 simulated workers")));
    let summary = folder.run(race);
    for words in ["8 simulated workers", "to simulate", "simulated work ", "Simulated counters"] {
        summary.says(0, words);
    }
}

#[test]
fn the_trace_has_a_thread_for_each_worker_and_agrees_with_the_counters() {
    let folder = folder();
    let run =
        folder.run("solve big.pbm --compare race,bfs --simulate 4 --trace t.json --stats --json");
    let report = run.reports(0, json!({"algorithm": "race"}));
    let trace: Value = serde_json::from_str(&folder.text("t.json")).unwrap();
    let named = |pid: u64, name: &str| -> Vec<Value> {
        let events = trace["traceEvents"].as_array().unwrap().iter();
        events.filter(|event| event["pid"] == pid && event["name"] == name).cloned().collect()
    };
    assert_eq!([1, 2].map(|pid| named(pid, "thread_name").len()), [4, 1]);
    assert_eq!([1, 2].map(|pid| named(pid, "win").len()), [1, 0]);
    let workers = &report["stats"]["workers"];
    assert_eq!(named(1, "steal").len() as f64, sum(workers, "steals_won"));
    assert!((sum(&named(1, "busy").into(), "dur") / 1e3 - sum(workers, "busy_ms")).abs() < 1e-6);
}

#[test]
fn the_first_of_the_compared_searches_gives_the_path() {
    let folder = Folder::new();
    let run = folder.run("solve maze.txt --compare bfs,dfs,recursive --moves m --json");
    let report = run.reports(0, json!({"algorithm": "bfs"}));
    assert_eq!(report["compared"][1]["algorithm"], "recursive");
    assert_eq!(folder.text("m"), "SEESSS\n");
    folder.run("solve maze.txt --compare bfs,dfs").says(0, "  bfs on 1").says(0, "  dfs on 1");
}

#[test]
fn a_search_that_finds_no_path_is_still_written() {
    let folder = Folder::new();
    folder.run("solve maze.txt --start 0,0 --replay r.html").says(1, "the start is a wall");
    assert!(folder.text("r.html").contains("the start is a wall"));
    folder.run("solve maze.txt --timeout 0 --trace t.json").says(3, "Timed out");
    assert!(folder.text("t.json").contains("thread_name"));
}

#[test]
fn flags_that_cannot_be_obeyed_are_refused() {
    let folder = Folder::new().with("maze.json", "[[0]]");
    for (words, message) in [
        ("maze.txt --simulate 1025", "from 1 to 1024"),
        ("maze.txt --simulate 4 --threads 2", "cannot be used with"),
        ("maze.txt --schedule-seed 1", "--simulate"),
        ("maze.txt --compare race,bfs --algo dfs", "cannot be used with"),
        ("maze.txt --compare race,bsf", "bsf"),
        ("maze.txt --compare bfs,bfs,bfs,bfs,bfs,bfs,bfs,bfs,bfs", "up to 8"),
        ("maze.txt --replay film.gif", "--replay writes .html, not .gif"),
        ("maze.txt --trace out --replay out", "name the same file"),
        ("maze.txt --trace - --json", "both need standard output"),
        ("maze.json --trace maze.json", "names the maze itself"),
    ] {
        folder.run(&format!("solve {words}")).says(2, message);
    }
    assert_eq!(folder.file_count(), 2);
}
