//! What only a terminal shows. The tests wait for text to appear, never for a time.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command, Stdio};

use nix::pty::{Winsize, openpty};

use crate::Folder;
use crate::interrupt::ctrl_c;

struct Screen(File);

impl Screen {
    /// Runs the command with both outputs on a new pseudo-terminal, and an input that stays open.
    fn of(mut command: Command) -> (Self, Child) {
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        command.env("TERM", "xterm").stdin(Stdio::piped());
        command.stdout(pty.slave.try_clone().unwrap()).stderr(pty.slave);
        (Self(pty.master.into()), command.spawn().unwrap())
    }

    /// All that appears up to the end of `text`.
    fn until(&mut self, text: &str) -> String {
        let mut seen = String::new();
        while !seen.ends_with(text) {
            let mut byte = [0];
            self.0.read_exact(&mut byte).unwrap_or_else(|_| panic!("no {text:?} in {seen:?}"));
            seen.push(byte[0].into());
        }
        seen
    }
}

#[test]
fn long_work_shows_a_bar_which_ctrl_c_clears() {
    let folder = Folder::new();
    let (mut screen, mut child) = Screen::of(folder.command("solve -"));
    let _still_open = child.stdin.take();
    screen.until("loading [");
    let reader = std::thread::spawn(move || screen.until("interrupted"));
    assert_eq!(ctrl_c(child).code, 130);
    let seen = reader.join().unwrap();
    assert!(seen.ends_with("\r\x1b[2Kinterrupted"), "{seen:?}");
}

#[test]
fn a_picture_is_in_colour_unless_no_color_is_set() {
    let folder = Folder::new();
    for (no_color, coloured) in [("", true), ("1", false)] {
        let mut command = folder.command("solve maze.txt --draw -");
        command.env("NO_COLOR", no_color);
        let (mut screen, mut child) = Screen::of(command);
        let seen = screen.until("to search");
        assert!(child.wait().unwrap().success());
        let found = (seen.contains("\x1b[38;5;"), seen.contains("#S#####"));
        assert_eq!(found, (coloured, !coloured), "{seen:?}");
    }
}
