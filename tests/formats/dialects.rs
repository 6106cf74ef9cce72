//! The kinds of text that hold a maze, and the options that override the guess.

use mazerace::Point;
use mazerace::format::{Format, Maze, Padding, ReadError, ReadOptions};

use crate::{assert_refused, drawn, noise, read};

const MARKED: &str = "#####\n#S..#\n###.#\n#E..#\n#####\n";
const BARE: &str = "..#..\n#.#.#\n#...#\n###..\n";
const DRAWING: &str = "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n";

/// The grid with the file's own markers drawn in.
#[track_caller]
pub(crate) fn picture(maze: Result<Maze, ReadError>) -> String {
    let maze = maze.unwrap();
    let mut text = drawn(maze.grid());
    for (ends, letter) in [(maze.starts(), "S"), (maze.exits(), "E")] {
        let marked = ends.ok().filter(|ends| ends.source().name() == "marker");
        for cell in marked.map_or(&[][..], |ends| ends.cells()) {
            let at = (cell.y * (maze.grid().width() + 1) + cell.x) as usize;
            text.replace_range(at..=at, letter);
        }
    }
    text
}

/// Every row of `text` with other characters for its cells, and a separator between them.
fn spelt(text: &str, wall: &str, open: &str, separator: &str) -> String {
    let cell = |c| match c {
        '#' => wall.to_string(),
        '.' => open.to_string(),
        marker => marker.to_string(),
    };
    let row = |line: &str| line.chars().map(cell).collect::<Vec<_>>().join(separator) + "\n";
    text.lines().map(row).collect()
}

fn options() -> ReadOptions {
    ReadOptions::new()
}

#[test]
fn the_usual_characters_need_no_flag() {
    for wall in ["#", "%", "@", "X", "x", "█"] {
        for open in [".", " ", "-", "_"] {
            for separator in ["", " ", ",", "\t"] {
                let text = spelt(MARKED, wall, open, separator);
                assert_eq!(picture(read(&text)), MARKED, "{text}");
                assert_eq!(picture(read(text.replace('S', "s").replace('E', "g"))), MARKED);
            }
        }
    }
    assert_eq!(read(spelt(MARKED, "@", ".", "")).unwrap().wall_description(), "'@'");
}

#[test]
fn a_matrix_has_ones_for_walls() {
    for separator in ["", " ", "  ", ",", ", ", ";", "\t"] {
        for text in [BARE, MARKED, &drawn(&noise(301, 250))] {
            assert_eq!(picture(read(spelt(text, "1", "0", separator))), text, "{separator:?}");
        }
    }
    for (wall, open) in [("1.0e+00", "0.0e+00"), ("TRUE", "FALSE"), ("\"1\"", "\"0\"")] {
        assert_eq!(picture(read(spelt(BARE, wall, open, ","))), BARE, "{wall}");
    }
    let inverted = spelt(BARE, "0", "1", ",");
    assert_eq!(picture(options().wall_chars("0").read(inverted.as_bytes())), BARE);
    assert_refused(read("0,1,0\n0,12,0\n0,0,0\n"), "line 2, column 3: \"12\" is not a cell");
    assert_refused(read("0,1,0\n0,,0\n0,0,0\n"), "line 2, column 1: this row has a blank cell");
}

#[test]
fn in_pac_man_the_dots_are_exits_and_the_ghosts_are_not() {
    let maze = read("%%%%%%\n%P-G.% \n%o%%.%\n%%%%%%\n");
    assert_eq!(picture(maze), "######\n#S..E#\n#.##E#\n######\n");
}

