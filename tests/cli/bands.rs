use serde_json::json;

use crate::Folder;

/// Too little for a search of 1001², and enough for its bands.
const TIGHT: &str = "--memory 400KiB";

fn generated(family: &str) -> Folder {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&format!("generate {family} --size 1001x1001 --seed 1 -o maze.pbm")).code,
        0
    );
    folder
}

#[test]
fn a_perfect_maze_that_does_not_fit_gets_its_one_path() {
    let folder = generated("backtracker");
    let whole = folder.run("solve maze.pbm --moves whole --path whole.json --memory 1MiB --json");
    let steps = &whole.reports(0, json!({"bands": null}))["steps"];
    let run = folder.run(&format!("solve maze.pbm --moves path --path path.json {TIGHT} --json"));
    run.reports(0, json!({"algorithm": "bands", "shortest": true, "steps": steps}));
    assert!(folder.text("path") == folder.text("whole"));
    assert!(folder.text("path.json") == folder.text("whole.json"));
    folder.run(&format!("solve maze.pbm --algo race {TIGHT}")).says(0, "does not fit in memory");
    folder.run(&format!("verify maze.pbm --moves path {TIGHT}")).says(0, "Valid");

    let later_start = format!("verify maze.pbm --moves path --start 3,3 --start 1,1 {TIGHT}");
    folder.run(&later_start).says(0, "from 1,1 to");

    let turned = format!("{}NS", folder.text("path").trim());
    let folder = folder.with("turned", turned);
    let fault = folder.run("verify maze.pbm --moves turned").says(1, "Not valid").stdout.clone();
    folder.run(&format!("verify maze.pbm --moves turned {TIGHT}")).says(1, &fault);
}

