use serde_json::{Value, json};

use crate::{Folder, MAZE, Run};

const CSV: &str = "x,y\n1,0\n1,1\n2,1\n3,1\n3,2\n3,3\n3,4\n";

#[test]
fn the_extension_chooses_csv_or_json() {
    let folder = Folder::new();
    let json = |name| serde_json::from_str::<Value>(&folder.text(name)).unwrap();
    folder.run("solve maze.txt --path p.csv --moves p.txt").says(0, "Found");
    assert_eq!((folder.text("p.csv").as_str(), folder.text("p.txt").as_str()), (CSV, "SEESSS\n"));
    folder.run("solve maze.txt --path p.JSON --exit 2,1").says(0, "Found");
    assert_eq!(json("p.JSON"), json!([[1, 0], [1, 1], [2, 1]]));
    folder.run("solve maze.txt --path p.json --start 2,1 --exit 2,1").says(0, "0 steps");
    assert_eq!(json("p.json"), json!([[2, 1]]));
    folder.run("solve maze.txt --path p.png").says(2, ".csv or .json, not .png");
}

#[test]
fn cells_on_standard_output_send_the_summary_to_standard_error() {
    let run = Folder::new().run("solve maze.txt --path -");
    assert_eq!((run.code, run.stdout.as_str()), (0, CSV));
    assert!(run.stderr.starts_with("Found"), "{}", run.stderr);
}

#[test]
fn no_output_takes_the_place_of_the_maze_or_of_another() {
    let folder = Folder::new().with("maze.csv", MAZE);
    folder.run("solve maze.csv --path ./maze.csv").says(2, "--path names the maze itself");
    folder.run("solve maze.txt --moves p.csv --path ./p.csv").says(2, "name the same file");
    folder.run("solve maze.txt --moves - --path -").says(2, "both need standard output");
    folder.run("solve maze.txt --json --path -").says(2, "both need standard output");
    assert_eq!((folder.text("maze.csv").as_str(), folder.file_count()), (MAZE, 2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_maze_on_standard_input_is_not_replaced() {
    let folder = Folder::new();
    let maze = std::fs::File::open(folder.path("maze.txt")).unwrap();
    let run = folder.command("solve - --moves maze.txt").stdin(maze).output().unwrap();
    Run::from(run).says(2, "names the maze itself");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_output_leaves_the_other_as_it_was() {
    let folder = Folder::new().with("old", "old");
    folder.run("solve maze.txt --moves old --path /dev/full").says(2, "cannot write /dev/full");
    assert_eq!((folder.text("old").as_str(), folder.file_count()), ("old", 2));
}
