//! Cost maps in text: tables, grids of digits and ESRI grids.

use mazerace::format::Format;

use crate::assert_refused;
use crate::costs::{WALL, read, rows};

#[test]
fn tables_are_read_as_people_save_them() {
    for table in [
        "5,1.5,7\n2,inf,30\n",
        "\u{feff}5,1.5,7,\r\n2,NaN,30,\r\n,,,\r\n\x1a",
        "5;1,5;7\r2;#N/A;30",
        "sep=;\n5;1,5;7\n2;Inf;30\n",
        "\"5\",\"1,5\",\"7\"\n\"2\",\"NA\",\"30\"\n",
        "5\t1.5\t7\r\r\n2\tinf\t30\r\r\n",
        "  5 1.5  7\n  2 inf 30\n\n",
        "# made in 2024\n5.0e+00 1.5e+00 7.0e+00\n2.0e+00 nan 3.0e+01\n",
        "Costs of level 2,,\n,,\n5, 1.5, 7\n2, inf, 30\n",
        "west,middle,east\n5,1.5,7\n2,inf,30\n",
        ",0,1,2\n0,5,1.5,7\n1,2,inf,30\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,1.5,7\n\"2\",2,NA,30\n",
        "\tA\tB\tC\nnorth\t5\t1.5\t7\nsouth\t2\tinf\t30\n",
        "| a | b | c |\n|---|---|---|\n| 5 | 1.5 | 7 |\n| 2 | inf | 30 |\n",
    ] {
        let maze = read(table).inspect_err(|error| panic!("{table:?}: {error}"));
        assert_eq!(rows(maze), [[5.0, 1.5, 7.0], [2.0, WALL, 30.0]], "{table:?}");
    }
    let utf16 = "\u{feff}5,1\n2,30\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(rows(read(utf16.collect::<Vec<_>>())), [[5.0, 1.0], [2.0, 30.0]]);
    let description = read(",a,b\n0,5,1\n1,2,3\n").unwrap().wall_description().to_owned();
    assert!(description.ends_with("1 line above the rows; skipped a column of labels"));
}

#[test]
fn a_table_in_doubt_is_refused_with_its_line() {
    for (table, why) in [
        ("0,1,2\n5,6,7\n9,9,9\n", "line 1: the first row counts up from 0"),
        ("1,2,3\n5,1,7\n", "line 1: the first row counts up from 1"),
        ("id,a,b\n1,5,5\n2,5,5\n3,5,5\n", "line 2: the first column counts up from 1"),
        (",1,2\n7,4,5\n", "line 1: the first value is empty"),
        ("5,5,5\n5,,5\n", "line 2: a value is empty"),
        (",,\n5,5,5\n", "line 1: this row is empty"),
        ("5,5\n,\n5,5\n", "line 2: this row is empty"),
        ("x,x,x\n5,5,5\n", "line 1: \"x\" is not a number"),
        ("l,5,5\n5,5,5\n", "line 1: \"l\" is not a number"),
        ("5,5,5\n5,5,5\n5,5\n", "line 3: this row has 2 values, and another has 3"),
        ("5,5\n5,5\nTotal,20\n", "line 3: \"Total\" is not a number"),
        ("5;1,200\n5;5\n", "line 1: the comma in \"1,200\""),
        ("1,5;1.200\n5;5\n", "line 1: the comma in \"1,5\""),
        ("4;9\n2;1.200\n", "line 2: the point in \"1.200\""),
        ("40\t90\n20\t1.200\n", "line 2: the point in \"1.200\""),
        ("5,1e999\n5,5\n", "line 1: \"1e999\" is not a number"),
        ("[[5, 5],\n [5, 5]]", "line 1: costs are not read from JSON"),
        ("155\nS55\n555\n", "line 2: \"S\" is not a digit"),
        ("5,5\n-1,5\n", "the cell 0,1 costs -1"),
    ] {
        assert_refused(read(table), why);
    }
    assert_eq!(rows(read("1.0,2,3\n5,1,7\n")), [[1.0, 2.0, 3.0], [5.0, 1.0, 7.0]]);
    assert_eq!(rows(read("1,2,3\n4,5,6\n")), [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    assert_eq!(rows(read("1,25;1,125\n")), [[1.25, 1.125]]);
    assert_eq!(rows(read("1.250;1.125\n")), [[1.25, 1.125]]);
    assert_eq!(rows(read("3;1.25;1.125\n")), [[3.0, 1.25, 1.125]]);
}

#[test]
fn each_digit_is_a_cell() {
    for grid in ["123\n#91\n", "Level 1\r\n\r\n123\r\n#91"] {
        assert_eq!(rows(read(grid)), [[1.0, 2.0, 3.0], [WALL, 9.0, 1.0]]);
    }
    assert_eq!(rows(read("##\n12\n")), [[WALL; 2], [1.0, 2.0]]);
}

#[test]
fn an_esri_grid_has_its_header_in_any_case_and_order() {
    for (grid, size) in [
        (
            "ncols 3\nnrows 2\nxllcorner 0\nyllcorner -5.5\ncellsize 30\nNODATA_value -1\n1 2.5 -1\n4 5 6\n",
            Some([30.0; 2]),
        ),
        (
            "NoData_Value\t7\r\nDY 2\r\nNROWS 2\r\nDX 0,5\r\nNCOLS 3\r\n 1 2,5 7 4\r\n5\r\n6\r\n\r\n",
            Some([0.5, 2.0]),
        ),
        ("ncols 3\nnrows 2\n1 2.5 -9999\n4 5 6", None),
        ("ncols 3\nnrows 2\nnodata_value nan\n1 2.5 nan\n4 5 6", None),
        ("ncols 3\nnrows 2\nnodata_value -3.4028234663852886e+38\n1 2.5 -3.40282e+38\n4 5 6", None),
    ] {
        let maze = read(grid).unwrap();
        assert_eq!((maze.format(), maze.cell_size()), (Format::Asc, size));
        assert_eq!(rows(Ok(maze)), [[1.0, 2.5, WALL], [4.0, 5.0, 6.0]]);
    }
    assert_eq!(rows(read("ncols 2\nnrows 1\nnodata_value 0\n0 1")), [[WALL, 1.0]]);
}

#[test]
fn an_esri_grid_must_match_its_header() {
    for (grid, why) in [
        ("ncols 2\nnrows 2\n1 2\n3\n", "cut short in row 1"),
        ("ncols 99999\nnrows 99999\n1 2\n", "cut short"),
        ("ncols 2\nnrows 1\n1 2\n3\n", "line 4: the header says 2 columns and 1 rows, but more"),
        ("ncols 2\nnrows 3\n1 2 3\n4 5 6\n", "each line has 3 values"),
        ("ncols 2\n1 2\n", "needs nrows"),
        ("ncols 1\nncols 1\n1\n", "line 2: the header gives ncols twice"),
        ("ncols 1\nnrows 1\nnodata 5\n5\n", "line 3: \"nodata\" is no key"),
        ("ncols 2\nnrows 1\n1 *\n", "line 3: \"*\" is not a number"),
    ] {
        assert_refused(read(grid), why);
    }
}
