use std::f64::consts::SQRT_2;

use serde_json::json;

use crate::{Folder, open_ground};

/// The wall at 1,0 has a corner on the straight line from 0,0 to 2,2.
fn yard() -> Folder {
    Folder::new().with("yard.txt", "S#.\n...\n..E\n").with("pinch.txt", "S#\n#E\n")
}

#[test]
fn each_corner_rule_has_its_own_path() {
    let folder = yard();
    folder.run("solve yard.txt --json").reports(0, json!({"steps": 4, "cost": 4}));
    folder
        .run("solve yard.txt --json --diagonal")
        .reports(0, json!({"steps": 3, "cost": 2.0 + SQRT_2}));
    folder
        .run("solve yard.txt --diagonal --corners cut")
        .says(0, "2 steps from 0,0 to 2,2, 2.828427 long");
    folder.run("solve pinch.txt --diagonal --corners cut").says(1, "No path");
    folder.run("solve pinch.txt --diagonal --corners squeeze").says(0, "1 step");
    folder.run("reach pinch.txt --diagonal --corners squeeze").says(0, "Reached 2 of 2");
    folder.run("solve yard.txt --corners cut").says(2, "--diagonal");
    folder.run("solve yard.txt --diagonal --algo bfs").says(2, "bfs cannot search with diagonal");
    folder
        .run_with_stdin("batch yard.txt - --diagonal --algo bfs", "0,0,2,2")
        .says(2, "bfs cannot");
}

#[test]
fn moves_are_parted_by_spaces_and_are_verified_under_their_rule() {
    let folder = yard();
    folder.run("solve yard.txt --diagonal --corners cut --moves m --path p.csv").says(0, "Found");
    assert_eq!((&*folder.text("m"), &*folder.text("p.csv")), ("SE SE\n", "x,y\n0,0\n1,1\n2,2\n"));
    folder.run("verify yard.txt --moves m --diagonal --corners cut").says(0, "2.828427 long");
    folder
        .run("verify yard.txt --moves m --diagonal")
        .says(1, "step 1, to 1,1, passes a wall's corner");
    folder.run("verify yard.txt --moves m").says(0, "Valid: 4 steps from 0,0 to 2,2.");
    folder.run("draw yard.txt --moves m --diagonal --corners cut -o a.txt").says(0, "Drew 2 steps");
    assert_eq!(folder.text("a.txt"), "S# \n . \n  E\n");
    folder.run("draw yard.txt --moves m --diagonal -o b.txt").says(1, "not drawn");

    let verify = |moves| {
        folder.run_with_stdin("verify yard.txt --moves - --diagonal --start 2,0 --start 0,0", moves)
    };
    verify("s,se\r\nE").says(0, "3 steps from 0,0");
    verify("S\n SSEE").says(2, "line 2, column 2: \"SSE\" is not a move");
    verify("S ES").says(2, "with spaces between them");
}

#[test]
fn a_batch_counts_the_published_lengths_that_it_matches() {
    let rows = ["3.41421356", "3.41", "3.41500000"]
        .map(|length| format!("0\tyard\t3\t3\t0\t0\t2\t2\t{length}\n"));
    let run = yard()
        .run_with_stdin("batch yard.txt - --diagonal", format!("version 1\n{}", rows.concat()));
    assert!(
        run.stdout.contains(&format!("\n2,0,0,2,2,found,3,,{}\n", 2.0 + SQRT_2)),
        "{}",
        run.stdout
    );
    assert!(
        run.stderr
            .ends_with("matched 2 of 3 published lengths; the first that differs is on line 4\n")
    );
    assert_eq!((run.code, run.stderr.lines().count()), (0, 1));
}

#[test]
fn a_search_with_diagonals_or_a_bound_never_goes_to_disk() {
    let folder = Folder::new().with("open.pbm", open_ground(2000, 2000)).with("m", "SE");
    folder.run("solve open.pbm --memory 900KiB --diagonal").says(2, "--diagonal needs it whole");
    folder.run("solve open.pbm --memory 900KiB --max-cost 9").says(2, "--max-cost needs it whole");
    folder
        .run("verify open.pbm --moves m --memory 900KiB --diagonal")
        .says(2, "--diagonal needs it");
}

#[test]
fn trees_join_trees_only_in_a_scenario_whose_lengths_are_compared() {
    let folder = Folder::new().with("wood.map", "type octile\nheight 2\nwidth 3\nmap\nT.T\nTTT\n");
    let rows = "version 1\n0\twood.map\t3\t2\t0\t0\t2\t0\t4\n0\twood.map\t3\t2\t0\t0\t1\t0\t1\n";
    let published = folder.run_with_stdin("batch wood.map - --diagonal", rows);
    assert!(published.stdout.contains("0,0,2,0,found,4,"), "{}", published.stdout);
    assert!(published.stdout.contains("0,0,1,0,no_path,,start_is_wall"));
    let own = folder.run_with_stdin("batch wood.map - --diagonal", "0,0,2,0\n");
    own.says(0, "0,0,2,0,no_path,,start_is_wall");
}
