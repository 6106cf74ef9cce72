use crate::{Folder, Run, open_ground};

fn verify(flags: &str, moves: impl Into<Vec<u8>>) -> Run {
    Folder::new().run_with_stdin(&format!("verify maze.txt --moves - {flags}"), moves)
}

#[test]
fn a_legal_path_is_valid_however_it_is_typed() {
    let utf16: Vec<u8> = "\u{feff}SEESSS\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for moves in [b"SEESSS", &b"\xef\xbb\xbfs e e\r\nS,S,S\r\n"[..], &utf16] {
        verify("", moves).says(0, "Valid: 6 steps from 1,0 to 3,4.");
    }
    verify("--start 1,1 --exit 1,1", "\n").says(0, "Valid: 0 steps");
}

#[test]
fn the_first_fault_is_named() {
    verify("", "SS").says(1, "step 2 enters the wall at 1,2");
    verify("", "N").says(1, "step 1 leaves the grid");
    verify("", "SEWEESSS").says(1, "step 3 comes back to 1,1");
    verify("", "SEE").says(1, "ends at 3,1, which is not an exit");
    verify("", "SE\nExS").says(2, "standard input: line 2, column 2: 'x' is not a move");
}

#[test]
fn the_path_may_begin_at_any_start() {
    verify("--start 1,0 --start 5,1", "SSWWS").says(0, "from 5,1 to 3,4");
    // From the first start these moves end at an exit too, but through a wall.
    verify("--start 1,1 --start 3,1 --exit 1,3 --exit 3,3", "SS").says(0, "from 3,1 to 3,3");
    verify("--start 1,0 --start 5,1", "SS").says(1, "no start fits");
}

#[test]
fn the_margin_is_a_way_round_only_where_it_is_for_solve() {
    let maze = ".......\n.#.###.\n.#####.\n.#.###.\n.......\n";
    let folder = Folder::new().with("margin.txt", maze).with("round", "NWWSSSSEEN");
    folder.run("solve margin.txt").says(1, "and the margin");
    folder.run("verify margin.txt --moves round").says(1, "step 1 enters the wall");
    folder.run("solve margin.txt --start 2,1 --exit 2,3").says(1, "and the margin");
    folder.run("solve margin.txt --start 2,1 --exit 2,3 --margin open").says(0, "10 steps");
    folder
        .run("verify margin.txt --start 2,1 --exit 2,3 --margin open --moves round")
        .says(0, "10 steps");
}

#[test]
fn a_path_of_several_blocks_survives_the_round_trip() {
    for steps in [1 << 18, 300_001] {
        let folder = Folder::new().with("long.pbm", open_ground(steps + 1, 1));
        folder.run("solve long.pbm --moves path").says(0, "Found");
        assert!(folder.text("path") == "E".repeat(steps) + "\n");
        folder.run("verify long.pbm --moves path").says(0, "Valid");
    }
}
