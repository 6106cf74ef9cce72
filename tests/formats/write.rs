use std::io::{self, ErrorKind, Write};

use mazerace::Point;
use mazerace::format::{Format, Writer};

use crate::{noise, read};

const FORMATS: [Format; 5] = [Format::Png, Format::Pbm, Format::Text, Format::Map, Format::Npy];

fn written(writer: &Writer, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    writer.write(format, &mut bytes).unwrap();
    bytes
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
