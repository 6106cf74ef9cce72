use mazerace::format::{Ends, Maze, ReadError, ReadErrorKind, ReadOptions};
use mazerace::{Grid, Point};

use crate::{assert_refused, drawn, read};

const WITH_MARGIN: &str = "\
.......
.#.###.
.#...#.
.###.#.
.......
";

fn ends(maze: &Maze) -> String {
    let shown = |ends: Result<&Ends, ReadError>| {
        let cells: Vec<String> =
            ends.clone().unwrap().cells().iter().map(Point::to_string).collect();
        format!("{} {}", ends.unwrap().source().name(), cells.join(" "))
    };
    format!("{} to {}", shown(maze.starts()), shown(maze.exits()))
}

fn found(text: &str) -> String {
    ends(&read(text).unwrap())
}

fn given(text: &str, start: Option<&str>, exit: Option<&str>) -> Result<Maze, ReadError> {
    let cell = |text: &str| text.parse().unwrap();
    ReadOptions::new().starts(start.map(cell)).exits(exit.map(cell)).read(text.as_bytes())
}

#[test]
fn given_ends_come_before_markers_and_markers_before_gaps() {
    let text = "#.###\n#SEE#\n###.#\n";
    assert_eq!(found(text), "marker 1,1 to marker 2,1 3,1");
    assert_eq!(ends(&given(text, Some("1,0"), None).unwrap()), "given 1,0 to marker 2,1 3,1");
    assert_eq!(ends(&given(text, None, Some("3,2")).unwrap()), "marker 1,1 to given 3,2");
}

#[test]
fn the_gap_nearer_the_top_left_starts() {
    assert_eq!(found("#.###\n#...#\n###.#\n"), "gap 1,0 to gap 3,2");
    assert_eq!(found("#####.#\n#.....#\n......#\n#######\n"), "gap 0,2 to gap 5,0");
    assert_eq!(found("#.#\n..#\n###\n"), "gap 1,0 to gap 0,1");
}

#[test]
fn a_wide_gap_is_one_end_even_round_a_corner() {
    assert_eq!(found("..###\n....#\n#...#\n##..#\n"), "gap 0,0 0,1 1,0 to gap 2,3 3,3");
}

#[test]
fn without_an_outer_wall_the_ends_are_the_corners() {
    assert_eq!(found("."), "corner 0,0 to corner 0,0");
    assert_eq!(found("....\n.##.\n....\n"), "corner 0,0 to corner 3,2");
    // Exactly half of this border is wall.
    assert_eq!(found(".##\n...\n##.\n"), "corner 0,0 to corner 2,2");
}

#[test]
fn any_other_number_of_gaps_asks_for_the_ends() {
    let cases = [
        ("###\n#.#\n###\n", "no gap; give ReadOptions::starts and ReadOptions::exits"),
        ("#.#\n#.#\n###\n", "only one gap, at 1,0"),
        ("#.#\n#..\n#.#\n", "3 gaps, not two, at 1,0 and 2,1 and 1,2"),
    ];
    for (text, words) in cases {
        let maze = read(text).unwrap();
        assert_refused(maze.starts(), words);
        assert_eq!(maze.exits().unwrap_err().kind(), ReadErrorKind::Ends);
        assert_eq!(drawn(maze.grid()), text);
    }
}

#[test]
fn the_margin_is_blocked_wherever_the_box_lies() {
    let places = [0, 1, 7, 8, 58, 59, 63, 64, 70];
    for (left, top, after) in places.iter().flat_map(|&x| [(x, 0, 0), (x, 9, 1), (x, 16, 66)]) {
        let gaps = [Point::new(left + 1, top), Point::new(left + 4, top + 11)];
        let grid = |margin: bool| {
            let is_open = |cell: Point| match (cell.x.wrapping_sub(left), cell.y.wrapping_sub(top))
            {
                (1..5, 1..11) => true,
                (0..6, 0..12) => gaps.contains(&cell),
                _ => margin,
            };
            Grid::from_open_fn(left + 6 + after, top + 12 + after, is_open).unwrap()
        };
        let maze = read(drawn(&grid(true))).unwrap();
        assert_eq!(ends(&maze), format!("gap {} to gap {}", gaps[0], gaps[1]));
        assert_eq!(maze.grid(), &grid(false), "at {left},{top}");
        assert_eq!(maze.margin_blocked(), left + top + after > 0);
    }
}

#[test]
fn the_margin_is_blocked_however_the_ends_are_found() {
    let blocked = "#######\n##.####\n##...##\n####.##\n#######\n";
    let flood = ReadOptions::new().without_exits();
    for maze in [
        given(WITH_MARGIN, Some("2,1"), Some("4,3")),
        given(WITH_MARGIN, Some("2,1"), None),
        read(WITH_MARGIN.replace("#...#", "#S.E#")),
        flood.clone().starts([Point::new(2, 1)]).read(WITH_MARGIN.as_bytes()),
        flood.read(WITH_MARGIN.as_bytes()),
        ReadOptions::new().without_ends().read(WITH_MARGIN.as_bytes()),
    ] {
        assert_eq!(drawn(maze.unwrap().grid()), blocked);
    }
}

#[test]
fn one_known_end_takes_the_other_from_the_walls() {
    let with = |start, exit| ends(&given(WITH_MARGIN, start, exit).unwrap());
    assert_eq!(with(Some("3,2"), None), "given 3,2 to gap 4,3");
    assert_eq!(with(Some("4,3"), None), "given 4,3 to gap 2,1");
    assert_eq!(with(None, Some("3,2")), "gap 2,1 to given 3,2");
    assert_eq!(with(None, Some("2,1")), "gap 4,3 to given 2,1");
    assert_eq!(found("#.###\n#...#\n###S#\n"), "marker 3,2 to gap 1,0");
}

#[test]
fn ends_in_doubt_are_not_guessed() {
    let outside = given(WITH_MARGIN, Some("0,0"), None).unwrap();
    assert_refused(outside.exits(), "0,0 lies outside the outer wall; give ReadOptions::exits");
    assert_eq!(drawn(outside.grid()), WITH_MARGIN);
    assert_refused(read("...\n.S.\n...\n").unwrap().exits(), "marks only one of the ends");
    assert_refused(read("S.A.E").unwrap().starts(), "column 3: both 'S' and 'A'");
    assert_eq!(ends(&given("S.A.E", Some("2,0"), None).unwrap()), "given 2,0 to marker 4,0");
    assert_refused(given(WITH_MARGIN, None, Some("4,5")), "the exit 4,5 is outside the 7x5 grid");
}
