#![no_main]

#[allow(dead_code)]
#[path = "../../src/bin/mazerace/queries.rs"]
mod queries;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(queries) = queries::read(bytes) {
        assert!(queries.rows.is_sorted_by(|above, below| above.line < below.line));
    }
});
