//! Reading a maze from a cached file in each format: `cargo bench --bench formats`.
//!
//! `png-decoder` is the `png` crate alone on the bytes of `png`, a row at a time. Throughput is in
//! the file's bytes.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::BufReader;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use mazerace::Point;
use mazerace::format::Maze;
use mazerace::generate::{Family, Generator};

const SIDE: u64 = 4097;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let grid = Generator::new(Family::Backtracker, SIDE, SIDE).grid().unwrap();
    let (mut text, mut bits) = (Vec::new(), Vec::new());
    for y in 0..SIDE {
        let open = |x| grid.is_open(Point::new(x, y));
        text.extend((0..SIDE).map(|x| if open(x) { b' ' } else { b'#' }).chain([b'\n']));
        let byte = |left| (left..left + 8).fold(0, |byte, x| byte << 1 | u8::from(open(x)));
        bits.extend((0..SIDE).step_by(8).map(byte));
    }
    let mut pbm = format!("P4 {SIDE} {SIDE}\n").into_bytes();
    pbm.extend(bits.iter().map(|byte| !byte));
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, SIDE as u32, SIDE as u32);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&bits).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let mut group = criterion.benchmark_group("read");
    group.sampling_mode(SamplingMode::Flat);
    for (name, bytes) in [("text", &text), ("pbm", &pbm), ("png", &png)] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let read = || Maze::open(&path).unwrap();
        assert!(read().grid() == &grid, "{name} is misread");
        group.throughput(Throughput::BytesDecimal(bytes.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(read));
    }
    group.bench_function("png-decoder", |bencher| {
        bencher.iter(|| {
            let file = File::open(folder.path().join("png")).unwrap();
            let input = BufReader::with_capacity(128 << 10, file);
            let mut reader = png::Decoder::new(input).read_info().unwrap();
            while black_box(reader.next_row().unwrap()).is_some() {}
        })
    });
    group.finish();
    criterion.final_summary();
}
