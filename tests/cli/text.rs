use serde_json::json;

use crate::Folder;

#[test]
fn flags_give_a_legend() {
    let folder = Folder::new().with("MAZE.TXT", "2*3\no*,\n,,,\n");
    folder.run("solve MAZE.TXT").says(2, "--wall");
    let flags = "--wall * --open o --open , --start-char 2 --exit-char 3";
    let expected = json!({"steps": 6, "format": "text", "walls": "'*'", "start_source": "marker"});
    folder.run(&format!("solve MAZE.TXT --json {flags}")).reports(0, expected);
}

#[test]
fn pad_decides_how_a_short_row_goes_on() {
    let (folder, text) = (Folder::new(), "S#E\n.\n");
    folder.run_with_stdin("solve - --json", text).reports(1, json!({"status": "no_path"}));
    folder.run_with_stdin("solve - --json --pad open", text).reports(0, json!({"steps": 4}));
}

#[test]
fn format_overrides_the_guess() {
    let (folder, printed) = (Folder::new(), "[[0 1 0]\n [0 0 0]\n");
    folder.run_with_stdin("solve -", printed).says(2, "--format text");
    folder.run_with_stdin("solve - --json --format text", printed).reports(0, json!({"steps": 3}));
}
