//! Pictures, decoded again and compared with what they should show.
#![cfg(feature = "formats")]

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use mazerace::generate::{Family, Generator};
use mazerace::render::Picture;
use mazerace::{Corners, Grid, Heading, Movement, Path, Point, Query, Solver};

type Rgb = [u8; 3];

const WALL: Rgb = [0; 3];
const OPEN: Rgb = [255; 3];
const PATH: Rgb = [225, 80, 0];
const START: Rgb = [0, 80, 220];
const EXIT: Rgb = [255, 205, 0];
const REACHED: Rgb = [130, 200, 250];

fn solved(family: Family, width: u64, height: u64) -> (Grid, Path) {
    let maze = Generator::new(family, width, height).seed(5);
    let grid = maze.grid().unwrap();
    let outcome = Solver::new().solve(&grid, &Query::new(maze.start(), maze.exit())).unwrap();
    (grid, outcome.into_path().unwrap())
}

fn pixels(picture: &Picture) -> Vec<Vec<Rgb>> {
    let mut file = Vec::new();
    let drawn = picture.write_png(&mut file).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((drawn.width, drawn.height), (info.width.into(), info.height.into()));
    bytes.as_chunks().0.chunks(info.width as usize).map(<[Rgb]>::to_vec).collect()
}

fn table(width: u64, height: u64, colour: impl Fn(u64, u64) -> Rgb) -> Vec<Vec<Rgb>> {
    (0..height).map(|y| (0..width).map(|x| colour(x, y)).collect()).collect()
}

