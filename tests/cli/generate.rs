use serde_json::json;

use crate::Folder;

#[test]
fn solve_finds_the_ends_in_every_format() {
    let folder = Folder::new();
    let marked = (json!([1, 1]), json!([17, 9]), "start 1,1, exit 17,9.");
    let gaps = (json!([1, 0]), json!([17, 11]), "start 1,0, exit 17,11 (gaps");
    for (extension, (start, exit, said)) in
        [("png", &marked), ("PBM", &marked), ("txt", &marked), ("map", &gaps), ("npy", &gaps)]
    {
        let generate = format!("generate prim --size 20x12 --seed 3 -o m.{extension}");
        let solve = format!("solve m.{extension} --json");
        folder.run(&generate).says(0, said);
        folder.run(&solve).reports(0, json!({"start": start, "exit": exit, "width": 20}));
        folder.run(&format!("{generate} --unsolvable")).says(0, "unsolvable");
        folder.run(&solve).reports(1, json!({"reason": "unreachable"}));
    }
}

#[test]
fn a_seed_that_was_picked_is_printed_and_remakes_the_maze_on_any_threads() {
    let (folder, generate) = (Folder::new(), "generate wilson --size 41x21");
    let [first, second] = [(); 2].map(|()| folder.run(&format!("{generate} -o -")));
    assert_ne!(first.stdout, second.stdout);
    for threads in [1, 7] {
        let again = folder.run(&format!("{generate} --{} --threads {threads} -o -", first.stderr));
        assert_eq!((again.code, &again.stdout), (0, &first.stdout));
        assert_eq!(again.stderr.contains("--threads changes nothing"), threads > 1);
    }
    let summary = folder.run(&format!("{generate} -o m.txt")).stdout;
    let seed = summary.split(", ").find(|part| part.starts_with("seed ")).unwrap();
    assert_eq!(folder.run(&format!("{generate} --{seed} -o -")).stdout, folder.text("m.txt"));
}

#[test]
fn shares_reach_their_families() {
    let maze =
        |words: &str| Folder::new().run(&format!("generate {words} --size 21x21 --seed 1 -o -"));
    assert_eq!(maze("braided --loops 0").says(0, "#S").stdout, maze("backtracker").stdout);
    assert_eq!(maze("eller --loops 1").says(0, "#S").stdout, maze("braided --loops 1").stdout);
    assert_eq!(maze("scattered --density 0").says(0, "#S").stdout, maze("open").stdout);
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_old_file() {
    let folder = Folder::new();
    for (words, cause) in [
        ("prim --size 9x9 --loops 0.2", "--loops applies to braided and eller only"),
        ("braided --size 9x9 --density 0.2", "--density applies to scattered only"),
        ("scattered --size 9x9 --density 30", "density is 30: use a share from 0 to 1"),
        ("prim --size 9", "WxH"),
        ("prim --size 2x9", "each side is 3 to"),
        ("prim --size 4x4 --unsolvable", "at least 5"),
        ("prim --size 9x9 --threads 0", "from 1 to"),
        ("prims --size 9x9", "use backtracker, kruskal, prim"),
        ("wilson --size 5x1000001", "at most 200001 cells"),
        ("backtracker --size 9000001x900000001", "TiB of memory"),
        ("kruskal --size 9000001x900000001", "families that fit: eller"),
    ] {
        folder.run(&format!("generate {words} -o maze.txt")).says(2, cause);
    }
    folder.run("generate prim --size 9x9 -o maze.jpg").says(2, "cannot tell the format");
    assert_eq!((folder.file_count(), folder.text("maze.txt").as_str()), (1, crate::MAZE));
}

#[test]
fn a_scaled_image_still_solves_and_an_svg_is_a_picture() {
    let folder = Folder::new();
    let generate = |rest: &str| folder.run(&format!("generate prim --size 21x11 --seed 3 {rest}"));
    for name in ["big.png", "big.pbm"] {
        generate(&format!("--scale 7 -o {name}")).says(0, "start 10,10, exit 136,66");
        let expected = serde_json::json!({"width": 147, "start": [10, 10], "exit": [136, 66]});
        folder.run(&format!("solve {name} --json")).reports(0, expected);
        let expected = serde_json::json!({"open": 99 * 49, "perfect": true});
        folder.run(&format!("inspect {name} --json")).reports(0, expected);
    }
    generate("--scale 5 -o maze.svg").says(0, "Wrote maze.svg");
    assert!(folder.text("maze.svg").contains(r#"width="105" height="55""#));
    generate("--scale 5 -o maze.map").says(2, "--scale is for an image");
}
