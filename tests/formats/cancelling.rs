//! Stopping the reading, the making and the drawing of a maze.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mazerace::format::{Format, ReadErrorKind, ReadOptions};
use mazerace::generate::{Family, Generator};
use mazerace::render::{Medium, Picture};
use mazerace::{CancelToken, Error, Progress};

/// A token that is cancelled by the first report, and the count of reports.
#[derive(Default)]
struct Tripwire {
    token: CancelToken,
    reports: Arc<AtomicU64>,
}

impl Tripwire {
    fn callback(&self) -> impl Fn(Progress) + Send + Sync + 'static {
        let (token, reports) = (self.token.clone(), Arc::clone(&self.reports));
        move |_| {
            token.cancel();
            reports.fetch_add(1, Relaxed);
        }
    }

    #[track_caller]
    fn assert_stopped_at_once(&self) {
        assert_eq!(self.reports.load(Relaxed), 1);
    }
}

#[test]
fn reading_a_file_stops() {
    for format in [Format::Png, Format::Pbm, Format::Text, Format::Npy] {
        let file = tempfile::NamedTempFile::new().unwrap();
        Generator::new(Family::Eller, 601, 601).write(format, &file).unwrap();
        let wire = Tripwire::default();
        let options = ReadOptions::new().cancel_token(&wire.token).on_progress(wire.callback());
        assert_eq!(options.open(&file).unwrap_err().kind(), ReadErrorKind::Cancelled);
        wire.assert_stopped_at_once();
    }
}

#[test]
fn reading_a_stream_stops() {
    let token = CancelToken::new();
    token.cancel();
    let mut stream = io::repeat(b'.').take(99);
    let error = ReadOptions::new().cancel_token(&token).read(&mut stream).unwrap_err();
    assert_eq!((error.kind(), stream.limit()), (ReadErrorKind::Cancelled, 99));
}

#[test]
fn every_family_stops() {
    for &family in Family::ALL {
        let maze = |wire: &Tripwire| {
            let maze = Generator::new(family, 1501, 1201);
            maze.cancel_token(&wire.token).on_progress(wire.callback())
        };
        let [in_memory, to_file] = <[Tripwire; 2]>::default();
        assert_eq!(maze(&in_memory).grid(), Err(Error::Cancelled));
        in_memory.assert_stopped_at_once();
        let error = maze(&to_file).write(Format::Pbm, io::sink()).unwrap_err();
        assert_eq!(error.downcast().ok(), Some(Error::Cancelled));
        to_file.assert_stopped_at_once();
    }
}

#[test]
fn drawing_stops() {
    let maze = Generator::new(Family::Open, 301, 301);
    let grid = maze.grid().unwrap();
    let plain = Picture::new(&grid).ends(&[maze.start()], &[]).unwrap();
    for picture in [plain.clone().region(), plain.clone().distances(), plain] {
        for medium in [Medium::Png, Medium::Svg, Medium::Text] {
            let wire = Tripwire::default();
            let picture = picture.clone().cancel_token(&wire.token).on_progress(wire.callback());
            let error = picture.write(medium, io::sink()).unwrap_err();
            assert_eq!(error.downcast().ok(), Some(Error::Cancelled));
            wire.assert_stopped_at_once();
        }
    }
}
