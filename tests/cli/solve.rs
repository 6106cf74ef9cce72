use mazerace::format::ReadOptions;
use mazerace::{Algorithm, Point, Query, Solver};
use serde_json::json;

use crate::{Folder, MAZE};

#[test]
fn the_summary_gives_the_path_and_why_its_ends_were_taken() {
    Folder::new()
        .run("solve maze.txt --exit 3,4")
        .says(0, "Found a shortest path: 6 steps from 1,0 to 3,4.")
        .says(0, "7x5 text; walls are '#'")
        .says(0, "start   1,0 (a gap in the outer wall)")
        .says(0, "exit    3,4 (from --exit)")
        .says(0, "to search");
}

#[test]
fn json_gives_the_result_and_what_was_understood() {
    let maze = ReadOptions::new().read(MAZE.as_bytes()).unwrap();
    let query = Query::new(Point::new(1, 0), Point::new(3, 4)).algorithm(Algorithm::ParBfs);
    let outcome = Solver::with_threads(3).unwrap().solve(maze.grid(), &query).unwrap();
    let expected = json!({
        "status": "found", "reason": null, "steps": 6, "shortest": true,
        "start": [1, 0], "exit": [3, 4],
        "algorithm": outcome.algorithm().name(), "threads": outcome.threads(),
        "width": 7, "height": 5, "format": "text", "walls": "'#'",
        "start_source": "gap", "exit_source": "gap", "margin_blocked": false, "tuning": null,
    });
    let run = Folder::new().run_with_stdin("solve - --json --algo par-bfs --threads 3", MAZE);
    let report = run.reports(0, expected);
    for key in ["visited", "load_ms", "search_ms"] {
        assert!(report[key].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn every_algorithm_writes_moves_that_verify() {
    let folder = Folder::new();
    for algorithm in Algorithm::ALL {
        folder
            .run(&format!("solve maze.txt --algo {algorithm} --moves {algorithm}"))
            .says(0, "Found");
        folder.run(&format!("verify maze.txt --moves {algorithm}")).says(0, "Valid");
    }
}

#[test]
fn the_order_steers_a_textbook_search() {
    let folder = Folder::new();
    folder.run("solve maze.txt --algo recursive").says(0, "not proven shortest: 10 steps");
    folder.run("solve maze.txt --algo recursive --order SENW").says(0, "6 steps");
}

#[test]
fn of_several_ends_the_nearest_pair_is_reported() {
    Folder::new()
        .run("solve maze.txt --json --start 1,0 --start 5,1 --exit 1,3 --exit 5,3")
        .reports(0, json!({"steps": 2, "start": [5, 1], "exit": [5, 3]}));
}

#[test]
fn no_path_is_exit_code_1_with_its_reason() {
    let folder = Folder::new().with("sealed.txt", "S#E");
    let cases = [
        ("sealed.txt", "unreachable"),
        ("maze.txt --start 0,0", "start_is_wall"),
        ("maze.txt --exit 0,0", "exit_is_wall"),
    ];
    for (words, reason) in cases {
        let expected =
            json!({"status": "no_path", "reason": reason, "steps": null, "shortest": false});
        folder.run(&format!("solve {words} --json")).reports(1, expected);
    }
    folder.run("solve sealed.txt").says(1, "No path: no exit can be reached.");
}

#[test]
fn a_timeout_is_exit_code_3() {
    let folder = Folder::new();
    folder.run("solve maze.txt --timeout 0 --json").reports(3, json!({"status": "timed_out"}));
    folder.run("reach maze.txt --timeout 0").says(3, "Timed out");
    folder.run("solve maze.txt --timeout 600.5").says(0, "Found");
}

#[test]
fn an_end_on_a_wall_names_the_nearest_open_cell() {
    let folder = Folder::new().with("solid.txt", "###\n###\n");
    folder
        .run("solve maze.txt --start 6,3")
        .says(1, "the start is a wall. The nearest open cell to 6,3 is 5,3.");
    folder.run("solve maze.txt --exit 0,4 --json").reports(1, json!({"nearest_open": [1, 3]}));
    folder.run("reach maze.txt --start 0,0 --json").reports(1, json!({"nearest_open": [1, 0]}));
    folder.run("solve maze.txt --json").reports(0, json!({"nearest_open": null}));
    folder
        .run("solve solid.txt --start 0,0 --exit 0,0")
        .says(1, "the start is a wall. So is every other cell.");
}

#[test]
fn shading_flags_change_what_is_wall() {
    let folder = Folder::new().with("grey.pgm", "P2 3 1 255\n255 200 255\n");
    folder.run("solve grey.pgm --start 0,0 --exit 2,0").says(1, "darker than 239");
    folder
        .run("solve grey.pgm --start 0,0 --exit 2,0 --threshold 128 --json")
        .reports(0, json!({"format": "pgm"}));
    folder.run("reach grey.pgm --invert --start 1,0 --json").reports(0, json!({"visited": 1}));
    folder.run("solve maze.txt --threshold 128").says(2, "--threshold is for images");
}

#[test]
fn a_flag_that_the_search_ignores_gets_a_note() {
    let folder = Folder::new().with("queries", "1,0,3,4\n");
    for (flags, note) in [
        ("--order NESW", "note: --order changes nothing for auto; it applies to recursive, dfs"),
        ("--algo race --order ESWN", "note: --order changes nothing for race;"),
        ("--compare bfs,detour --threads 2", "note: --threads changes nothing for bfs, detour;"),
    ] {
        let run = folder.run(&format!("solve maze.txt {flags}"));
        assert!(run.code == 0 && run.stderr.starts_with(note), "{flags}: {}", run.stderr);
    }
    for heeded in ["--algo bfs --threads 1", "--compare bfs,race --threads 2 --order NESW"] {
        folder.run(&format!("solve maze.txt {heeded}")).says(0, "Found");
    }
    folder.run("batch maze.txt queries --algo bfs --threads 2").says(0, "found");
}

#[test]
fn the_keys_of_the_json_keep_their_order() {
    let keys = |report: &serde_json::Value| {
        report.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    let report =
        Folder::new().run("solve maze.txt --compare bfs,race --json").reports(0, json!({}));
    let shared = "status reason nearest_open steps cost shortest start exit algorithm bands blocks \
        threads tuning visited load_ms search_ms width height format walls start_source exit_source \
        margin_blocked simulation stats";
    assert_eq!(keys(&report), format!("{shared} compared"));
    assert_eq!(keys(&report["compared"][0]), shared);
}
