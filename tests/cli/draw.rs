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

#[test]
fn saved_moves_are_drawn_from_the_start_that_they_fit() {
    let folder = Folder::new().with("path", "SEESSS\n").with("long", "SEEEESSWWS");
    folder.run("draw maze.txt --moves path -o a.txt").says(0, "Drew 6 steps from 1,0 to 3,4");
    assert_eq!(folder.text("a.txt"), SOLVED);
    let run = folder.run_with_stdin("draw maze.txt --moves - -o -", "SEESSS");
    assert_eq!((run.code, run.stdout.as_str()), (0, SOLVED));
    let run = folder.run("draw maze.txt --moves long -o - --start 1,3 --start 1,0");
    assert_eq!(run.stdout, "#S#####\n#.....#\n### #.#\n#S ...#\n###E###\n");
}

#[test]
fn moves_that_do_not_fit_the_maze_are_not_drawn() {
    let folder = Folder::new().with("wall", "SSEESS").with("short", "SE").with("m.txt", "SEX");
    let draw = |words: &str| folder.run(&format!("draw maze.txt {words}"));
    draw("--moves wall -o a.png").says(1, "step 2 enters the wall at 1,2");
    draw("--moves short -o a.png").says(1, "which is not an exit");
    draw("--moves m.txt -o a.png").says(2, "m.txt: line 1, column 3");
    draw("--moves missing -o a.png").says(2, "missing: ");
    draw("--moves m.txt -o m.txt").says(2, "-o names the moves");
    draw("--moves wall -o maze.txt").says(2, "-o names the maze itself");
    draw("--moves wall -o a.jpg").says(2, "-o writes");
    folder.run("draw - --moves - -o a.png").says(2, "both come from standard input");
    assert_eq!(folder.file_count(), 4);
}

/// Too little for 1001² in memory, or for the whole of its path's bitmap.
const TIGHT: &str = "--memory 150KiB";

#[test]
fn a_picture_from_disk_is_that_from_memory() {
    let folder = Folder::new();
    folder.run("generate backtracker --size 1001x1001 --seed 1 -o maze.pbm");
    let drawn = |name: &str, words: String| {
        let run = folder.run(&words.replace("OUT", name));
        assert_eq!(run.code, 0, "{words}: {}", run.stderr);
        std::fs::read(folder.path(name)).unwrap()
    };
    for (name, look) in [("a.png", ""), ("a.txt", "--scale 1"), ("a.svg", "--crop 333,77,90x400")] {
        let whole = drawn(name, format!("solve maze.pbm --moves path --draw OUT {look}"));
        for words in [
            "draw maze.pbm --moves path -o OUT",
            &format!("draw maze.pbm --moves path -o OUT {TIGHT}"),
            "solve maze.pbm --draw OUT --memory 400KiB",
        ] {
            assert!(drawn(name, format!("{words} {look}")) == whole, "{words} {look}");
        }
    }
    let draw = |words: &str| folder.run(&format!("draw maze.pbm --moves path -o b.png {words}"));
    draw(&format!("{TIGHT} --visited")).says(2, "--visited needs it whole");
    draw(&format!("{TIGHT} --scale 200")).says(2, "needs a memory budget");
    draw(&format!("{TIGHT} --start 3,3")).says(1, "Not valid");
    assert!(!folder.path("b.png").exists());
}

#[test]
fn with_no_path_a_maze_on_disk_is_drawn_without_its_region() {
    let folder = Folder::new();
    folder.run("generate open --size 1001x1001 --seed 1 --unsolvable -o maze.pbm");
    let run = folder.run("solve maze.pbm --draw - --crop 0,0,3x2 --memory 400KiB");
    assert_eq!((run.code, run.stdout.as_str()), (1, "###\n#S \n"), "{}", run.stderr);
    assert!(run.stderr.contains("is not drawn"));
}
