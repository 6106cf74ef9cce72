use std::fs;

use crate::Folder;

#[test]
fn a_field_is_an_array_of_rows_with_minus_one_where_no_start_reaches() {
    let folder = Folder::new().with("strip.txt", "....#.\n.#..#.\n");
    let run = folder.run("distances strip.txt --start 0,0 --start 3,1 -o field.npy");
    run.says(0, "Reached 7 cells, up to 2 steps away");
    let file = fs::read(folder.path("field.npy")).unwrap();
    let header = String::from_utf8_lossy(&file[..128]);
    assert!(header.contains("i4', 'fortran_order': False, 'shape': (2, 6)"), "{header}");
    let values = file[128..].as_chunks().0.iter().map(|&bytes| i32::from_ne_bytes(bytes));
    assert_eq!(values.collect::<Vec<_>>(), [0, 1, 2, 1, -1, -1, 1, -1, 1, 0, -1, -1]);
}

#[test]
fn the_picture_is_that_of_reach() {
    let folder = Folder::new();
    folder.run("distances maze.txt -o a.png").says(0, "Reached 14 cells");
    folder.run("reach maze.txt --draw b.png --visited").says(0, "Reached");
    assert_eq!(fs::read(folder.path("a.png")).unwrap(), fs::read(folder.path("b.png")).unwrap());
}

#[test]
fn nothing_is_written_without_a_field_or_over_the_maze() {
    let folder = Folder::new().with("maze", crate::MAZE);
    folder.run("distances maze.txt --start 0,0 -o a.npy").says(1, "the start is a wall");
    folder.run("distances maze.txt --start 0,0 -o a.png").says(1, "the start is a wall");
    folder.run("distances maze.txt -o a.tif").says(2, "not .tif");
    folder.run("distances maze -o maze").says(2, "the maze itself");
    assert_eq!(folder.file_count(), 2);
}