fn text(picture: &Picture) -> String {
    let mut text = Vec::new();
    picture.write_text(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The colour that each cell should have.
fn colours(grid: &Grid, path: &Path) -> impl Fn(u64, u64) -> Rgb {
    let cells: HashSet<_> = path.cells().collect();
    move |x, y| match Point::new(x, y) {
        cell if cell == path.start() => START,
        cell if cell == path.end() => EXIT,
        cell if cells.contains(&cell) => PATH,
        cell if grid.is_open(cell) => OPEN,
        _ => WALL,
    }
}

#[test]
fn a_drawn_paths_pixels_are_the_path_at_any_scale_and_crop() {
    for (family, width, height) in
        [(Family::Backtracker, 201, 75), (Family::Scattered, 130, 131), (Family::Open, 1001, 9)]
    {
        let (grid, path) = solved(family, width, height);
        let colour = colours(&grid, &path);
        for (left, top, scale) in [(0, 0, 1), (0, 0, 3), (67, 3, 1), (5, 7, 2)] {
            let picture = Picture::new(&grid).path(&path).unwrap().scale(scale.try_into().unwrap());
            let picture = picture.crop(Point::new(left, top), u64::MAX, height - top - 1).unwrap();
            let scale = u64::from(scale);
            let (across, down) = ((width - left) * scale, (height - top - 1) * scale);
            let expected = table(across, down, |x, y| colour(left + x / scale, top + y / scale));
            assert!(pixels(&picture) == expected, "{family} from {left},{top} at {scale}");
        }
    }
}

#[test]
fn an_svgs_strokes_are_the_cells() {
    let (grid, path) = solved(Family::Braided, 71, 21);
    let mut svg = Vec::new();
    Picture::new(&grid).path(&path).unwrap().write_svg(&mut svg).unwrap();
    let mut painted = table(71, 21, |_, _| OPEN);
    for line in str::from_utf8(&svg).unwrap().lines().filter(|line| line.starts_with("<path")) {
        let quoted: Vec<_> = line.split('"').collect();
        let [_, colour @ ..] = u32::from_str_radix(&quoted[1][1..], 16).unwrap().to_be_bytes();
        let (y, runs) = quoted[3].strip_prefix("M0 ").unwrap().split_once(".5m").unwrap();
        let mut x = 0;
        for (skip, length) in runs.split('m').map(|run| run.split_once(" 0h").unwrap()) {
            let [y, skip, length] = [y, skip, length].map(|n| n.parse::<usize>().unwrap());
            painted[y][x + skip..][..length].fill(colour);
            x += skip + length;
        }
    }
    assert!(painted == table(71, 21, colours(&grid, &path)));
}

#[test]
fn an_overview_is_bounded_and_shows_all_of_the_path() {
    let (grid, path) = solved(Family::Kruskal, 1501, 701);
    let picture = pixels(&Picture::new(&grid).path(&path).unwrap().fit(200, 200));
    assert_eq!((picture[0].len(), picture.len()), (188, 88));
    let blocks: HashSet<_> = path.cells().map(|cell| (cell.x / 8, cell.y / 8)).collect();
    for (x, y) in (0..188).flat_map(|x| (0..88).map(move |y| (x, y))) {
        let colour = picture[y as usize][x as usize];
        let is_on_path = blocks.contains(&(x, y));
        assert!(if is_on_path { [PATH, START, EXIT].contains(&colour) } else { colour != PATH });
    }
}

#[test]
fn a_path_one_pixel_wide_gets_a_halo_in_which_the_walls_still_show() {
    let (grid, path) = solved(Family::Kruskal, 1301, 101);
    let (picture, plain) =
        (pixels(&Picture::new(&grid).path(&path).unwrap()), colours(&grid, &path));
    let around = |at: u64| at.saturating_sub(3)..=at + 3;
    let square = |Point { x, y }| around(x).flat_map(move |x| around(y).map(move |y| (x, y)));
    let near: HashSet<_> = path.cells().flat_map(square).collect();
    // Clear of the rings round the ends.
    for (x, y) in (50..1250).flat_map(|x| (0..101).map(move |y| (x, y))) {
        let expected = match plain(x, y) {
            WALL if near.contains(&(x, y)) => [135, 35, 0],
            OPEN if near.contains(&(x, y)) => [255, 165, 95],
            colour => colour,
        };
        assert_eq!(picture[y as usize][x as usize], expected, "at {x},{y}");
    }
}

#[test]
fn an_overview_shades_a_block_by_its_share_of_wall() {
    let grid = Grid::from_open_fn(400, 130, |cell| cell.x >= 192).unwrap();
    let picture = Picture::new(&grid).fit(4, 2);
    assert_eq!(pixels(&picture), vec![vec![WALL, [180; 3], OPEN, OPEN]; 2]);
    assert_eq!(text(&picture), "#:  \n#:  \n");
}

#[test]
fn the_region_and_the_distances_stop_at_a_seal() {
    let grid = Grid::from_open_fn(13, 1, |cell| cell.x != 10).unwrap();
    let picture = Picture::new(&grid).ends(&[Point::new(0, 0)], &[Point::new(12, 0)]).unwrap();
    assert_eq!(text(&picture.clone().region()), "S~~~~~~~~~# E\n");
    assert_eq!(text(&picture.clone().distances()), "S123456789# E\n");
    let row = &pixels(&picture.region().fit(13 * 8, 8))[0];
    assert_eq!([0, 9, 10, 11, 12].map(|x| row[8 * x]), [START, REACHED, WALL, OPEN, EXIT]);
}

#[test]
fn distances_go_no_further_than_the_paths_end() {
    let grid = Grid::from_open_fn(11, 1, |_| true).unwrap();
    let path = Path::new(Point::new(5, 0), [mazerace::Direction::East; 3]);
    assert_eq!(text(&Picture::new(&grid).path(&path).unwrap().distances()), "  863S..E  \n");
}

#[test]
fn a_backdrop_keeps_its_colours_under_the_path() {
    let (grid, path) = solved(Family::Braided, 41, 23);
    let look = |x, y| [5 * x as u8, 9 * y as u8, 77];
    let file = tempfile::NamedTempFile::new().unwrap();
    let samples = table(41, 23, look).concat().concat();
    std::fs::write(&file, [b"P6 41 23 255\n".to_vec(), samples].concat()).unwrap();
    let picture = Picture::new(&grid).path(&path).unwrap().backdrop(file.path());
    let picture = picture.crop(Point::new(3, 2), 30, 20).unwrap().scale(1.try_into().unwrap());
    let colour = colours(&grid, &path);
    let expected = table(30, 20, |x, y| match colour(x + 3, y + 2) {
        WALL | OPEN => look(x + 3, y + 2),
        mark => mark,
    });
    assert!(pixels(&picture) == expected);

    let (mut png, mut svg) = (Vec::new(), Vec::new());
    picture.write_png(&mut png).and_then(|_| picture.write_svg(&mut svg)).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains(&BASE64_STANDARD.encode(png)));

    let other = Grid::from_open_fn(2, 2, |_| true).unwrap();
    let error = Picture::new(&other).backdrop(file.path()).write_png(Vec::new()).unwrap_err();
    assert!(error.to_string().contains("41x23 pixels, for 2x2 cells"), "{error}");
}

#[test]
fn a_narrow_terminal_gets_two_rows_a_line() {
    let grid = Grid::from_open_fn(2, 3, |cell| cell.y != 1).unwrap();
    let mut text = Vec::new();
    Picture::new(&grid).fit(3, 9).write_ansi(&mut text).unwrap();
    assert_eq!(text, "\x1b[38;5;255;48;5;232m▀▀\x1b[0m\n\x1b[38;5;255m▀▀\x1b[0m\n".as_bytes());
}

/// The counts that are reported while a picture is drawn, which must rise to `rows`.
fn progress(picture: Picture, rows: u64) -> Vec<u64> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    text(&picture.on_progress(move |p| log.lock().unwrap().push((p.done, p.total))));
    let heard = heard.lock().unwrap();
    assert!(heard.is_sorted() && heard.last() == Some(&(rows, rows)), "{heard:?}");
    heard.iter().map(|&(done, _)| done).collect()
}

