//! Mazes as people draw and photograph them: with routes, words, outlines, grid lines and shadows.

use std::ops::Range;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use mazerace::format::{EndSource, Format, Maze, ReadError, ReadOptions};
use mazerace::{Hint, Point, Query, Solver};

use crate::images::saved;
use crate::{assert_refused, read};

const PLAN: [&str; 9] = [
    "#########",
    "#.....#.#",
    "#####.#.#",
    "#...#.#.#",
    "#.#.#.#.#",
    "#.#...#.#",
    "#.#####.#",
    "#.......#",
    "#########",
];
/// The pixels from one square of the plan to the next.
const STEP: u32 = 16;
const SIDE: u32 = 9 * STEP + 1;
const START: Point = Point { x: 24, y: 24 };
const EXIT: Point = Point { x: 120, y: 24 };

const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [230, 0, 0];
const GREEN: [u8; 3] = [0, 180, 0];
const TEAL: [u8; 3] = [0, 130, 130];

fn fill(image: &mut RgbImage, columns: Range<u32>, rows: Range<u32>, colour: [u8; 3]) {
    rows.for_each(|y| columns.clone().for_each(|x| image.put_pixel(x, y, Rgb(colour))));
}

fn dot(image: &mut RgbImage, centre: Point, radius: u32, colour: [u8; 3]) {
    let (x, y) = (centre.x as u32, centre.y as u32);
    fill(image, x - radius..x + radius + 1, y - radius..y + radius + 1, colour);
}

/// The plan, with a whole square for each wall.
fn squares(wall: [u8; 3]) -> RgbImage {
    let is_wall = |x: u32, y: u32| {
        PLAN[(y / STEP).min(8) as usize].as_bytes()[(x / STEP).min(8) as usize] == b'#'
    };
    RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb(if is_wall(x, y) { wall } else { [255; 3] }))
}

/// The plan, with walls three pixels wide.
fn strokes(wall: [u8; 3]) -> RgbImage {
    let (squares, mut image) = (squares(BLACK), RgbImage::from_pixel(SIDE, SIDE, Rgb([255; 3])));
    for (x, y, _) in squares.enumerate_pixels().filter(|&(x, y, _)| x % 32 == 8 || y % 32 == 8) {
        let inside = (8..SIDE - 8).contains(&x) && (8..SIDE - 8).contains(&y);
        if inside && squares[(x, y)] == Rgb(BLACK) {
            dot(&mut image, Point::new(x.into(), y.into()), 1, wall);
        }
    }
    image
}

fn png(image: &RgbImage) -> Vec<u8> {
    saved(image, Format::Png)
}

fn jpeg(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 90).encode_image(image).unwrap();
    bytes
}

fn between_given_ends(bytes: &[u8]) -> Result<Maze, ReadError> {
    ReadOptions::new().starts([START]).exits([EXIT]).read(bytes)
}

fn steps(maze: &Maze) -> Option<usize> {
    let [starts, exits] = [maze.starts(), maze.exits()].map(|ends| ends.unwrap().cells().to_vec());
    let outcome = Solver::new().solve(maze.grid(), &Query::many(starts, exits)).unwrap();
    outcome.path().map(|path| path.compass().len())
}

/// Asserts that both as PNG and as JPEG the image has the shortest path of the clean one, but for
/// a pixel at each bend.
#[track_caller]
fn assert_reads_like(image: &RgbImage, clean: &RgbImage) {
    let expected = steps(&between_given_ends(&png(clean)).unwrap()).unwrap();
    for (name, bytes) in [("PNG", png(image)), ("JPEG", jpeg(image))] {
        let found = steps(&between_given_ends(&bytes).unwrap());
        let close = found.is_some_and(|found| found.abs_diff(expected) <= 16);
        assert!(close, "{found:?} steps in the {name}, not {expected}");
    }
}

fn has_marked_start(bytes: Vec<u8>) -> bool {
    read(bytes).unwrap().starts().is_ok_and(|starts| starts.source() == EndSource::Marker)
}

