use serde_json::json;

use crate::Folder;

#[test]
fn the_region_of_the_starts_is_counted_and_needs_no_exit() {
    let folder = Folder::new().with("rooms.txt", "######\n#S.#.#\n######\n");
    let expected = json!({"status": "done", "visited": 2, "start": [1, 1], "exit": null});
    folder.run("reach rooms.txt --json").reports(0, expected);
    folder.run("reach rooms.txt --start 4,1").says(0, "Reached 1 of 3 open cells.");
    folder.run("reach rooms.txt --start 4,1 --start 2,1").says(0, "Reached 3 of 3");
}

#[test]
fn a_flood_keeps_out_of_the_margin_unless_it_is_open() {
    let folder = Folder::new().with("margin.txt", ".#.#.\n.#.#.\n.#.#.\n.....\n");
    folder.run("reach margin.txt").says(0, "Reached 3 of 3");
    folder.run("reach margin.txt --start 2,0").says(0, "Reached 3 of 3");
    folder.run("reach margin.txt --start 2,0 --margin open").says(0, "Reached 14 of 14");
}

#[test]
fn a_start_on_a_wall_is_exit_code_1() {
    Folder::new().run("reach maze.txt --start 0,0").says(1, "the start is a wall");
}