#[test]
fn progress_rises_to_the_last_row() {
    let grid = Grid::from_open_fn(9, 300, |_| true).unwrap();
    assert!(progress(Picture::new(&grid), 300).len() > 2);
}

#[test]
fn progress_rises_while_distances_are_searched() {
    let grid = Grid::from_open_fn(1000, 1000, |_| true).unwrap();
    let picture = Picture::new(&grid).ends(&[Point::new(0, 0)], &[]).unwrap();
    // The one row of blocks is drawn last, so all else that is heard comes from the searches.
    let heard = progress(picture.distances().fit(1, 1), 1000);
    assert!(heard.len() > 4 && heard.is_sorted_by(|a, b| a < b), "{heard:?}");
}

#[test]
fn a_diagonal_step_marks_neither_cell_beside_it() {
    let grid = Grid::from_open_fn(4, 3, |cell| cell != Point::new(1, 0)).unwrap();
    let steps = [Heading::SouthEast, Heading::SouthEast, Heading::NorthEast];
    let path = Path::under(Movement::new().diagonal(Corners::Cut), Point::new(0, 0), steps);
    let picture = Picture::new(&grid).path(&path).unwrap();
    assert_eq!(text(&picture), "S#  \n . E\n  . \n");
    assert_eq!(pixels(&picture.fit(4, 3)), table(4, 3, colours(&grid, &path)));
}

#[test]
fn a_region_and_distances_follow_the_rule_of_movement() {
    let grid = Grid::from_open_fn(4, 4, |cell| cell.x == cell.y).unwrap();
    let picture = Picture::new(&grid).ends(&[Point::new(0, 0)], &[]).unwrap();
    let under = |corners| picture.clone().movement(Movement::new().diagonal(corners));
    let diagonal = |picture: Picture| text(&picture).replace(['#', '\n'], "");
    assert_eq!(diagonal(under(Corners::Cut).region()), "S   ");
    assert_eq!(diagonal(under(Corners::Squeeze).region()), "S~~~");
    assert_eq!(diagonal(under(Corners::Squeeze).max_cost(3.0).region()), "S~~ ");
    assert_eq!(diagonal(under(Corners::Squeeze).distances()), "S369");

    let grid = Grid::from_costs(4, 1, &[1, 15, 70, 15], None).unwrap();
    let picture = Picture::new(&grid).ends(&[Point::new(0, 0)], &[]).unwrap();
    assert_eq!(text(&picture.clone().distances()), "S189\n");
    assert_eq!(text(&picture.clone().max_cost(15.0).region()), "S~%=\n");
    assert!(!picture.max_cost(15.0).memory_budget(10_000).can_fill());
}

#[test]
fn terrain_darkens_with_cost_whatever_its_outliers() {
    let costs = [1.0, 2.0, 3.0, 4.0, 5.0, 1e200, f64::INFINITY].repeat(2);
    let grid = Grid::from_costs(7, 2, &costs, None).unwrap();
    let whole = pixels(&Picture::new(&grid).fit(7, 2)).remove(0);
    assert_eq!((whole[0], whole[6]), (OPEN, WALL));
    assert!(whole.windows(2).all(|pair| pair[0][0] > pair[1][0] + 15), "{whole:?}");
    assert_eq!(text(&Picture::new(&grid)), " ,:=+%#\n".repeat(2));

    let crop = Picture::new(&grid).crop(Point::new(2, 1), 3, 1).unwrap();
    assert_eq!(pixels(&crop.fit(3, 1))[0], whole[2..5]);
    let overview = pixels(&Picture::new(&grid).fit(4, 1)).remove(0);
    assert!((0..3).all(|x| (whole[2 * x + 1]..=whole[2 * x]).contains(&overview[x])));

    let path = Path::under(Movement::new(), Point::new(0, 0), [Heading::East; 2]);
    let picture = Picture::new(&grid).path(&path).unwrap().backdrop("no such file");
    let picture = picture.scale(std::num::NonZeroU32::MIN);
    assert_eq!(pixels(&picture)[1][5], whole[5]);
    assert_eq!(pixels(&picture)[0][1], PATH);
    assert!(text(&picture).starts_with("S@E=+%#"));
}
