use std::io::{self, ErrorKind, Write};

use mazerace::format::{EndSource, Format, ReadOptions, Writer};
use mazerace::{Grid, Point, Query, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::{noise, read};

const FORMATS: [Format; 5] = [Format::Png, Format::Pbm, Format::Text, Format::Map, Format::Npy];

fn written(writer: &Writer, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    writer.write(format, &mut bytes).unwrap();
    bytes
}

#[test]
fn what_is_written_reads_back_as_the_same_maze() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut below = |limit: u64| random.next_u64() % limit;
    let mut solver = Solver::with_threads(1).unwrap();
    let mut answer = |grid: &Grid, starts: &[Point], exits: &[Point]| {
        let outcome = solver.solve(grid, &Query::many(starts.to_vec(), exits.to_vec())).unwrap();
        (outcome.status(), outcome.path().map(|path| path.steps()))
    };
    for _ in 0..1500 {
        // Tiny grids, and those all open or all wall, are the likeliest to pass for something else.
        let [width, height] =
            [(); 2].map(|()| [3, 10, 140][below(3) as usize]).map(|n| 1 + below(n));
        let walls = below(7);
        let grid = Grid::from_open_fn(width, height, |_| below(6) >= walls).unwrap();
        let [starts, exits] = [(); 2].map(|()| -> Vec<_> {
            (0..=below(3)).map(|_| Point::new(below(width), below(height))).collect()
        });
        let writer = Writer::new(&grid).starts(starts.clone()).exits(exits.clone());
        let expected = answer(&grid, &starts, &exits);
        for format in FORMATS {
            let bytes = written(&writer, format);
            let case = format!("{format}:\n{}", String::from_utf8_lossy(&bytes));
            let maze = ReadOptions::new().keep_margin(true).read(&bytes[..]).expect(&case);
            assert_eq!((maze.format(), maze.grid()), (format, &grid), "{case}");
            let marked = [maze.starts(), maze.exits()]
                .map(|ends| ends.ok().filter(|ends| ends.source() == EndSource::Marker));
            assert_eq!(marked.map(|ends| ends.is_some()), [writer.keeps_ends(format); 2], "{case}");
            if let [Some(starts), Some(exits)] = marked {
                assert_eq!(answer(maze.grid(), starts.cells(), exits.cells()), expected, "{case}");
            }
        }
    }
}

#[test]
fn each_format_is_spelt_as_other_tools_expect() {
    let grid = read("#..\n.#.\n").unwrap().into_grid();
    let bare = Writer::new(&grid);
    let ends = bare.clone().starts([Point::new(0, 0), Point::new(1, 0)]).exits([Point::new(2, 1)]);
    assert_eq!(written(&bare, Format::Pbm), b"P4\n3 2\n\x80\x40");
    assert_eq!(
        written(&ends, Format::Pbm),
        b"P4\n# mazerace start 0,0 1,0 exit 2,1\n3 2\n\x80\x40"
    );
    assert_eq!(written(&ends, Format::Text), b"#S.\n.#E\n");
    assert_eq!(written(&ends, Format::Map), b"type octile\nheight 2\nwidth 3\nmap\n@..\n.@.\n");

    let png = png::Decoder::new(io::Cursor::new(written(&ends, Format::Png))).read_info().unwrap();
    let (info, note) = (png.info(), &png.info().uncompressed_latin1_text[0]);
    assert_eq!((info.bits_per_pixel(), note.keyword.as_str()), (1, "mazerace"));
    assert_eq!(note.text, "start 0,0 1,0 exit 2,1");
}

#[test]
fn an_end_outside_the_grid_is_refused_before_any_byte() {
    let (grid, mut bytes) = (noise(3, 2), Vec::new());
    let error = Writer::new(&grid).exits([Point::new(1, 2)]).write(Format::Pbm, &mut bytes);
    crate::assert_refused(error.map_err(Into::into), "the exit 1,2 is outside the 3x2 grid");
    assert_eq!(bytes, b"");
}

/// Fails once, in the write that would pass this many bytes.
struct FailsAt(Option<usize>);

impl Write for FailsAt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(room) = self.0 else { return Ok(bytes.len()) };
        self.0 = room.checked_sub(bytes.len());
        self.0.map(|_| bytes.len()).ok_or(ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_outputs_error_comes_back_wherever_it_strikes() {
    let grid = noise(2000, 1800);
    let writer = Writer::new(&grid);
    for format in FORMATS {
        let length = written(&writer, format).len();
        for room in [0, 40, length / 2, length - 20, length - 1] {
            let error = writer.write(format, FailsAt(Some(room))).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::StorageFull, "{format} at {room}");
        }
    }
}
