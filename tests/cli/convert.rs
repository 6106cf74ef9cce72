use serde_json::json;

use crate::{Folder, MAZE, Run};

const MARKED: &str = "#S#####\n#.....#\n###.#.#\n#.....#\n###E###\n";

/// The way round the outside, 8 steps, is shorter than the way through.
const WITH_MARGIN: &str = "\
........
.#.####.
.#....#.
.####.#.
......#.
.######.
";

impl Run {
    /// Checks that the work was done, with a note that has these words.
    #[track_caller]
    fn notes(&self, words: &str) {
        assert!(self.code == 0 && self.stderr.contains(words), "{}: {}", self.code, self.stderr);
    }
}

#[test]
fn the_extension_or_the_flag_chooses_the_format() {
    let folder = Folder::new();
    let cases = [
        ("a.PNG", "", "png"),
        ("a.pbm", "", "pbm"),
        ("a.txt", "", "text"),
        ("a.Map", "", "map"),
        ("a.npy", "", "npy"),
        ("b.txt", "--to pbm", "pbm"),
    ];
    for (name, flags, format) in cases {
        assert_eq!(folder.run(&format!("convert maze.txt {name} {flags}")).code, 0, "{name}");
        let expected = json!({"format": format, "steps": 6, "start": [1, 0]});
        folder.run(&format!("solve {name} --json")).reports(0, expected);
    }
    assert_eq!(folder.run_with_stdin("convert - -", MAZE).says(0, "#").stdout, MARKED);
    folder.run("convert maze.txt a.jpg").says(2, "or give --to FORMAT");
}

#[test]
fn ends_survive_a_chain_of_formats_with_room() {
    let folder = Folder::new();
    folder.run("convert maze.txt a.png --start 5,1 --exit 1,3 --exit 2,1").says(0, "");
    folder.run("convert a.png a.pbm").says(0, "");
    folder.run("convert a.pbm -").says(0, "#.#####\n#.E..S#\n###.#.#\n#E....#\n###.###\n");
}

#[test]
fn ends_that_find_no_room_are_reported() {
    let folder = Folder::new().with("marked.txt", MARKED);
    folder.run("convert marked.txt a.npy").notes("solve it with --start 1,0 --exit 3,4\n");
    folder.run("convert maze.txt a.map").notes("no room for the ends; solve will find the same");
    folder.run("convert maze.txt a.txt --start 0,0").notes("on a wall");
    assert_eq!(folder.text("a.txt"), MAZE);
    folder.run("convert maze.txt b.txt --start 1,1 --exit 1,1").notes("--start 1,1 --exit 1,1");
    assert_eq!(folder.text("b.txt"), MAZE);
}

#[test]
fn water_is_kept_in_a_map_and_reported_elsewhere() {
    let lake = "type octile\nheight 2\nwidth 4\nmap\n.WW@\n....\n";
    let folder = Folder::new().with("lake.map", lake);
    for ends in ["", " --start 1,0 --exit 2,0"] {
        assert_eq!(folder.run(&format!("convert lake.map a.map{ends}")).code, 0);
        assert_eq!(folder.text("a.map"), lake);
    }
    folder.run("convert lake.map a.txt").notes("both land and water");
}

#[test]
fn a_margin_is_no_way_round_in_any_format() {
    let folder = Folder::new().with("margin.txt", WITH_MARGIN);
    for name in ["a.png", "a.pbm", "a.txt", "a.map", "a.npy"] {
        assert_eq!(folder.run(&format!("convert margin.txt {name}")).code, 0);
        folder.run(&format!("solve {name} --json")).reports(0, json!({"steps": 10}));
    }
}

#[test]
fn a_maze_whose_ends_cannot_be_told_converts() {
    let folder = Folder::new().with("sealed.txt", "####\n#..#\n####\n");
    folder.run("convert sealed.txt a.pbm").notes("cannot tell the start and the exit");
    folder.run("solve a.pbm --start 1,1 --exit 2,1").says(0, "1 step ");
    folder.run("convert sealed.txt a.txt --start 1,1").notes("cannot tell the exit");
    assert_eq!(folder.text("a.txt"), "####\n#S.#\n####\n");
}

#[test]
fn neither_the_input_nor_an_old_file_is_lost() {
    let folder = Folder::new().with("old.png", "old").with("bad.pbm", "P4 9 9 ");
    folder.run("convert maze.txt ./maze.txt").says(2, "the maze itself");
    folder.run("convert bad.pbm old.png").says(2, "cut short");
    assert_eq!([folder.text("maze.txt"), folder.text("old.png")], [MAZE, "old"]);
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    Run::from(folder.command("convert maze.txt - --to png").stdout(writer).output().unwrap())
        .says(0, "");
}

#[test]
fn the_image_of_a_ros_map_is_not_lost() {
    let (image, yaml) = ("P2 2 1 9 9 9", "image: a.png\nfree_thresh: 0.2\noccupied_thresh: 0.6\n");
    let folder = Folder::new().with("a.png", image).with("a.yaml", yaml);
    folder.run("convert a.yaml ./a.png").says(2, "OUT names the map's own image");
    folder.run_with_stdin("convert - a.png", yaml).says(2, "the map's own image");
    folder
        .run("solve a.yaml --start 0,0 --exit 1,0 --moves a.png")
        .says(2, "--moves names the map's own image");
    assert_eq!(folder.text("a.png"), image);
}
