//! Regions, facts, masks, nearest starts and matrices.

use std::collections::HashSet;
use std::fs;

use serde_json::json;

use crate::Folder;

fn islands() -> Folder {
    Folder::new().with("islands.txt", ".#..\n#.#.\n")
}

#[test]
fn regions_are_numbered_under_the_corner_rule_and_coloured() {
    let folder = islands();
    folder.run("regions islands.txt -o r.csv").says(0, "3 regions among 5 open cells");
    assert_eq!(folder.text("r.csv"), "1,0,2,2\n0,3,0,2\n");
    let squeezed = folder.run("regions islands.txt --diagonal --corners squeeze --json");
    squeezed.reports(0, json!({"regions": 1}));
    folder.run("regions islands.txt -o r.svg").says(0, "3 regions");
    let picture = folder.text("r.svg");
    let colours: HashSet<_> = picture.split("stroke=\"").skip(1).map(|rest| &rest[..7]).collect();
    assert_eq!(colours.len(), 4, "three regions and the wall: {picture}");
    assert!(colours.contains("#000000"), "{colours:?}");
    folder.run("regions islands.txt -o r.txt").says(2, "not .txt");
}

#[test]
fn inspect_needs_no_ends_and_bounds_the_longest_path_of_a_wide_maze() {
    let folder =
        Folder::new().with("bend.txt", "####\n#..#\n##.#\n####\n").with("room.txt", "..\n..\n");
    let expected = json!({"open": 14, "regions": 1, "loops": 1, "dead_ends": 3, "perfect": false});
    folder.run("inspect maze.txt --json").reports(0, expected);
    folder.run("inspect bend.txt").says(0, "A perfect maze").says(0, "longest 2 steps");
    folder.run("inspect room.txt").says(0, "longest at least 2 steps");
}

#[test]
fn a_mask_is_true_or_open_where_the_flood_came() {
    let folder = islands();
    for name in ["m.npy", "m.txt"] {
        folder.run(&format!("reach islands.txt --start 2,0 --mask {name}")).says(0, "Reached 3");
    }
    assert!(fs::read(folder.path("m.npy")).unwrap().ends_with(&[0, 0, 1, 1, 0, 0, 0, 1]));
    assert_eq!(folder.text("m.txt"), "##..\n###.\n");
}

#[test]
fn labels_name_the_nearest_start_in_the_order_given() {
    let folder = Folder::new().with("strip.txt", "....#.\n");
    folder.run("distances strip.txt --start 3,0 --start 0,0 -o d.csv --labels l.csv").says(0, "");
    assert_eq!(
        [folder.text("d.csv"), folder.text("l.csv")],
        ["0,1,1,0,-1,-1\n", "1,1,0,0,-1,-1\n"]
    );
}

#[test]
fn a_matrix_takes_its_cells_from_flags_or_a_file() {
    let folder = islands().with("c.csv", "x,y\n2,0\n3,1\n0,0\n").with("bad.csv", "a,b\n0,2\n");
    let run = folder.run("matrix islands.txt --cell 2,0 --cell 3,1 --cell 0,0");
    assert_eq!(run.says(0, "").stdout, "0,2,-1\n2,0,-1\n-1,-1,0\n");
    let expected = json!({"matrix": [[0, 2, -1], [2, 0, -1], [-1, -1, 0]]});
    folder.run("matrix islands.txt --cells c.csv --json").reports(0, expected);
    folder.run("matrix islands.txt --cells c.csv -o m.npy").says(0, "");
    let array = fs::read(folder.path("m.npy")).unwrap();
    assert!(String::from_utf8_lossy(&array).contains("'shape': (3, 3)"));
    assert!(folder.run("matrix islands.txt --cell 1,0").stderr.contains("1 cell on a wall"));
    for (rest, cause) in [
        ("--cells bad.csv", "bad.csv: line 1"),
        ("--cells c.csv -o c.csv", "names the cells"),
        ("--cell 9,9", "outside the 4x2 grid"),
        ("", "--cell"),
    ] {
        folder.run(&format!("matrix islands.txt {rest}")).says(2, cause);
    }
}

#[test]
fn cells_are_read_as_spreadsheets_save_them_and_none_is_dropped() {
    let matrix =
        |cells: &str| islands().run_with_stdin("matrix islands.txt --cells - --json", cells);
    for cells in [
        "\u{feff}Our stops\r\n2;0\r\n;\r\n3;1\r\n",
        "sep=,\rTitle,,\rname,Row,Col\r\"Dock, north\",0,2\rGate,1,3\r",
        "# y x\n0.0 2.0\n# the last\n1 3\n",
        "\"x (m)\"\t\"y (m)\"\n2\t0\n3\t1",
    ] {
        matrix(cells).reports(0, json!({"cells": [[2, 0], [3, 1]]}));
    }
    for (cells, cause) in [
        ("x,y\n2,0\n#N/A,#N/A\n3,1\n", "line 3: found \"#N/A\""),
        ("#DIV/0!,#DIV/0!\n3,1\n", "line 1"),
        ("lat lon\n0 2\n", "line 1"),
        ("# i j\n0 2\n", "line 1"),
        ("2,0\n3\n", "line 2: found 1 values"),
        ("x,y\n", "no cells"),
    ] {
        matrix(cells).says(2, cause);
    }
}
