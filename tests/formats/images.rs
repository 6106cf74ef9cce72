use std::io::Cursor;

use image::codecs::{gif::GifEncoder, jpeg::JpegEncoder};
use image::{DynamicImage, Frame, ImageFormat, Rgb, RgbImage};
use mazerace::format::{EndSource, Format, Maze, ReadOptions};
use mazerace::{Point, Query, Solver};

use crate::{assert_refused, drawn, open, read};

const MAZE: &str = "#.###\n#...#\n###.#\n#...#\n#.###\n";

/// Each character as a square of `scale` pixels. A colour goes by its initial, and `-` is grey.
fn painted(plan: &str, scale: u32) -> RgbImage {
    let rows: Vec<&[u8]> = plan.lines().map(str::as_bytes).collect();
    RgbImage::from_fn(scale * rows[0].len() as u32, scale * rows.len() as u32, |x, y| {
        Rgb(match rows[(y / scale) as usize][(x / scale) as usize] {
            b'#' => [0; 3],
            b'-' => [200; 3],
            b'r' => [200, 0, 0],
            b'g' => [0, 120, 0],
            b'b' => [0, 0, 200],
            _ => [255; 3],
        })
    })
}

pub fn saved(image: &RgbImage, format: Format) -> Vec<u8> {
    let (mut bytes, (width, height)) = (Vec::new(), image.dimensions());
    match format {
        Format::Png => {
            let mut encoder = png::Encoder::new(&mut bytes, width, height);
            encoder.set_color(png::ColorType::Rgb);
            encoder.write_header().unwrap().write_image_data(image).unwrap();
        }
        Format::Ppm => bytes = [format!("P6 {width} {height} 255\n").as_bytes(), image].concat(),
        Format::Jpeg => JpegEncoder::new_with_quality(&mut bytes, 40).encode_image(image).unwrap(),
        Format::Gif => image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Gif).unwrap(),
        _ => image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Bmp).unwrap(),
    }
    bytes
}

fn png(plan: &str, scale: u32) -> Maze {
    open(saved(&painted(plan, scale), Format::Png)).unwrap()
}

fn ends(maze: &Maze) -> [Vec<Point>; 2] {
    [maze.starts(), maze.exits()].map(|ends| ends.unwrap().cells().to_vec())
}

fn steps(maze: &Maze) -> usize {
    let [starts, exits] = ends(maze);
    let outcome = Solver::new().solve(maze.grid(), &Query::many(starts, exits)).unwrap();
    outcome.path().unwrap().compass().len()
}

#[test]
fn every_format_gives_the_same_grid() {
    let (image, expected) = (painted(MAZE, 5), png(MAZE, 5));
    assert_eq!(drawn(png(MAZE, 1).grid()), MAZE);
    for format in [Format::Ppm, Format::Bmp, Format::Gif, Format::Jpeg] {
        let bytes = saved(&image, format);
        for maze in [read(&bytes).unwrap(), open(&bytes).unwrap()] {
            assert_eq!((maze.grid(), maze.format()), (expected.grid(), format));
        }
        assert_refused(read(&bytes[..bytes.len() - 20]), &format.name().to_uppercase());
    }
}

#[test]
fn a_gif_is_its_first_frame() {
    let frame = |plan| Frame::new(DynamicImage::from(painted(plan, 1)).into_rgba8());
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames(["#..", "##."].map(frame)).unwrap();
    assert_eq!(drawn(read(bytes).unwrap().grid()), "#..\n");
}

#[test]
fn plain_and_deep_netpbm_files_are_read() {
    let files: [(&[u8], Format); 6] = [
        (b"P1\n# note\n3 2\n1 0 1\n0 0 1", Format::Pbm),
        (b"P1\r\n3 2\r\n101001\r\n", Format::Pbm),
        (b"P2 3 2 # note\n15\n0 15 9\n15 15 0\n", Format::Pgm),
        (b"P5 3 2 255\n\0\xff\xc8\xff\xfa\0", Format::Pgm),
        (b"P5 3 2 1000\n\0\xff\x03\xe8\0\0\x03\xe8\x03\xe0\x01\0", Format::Pgm),
        (b"P3 3 2 1\n0 0 0 1 1 1 0 0 0 1 1 1 1 1 1 0 0 0\n", Format::Ppm),
    ];
    for (bytes, format) in files {
        let maze = open(bytes).unwrap();
        assert_eq!((drawn(maze.grid()).as_str(), maze.format()), ("#.#\n..#\n", format));
    }
    assert_refused(read("P1 2 2\n0 1 2 0"), "row 1 of the PBM is neither 0 nor 1");
    assert_refused(read("P2 2 1 15\n0 16"), "above the maximum, 15");
    assert_refused(read("P2 2 1 15\n0 1 2"), "more data follows");
}

