//! A radius, the middle of corridors, waypoints, near misses and metres.

use serde_json::json;

use crate::Folder;

/// A hall of 12x7 cells with walls along its top and bottom, as text and as a ROS map.
fn hall(origin: &str) -> Folder {
    let row = |y: usize| if y.is_multiple_of(6) { [0; 12] } else { [254; 12] };
    let image = [b"P5 12 7 255\n".to_vec(), (0..7).flat_map(row).collect()].concat();
    let yaml = format!(
        "image: hall.pgm\nresolution: 0.05\norigin: {origin}\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
    );
    Folder::new().with("hall.pgm", image).with("hall.yaml", yaml)
}

fn level_hall() -> Folder {
    hall("[-1.0, -2.0, 0.0]")
}

#[test]
fn an_end_that_the_radius_closes_is_not_called_a_wall() {
    let folder = level_hall();
    let solve = |rest: &str| folder.run(&format!("solve hall.yaml --radius 2 {rest}"));
    solve("--start 0,3 --exit 11,3 --json").reports(0, json!({"steps": 11, "shortest": true}));
    solve("--start 4,1 --exit 11,3").says(1, "radius of a wall. The nearest cell that fits is 4,3");
    solve("--start 0,3 --exit 9,5 --json")
        .reports(1, json!({"reason": "exit_too_near_wall", "nearest_open": [9, 3]}));
    solve("--start 0,3 --exit 9,6 --json")
        .reports(1, json!({"reason": "exit_is_wall", "nearest_open": [9, 3]}));
    folder.run("reach hall.yaml --radius 1 --start 0,3").says(0, "Reached 36 of");
    folder
        .run("distances hall.yaml --radius 1 --start 0,1 -o a.npy --json")
        .reports(1, json!({"reason": "start_too_near_wall", "nearest_open": [0, 2]}));
    let verify = |radius| {
        let words = format!("verify hall.yaml --start 0,2 --exit 2,2 --moves - --radius {radius}");
        folder.run_with_stdin(&words, "EE")
    };
    verify(1).says(0, "Valid");
    verify(2).says(1, "counts as a wall");
    folder.run("convert hall.yaml thin.txt --radius 2 --start 0,3 --exit 11,3").says(0, "");
    let walls = "############\n".repeat(3);
    assert_eq!(folder.text("thin.txt"), format!("{walls}S..........E\n{walls}"));
}

#[test]
fn a_centred_route_is_priced_on_the_map_and_its_waypoints_keep_to_the_middle() {
    let folder = level_hall();
    let solve = "solve hall.yaml --start 0,1 --exit 11,1 --waypoints w.csv --json";
    folder.run(solve).reports(0, json!({"cost": 11}));
    assert_eq!(folder.text("w.csv"), "x,y\n0,1\n11,1\n");
    folder.run(&format!("{solve} --centered")).reports(0, json!({"cost": 15, "shortest": false}));
    assert!(folder.text("w.csv").contains(",3\n"), "{}", folder.text("w.csv"));
}

#[test]
fn waypoints_keep_the_radius_and_are_drawn() {
    let ground = ".........\n".repeat(2);
    let folder = Folder::new().with("post.txt", format!("{ground}....#....\n{ground}"));
    let solve = "solve post.txt --start 0,1 --exit 8,1 --waypoints w.json --draw w.txt";
    folder.run(solve).says(0, "8 steps");
    assert_eq!(folder.text("w.json"), "[[0,1],[8,1]]\n");
    assert!(folder.text("w.txt").contains("S*******E"));
    folder.run(&format!("{solve} --radius 1")).says(0, "10 steps");
    assert!(folder.text("w.json").contains(",0]"), "{}", folder.text("w.json"));
}

#[test]
fn a_path_that_falls_short_says_so_and_is_written() {
    let folder = Folder::new().with("cut.txt", "S..#.E\n");
    let expected = json!({
        "status": "fell_short", "reason": "unreachable", "exit": [5, 0], "end": [2, 0], "short_by": 3.0
    });
    folder.run("solve cut.txt --nearest --moves m --json").reports(1, expected.clone());
    assert_eq!(folder.text("m"), "EE\n");
    folder
        .run("solve cut.txt --nearest")
        .says(1, "Fell short")
        .says(1, "3 cells from the exit 5,0");
    folder.run("solve cut.txt --nearest --draw p.txt").says(1, "Fell short");
    assert_eq!(folder.text("p.txt").matches('E').count(), 1, "{}", folder.text("p.txt"));
    folder.run_with_stdin("batch cut.txt - --nearest --json", "0,0,5,0\n").reports(0, expected);
}

