//! `mazerace demo`, and the text pictures that it draws.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

use mazerace::generate::{Family, Generator};
use mazerace::render::Picture;
use mazerace::{Algorithm, Direction, Error, Grid, Path, Point, Query, Solver};

fn demo(flags: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazerace"));
    command.arg("demo").args(flags.split(' ')).output().unwrap()
}

fn shortest_steps(maze: &Generator) -> u64 {
    let query = Query::new(maze.start(), maze.exit()).algorithm(Algorithm::Bfs);
    Solver::new().solve(&maze.grid().unwrap(), &query).unwrap().path().unwrap().steps()
}

fn path(moves: &str) -> Path {
    Path::new(Point::new(0, 0), moves.chars().filter_map(Direction::from_letter))
}

#[test]
fn the_demo_draws_a_solved_maze_and_compares_every_algorithm() {
    for &family in Family::ALL {
        let output = demo(&format!("--family {family} --size 130x71 --seed 9 --threads 3"));
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(!text.contains('\x1b'), "colour went to a pipe");

        let small = Generator::new(family, 39, 19).seed(9);
        let drawing: String = text.lines().filter(|line| line.starts_with('#')).collect();
        let walls = |cell: Point| drawing.as_bytes()[(cell.y * 39 + cell.x) as usize] == b'#';
        assert_eq!(Grid::from_open_fn(39, 19, |cell| !walls(cell)), small.grid());
        assert_eq!(drawing.matches(['.', 'E']).count() as u64, shortest_steps(&small));

        let fewest = shortest_steps(&Generator::new(family, 130, 71).seed(9));
        for algorithm in Algorithm::ALL {
            let row = text.lines().find(|line| line.starts_with(&format!("{algorithm} "))).unwrap();
            let columns: Vec<&str> = row.split_whitespace().collect();
            let steps: u64 = columns[1].replace(',', "").parse().unwrap();
            let verdicts = if steps == fewest { &["proven", "unproven"][..] } else { &["no"] };
            assert!(steps >= fewest && verdicts.contains(&columns[2]), "{family}: {row}");
            match algorithm {
                Algorithm::Auto | Algorithm::Bfs => assert_eq!(columns[2], "proven"),
                Algorithm::Dfs => assert_ne!(columns[2], "proven"),
                _ => {}
            }
        }
    }
}

#[test]
fn bad_flags_are_refused_before_anything_is_drawn() {
    for (flags, cause) in [
        ("--size 99", "WxH"),
        ("--size 2x99", "each side is 3 to"),
        ("--size 999999999x999999999", "out of memory"),
        ("--family prism", "kruskal"),
        ("--threads 0", "1 to 1024"),
        ("--seed -1", "--seed"),
    ] {
        let output = demo(flags);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{flags}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_coloured_picture_has_square_cells_and_leaves_no_colour_behind() {
    let grid = Grid::from_open_fn(4, 2, |cell| cell.y == 0 || cell.x == 3).unwrap();
    let mut text = Vec::new();
    Picture::new(&grid).path(&path("EEE")).unwrap().write_ansi(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap().replace("\x1b[38;5;232;48;5;", "<");
    assert_eq!(
        text,
        "\x1b[38;5;255;48;5;26mS <166m    <220mE \x1b[0m\n<232m      <255m  \x1b[0m\n"
    );
}

#[test]
fn a_faulty_path_neither_hides_a_wall_nor_leaves_the_picture() {
    let grid = Grid::from_open_fn(4, 1, |cell| cell.x != 1).unwrap();
    let mut text = Vec::new();
    Picture::new(&grid).path(&path("EEE")).unwrap().write_text(&mut text).unwrap();
    assert_eq!(text, b"S#.E\n");
    assert!(matches!(Picture::new(&grid).path(&path("N")), Err(Error::Outside { .. })));
}
