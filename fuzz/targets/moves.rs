#![no_main]

use mazerace::format::MoveReader;
use mazerace::{Corners, Direction, Movement, Path, Point};

fn read(bytes: &[u8]) -> Option<Vec<Direction>> {
    MoveReader::new(bytes).map(Result::ok).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(moves) = read(bytes) {
        let written = Path::new(Point::new(1, 1), moves.iter().copied()).compass();
        assert_eq!(read(written.as_bytes()), Some(moves));
    }
    let movement = Movement::new().diagonal(Corners::Strict);
    let path = |bytes| MoveReader::new(bytes).into_path(Point::new(1, 1), movement);
    if let Ok(first) = path(bytes) {
        let written = first.compass();
        assert_eq!(path(written.as_bytes()), Ok(first));
    }
});