#[test]
fn json_is_rows_of_cells_or_strings() {
    for text in [
        "[[0,1,0],[0,0,0]]",
        "[\n  [false, true, false],\n  [0.0, \"0\", 0]\n]",
        r#"[".#.", "..."]"#,
        r#"{"name": "two rows", "maze": [[0,1,0],[0,0,0]]}"#,
    ] {
        assert_eq!(read(text).unwrap().format(), Format::Json);
        assert_eq!(picture(read(text)), ".#.\n...\n", "{text}");
    }
    assert_refused(read("[[0,1],\n[0,1"), "line 2, column 4: bad JSON");
    assert_refused(read("[[0,1],[0,7]]"), "cell 1,1: unknown character '7'");
    let stated = read(r#"{"grid": [[0,0],[0,0]], "start": [0,1]}"#).unwrap();
    assert_refused(stated.starts(), "give ReadOptions::starts");
}

#[test]
fn a_line_drawing_may_be_wider_than_the_sample() {
    let (wall, squares) = ("+--".repeat(30_000), "|  ".repeat(30_000));
    let maze = read(format!("{wall}+\n{squares}|\n{wall}+\n")).unwrap();
    assert_eq!((maze.grid().width(), maze.grid().height()), (60_001, 3));
}

#[test]
fn a_line_drawing_has_two_cells_a_room() {
    for text in [
        DRAWING,
        "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+\n",
        "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
        "┌───┬───┐\n│ S     │\n├───┘   │\n│ E     │\n└───────┘\n",
    ] {
        assert_eq!(picture(read(text)), MARKED, "{text}");
    }
    assert_refused(read(DRAWING.replace("|E    |", "|E     |")), "line 4, column 8");
    assert_refused(options().pad(Padding::Wall).read(DRAWING.as_bytes()), "pad does not apply");
}

#[test]
fn a_moving_ai_map_has_terrain_and_no_markers() {
    let map = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS.\r\n@OTW\r\n";
    assert_eq!(read(map).unwrap().format(), Format::Map);
    assert_eq!(picture(read(map)), "....\n####\n");
    assert_eq!(picture(options().open_chars("W").read(map.as_bytes())), "....\n###.\n");
    assert_eq!(picture(read(format!("My map\n{map}Drawn by hand"))), "....\n####\n");
    assert_refused(read(map.replace("TW", "T")), "line 6, column 4: the header says 4x2");
    assert_refused(read(map.replace("height 2", "height 3")), "there are 2 rows");
    let as_text = options().format(Format::Text).read("type a\nheight 9\n.@.\n...".as_bytes());
    assert_eq!(picture(as_text), ".#.\n...\n");
}

#[test]
fn captions_and_ways_of_saving_change_no_dialect() {
    let dialects = [
        MARKED.into(),
        spelt(MARKED, "#", " ", ""),
        spelt(MARKED, "#", "-", " "),
        spelt(MARKED, "1", "0", ""),
        spelt(MARKED, "1", "0", " "),
        spelt(MARKED, "1", "0", ";"),
        DRAWING.into(),
    ];
    for text in dialects {
        for above in
            ["", "\n\n", "My first maze\n", "Maze 2\n======\n\n", "5 5\n", "5x5\n", "# Level one\n"]
        {
            for below in ["", "\n \n", "\nDrawn by hand\n"] {
                let saved = format!("\u{feff}{above}{text}{below}").replace('\n', " \r\n");
                let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
                for bytes in [saved.trim_end().as_bytes(), &wide] {
                    let maze = read(bytes).inspect_err(|_| println!("{saved}"));
                    assert_eq!(picture(maze), MARKED, "{saved}");
                }
            }
        }
    }
    assert_eq!(
        read(format!("Title\n{MARKED}")).unwrap().wall_description(),
        "'#'; skipped 1 line above the grid"
    );
}

#[test]
fn a_damaged_row_is_not_skipped_as_a_caption() {
    assert_refused(read(MARKED.replacen("#####", "##?##", 1)), "line 1, column 3");
    assert_refused(read(format!("{MARKED}#Q..#")), "line 6, column 2: unknown character 'Q'");
    assert_refused(read(format!("{MARKED}Another maze\n{MARKED}")), "line 6");
}

#[test]
fn any_legend_can_be_given() {
    let text = spelt(MARKED, "*", "o", "").replace('S', "M").replace('E', "c");
    assert_refused(
        read(&text),
        "line 1, column 1: unknown character '*': say what it is with ReadOptions::wall_chars",
    );
    let given = options().wall_chars("*").open_chars("o").start_chars("m").exit_chars("c");
    assert_eq!(picture(given.read(text.as_bytes())), MARKED);
    assert_refused(
        given.clone().open_chars("*").read(text.as_bytes()),
        "wall_chars and ReadOptions::open_chars",
    );
    assert_refused(given.read(&b"P4\n1 1\n\0"[..]), "wall_chars is for text");
}

#[test]
fn two_letters_for_one_end_need_a_flag() {
    let text = "#####\n#SEG#\n#####\n";
    assert_refused(read(text).unwrap().exits(), "line 2, column 4: both 'E' and 'G'");
    let maze = options().exit_chars("G").open_chars("E").read(text.as_bytes()).unwrap();
    assert_eq!(maze.exits().unwrap().cells(), [Point::new(3, 1)]);
}

#[test]
fn padding_can_be_chosen() {
    assert_eq!(picture(options().pad(Padding::Wall).read(&b"# #\n#\n# #"[..])), "#.#\n###\n#.#\n");
    assert_eq!(
        picture(options().pad(Padding::Open).read(&b"#.#\n#\n\n#.#"[..])),
        "#.#\n#..\n...\n#.#\n"
    );
}

#[test]
fn double_spaced_rows_close_up_where_an_empty_line_cannot_be_a_row() {
    assert_eq!(picture(read(spelt(MARKED, "1", "0", ",").replace('\n', "\r\r\n"))), MARKED);
}

#[test]
fn rows_may_stand_in_a_program_s_brackets() {
    assert_eq!(picture(read("maze = [\n  [0, 1, 0],\n  [0, 0, 0],\n]\n")), ".#.\n...\n");
}

#[test]
fn the_end_of_a_drawn_wall_is_a_post() {
    let maze = read("┌─┬─┐\n  │ │\n│ ╵ │\n│\n└───┘\n");
    assert_eq!(picture(maze), "#####\n..#.#\n#.#.#\n#....\n#####\n");
}

#[test]
fn an_array_may_be_spelt_as_in_python_and_have_words_round_it() {
    for text in [
        "My maze\n[[0,1,0],[0,0,0]]\n",
        "```json\n{\"maze\": [[0,1,0],[0,0,0]]}\n```\n",
        "m = [\n  '.#.',\n  '...',\n]",
        "array([[0., 1., 0.],\n       [0., 0., 0.]], dtype=float32)",
        "[[0 1\n  0]\n [0 0\n  0]]",
        "[[False  True False]\n [False False False]]",
        "maze = \"\"\"\n.#.\n...\n\"\"\"\n",
        "Path: [[0,0],[0,1]]\n.#.\n...\n",
        ".#.\n...\nPath: [[0,0],[0,1]]\n",
    ] {
        assert_eq!(picture(read(text)), ".#.\n...\n", "{text}");
    }
    assert_refused(read("[[0 1 ... 0]\n [0 0 ... 0]]"), "column 7: NumPy has left cells out");
    assert_refused(read("[[0,1]]\n[[1,0]]"), "line 2, column 1: more follows");
}

#[test]
fn a_fault_in_json_has_its_line_and_column() {
    assert_refused(read("Title\n[[0,1],\n [0,null]]"), "line 3, column 5: cell 1,1");
    assert_refused(read("{\"é\": 1, \"grid\": [\"#.\", \"#?\"]}"), "line 1, column 27: cell 1,1");
    assert_refused(read("Title\n[[0,1],[0,"), "line 2, column 10: bad JSON");
}

#[test]
fn one_two_starts_a_matrix_and_one_three_exits() {
    let digits = |separator| spelt(MARKED, "1", "0", separator).replace('S', "2").replace('E', "3");
    for separator in ["", " ", ","] {
        for (above, below) in [("", ""), ("5 5\n3 2\n", ""), ("2\n3 4 -7\n", "3 3\n")] {
            let text = format!("{above}{}{below}", digits(separator));
            assert_eq!(picture(read(&text)), MARKED, "{text}");
        }
    }
    assert_eq!(picture(read("[[2,1],[0,3]]")), "S#\n.E\n");
    assert_eq!(picture(read("0,1,2\n0,0,0\n3,1,0\n")), ".#S\n...\nE#.\n");
    assert_eq!(picture(read("0,0,3\n1,0,0\n2,0,0\n")), "..E\n#..\nS..\n");
    assert_eq!(picture(read("0,1,2\n0,1,0\n0,0,0\n")), ".#.\n...\n");
    assert_eq!(picture(read(",0,1,2\n0,2,1,3\n1,0,1,0\n2,0,0,0\n")), "S#E\n.#.\n...\n");
    assert_eq!(picture(read("3 3\n010\n010\n000\n")), ".#.\n.#.\n...\n");

    let twice = "2,0,3\n0,1,0\n0,0,3\n";
    assert_refused(read(twice), "line 3, column 1: this row has a second '3'");
    assert_refused(read("[[2,0,1],\n [0,2,3]]"), "line 2, column 2: this row has a second '2'");
    assert_eq!(picture(options().exit_chars("3").read(twice.as_bytes())), "S.E\n.#.\n..E\n");
}

#[test]
fn lines_of_numbers_above_a_grid_are_skipped_or_named() {
    assert_eq!(picture(read(format!("2\n4 1 -9\n3 3 0.5\n{MARKED}"))), MARKED);
    let text = format!("0 1 1 0\n{}", spelt(BARE, "1", "0", " "));
    assert_refused(read(&text), "line 1, column 1: this row has 4 cells, and another has 5");
    assert_eq!(options().pad(Padding::Wall).read(text.as_bytes()).unwrap().grid().height(), 5);
}

#[test]
fn ones_may_have_spaces_for_their_open_cells() {
    assert_eq!(picture(read(spelt(MARKED, "1", " ", " "))), MARKED);
}

#[test]
fn an_array_may_be_spelt_as_in_c_or_java() {
    for text in [
        "{{0,1,0},{0,0,0}}",
        "int maze[2][3] = { {0, 1, 0}, {0, 0, 0}, };",
        "#define N 3\n/*\n * 1 is wall\n */\nint m[][N] =\n{\n {0,1,0}, // it's {1}\n {0,/* 1, */0,0}\n};\n",
        "class Maze {\n  // [row][column]\n  int[][] m = new int[][]{\n\t{0,1,0},\n\t{0,0,0},\n  };\n}\n",
        "char m[2][3] = {{'.','#','.'},{'.','.','.'}}; // done",
        "const char *m[] = {\".#.\", \"...\"};",
        "std::vector<std::vector<bool>> m{{false,true,false},{false,false,false}};",
        "m = [  # 1 is wall\n  (0, 1, 0),  # top\n  (0, 0, 0),\n]",
        "{0,1,0},\n{0,0,0},\n",
        "['.', '#', '.']\n['.', '.', '.']\n",
    ] {
        let maze = read(text).inspect_err(|_| println!("{text}"));
        assert_eq!(picture(maze), ".#.\n...\n", "{text}");
    }
    let grid = noise(301, 250);
    let rows = spelt(&drawn(&grid), "1", "0", ",").replace('\n', "},{");
    let long = format!("int m[250][301] = {{{{{}}};", rows.trim_end_matches('{'));
    assert_eq!(read(long).unwrap().grid(), &grid);
    assert_refused(read("int m[2][2] = {{0,1},\n{0,7}};"), "line 2, column 4: cell 1,1");
    assert_refused(read("int m[3][2] = {{0,1},{0,1},\n{0}};"), "line 2, column 1: this row has 1");
    assert_refused(read("[".repeat(200)), "column 128: the JSON nests over 127");
}
