//! The default budget, under a limit on address space.

use std::process::Command;

use serde_json::json;

use crate::{Folder, Run, open_ground};

const CORNERS: &str = "--start 0,0 --exit 3999,3999";

/// Runs the program in this many MiB of address space.
fn capped(folder: &Folder, mebibytes: u64, words: &str) -> Run {
    let script = format!("ulimit -v {}; exec \"$0\" {words}", mebibytes << 10);
    let mut shell = Command::new("sh");
    shell.current_dir(&folder.0).args(["-c", &script, env!("CARGO_BIN_EXE_mazerace")]);
    shell.output().unwrap().into()
}

#[test]
fn a_search_whose_stack_may_not_fit_is_refused() {
    let folder = Folder::new().with("open.pbm", open_ground(4000, 4000));
    for algorithm in ["recursive", "dfs", "race-cells"] {
        capped(&folder, 256, &format!("solve open.pbm {CORNERS} --algo {algorithm}"))
            .says(2, "needs a memory budget");
    }
    for flags in ["--algo auto --threads 2", "--algo bfs"] {
        capped(&folder, 256, &format!("solve open.pbm {CORNERS} {flags}")).says(0, "7,998 steps");
    }
}

#[test]
fn a_maze_that_does_not_fit_goes_by_bands() {
    let folder = Folder::new().with("open.pbm", open_ground(20_000, 20_000));
    // An arena for each of so many threads would take all of the address space.
    for threads in [1, 8] {
        let run =
            capped(&folder, 256, &format!("solve open.pbm {CORNERS} --threads {threads} --json"));
        assert_eq!(run.code, 0, "{}", run.stderr);
        let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(report["algorithm"], json!("bands"));
    }

    capped(&folder, 256, &format!("solve open.pbm {CORNERS} --draw a.png --visited"))
        .says(2, "--visited needs it whole");
}

#[test]
fn fields_and_new_mazes_are_held_to_it() {
    let folder = Folder::new().with("open.pbm", open_ground(8000, 8000));
    capped(&folder, 256, "distances open.pbm --start 0,0 -o field.npy")
        .says(2, "needs a memory budget");
    capped(&folder, 256, "generate kruskal --size 10001x10001 --seed 1 -o new.pbm")
        .says(2, "families that fit");
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn a_batch_has_only_the_workers_that_its_own_search_has_room_for() {
    // Each search keeps a frame for every cell, so eight at once would abort.
    let queries = "0,0,0,1\n".repeat(8);
    let folder = Folder::new().with("open.pbm", open_ground(1400, 1400)).with("queries", queries);
    let run = capped(&folder, 256, "batch open.pbm queries --algo recursive --threads 8");
    assert_eq!(run.says(0, "found").stdout.matches("found").count(), 8);
}

/// A maze whose grid takes 2 MiB, so that its searches are counted by stages.
fn large(family: &str) -> Folder {
    let folder = Folder::new();
    let run = folder.run(&format!("generate {family} --size 4001x4001 --seed 1 -o maze.pbm"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    folder
}

#[test]
fn a_search_that_fits_runs_in_memory_though_the_worst_would_not() {
    let folder = large("eller");
    let steps = &folder.run("solve maze.pbm --json").reports(0, json!({}))["steps"];
    let run = folder.run("solve maze.pbm --memory 8MiB --algo tree --threads 2 --json");
    run.reports(0, json!({"algorithm": "tree", "steps": steps}));
    // There is no room for the planes of any other search.
    let run = folder.run("solve maze.pbm --memory 5900KiB --threads 1 --json");
    run.reports(0, json!({"algorithm": "skeleton", "steps": steps}));
}

#[test]
fn a_search_that_outgrows_the_budget_begins_again_from_disk() {
    let folder = large("braided");
    let ends = "--start 1,1 --exit 801,801 --memory 7MiB";
    let whole = folder.run("solve maze.pbm --start 1,1 --exit 801,801 --json");
    let steps = &whole.reports(0, json!({"bands": null}))["steps"];
    let run = folder.run(&format!("solve maze.pbm {ends} --json --draw a.txt --crop 0,0,2x2"));
    run.reports(0, json!({"algorithm": "bands", "shortest": true, "steps": steps}));
    assert_eq!(folder.text("a.txt"), "##\n#S\n");
    folder.run(&format!("solve maze.pbm {ends} --algo tree")).says(2, "tree needs it whole");
    folder.run(&format!("solve maze.pbm {ends} --stats")).says(2, "needs it whole");
}
