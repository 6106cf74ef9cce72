//! The program, run as a user runs it.
#![cfg(feature = "cli")]

mod bands;
mod batch;
#[cfg(target_os = "linux")]
mod budget;
mod convert;
mod costs;
mod demo;
mod diagonal;
mod distances;
mod draw;
mod facts;
mod generate;
#[cfg(unix)]
mod interrupt;
#[cfg(target_os = "linux")]
mod limits;
mod observe;
mod output;
mod path;
mod reach;
mod routes;
mod solve;
mod study;
#[cfg(unix)]
mod terminal;
mod text;
mod usage;
mod vectors;
mod verify;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// The short way is `SEESSS`; a search that goes east first finds a longer one.
const MAZE: &str = "\
#.#####
#.....#
###.#.#
#.....#
###.###
";

/// A folder to run in, which holds [`MAZE`] as `maze.txt`.
struct Folder(tempfile::TempDir);

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("maze.txt", MAZE)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazerace"));
        command.current_dir(&self.0).args(words.split_whitespace());
        #[cfg(unix)]
        interrupt::heed_signals(&mut command);
        command
    }

    fn run(&self, words: &str) -> Run {
        self.run_with_stdin(words, "")
    }

    fn run_with_stdin(&self, words: &str, stdin: impl Into<Vec<u8>>) -> Run {
        assert_cmd::Command::from_std(self.command(words))
            .write_stdin(stdin)
            .output()
            .unwrap()
            .into()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { code: output.status.code().expect("no signal ends the program"), stdout, stderr }
    }
}

impl Run {
    /// Checks the exit code, and that the result (or for bad input, the message) has these words.
    #[track_caller]
    fn says(&self, code: i32, words: &str) -> &Self {
        let (said, silent) =
            if code == 2 { (&self.stderr, &self.stdout) } else { (&self.stdout, &self.stderr) };
        // Other tests may keep the machine busy.
        let silent = silent.lines().find(|line| !line.starts_with("warning: The machine is busy"));
        assert_eq!((self.code, silent), (code, None), "{said}");
        assert!(said.contains(words), "{said:?} lacks {words:?}");
        self
    }

    /// Checks the exit code, and these keys of the JSON.
    #[track_caller]
    fn reports(&self, code: i32, expected: Value) -> Value {
        let report: Value = serde_json::from_str(&self.says(code, "{").stdout).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(report.get(key), Some(value), "{key} in {report}");
        }
        report
    }
}

/// A PBM with no wall, whose stored ends are two corners.
fn open_ground(width: usize, height: usize) -> Vec<u8> {
    let ends = format!("# mazerace start 0,0 exit {},{}", width - 1, height - 1);
    [format!("P4\n{ends}\n{width} {height}\n").into_bytes(), vec![0; width.div_ceil(8) * height]]
        .concat()
}
