use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use libc::{SIGHUP, SIGINT, SIGTERM};
use serde_json::json;

use crate::{Folder, Run, open_ground};

/// The tests may themselves have been started with a signal ignored, as by `nohup` or `&`.
pub fn heed_signals(command: &mut Command) {
    // SAFETY: `signal` may be called between fork and exec, and no handler is installed.
    unsafe {
        command.pre_exec(|| {
            for signal in [SIGHUP, SIGINT, SIGTERM] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
}

/// The input is more than a pipe holds, so the program is well under way when this returns.
fn fed(folder: &Folder, input: &[u8]) -> Child {
    let mut command = folder.command("solve - --algo bfs --moves path --json");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input).unwrap();
    child
}

fn send(signal: i32, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Checks that the program ends by the signal itself, and gives the code that a shell would show.
pub fn ctrl_c(child: Child) -> Run {
    send(SIGINT, &child);
    let mut output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGINT), "{output:?}");
    output.status = ExitStatus::from_raw((128 + SIGINT) << 8);
    output.into()
}

fn wait_for_files(folder: &Folder, count: usize, child: &mut Child) {
    while folder.file_count() < count {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_signal_takes_the_unfinished_file_and_leaves_the_old_one() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let folder = Folder::new().with("old.pbm", "old");
        let mut command = folder.command("generate eller --size 40001x40001 --seed 1 -o old.pbm");
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        wait_for_files(&folder, 3, &mut child);
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!((folder.file_count(), folder.text("old.pbm").as_str()), (2, "old"));
    }
}

#[test]
fn a_signal_ends_a_read_that_blocks() {
    for signal in [SIGHUP, SIGTERM] {
        let mut child = fed(&Folder::new(), &open_ground(8000, 8000)[..4 << 20]);
        let _still_open = child.stdin.take();
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
    }
}

#[test]
fn a_signal_ends_a_write_that_blocks_and_leaves_nothing_of_bands() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let folder = Folder::new().with("open.pbm", open_ground(20_000, 2000));
        let words =
            "solve open.pbm --start 0,0 --exit 19999,1999 --memory 16MiB --moves m --path -";
        let mut command = folder.command(words);
        // Standard error is the same full pipe, so not even a last word can be written.
        let (reader, writer) = std::io::pipe().unwrap();
        command.env("TMPDIR", folder.path("")).stdout(writer.try_clone().unwrap()).stderr(writer);
        let mut child = command.spawn().unwrap();
        drop(command);
        let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
        assert_eq!((lines.next().unwrap().as_str(), folder.file_count()), ("x,y", 3));
        send(signal, &child);
        assert_eq!((child.wait().unwrap().signal(), folder.file_count()), (Some(signal), 2));
    }
}

#[test]
fn a_signal_that_is_inherited_as_ignored_stays_so() {
    let (folder, maze) = (Folder::new(), open_ground(4000, 4000));
    let script = "trap '' HUP INT TERM; exec \"$0\" reach - --start 0,0";
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path("")).args(["-c", script, env!("CARGO_BIN_EXE_mazerace")]);
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (most, rest) = maze.split_at(1 << 20);
    child.stdin.as_mut().unwrap().write_all(most).unwrap();
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        send(signal, &child);
    }
    child.stdin.as_mut().unwrap().write_all(rest).unwrap();
    Run::from(child.wait_with_output().unwrap()).says(0, "16,000,000");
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
