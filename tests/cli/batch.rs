use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::{Folder, Run};

const HEADER: &str = "line,start_x,start_y,exit_x,exit_y,status,steps,reason,cost\n";

#[test]
fn rows_come_in_order_and_a_bad_one_loses_no_other() {
    let run = Folder::new().run_with_stdin(
        "batch maze.txt -",
        "1,0,3,4\n1,\"x,3,4\n\n0,0,1,1\n1,1,9,9\n1,1,5,1\n1,1\n",
    );
    let rows: Vec<_> = run.stdout.strip_prefix(HEADER).unwrap().lines().collect();
    assert_eq!(rows[0], "1,1,0,3,4,found,6,,6");
    assert_eq!(rows[1], r#"2,,,,,error,,"found ""x"", and need a plain whole number from 0","#);
    assert_eq!(rows[2], "4,0,0,1,1,no_path,,start_is_wall,");
    assert!(rows[3].starts_with("5,1,1,9,9,error,,\"the exit 9,9 is outside"));
    assert_eq!((rows[4], rows.len(), run.code), ("6,1,1,5,1,found,4,,4", 6, 2));
    assert!(run.stderr.contains("line 2: ") && run.stderr.contains("3 of 6 rows"));
}

#[test]
fn a_long_batch_keeps_its_order() {
    let queries: String = (0..1200).map(|i| format!("1,1,{},1\n", 1 + i % 5)).collect();
    let run = Folder::new().run_with_stdin("batch maze.txt - --threads 2", queries);
    let steps = run.says(0, HEADER).stdout.lines().skip(1).map(|row| row.split(',').nth(6));
    assert!(steps.map(|steps| steps.unwrap().parse()).eq((0..1200).map(|i| Ok(i % 5))));
}

#[test]
fn tables_are_read_as_people_write_them() {
    let folder = Folder::new();
    for table in [
        "1,0 3,4",
        "\u{feff}1;0;3;4;;\r\n;;;;;\r\n",
        "# pairs\r1.0\t0.0\t3e+00\t4\r",
        "id,Start Row,Start Col,Goal Row,Goal Col\n\"a, b\",0,1,4,3\n",
        "# y1,x1,y2,x2\n0,1,4,3\n",
        "# start_y start_x exit_y exit_x\n0 1 4 3\n",
        "sep=;\nx1;y1;x0;y0\n3;4;1;0\n",
    ] {
        let expected = json!({"steps": 6, "start": [1, 0], "exit": [3, 4], "shortest": true});
        folder.run_with_stdin("batch maze.txt - --json", table).reports(0, expected);
    }
    folder.run_with_stdin("batch maze.txt -", "a,b,c,d\n1,0,3,4").says(2, "line 1: cannot tell");
    folder.run_with_stdin("batch maze.txt -", "# r,c,r,c\n1,0,3,4").says(2, "cannot tell");
    assert_eq!(folder.run_with_stdin("batch maze.txt -", "#REF!,0,3,4\n1,0,3,4").code, 2);
    assert!(
        folder.run_with_stdin("batch maze.txt -", "0,1,2,3\n1,0,3,4").stderr.contains("line 1")
    );
    folder.run_with_stdin("batch maze.txt -", "\n").says(2, "no queries");
    folder.run_with_stdin("batch maze.txt - --timeout 0", "1,0,3,4").says(3, "timed_out");
    folder.run("batch - -").says(2, "cannot both");
}

#[test]
fn a_scenario_is_4_connected_and_must_fit_its_map() {
    let scenario =
        "version 1\n0\tmy maze.map\t7\t5\t1\t0\t3\t4\t4.83\n0\tmy maze.map\t5\t7\t1\t0\t3\t4\t1\n";
    let run = Folder::new().with("a.scen", scenario).run("batch maze.txt a.scen");
    assert!(run.stdout.contains("\n2,1,0,3,4,found,6,,6\n3,1,0,3,4,error,,"), "{}", run.stdout);
    assert!(run.stderr.contains("diagonal") && run.stderr.contains("for a 5x7 map"));
}

/// The line and the steps of each row, or its status where it has no steps.
fn answers(run: &Run) -> Vec<String> {
    let rows = run.stdout.strip_prefix(HEADER).expect(&run.stderr).lines();
    let brief = |row: &str| match row.split(',').collect::<Vec<_>>()[..] {
        [line, _, _, _, _, "found", what, ..] | [line, _, _, _, _, what, ..] => {
            format!("{line} {what}")
        }
        _ => panic!("{row}"),
    };
    rows.map(brief).collect()
}

fn batch(queries: impl Into<Vec<u8>>) -> Run {
    Folder::new().run_with_stdin("batch maze.txt -", queries)
}

#[test]
fn a_quoted_field_may_hold_newlines() {
    let table = "note,\"start\r\nx\",start_y,exit_x,exit_y\r\n\
                 \"not \"\"this\"\",\r\n\r\n# nor\r\nx,1,1,2,1\r\n\",1,0,3,4\r\nplain,1,1,5,1\r\n";
    assert_eq!(answers(&batch(table)), ["3 6", "8 4"]);
}

#[test]
fn a_stray_quote_costs_no_other_row() {
    for notes in [["\"open", "b", "c"], ["\"open", "b", "\"c\""], ["say \"a", "b", "c\""]] {
        let rows = notes.map(|note| format!("1,0,3,4,{note}\n")).concat();
        assert_eq!(answers(&batch(format!("sx,sy,gx,gy,note\n{rows}"))), ["2 6", "3 6", "4 6"]);
    }
}

#[test]
fn titles_are_passed_over_and_faulty_first_rows_are_not() {
    for (table, expected) in [
        ("Routes to try, 2024\n\ny1,x1,y2,x2\n0,1,4,3\n", &["4 6"][..]),
        ("Site,North,Level,Two\nx1,y1,x2,y2\n1,0,3,4\n", &["3 6"]),
        ("\"Routes\nof level 2\",,,\n,,,\n1,0,3,4\n", &["4 6"]),
        ("Routes for the second level\n1,0,3,4\n", &["2 6"]),
        ("Version 2\nx1,y1,x2,y2\n1,0,3,4\n", &["3 6"]),
        ("NA,NA,NA,4\n1,0,3,4\n", &["1 error", "2 6"]),
        ("1,x\n1,0,3,4\n", &["1 error", "2 6"]),
        ("```csv\n1,0,3,4\n```\n", &["2 6"]),
        ("l 0 3 4\n1 0 3 4\n", &["1 error", "2 6"]),
        ("1,0,3,4\nMore routes\n", &["1 6", "2 error"]),
    ] {
        assert_eq!(answers(&batch(table)), expected, "{table}");
    }
    for table in ["r c r c\n0 1 4 3\n", "from (row col),to (row col)\n0 1,4 3\n"] {
        batch(table).says(2, "line 1: cannot tell the columns");
    }
    batch("Routes\n").says(2, "no queries");
}

#[test]
fn columns_may_be_aligned_with_spaces() {
    let table = "id  x1  y1  x2  y2  n\n 7   1   0   3   4  1\n     1   1   3   1  1\n";
    assert_eq!(answers(&batch(table)), ["2 6", "3 error"]);
}

#[test]
fn a_scenario_of_version_0_has_no_sizes_and_needs_no_version_line() {
    let rows = "0\tmaps/old one.map\t1\t0\t3\t4\t4.83\n1 maps/old one.map 1 1 5 1 4\n";
    assert_eq!(answers(&batch(rows)), ["1 6", "2 4"]);
    assert_eq!(answers(&batch(format!("version 0.0\n{rows}"))), ["2 6", "3 4"]);
    // A value too many or too few does not shift the ends.
    assert_eq!(answers(&batch("version 0\n0 a.map 1 1 1 3 1 2\n")), ["2 error"]);
    assert_eq!(answers(&batch("version 1\n0 a.map 7 5 1 1 3 1\n")), ["2 error"]);
    // Rows cut from a scenario of version 1 keep their sizes.
    assert_eq!(answers(&batch("0 a 7 5 1 0 3 4 5\n0 a 5 7 1 0 3 4 5\n")), ["1 6", "2 error"]);
}

fn scenario<'a>(maps: impl IntoIterator<Item = &'a str>) -> String {
    let rows = maps.into_iter().map(|map| format!("0\t{map}\t7\t5\t1\t0\t3\t4\t4.83\n"));
    format!("version 1\n{}", rows.collect::<String>())
}

