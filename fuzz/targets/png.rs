#![no_main]

use mazerace::format::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazerace_fuzz::read(Format::Png, bytes));