/// Draws a line through these places, which lie level with or above each other.
fn route(image: &mut RgbImage, bends: &[(u32, u32)], radius: u32, colour: [u8; 3]) {
    for pair in bends.windows(2) {
        let span = |a: u32, b: u32| a.min(b) - radius..a.max(b) + radius + 1;
        fill(image, span(pair[0].0, pair[1].0), span(pair[0].1, pair[1].1), colour);
    }
}

#[test]
fn a_route_of_any_hue_or_width_is_open_and_is_no_end() {
    for colour in [RED, TEAL, [255, 220, 0], [200, 0, 200], [255, 190, 200], [130, 180, 175]] {
        for radius in [0, 1, 8] {
            let mut image = strokes(BLACK);
            route(&mut image, &[(24, 24), (88, 24), (88, 88), (56, 88), (56, 56)], radius, colour);
            assert_reads_like(&image, &strokes(BLACK));
            assert!(!has_marked_start(png(&image)), "{colour:?} at radius {radius}");
        }
    }
}

#[test]
fn a_marker_of_any_hue_is_open() {
    for colour in [[255, 255, 0], [255, 190, 0], [0, 255, 255], [255, 0, 255]] {
        let mut image = strokes(BLACK);
        dot(&mut image, START, 5, colour);
        assert_reads_like(&image, &strokes(BLACK));
    }
}

#[test]
fn coloured_walls_stay_walls_beside_black() {
    for colour in [TEAL, [150, 0, 150], [120, 80, 40], [20, 30, 100]] {
        let mut image = strokes(colour);
        fill(&mut image, 0..SIDE, 0..3, BLACK);
        assert_reads_like(&image, &strokes(BLACK));
    }
}

#[test]
fn a_word_is_no_end_but_a_ring_and_a_row_of_dots_are() {
    let lettered = |rows: [&str; 7]| {
        let mut image = strokes(BLACK);
        for (y, row) in (20..).zip(rows) {
            let inked = (16..).zip(row.chars()).filter(|&(_, pixel)| pixel == 'o');
            inked.for_each(|(x, _)| image.put_pixel(x, y, Rgb(GREEN)));
        }
        image
    };
    let (blank, stems) = ("", "o o  o o o  o");
    let mut word = lettered(["o      o", blank, "o ooo  o ooo", stems, stems, stems, stems]);
    assert!(!has_marked_start(png(&word)));
    assert_reads_like(&word, &strokes(BLACK));
    dot(&mut word, Point::new(24, 56), 1, GREEN);
    assert_eq!(read(png(&word)).unwrap().starts().unwrap().cells().len(), 9);

    let sides = "o       o";
    let ring = ["  ooooo", " o     o", sides, sides, sides, " o     o", "  ooooo"];
    for marks in [ring, ["oooooo oooooo oooooo"; 7]] {
        assert!(has_marked_start(png(&lettered(marks))));
    }
}

fn diamond(image: &mut RgbImage, centre: Point, radius: u64, colour: [u8; 3]) {
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if centre.x.abs_diff(x.into()) + centre.y.abs_diff(y.into()) <= radius {
            *pixel = Rgb(colour);
        }
    }
}

#[test]
fn an_outline_does_not_shut_a_marker_in() {
    let marked = |radius, outline| {
        let mut image = strokes(BLACK);
        for (centre, colour) in [(START, GREEN), (EXIT, RED)] {
            diamond(&mut image, centre, radius + 2, outline);
            diamond(&mut image, centre, radius, colour);
        }
        read(png(&image)).unwrap()
    };
    assert_eq!(marked(5, BLACK).grid(), marked(5, [255; 3]).grid());
    assert_refused(marked(13, BLACK).starts(), "shut in by its outline");
}

#[test]
fn a_marker_that_is_walled_in_has_no_path() {
    let mut room = strokes(BLACK);
    dot(&mut room, EXIT, 3, RED);
    dot(&mut room, START, 8, BLACK);
    dot(&mut room, START, 7, [255; 3]);
    dot(&mut room, START, 3, GREEN);

    let mut filled = strokes(BLACK);
    dot(&mut filled, EXIT, 3, RED);
    dot(&mut filled, START, 17, BLACK);
    dot(&mut filled, START, 14, GREEN);

    let mut square = squares(BLACK);
    fill(&mut square, 16..32, 16..32, GREEN);
    fill(&mut square, 32..48, 16..32, BLACK);
    dot(&mut square, EXIT, 3, RED);
    for image in [room, filled, square] {
        assert_eq!(steps(&read(png(&image)).unwrap()), None);
    }
}