#[test]
fn a_row_for_another_map_is_flagged_only_among_several_maps() {
    for (maps, expected) in [
        (["old.map", "a/old.map", "old.map"], ["2 6", "3 6", "4 6"]),
        (["maps/maze.map", "old.map", "c:\\maps\\maze.map"], ["2 6", "3 error", "4 6"]),
        (["old.map", "old.map", "maze.txt"], ["2 error", "3 error", "4 6"]),
        (["old.map", "older.map", "old.map"], ["2 error", "3 error", "4 error"]),
    ] {
        assert_eq!(answers(&batch(scenario(maps))), expected, "{maps:?}");
    }
    let run = batch(scenario(["old.map", "maze.map"]));
    assert!(run.code == 2 && run.stderr.contains("several maps, and this row is for old,"));
}

#[test]
fn a_second_map_is_seen_however_late_it_comes_down_a_pipe() {
    let old = format!("{}old.map", "folder/".repeat(300));
    for (last, others) in [("maze.map", "error"), ("old.map", "6")] {
        let maps = std::iter::repeat_n(old.as_str(), 3000).chain([last, last]);
        let expected = (2..3002).map(|line| format!("{line} {others}"));
        let expected: Vec<_> = expected.chain(["3002 6".into(), "3003 6".into()]).collect();
        assert!(answers(&batch(scenario(maps))) == expected, "{last}");
    }
}

#[test]
fn rows_are_answered_before_the_input_ends() {
    let folder = Folder::new();
    let mut command = folder.command("batch maze.txt - --threads 2");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&b"1,0,3,4\n".repeat(1000)).unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(rows.nth(1).unwrap().unwrap(), "1,1,0,3,4,found,6,,6");
    drop(child.stdin.take());
    assert_eq!(rows.count(), 999);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_file_that_cannot_be_read_on_keeps_the_rows_so_far() {
    for (rest, why) in [("\0".into(), "not text"), ("1".repeat(17 << 20), "16 MiB")] {
        let run = Folder::new().with("q", format!("1,0,3,4\n{rest}")).run("batch maze.txt q");
        assert_eq!((answers(&run), run.code), (vec!["1 6".into()], 2));
        assert!(run.stderr.contains("q: line 2: ") && run.stderr.contains(why), "{}", run.stderr);
    }
}
