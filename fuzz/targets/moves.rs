#![no_main]

#[path = "../../src/bin/mazerace/moves.rs"]
mod moves;
#[allow(dead_code)]
#[path = "../../src/bin/mazerace/walk.rs"]
mod walk;

use mazerace::{Path, Point};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = Point::new(1, 1);
    if let Ok(path) = moves::read::<Path>(start, bytes) {
        let mut written = Vec::new();
        moves::write(&path, &mut written).unwrap();
        assert_eq!(moves::read::<Path>(start, &written[..]).unwrap(), path);
    }
});
