#![no_main]

use mazerace::format::{QueryReader, read_cells};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert!(!read_cells(bytes, None).is_ok_and(|cells| cells.is_empty()));
    if let Ok(rows) = QueryReader::new(bytes, "a.map") {
        let lines: Vec<u64> = rows.flatten().map(|row| row.line()).collect();
        assert!(!lines.is_empty() && lines.is_sorted_by(|above, below| above < below));
    }
});