#[test]
fn a_threshold_or_inversion_overrides_the_rule() {
    let options = ReadOptions::new;
    let grey = saved(&painted("#-.", 1), Format::Png);
    let cases = [
        (options(), "##.\n", "darker than 239"),
        (options().threshold(200), "#..\n", "darker than 200"),
        (options().threshold(201), "##.\n", "darker than 201"),
        (options().invert(true), ".##\n", "at least as light as 17"),
        (options().invert(true).threshold(201), "..#\n", "at least as light as 201"),
    ];
    for (options, cells, walls) in cases {
        let maze = options.read(&grey[..]).unwrap();
        assert_eq!(drawn(maze.grid()), cells);
        assert!(maze.wall_description().contains(walls), "{}", maze.wall_description());
    }
    assert_eq!(drawn(options().invert(true).read(&b"P4 3 1\n\x80"[..]).unwrap().grid()), ".##\n");
    assert_refused(options().threshold(9).read(MAZE.as_bytes()), "threshold is for images");
}

#[test]
fn green_starts_or_else_red_and_both_are_open() {
    let (left, right) = (vec![Point::new(1, 1)], vec![Point::new(3, 1)]);
    for (row, flipped) in [("g.r", false), ("r.g", true), ("b.g", true), ("r.b", false)] {
        let maze = png(&format!("#####\n#{row}#\n#####"), 1);
        let [starts, exits] = ends(&maze);
        assert_eq!(if flipped { (&exits, &starts) } else { (&starts, &exits) }, (&left, &right));
        assert_eq!((steps(&maze), maze.starts().unwrap().source()), (2, EndSource::Marker));
    }
    assert_refused(png("#####\n#rgb#\n#####", 1).exits(), "both red and blue");
}

#[test]
fn coloured_walls_and_a_drawn_route_are_not_ends() {
    let route = "#r#####\n#r....#\n#r###.#\n#rrrrr#\n#####r#\n#...#rr\n#######\n";
    let cases = [(MAZE.replace('#', "b"), MAZE.into()), (route.into(), route.replace('r', "."))];
    for (plan, cells) in cases {
        let maze = png(&plan, 1);
        assert_eq!((drawn(maze.grid()), maze.starts().unwrap().source()), (cells, EndSource::Gap));
    }
}

#[test]
fn a_wide_gap_is_one_end_and_a_margin_is_no_way_round() {
    let rows: String = MAZE.lines().map(|row| format!("..{row}..\n")).collect();
    let (bare, blank) = (png(MAZE, 4), ".........\n");
    assert_eq!(ends(&bare).map(|cells| cells.len()), [4, 4]);
    for caption in [blank, "...#.#...\n"] {
        let maze = png(&[blank, &rows, blank, caption, blank].concat(), 4);
        assert_eq!((steps(&maze), maze.margin_blocked()), (steps(&bare), true));
    }
}

#[test]
fn a_margin_is_no_way_round_between_painted_gaps() {
    let plan = ".......\n.#r###.\n.#...#.\n.###.#.\n.#...#.\n.#g###.\n.......\n";
    let maze = png(plan, 1);
    assert_eq!(ends(&maze), [[Point::new(2, 5)], [Point::new(2, 1)]]);
    assert!(maze.margin_blocked() && !maze.grid().is_open(Point::new(2, 0)));
}

#[test]
fn stored_ends_are_markers() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 3, 1);
    encoder.add_text_chunk("mazerace".into(), "start 2,0 exit 0,0 1,0".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[255; 3]).unwrap();
    let pbm = b"P4\n# mazerace start 2,0\n# mazerace exit 0,0 1,0\n3 1\n\0";
    for bytes in [&png[..], pbm] {
        let expected = [vec![Point::new(2, 0)], vec![Point::new(0, 0), Point::new(1, 0)]];
        assert_eq!(ends(&read(bytes).unwrap()), expected);
    }
    let cropped = read("P1\n# mazerace start 0,0 exit 7,0\n2 1\n00").unwrap();
    assert_refused(cropped.exits(), "stored exit");
}

/// A maze of 14 steps from the gap at 4,3 to the gap at 4,9, with these cells painted over.
fn marked(marks: &[(usize, usize, u8)]) -> Maze {
    let maze = ["#.#####", "#.....#", "#####.#", "#.....#", "#.#####", "#.....#", "#.#####"];
    let mut rows = vec![vec![b'.'; 13]; 13];
    for (row, cells) in rows[3..].iter_mut().zip(maze) {
        row[3..10].copy_from_slice(cells.as_bytes());
    }
    marks.iter().for_each(|&(x, y, colour)| rows[y][x] = colour);
    png(str::from_utf8(&rows.join(&b'\n')).unwrap(), 1)
}

