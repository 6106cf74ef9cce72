#![no_main]

use mazerace::format::{Format, ReadOptions, Writer};
use mazerace::{Error, Zero};

/// Larger maps would only slow the fuzzer down.
const MOST_BYTES: u64 = 1 << 20;

// A cost map of any format must be refused, or read back the same once it is written.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zero = if bytes.len().is_multiple_of(2) { Zero::Wall } else { Zero::Free };
    let options = ReadOptions::new().costs(true).zero(zero);
    let bounded = options.clone().admit_with_costs(|width, height, costs| {
        Error::unless_within(costs.saturating_add(width.max(8) * height.max(8)), MOST_BYTES)
    });
    if let Ok(maze) = bounded.read(bytes) {
        let mut written = Vec::new();
        Writer::of_maze(&maze).write(Format::Npy, &mut written).unwrap();
        assert_eq!(options.read(&written[..]).unwrap().grid(), maze.grid());
    }
});
