//! The whole program, timed from outside.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::measure::timed;
use crate::peak::peak_bytes_of;

/// Runs the program in a folder, and checks its exit code. Gives its milliseconds, its peak in MiB,
/// and what it printed.
pub fn program(folder: &Path, words: &str, code: i32) -> (f64, (f64, String)) {
    let printed = folder.join("printed");
    let stdout = File::create(&printed).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazerace"));
    command.current_dir(folder).args(words.split(' ')).stdout(stdout).stderr(Stdio::null());
    timed(|| {
        let (mut child, mut peak) = (command.spawn().unwrap(), 0.0);
        while child.try_wait().unwrap().is_none() {
            peak = peak_bytes_of(child.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert_eq!(child.wait().unwrap().code(), Some(code), "mazerace {words}");
        (peak / f64::from(1 << 20), fs::read_to_string(&printed).unwrap())
    })
}
