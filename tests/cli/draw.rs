//! `--draw`.

use crate::Folder;

const SOLVED: &str = "#S#####\n#...  #\n###.# #\n#  .  #\n###E###\n";

#[test]
fn the_extension_picks_the_medium() {
    let folder = Folder::new();
    for name in ["a.txt", "a.SVG", "a.png"] {
        folder.run(&format!("solve maze.txt --draw {name}")).says(0, "6 steps");
    }
    assert_eq!(folder.text("a.txt"), SOLVED);
    assert!(folder.text("a.SVG").starts_with("<svg"));
    assert!(std::fs::read(folder.path("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_pipe_gets_the_picture_alone_and_no_colour() {
    let run = Folder::new().run("solve maze.txt --draw -");
    assert_eq!((run.code, run.stdout.as_str()), (0, SOLVED));
    assert!(run.stderr.contains("6 steps"));
    assert_eq!(Folder::new().run("solve maze.txt --draw - --crop 1,1,3x2").stdout, "...\n##.\n");
}

#[test]
fn no_path_and_reach_show_the_region() {
    let folder = Folder::new().with("sealed.txt", "######\n#S #E#\n######\n");
    let run = folder.run("solve sealed.txt --draw -");
    assert_eq!((run.code, run.stdout.lines().nth(1)), (1, Some("#S~#E#")));
    assert_eq!(folder.run("reach sealed.txt --draw -").stdout.lines().nth(1), Some("#S~# #"));
    let run = folder.run("reach sealed.txt --draw - --visited");
    assert_eq!(run.stdout.lines().nth(1), Some("#S7# #"));
}

#[test]
fn an_overview_says_so_and_scale_1_gives_every_cell() {
    let folder = Folder::new().with("wide.pbm", crate::open_ground(3000, 8));
    let run = folder.run("solve wide.pbm --draw -");
    assert_eq!(run.stdout.len(), 751 * 2);
    assert!(run.stderr.contains("blocks of 4x4 cells"), "{}", run.stderr);
    assert_eq!(folder.run("solve wide.pbm --draw - --scale 1").stdout.len(), 3001 * 8);
}

#[test]
fn an_image_keeps_its_look_unless_plain() {
    let folder = Folder::new().with("grey.pgm", "P2 3 1 255 201 201 201");
    let middle = |flags| {
        folder
            .run(&format!("reach grey.pgm --start 0,0 --draw a.png --scale 1 {flags}"))
            .says(0, "3");
        let file = std::io::Cursor::new(std::fs::read(folder.path("a.png")).unwrap());
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(png::Transformations::EXPAND);
        decoder.read_info().unwrap().next_row().unwrap().unwrap().data()[3..6].to_vec()
    };
    assert_ne!(middle(""), middle("--plain"));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--draw - --json", "--draw and --json both need standard output"),
        ("--draw maze.txt", "names the maze itself"),
        ("--draw a.jpg", "not .jpg"),
        ("--draw a.txt --scale 2", "one character a cell"),
        ("--draw a.png --scale 0", "from 1 to 256"),
        ("--draw a.png --crop 7,0,2x2", "7,0 is outside the 7x5 grid"),
        ("--draw a.png --crop 1,1,0x2", "is empty"),
        ("--draw a.png --crop 1,1", "X,Y,WxH"),
        ("--visited", "--draw <OUT>"),
    ] {
        for command in ["solve", "reach"] {
            folder.run(&format!("{command} maze.txt {flags}")).says(2, words);
        }
    }
    assert_eq!(folder.file_count(), 1);
}