#[test]
fn a_margin_is_no_way_round_between_marks_beside_the_gaps() {
    let outside = marked(&[(4, 1, b'r'), (5, 11, b'g')]);
    assert_eq!(ends(&outside), [[Point::new(4, 9)], [Point::new(4, 3)]]);
    assert_eq!(steps(&outside), 14);
    assert_eq!(steps(&marked(&[(4, 4, b'r'), (4, 8, b'g')])), 12);
    assert!(marked(&[(4, 4, b'r'), (4, 11, b'g')]).margin_blocked());
    assert_eq!(ends(&marked(&[(4, 1, b'r'), (8, 8, b'g')]))[1], [Point::new(4, 3)]);
    assert_refused(marked(&[(4, 1, b'r'), (6, 1, b'g')]).starts(), "nearest to the same gap");
    assert_refused(marked(&[(4, 1, b'r'), (4, 11, b'g'), (9, 6, b'.')]).exits(), "has 3 gaps");
    let across = [(4, 2, b'r'), (4, 3, b'r'), (4, 9, b'g'), (4, 10, b'g'), (9, 6, b'.')];
    assert!(marked(&across).margin_blocked());
    let frame = (0..13).flat_map(|i| [(i, 0), (i, 12), (0, i), (12, i)]).map(|(x, y)| (x, y, b'#'));
    let framed: Vec<_> = frame.chain([(4, 2, b'r'), (4, 10, b'g')]).collect();
    assert_eq!(steps(&marked(&framed)), 14);
}

#[test]
fn a_blurred_corner_is_no_gap_and_a_speck_hides_no_wall() {
    let plan = ".......\n.#.###.\n.#...#.\n.###.#.\n.#...#.\n.#.###.\n.......\n";
    let mut image = painted(plan, 4);
    for (x, y) in [(4, 4), (23, 4), (4, 23), (23, 23)] {
        image.put_pixel(x, y, Rgb([255; 3]));
    }
    let expected = [4, 23].map(|y| (8..12).map(|x| Point::new(x, y)).collect::<Vec<_>>());
    assert_eq!(ends(&read(saved(&image, Format::Png)).unwrap()), expected);
    assert_refused(marked(&[(1, 1, b'#'), (11, 11, b'#'), (4, 9, b'#')]).starts(), "only one gap");
}

#[test]
fn white_walls_on_a_transparent_ground_are_refused() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 2, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[255, 255, 0, 0]).unwrap();
    assert_refused(read(png), "white on a transparent ground");
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    let jpeg = saved(&painted("#..\n...", 8), Format::Jpeg);
    // One entry: the orientation is 6, a quarter turn clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = read([&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap();
    assert_eq!(turned.grid(), png(".#\n..\n..", 8).grid());
}

#[test]
fn an_image_that_is_decoded_whole_has_a_limit() {
    let mut bmp = saved(&painted("#.", 1), Format::Bmp);
    bmp[18..26].copy_from_slice([16_385_u32, 16_384].map(u32::to_le_bytes).as_flattened());
    assert_refused(read(bmp), "the BMP has more than 268435456 pixels");
}

/// The image of a plan, with one pixel changed.
fn touched(plan: &str, (x, y): (u32, u32), colour: [u8; 3]) -> Maze {
    let mut image = painted(plan, 1);
    image.put_pixel(x, y, Rgb(colour));
    read(saved(&image, Format::Png)).unwrap()
}

#[test]
fn a_pale_colour_is_no_marker() {
    let maze = touched("#######\n#r...g#\n#######\n", (2, 1), [255, 191, 191]);
    assert_eq!((steps(&maze), ends(&maze).map(|cells| cells.len())), (4, [1, 1]));
}

#[test]
fn a_bmp_whose_alpha_is_all_zero_is_opaque() {
    let cells = |pixels: [[u8; 4]; 3]| {
        let image = image::RgbaImage::from_raw(3, 1, pixels.concat()).unwrap();
        let mut bytes = Vec::new();
        image.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Bmp).unwrap();
        drawn(read(bytes).unwrap().grid())
    };
    assert_eq!(cells([[0; 4], [255, 255, 255, 0], [0; 4]]), "#.#\n");
    assert_eq!(cells([[0; 4], [255, 255, 255, 0], [0, 0, 0, 255]]), "..#\n");
}

#[test]
fn an_image_that_is_nearly_all_wall_suggests_inverting() {
    assert!(png("####.", 1).wall_description().contains("ReadOptions::invert"));
    assert!(!png("###.", 1).wall_description().contains("ReadOptions::invert"));
}