#[test]
fn an_outlined_square_that_touches_a_wall_is_not_taken_for_a_sealed_room() {
    let against_thin = (strokes(BLACK), Point::new(24, 16), 7);
    let in_thin_corner = (strokes(BLACK), Point::new(18, 18), 9);
    let small = (strokes(BLACK), Point::new(24, 14), 5);
    let across_thick = (squares(BLACK), START, 8);
    for (plan, centre, radius) in [against_thin, in_thin_corner, across_thick, small] {
        for outline in 1..=3 {
            let mut image = plan.clone();
            dot(&mut image, EXIT, 3, RED);
            dot(&mut image, centre, radius, BLACK);
            dot(&mut image, centre, radius - outline, GREEN);
            let bytes = png(&image);
            assert_refused(read(&bytes).unwrap().starts(), "shut in by its outline");
            assert_refused(ReadOptions::new().starts([centre]).read(&bytes[..]), "shut in");
            let beside = ReadOptions::new().starts([Point::new(40, 24)]);
            assert!(steps(&beside.read(&bytes[..]).unwrap()).is_some());
        }
    }
}

fn ruled(mut image: RgbImage, colour: [u8; 3]) -> RgbImage {
    for at in (0..SIDE).step_by(STEP as usize) {
        fill(&mut image, at..at + 1, 0..SIDE, colour);
        fill(&mut image, 0..SIDE, at..at + 1, colour);
    }
    image
}

#[test]
fn grid_lines_neither_shut_squares_in_nor_lead_between_walls() {
    for (wall, line) in [(BLACK, [200; 3]), ([50; 3], BLACK), (BLACK, BLACK), (TEAL, BLACK)] {
        assert_reads_like(&ruled(squares(wall), line), &squares(BLACK));
        let mut cut = squares(wall);
        fill(&mut cut, 48..64, 16..32, wall);
        assert_eq!(steps(&between_given_ends(&png(&ruled(cut, line))).unwrap()), None);
    }
}

#[test]
fn a_marker_in_the_outer_row_of_squares_is_not_shut_in() {
    let mut image = squares(BLACK);
    fill(&mut image, 16..32, 0..16, GREEN);
    fill(&mut image, 112..128, 0..16, RED);
    assert!(steps(&read(png(&ruled(image, [200; 3]))).unwrap()).is_some());
}

#[test]
fn walls_along_grid_lines_need_a_threshold() {
    let mut image = ruled(RgbImage::from_pixel(SIDE, SIDE, Rgb([255; 3])), [200; 3]);
    fill(&mut image, 64..65, 0..64, BLACK);
    assert_refused(between_given_ends(&png(&image)), "grid lines");
    let maze = ReadOptions::new().threshold(128).read(&png(&image)[..]).unwrap();
    assert_eq!(maze.grid().open_cells(), u64::from(SIDE * SIDE - 64));
}

/// A print of the plan, in light whose strength goes by the place, from 0 to 1 each way.
fn photograph(light: impl Fn(f32, f32) -> f32) -> RgbImage {
    let mut image = strokes([50; 3]);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let strength = light(x as f32 / SIDE as f32, y as f32 / SIDE as f32);
        let grain = ((7 * x + 3 * y * y) % 5) as u8;
        pixel.0 =
            pixel.0.map(|channel| ((f32::from(channel) * strength) as u8).saturating_sub(grain));
    }
    image
}

#[test]
fn a_soft_shadow_is_no_wall() {
    let clean = strokes(BLACK);
    assert_reads_like(&photograph(|x, _| 0.9 - 0.5 * x), &clean);
    assert_reads_like(&photograph(|_, y| 1.0 - 0.2 * y), &clean);
    assert_reads_like(&photograph(|x, y| 1.0 - (x - 0.5).powi(2) - (y - 0.5).powi(2)), &clean);
}

