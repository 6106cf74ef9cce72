use std::f64::consts::SQRT_2;
use std::fs;

use serde_json::json;

use crate::Folder;

const ENDS: &str = "--costs --start 0,0 --exit 2,0";

/// The cheap way is round the hill, by the lower row.
fn hill() -> Folder {
    let header = "ncols 4\nnrows 2\ncellsize 30\nNODATA_value -1\n";
    Folder::new().with("hill.asc", format!("{header}4 9 1 -1\n2 2 2 5\n"))
}

#[test]
fn a_route_is_of_least_cost_under_each_price() {
    let folder = hill();
    let solve = |flags| folder.run(&format!("solve hill.asc {ENDS} {flags}"));
    solve("--json").reports(0, json!({"steps": 4, "cost": 7, "shortest": true, "format": "asc"}));
    solve("--json --step-cost mean").reports(0, json!({"steps": 4, "cost": 8.5}));
    solve("--json --diagonal").reports(0, json!({"steps": 2, "cost": 3.0 * SQRT_2}));
    solve("--max-cost 6 --json").reports(1, json!({"status": "no_path", "cost": null}));
    solve("--max-cost 7 --moves m")
        .says(0, "a path of least cost: 4 steps from 0,0 to 2,0, at a cost of 7.")
        .says(0, "lengths are in cells; the file gives a cell's size as 30 by 30");
    folder.run(&format!("verify hill.asc {ENDS} --moves m")).says(0, "at a cost of 7");
    folder
        .run_with_stdin(&format!("verify hill.asc {ENDS} --moves -"), "EE")
        .says(0, "at a cost of 10");
    folder.run(&format!("draw hill.asc {ENDS} --moves m -o a.png")).says(0, "at a cost of 7");
    folder
        .run_with_stdin("batch hill.asc - --costs --json", "0,0,3,1")
        .reports(0, json!({"cost": 11}));
    folder.run_with_stdin("batch hill.asc - --costs --max-cost 10", "0,0,3,1").says(0, "no_path");
    folder.run("reach hill.asc --costs --start 0,0").says(0, "Reached 7 of 7");
}

#[test]
fn a_field_holds_integers_or_floats() {
    let folder = hill();
    let field = |flags| folder.run(&format!("distances hill.asc --costs --start 0,0 {flags}"));
    field("-o a.csv").says(0, "Reached 7 cells, at a cost of up to 11");
    assert_eq!(folder.text("a.csv"), "0,9,7,-1\n2,4,6,11\n");
    let report = field("-o a.npy --step-cost mean --max-cost 5 --json");
    let report = report.reports(0, json!({"status": "done", "reached": 3, "farthest": 5.0}));
    assert!(report["search_ms"].is_f64());
    let file = fs::read(folder.path("a.npy")).unwrap();
    assert!(String::from_utf8_lossy(&file[..128]).contains("f8'"));
    let values = file[128..].as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes));
    assert_eq!(Vec::from_iter(values), [0.0, -1.0, -1.0, -1.0, 3.0, 5.0, -1.0, -1.0]);

    let picture = |flags| {
        folder
            .run(&format!("distances hill.asc --costs --start 0,0 -o a.png {flags}"))
            .says(0, "Reached");
        fs::read(folder.path("a.png")).unwrap()
    };
    assert!(picture("") != picture("--diagonal") && picture("") != picture("--max-cost 4"));
    let walled = folder.run("distances hill.asc --costs --start 3,0 -o b.npy --json");
    walled.reports(1, json!({"reason": "start_is_wall", "farthest": null}));
}

#[test]
fn messages_name_the_flags() {
    let folder = hill().with("zero.csv", "5,0,5\n");
    folder.run("solve hill.asc").says(2, "give --costs");
    folder.run("solve hill.asc --costs").says(2, "give --start X,Y and --exit X,Y");
    folder.run(&format!("solve zero.csv {ENDS}")).says(2, "--zero wall or --zero free");
    folder.run(&format!("solve zero.csv {ENDS} --zero free")).says(0, "at a cost of 5");
    folder.run(&format!("solve zero.csv {ENDS} --zero wall")).says(1, "No path");
    folder
        .run(&format!("solve hill.asc {ENDS} --invert"))
        .says(2, "--invert does not apply with --costs");
    folder.run(&format!("solve hill.asc {ENDS} --max-cost -1")).says(2, "from 0 up");
    folder.run("solve maze.txt --zero wall").says(2, "--costs");
    folder.run("solve maze.txt --step-cost mean").says(2, "--costs");
}

#[test]
fn converting_keeps_the_costs_or_is_refused() {
    let folder = hill();
    folder.run("convert hill.asc a.png --costs").says(2, "would lose the costs");
    folder.run("convert hill.asc a.npy --costs").says(0, "");
    folder.run(&format!("solve a.npy {ENDS} --json")).reports(0, json!({"cost": 7}));
    assert!(!folder.path("a.png").exists());
}

#[test]
fn a_map_that_does_not_fit_is_refused_with_what_it_needs() {
    let header = "P5 1000 1000 255\n";
    let folder = Folder::new().with("a.pgm", [header.as_bytes(), &[1; 1_000_000]].concat());
    for file in ["a.pgm", "-"] {
        let run = folder.run_with_stdin(&format!("solve {file} {ENDS} --memory 4MiB"), header);
        run.says(2, "does not fit in memory: this needs a memory budget of at least");
        run.says(2, "A cost map cannot stay on disk");
    }
    folder.run(&format!("solve a.pgm {ENDS} --memory 16MiB")).says(0, "at a cost of 2");
}