#[test]
fn with_loops_auto_is_shortest_and_race_comes_with_a_warning() {
    let folder = generated("braided");
    for ends in ["", "--start 1,1 --start 801,3 --exit 1,999 --exit 999,999"] {
        let whole = folder.run(&format!("solve maze.pbm {ends} --algo bfs --json"));
        let steps = &whole.reports(0, json!({"bands": null, "blocks": null}))["steps"];
        let run = folder.run(&format!("solve maze.pbm {ends} --moves path {TIGHT} --json"));
        run.reports(0, json!({"algorithm": "bands", "shortest": true, "steps": steps}));
        folder.run(&format!("verify maze.pbm {ends} --moves path")).says(0, "Valid");
    }

    let run = folder.run(&format!("solve maze.pbm --algo race --moves path {TIGHT} --json"));
    assert!(run.code == 0 && run.stdout.contains(r#""shortest":false"#), "{}", run.stdout);
    assert!(run.stderr.starts_with("warning: ") && run.stderr.contains("may not be shortest"));
    folder.run("verify maze.pbm --moves path").says(0, "Valid");
    folder
        .run(&format!("solve maze.pbm --start 0,1 {TIGHT}"))
        .says(1, "nearest open cell to 0,1 is 1,1");
}

#[test]
fn a_near_exit_reads_one_block() {
    let ends = "--start 501,501 --exit 999,999 --exit 503,503";
    let run = generated("open").run(&format!("solve maze.pbm {ends} {TIGHT} --json"));
    run.reports(0, json!({"steps": 4, "shortest": true, "blocks": 1}));
}

#[test]
fn rows_too_long_to_read_whole_are_read_in_parts() {
    let folder = Folder::new();
    folder.run("generate braided --size 33001x41 --seed 1 -o maze.pbm").says(0, "");
    let whole = folder.run("solve maze.pbm --algo bfs --json");
    let steps = &whole.reports(0, json!({}))["steps"];
    let run = folder.run(&format!("solve maze.pbm --moves path {TIGHT} --json"));
    run.reports(0, json!({"algorithm": "bands", "steps": steps}));
    folder.run("verify maze.pbm --moves path").says(0, "Valid");
}

#[test]
fn a_path_is_verified_in_a_budget_too_small_for_race() {
    let folder = generated("kruskal");
    folder.run("solve maze.pbm --memory 200KiB --algo race").says(2, "at least");
    folder.run("solve maze.pbm --memory 200KiB --moves path").says(0, "shortest");
    folder.run("verify maze.pbm --memory 200KiB --moves path").says(0, "Valid");
}

#[cfg(unix)]
#[test]
fn a_temporary_file_that_cannot_grow_is_an_error_and_leaves_nothing() {
    let folder = generated("braided");
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" solve maze.pbm --moves m {TIGHT}");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(&folder.0).env("TMPDIR", folder.path(""));
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_mazerace")]).output().unwrap();
    crate::Run::from(output).says(2, "cannot keep a file in the temporary folder");
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn what_bands_cannot_do_is_refused() {
    let folder = generated("kruskal");
    let refuses = |flags: &str, words| {
        folder.run(&format!("solve {flags}")).says(2, words);
    };
    refuses(&format!("maze.pbm --algo bfs {TIGHT}"), "bfs needs it whole");
    refuses(&format!("maze.pbm --algo par-bfs {TIGHT}"), "par-bfs needs it whole");
    refuses(&format!("maze.pbm --draw out.png --visited {TIGHT}"), "--visited needs it whole");
    refuses("maze.pbm --memory lots", "use a size such as");
    for name in ["big.png", "big.txt", "big.npy"] {
        assert_eq!(folder.run(&format!("convert maze.pbm {name}")).code, 0);
        refuses(&format!("{name} {TIGHT}"), "mazerace convert big.");
    }
    let message = folder.run("solve maze.pbm --memory 10KiB").stderr;
    let least = message.split_once("at least ").and_then(|(_, rest)| rest.split(',').next());
    folder.run(&format!("solve maze.pbm --memory {}", least.expect(&message))).says(0, "blocks");
}

#[test]
fn gaps_and_a_margin_are_found_on_disk_as_in_memory() {
    // A box with a margin, whose two gaps are joined by a long way inside and a short one outside.
    let is_wall = |x: usize, y: usize| {
        let in_box = (3..997).contains(&x) && (3..997).contains(&y);
        let on_rim = [x, y].iter().any(|at| [3, 996].contains(at));
        in_box && (on_rim && !(y == 3 && [10, 30].contains(&x)) || x == 20 && y < 900)
    };
    let byte = |i: usize| {
        (0..8).fold(0, |byte, bit| byte << 1 | u8::from(is_wall(i % 125 * 8 + bit, i / 125)))
    };
    let file = [b"P4 1000 1000\n".to_vec(), (0..125_000).map(byte).collect()].concat();
    let folder =
        Folder::new().with("box.pbm", &file).with("long.pbm", [&file[..], b"more"].concat());
    let expected =
        json!({"start": [10, 3], "exit": [30, 3], "margin_blocked": true, "steps": 1814});
    folder.run("solve box.pbm --json").reports(0, expected.clone());
    folder.run(&format!("solve box.pbm --json {TIGHT}")).reports(0, expected);
    folder.run(&format!("solve long.pbm {TIGHT}")).says(2, "more data follows the last row");
}

#[test]
fn a_png_is_streamed_to_the_pbm_that_memory_would_give() {
    let folder = generated("rooms");
    folder.run("convert maze.pbm maze.png").says(0, "");
    folder.run("convert maze.png streamed.pbm --memory 10KiB").says(0, "");
    let bytes = |name| std::fs::read(folder.path(name)).unwrap();
    assert!(bytes("streamed.pbm") == bytes("maze.pbm"));

    let image = |third: [u8; 3]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 4, 1);
        encoder.set_color(png::ColorType::Rgb);
        let pixels = [[255; 3], [200; 3], third, [250; 3]].concat();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        file
    };
    let cut = bytes("maze.png")[..2000].to_vec();
    let folder = folder
        .with("grey.png", image([0; 3]))
        .with("red.png", image([255, 0, 0]))
        .with("cut.png", cut);
    folder.run("convert grey.png - --to pbm --memory 0").says(0, "P4\n4 1\n\x60");
    folder.run("convert red.png out.pbm --memory 0").says(2, "colours, which may mark its ends");
    folder.run("convert cut.png out.pbm --memory 0").says(2, "cut short");
    folder.run("convert maze.png out.txt --memory 10KiB").says(2, "only to PBM");
    assert!(!folder.path("out.pbm").exists());
}