#[test]
fn a_shadow_as_dark_as_the_walls_or_with_a_sharp_edge_is_refused() {
    let deep = photograph(|x, _| 1.0 - 0.85 * x);
    let sharp = photograph(|x, _| if x < 0.4 { 0.9 } else { 0.45 });
    for bytes in [png(&deep), jpeg(&deep), png(&sharp), jpeg(&sharp)] {
        assert_refused(between_given_ends(&bytes), "the light is too uneven");
    }
    let options = ReadOptions::new().threshold(80).starts([START]).exits([EXIT]);
    assert!(steps(&options.read(&png(&sharp)[..]).unwrap()).is_some());
}

#[test]
fn a_small_or_narrow_shadow_with_a_hard_edge_is_never_no_path() {
    let shadows: [fn(f32, f32) -> bool; 3] = [
        |x, _| (0.25..0.35).contains(&x),
        |x, y| (x - 0.6).hypot(y - 0.4) < 0.13,
        |x, y| (x + y - 1.2).abs() < 0.08,
    ];
    for (shadow, depth) in shadows.into_iter().flat_map(|shadow| [(shadow, 0.45), (shadow, 0.7)]) {
        let image = photograph(|x, y| if shadow(x, y) { depth } else { 0.95 });
        for bytes in [png(&image), jpeg(&image)] {
            let maze = between_given_ends(&bytes);
            let Err(refusal) = maze.as_ref().map_err(Clone::clone).and_then(Maze::starts) else {
                assert!(steps(&maze.unwrap()).is_some(), "at depth {depth}");
                continue;
            };
            let Some(Hint::ThresholdOf(shade)) = refusal.message().hints().next() else {
                panic!("{refusal} names no threshold");
            };
            let advised = ReadOptions::new().threshold(shade).starts([START]).exits([EXIT]);
            assert!(steps(&advised.read(&bytes[..]).unwrap()).is_some(), "{refusal}");
        }
    }
}

#[test]
fn a_shadow_or_a_grey_wall_is_not_blamed_where_there_is_no_path() {
    let mut shadowed = photograph(|x, _| if (0.25..0.35).contains(&x) { 0.6 } else { 0.95 });
    fill(&mut shadowed, 70..73, 8..42, [45; 3]);
    let mut captioned = squares([140; 3]);
    fill(&mut captioned, 48..64, 16..32, [140; 3]);
    fill(&mut captioned, 20..100, 2..8, BLACK);
    for image in [shadowed, captioned] {
        assert_eq!(steps(&between_given_ends(&png(&image)).unwrap()), None);
    }
}

#[test]
fn a_flat_grey_area_is_no_shadow() {
    let mut image = strokes(BLACK);
    for (_, _, pixel) in image.enumerate_pixels_mut().filter(|&(x, ..)| x > 70) {
        pixel.0 = pixel.0.map(|channel| channel.min(232));
    }
    assert!(!read(png(&image)).unwrap().grid().is_open(EXIT));
}

#[test]
fn a_hairline_in_a_jpeg_has_no_holes_where_it_straddles_two_pixels() {
    let ink = |x: u32, y: u32| {
        let off_slant = (f64::from(y) - 60.0 - f64::from(x) / 9.0).abs();
        let is_frame = x.min(y) == 0 || x.max(y) == SIDE - 1;
        if is_frame { 1.0 } else { 0.8 * (1.0 - off_slant).max(0.0) }
    };
    let image = RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([(255.0 * (1.0 - ink(x, y))) as u8; 3]));
    let across = ReadOptions::new().starts([START]).exits([Point::new(24, 120)]);
    assert_eq!(steps(&across.read(&jpeg(&image)[..]).unwrap()), None);
}

#[test]
fn an_exit_that_is_given_on_one_of_two_red_dots_is_not_a_start_as_well() {
    let mut image = squares(BLACK);
    [START, EXIT].into_iter().for_each(|end| dot(&mut image, end, 2, RED));
    let maze = ReadOptions::new().exits([EXIT]).read(&png(&image)[..]).unwrap();
    assert_refused(maze.starts(), "its colour marks the other end too");
    assert!(steps(&between_given_ends(&png(&image)).unwrap()).is_some_and(|steps| steps > 200));
}
