#![no_main]

use mazerace::format::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = match bytes.get(1) {
        Some(b'2' | b'5') => Format::Pgm,
        Some(b'3' | b'6') => Format::Ppm,
        _ => Format::Pbm,
    };
    mazerace_fuzz::read(format, bytes);
});
