//! The program at the end of its means: memory, disk and threads.

use std::fs;
use std::process::Command;

use crate::{Folder, MAZE, Run, open_ground};

/// A gibibyte of address space.
const CAP: &str = "ulimit -v 1048576";

impl Folder {
    /// Runs the program after a line of shell that sets a limit.
    fn run_under(&self, limit: &str, words: &str) -> Run {
        let script = format!("{limit}; exec \"$0\" {words}");
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).args(["-c", &script, env!("CARGO_BIN_EXE_mazerace")]);
        shell.output().unwrap().into()
    }
}

fn npy(shape: &str) -> Vec<u8> {
    let header = format!("{{'descr': '|b1', 'fortran_order': False, 'shape': ({shape}), }}\n");
    [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0], header.as_bytes(), &[0; 40]].concat()
}

/// A header for this many pixels a side, and a few bytes of the first row.
fn png(side: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, b"\x78\x9c\x63\x60\x00\x00\x00\x02\x00\x01").unwrap();
    drop(writer);
    file
}

fn bmp(side: u32) -> Vec<u8> {
    let fields = [200, 0, 54, 40, side, side, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    [&b"BM"[..], &fields.map(u32::to_le_bytes).concat(), &[255; 64]].concat()
}

#[test]
fn an_image_that_cannot_be_decoded_in_the_memory_left_is_refused() {
    // Long enough to pass for a whole file.
    let image = [bmp(16_000), vec![255; 1 << 16]].concat();
    let folder = Folder::new().with("large.bmp", image);
    let run = folder.run_under("ulimit -v 600000", "convert large.bmp out.pbm");
    run.says(2, "decoding the BMP takes 1465 MiB");
}

#[test]
fn a_file_that_is_no_maze_is_refused_in_a_gibibyte_and_harms_no_output() {
    let map = |side: u64| format!("type octile\nheight {side}\nwidth {side}\nmap\n..\n..\n");
    let files = [
        ("vast.pbm", b"P4 900000000 900000000 \0\0".to_vec()),
        ("large.pbm", b"P4 90000 90000 \0\0".to_vec()),
        ("wide.pgm", b"P5 1000000000 1 65535 \0\0".to_vec()),
        ("plain.ppm", b"P3 90000 90000 255 0 0 0".to_vec()),
        ("vast.png", png(2_000_000_000)),
        ("large.png", png(90_000)),
        ("vast.bmp", bmp(60_000)),
        ("large.bmp", bmp(16_000)),
        ("vast.gif", b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0".to_vec()),
        ("vast.npy", npy("900000000, 900000000")),
        ("large.npy", npy("90000, 90000")),
        ("vast.map", map(900_000_000).into()),
        ("large.map", map(90_000).into()),
        ("cut.pbm", open_ground(64, 64)[..200].to_vec()),
        ("cut.json", b"[[0,1],[0,".to_vec()),
        ("cut.csv", [&b"0,1,0,0\n".repeat(4)[..], b"0,0,0"].concat()),
        ("marks.txt", b"S".repeat(2 << 20)),
        ("uneven.txt", [b"#".repeat(40_000), b"\n#".repeat(20_000)].concat()),
        ("deep.yaml", [&b"image: a.pgm\norigin:\n"[..], &b"- ".repeat(200_000)].concat()),
        ("anchors.yaml", b"image: a.pgm\norigin: &a [&b [0]]".to_vec()),
        ("large.gif", b"GIF89a\0\x40\0\x40\0\0\0,\0\0\0\0\0\x40\0\x40\0".to_vec()),
        ("deep.json", b"[".repeat(100_000)),
        ("prose.txt", b"It was a long way, and nobody had brought a map.\n".repeat(2000)),
    ];
    let folder = files.iter().fold(Folder::new(), |folder, (name, bytes)| folder.with(name, bytes));
    let folder = folder.with("old.txt", MAZE);
    fs::create_dir(folder.path("folder")).unwrap();
    for name in files.iter().map(|file| file.0).chain(["folder", "absent.png"]) {
        for words in [format!("solve {name} --moves old.txt"), format!("convert {name} old.txt")] {
            folder.run_under(CAP, &words).says(2, name);
        }
    }
    for (name, _) in &files {
        folder.run_under(CAP, &format!("solve - <{name}")).says(2, "standard input");
    }
    assert_eq!((folder.text("old.txt").as_str(), folder.file_count()), (MAZE, files.len() + 3));
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = Folder::new().with("open.pbm", open_ground(2000, 200)).with("old.txt", MAZE);
    // A limit on the size of files fails a write part of the way, as a full disk does.
    let full = "trap '' XFSZ; ulimit -f 1";
    for words in [
        "solve open.pbm --moves old.txt",
        "solve open.pbm --draw old.txt",
        "convert open.pbm old.txt",
        "generate eller --size 201x201 --seed 1 -o old.txt",
    ] {
        folder.run_under(full, words).says(2, "cannot write old.txt");
        assert_eq!((folder.text("old.txt").as_str(), folder.file_count()), (MAZE, 3), "{words}");
    }
    for words in ["solve maze.txt", "convert maze.txt -", "completions bash"] {
        folder.run_under("exec >/dev/full", words).says(2, "No space left");
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    // Not even root may make a file in this one.
    for words in ["solve maze.txt --moves", "generate open --size 9x9 --seed 1 -o", "study --out"] {
        Folder::new().run(&format!("{words} /sys/out.txt")).says(2, "/sys/out.txt");
    }
}

#[test]
fn threads_that_cannot_start_are_an_error() {
    let folder = Folder::new().with("open.pbm", open_ground(2000, 2000));
    // The stacks of so many workers take two gibibytes. Each cap leaves another remainder.
    for spare in (0..2048).step_by(64) {
        let cap = format!("ulimit -v {}", (256 << 10) + spare);
        folder.run_under(&cap, "reach open.pbm --threads 1024").says(2, "try fewer threads");
    }
    let no_room = format!("{CAP}; export RUST_MIN_STACK={}", 4u64 << 30);
    folder.run_under(&no_room, "solve maze.txt").says(2, "cannot start a thread");
}
