use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::{Folder, Run, open_ground};

/// The input is more than a pipe holds, so the program is well under way when this returns.
fn fed(folder: &Folder, input: &[u8]) -> Child {
    let mut command = folder.command("solve - --algo bfs --moves path --json");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input).unwrap();
    child
}

pub fn ctrl_c(child: Child) -> Run {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap().into()
}

#[test]
fn ctrl_c_ends_a_read_that_blocks() {
    let folder = Folder::new();
    let mut child = fed(&folder, &open_ground(8000, 8000)[..4 << 20]);
    let _still_open = child.stdin.take();
    let run = ctrl_c(child);
    assert_eq!((run.code, folder.file_count()), (130, 1));
    let said = run.stderr;
    assert!(
        said.starts_with("interrupted while loading, after ") && said.contains("MiB"),
        "{said}"
    );
}

#[test]
fn ctrl_c_cancels_a_search_which_still_reports() {
    let (folder, maze) = (Folder::new(), open_ground(20_000, 20_000));
    // The search takes seconds. On a busy machine the signal may come before it begins.
    let attempt = |wait_ms| {
        let mut child = fed(&folder, &maze);
        drop(child.stdin.take());
        std::thread::sleep(Duration::from_millis(wait_ms));
        Some(ctrl_c(child)).filter(|run| !run.stderr.starts_with("interrupted"))
    };
    let run = [100, 400, 1600, 6400].into_iter().find_map(attempt).expect("a report");
    run.reports(130, json!({"status": "cancelled", "steps": null}));
    assert_eq!(folder.file_count(), 1);
}