#[test]
fn in_the_world_all_is_in_metres() {
    let folder = level_hall();
    let ends = "hall.yaml --world --start -0.99,-1.83 --exit -0.42,-1.83";
    let run =
        folder.run(&format!("solve {ends} --radius 0.1 --waypoints w.csv --path p.csv --json"));
    let report = run.reports(0, json!({"start": [0, 3], "exit": [11, 3]}));
    assert_eq!(report["world"]["length"], 0.55);
    assert_eq!(folder.text("w.csv"), "x,y\n-0.975,-1.825\n-0.425,-1.825\n");
    assert!(folder.text("p.csv").starts_with("x,y\n-0.975,-1.825\n-0.925,-1.825\n"));
    folder.run(&format!("solve {ends}")).says(0, "0.55 m from -0.975,-1.825 to -0.425,-1.825");
    folder.run(&format!("solve {ends} --max-cost 0.55")).says(0, "11 steps");
    folder.run(&format!("solve {ends} --radius 0.15")).says(1, "0.15 m, or 3 cells");
    let distances = "distances hall.yaml --world --start -1,-1.95 -o d.csv";
    folder.run(distances).says(0, "Reached 60").says(0, "world   the farthest cell has 0.75");
    folder
        .run(&format!("{distances} --json"))
        .reports(0, json!({"world": {"farthest": 0.75, "nearest_open": null}}));
    folder.run(&format!("{distances} --radius 0.1")).says(1, "fits is -0.975,-1.825");
    folder.run("solve hall.yaml --start -0.99,-1.83").says(2, "for metres, give --world");
    folder
        .run_with_stdin("matrix hall.yaml --world --cells -", "(0.99),-1.83\n")
        .says(2, "negative");
    for header in ["", "start_x;start_y;goal_x;goal_y\n"] {
        let rows = format!("{header}-0,99;-1,83;-0,42;-1,83\n");
        folder.run_with_stdin("batch hall.yaml - --world", rows).says(0, "found,11,,0.55");
    }
    assert!(folder.text("d.csv").lines().nth(5).unwrap().starts_with("0,0.05,0.1,0.15,"));
    for header in ["", "start_x,start_y,goal_x,goal_y\n"] {
        folder
            .run_with_stdin(
                "batch hall.yaml - --world --radius 0.1",
                format!("{header}-0.99,-1.83,-0.42,-1.83\n-0.99,-1.93,-0.42,-1.83\n"),
            )
            .says(0, ",-0.975,-1.825,-0.425,-1.825,found,11,,0.55\n")
            .says(0, "start_too_near_wall");
    }
}

#[test]
fn yaw_turns_the_map_anticlockwise_about_its_lower_left_corner() {
    let folder = hall("[1, 2, 1.5707963267948966]");
    let solve = "solve hall.yaml --world --start 0.93,2.01 --exit 0.73,2.57 --json";
    let report = folder.run(solve).reports(0, json!({"start": [0, 5], "exit": [11, 1]}));
    assert_eq!(report["world"]["exit"], json!([0.725, 2.575]));
}

#[test]
fn bad_arguments_are_refused() {
    let folder = level_hall().with("wide.pbm", crate::open_ground(1000, 1000));
    let bare = folder.text("hall.yaml").replace("resolution: 0.05\n", "");
    let folder = folder.with("bare.yaml", bare);
    for (words, cause) in [
        ("solve maze.txt --radius -1", "'--radius <R>': use a number from 0 up"),
        ("solve maze.txt --radius inf", "from 0 up"),
        ("solve maze.txt --world", "only a ROS map's YAML"),
        ("inspect bare.yaml --world", "needs a `resolution`"),
        ("solve hall.yaml --world --start 0,0", "x from -1 to -0.4 and y from -2 to -1.65"),
        ("solve hall.yaml --world --start nan,0", "--start: \"nan,0\" is not a point"),
        ("solve maze.txt --centred --algo bfs", "which bfs ignores"),
        ("solve maze.txt --centred --max-cost 9", "cannot be used with"),
        ("solve maze.txt --waypoints a.png", "--waypoints writes .csv or .json"),
        ("solve wide.pbm --memory 500KB --radius 1", "--radius needs it whole"),
        ("solve wide.pbm --memory 4MB --centred", "--centred needs it whole"),
    ] {
        folder.run(words).says(2, cause);
    }
}
