//! The committed header is the one that cbindgen writes.

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let (bindings, path) = (bindings.unwrap(), "include/mazerace.h");
    if std::env::var_os("MAZERACE_WRITE_HEADER").is_some() {
        bindings.write_to_file(path);
    }
    let mut current = Vec::new();
    bindings.write(&mut current);
    assert!(
        std::fs::read(path).unwrap() == current,
        "{path} is out of date: run `MAZERACE_WRITE_HEADER=1 cargo test -p mazerace-c`"
    );
}
