use crate::Folder;

#[test]
fn the_version_is_the_package_s() {
    Folder::new().run("--version").says(0, concat!("mazerace ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn bad_flags_and_files_are_exit_code_2_with_the_cause() {
    let folder = Folder::new().with("odd.txt", "##\n#?\n").with("shut.txt", "###\n#.#\n###\n");
    let cases = [
        ("solve absent.png", "absent.png: "),
        ("solve odd.txt", "odd.txt: line 2, column 2: unknown character '?'"),
        ("solve shut.txt", "give --start X,Y and --exit X,Y"),
        ("reach shut.txt", "no gap; give --start X,Y\n"),
        ("solve -", "standard input: the file is empty"),
        ("solve maze.txt --start -1,0", "write X,Y"),
        ("solve maze.txt --exit 4,6", "outside the 7x5 grid"),
        ("solve maze.txt --start 0,6", "a cell is X,Y: column, then row"),
        ("solve maze.txt --algo fastest", "par-bfs"),
        ("solve maze.txt --order NNSW", "once each"),
        ("solve maze.txt --threads 0", "from 1 to"),
        ("solve maze.txt --timeout -1", "number of seconds"),
        ("solve maze.txt --timeout nan", "number of seconds"),
        ("solve maze.txt --moves - --json", "both need standard output"),
        ("solve maze.txt --moves ./maze.txt", "the maze itself"),
        // The output is tried before the maze is read.
        ("solve odd.txt --moves absent/path", "cannot write absent/path"),
        ("solve odd.txt --moves .", "cannot write ."),
        ("verify maze.txt --moves absent", "absent: "),
        ("verify - --moves -", "cannot both"),
    ];
    for (words, cause) in cases {
        folder.run(words).says(2, cause);
    }
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish"] {
        folder.run(&format!("completions {shell}")).says(0, "verify").says(0, "race-cells");
    }
    folder.run("completions dos").says(2, "possible values: bash");
}
