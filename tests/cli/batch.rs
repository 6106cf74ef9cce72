use serde_json::json;

use crate::Folder;

const HEADER: &str = "line,start_x,start_y,exit_x,exit_y,status,steps,reason\n";

#[test]
fn rows_come_in_order_and_a_bad_one_loses_no_other() {
    let run = Folder::new().run_with_stdin(
        "batch maze.txt -",
        "1,0,3,4\n1,\"x,3,4\n\n0,0,1,1\n1,1,9,9\n1,1,5,1\n1,1\n",
    );
    let rows: Vec<_> = run.stdout.strip_prefix(HEADER).unwrap().lines().collect();
    assert_eq!(rows[0], "1,1,0,3,4,found,6,");
    assert_eq!(rows[1], r#"2,,,,,error,,"found ""x"", and need a plain whole number from 0""#);
    assert_eq!(rows[2], "4,0,0,1,1,no_path,,start_is_wall");
    assert!(rows[3].starts_with("5,1,1,9,9,error,,\"the exit 9,9 is outside"));
    assert_eq!((rows[4], rows.len(), run.code), ("6,1,1,5,1,found,4,", 6, 2));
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
    let scenario = "version 1\n0\tmy maze.map\t7\t5\t1\t0\t3\t4\t4.83\n0\tm\t5\t7\t1\t0\t3\t4\t1\n";
    let run = Folder::new().with("a.scen", scenario).run("batch maze.txt a.scen");
    assert!(run.stdout.contains("\n2,1,0,3,4,found,6,\n3,1,0,3,4,error,,"), "{}", run.stdout);
    assert!(run.stderr.contains("diagonal") && run.stderr.contains("for a 5x7 map"));
}
