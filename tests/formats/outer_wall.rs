//! The outside of a maze is no way through it, whatever the maze's shape.

use mazerace::format::{EndSource, Format, Maze, ReadOptions, Writer};
use mazerace::generate::{Family, Generator};
use mazerace::{Grid, NoPath, Point, Query, Solver, Status};

use crate::{assert_refused, drawn, read};

/// A picture's side, and the distance between two of its walls.
const SIDE: u64 = 200;
const PITCH: f64 = 12.0;

/// How far out a place is from the middle of a shape. Walls stand at multiples of `PITCH`.
type Shape = fn(f64, f64) -> f64;

const SHAPES: [(&str, Shape); 5] = [
    ("square", |x, y| x.abs().max(y.abs())),
    ("circle", f64::hypot),
    ("hexagon", |x, y| y.abs().max(0.866 * x.abs() + 0.5 * y.abs())),
    ("tilted", |x, y| (0.996 * x + 0.087 * y).abs().max((0.996 * y - 0.087 * x).abs())),
    ("cross", |x, y| x.abs().max(y.abs()).max(x.abs().min(y.abs()) + 36.0)),
];

/// Nested walls with a bar across them, so that the way from a door at the top to one at the bottom
/// winds through the middle. Also, the same with its outside walled up.
fn nested(shape: Shape, doors: [bool; 2]) -> [Grid; 2] {
    const OUTERMOST: f64 = 6.0 * PITCH + 2.0;
    let place = |cell: Point| (cell.x as f64 - 100.0, cell.y as f64 - 100.0);
    let is_open = |cell| {
        let (x, y) = place(cell);
        let (out, door) = (shape(x, y), doors[usize::from(y > 0.0)]);
        let ring = (out / PITCH) as u64;
        let is_gap = match ring {
            6 => door && x.abs() < 5.0,
            5 => (x - 22.0).abs() < 5.0,
            _ => (x + 6.0).abs() < 4.0,
        };
        let is_bar = y.abs() < 1.5 && out > 4.0 * PITCH;
        out >= OUTERMOST || !is_bar && (ring < 4 || out % PITCH >= 2.0 || is_gap)
    };
    let is_inside = |cell| shape(place(cell).0, place(cell).1) < OUTERMOST;
    let inside = Grid::from_open_fn(SIDE, SIDE, |cell| is_open(cell) && is_inside(cell));
    [Grid::from_open_fn(SIDE, SIDE, is_open).unwrap(), inside.unwrap()]
}

fn saved(grid: &Grid, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(grid).write(format, &mut bytes).unwrap();
    bytes
}

fn steps(grid: &Grid, query: &Query) -> Option<u64> {
    Solver::new().solve(grid, query).unwrap().path().map(|path| path.steps())
}

fn own_steps(maze: &Maze) -> Option<u64> {
    let [starts, exits] = [maze.starts(), maze.exits()].map(|ends| ends.unwrap().cells().to_vec());
    steps(maze.grid(), &Query::many(starts, exits))
}

/// In the doors, and seven cells out from them.
const DOORS: [Point; 2] = [Point::new(100, 27), Point::new(100, 173)];
const BEFORE_DOORS: [Point; 2] = [Point::new(100, 20), Point::new(100, 180)];

fn between([start, exit]: [Point; 2]) -> ReadOptions {
    ReadOptions::new().starts([start]).exits([exit])
}

#[test]
fn a_maze_of_any_shape_is_solved_through_its_doors() {
    for (name, shape) in SHAPES {
        let [picture, inside] = nested(shape, [true; 2]);
        let through = steps(&inside, &Query::new(DOORS[0], DOORS[1])).unwrap();
        for format in [Format::Png, Format::Text] {
            let bytes = saved(&picture, format);
            let maze = read(&bytes).unwrap();
            assert_eq!(maze.starts().expect(name).source(), EndSource::Gap);
            assert!(own_steps(&maze).unwrap().abs_diff(through) <= 10, "{name}");
            assert!(maze.margin_blocked() && !maze.grid().is_open(Point::new(0, 0)), "{name}");
            let given = |ends| own_steps(&between(ends).read(&bytes[..]).unwrap());
            assert_eq!(given(DOORS), Some(through), "{name}");
            assert_eq!(given(BEFORE_DOORS), Some(through + 14), "{name}");
        }
    }
}

#[test]
fn a_file_on_disk_has_the_same_outer_wall() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, saved(&nested(f64::hypot, [true; 2])[0], Format::Pbm)).unwrap();
    for options in [ReadOptions::new(), between(BEFORE_DOORS)] {
        let (whole, on_disk) = (options.open(&file).unwrap(), options.open_on_disk(&file).unwrap());
        assert_eq!(on_disk.exits(), whole.exits());
        assert_eq!(
            &mazerace::bands::Source::read_rows(on_disk.grid(), 0..SIDE).unwrap(),
            whole.grid()
        );
    }
}

#[test]
fn captions_rules_and_frames_are_no_part_of_the_wall() {
    let [plain, _] = nested(f64::hypot, [true; 2]);
    let clutter: [fn(Point) -> bool; 4] = [
        |at| (4..10).contains(&at.y) && (20..150).contains(&at.x) && at.x % 6 < 4,
        |at| at.y == 12 && (3..197).contains(&at.x),
        |at| at.x.min(at.y) < 3 || at.x.max(at.y) > 196,
        |at| at.y < 9 || at.x > 197,
    ];
    let expected = own_steps(&read(saved(&plain, Format::Png)).unwrap());
    for (case, is_clutter) in clutter.into_iter().enumerate() {
        let page =
            Grid::from_open_fn(SIDE, SIDE, |at| plain.is_open(at) && !is_clutter(at)).unwrap();
        assert_eq!(own_steps(&read(saved(&page, Format::Png)).unwrap()), expected, "case {case}");
    }
}

#[test]
fn one_door_and_one_other_end_make_a_pair() {
    let [picture, inside] = nested(f64::hypot, [true, false]);
    let (bytes, middle) = (saved(&picture, Format::Png), Point::new(100, 100));
    assert_refused(read(&bytes).unwrap().exits(), "only one gap, at 100,2");
    let maze = ReadOptions::new().exits([middle]).read(&bytes[..]).unwrap();
    let through = steps(&inside, &Query::new(DOORS[0], middle)).unwrap();
    assert!(own_steps(&maze).unwrap().abs_diff(through) <= 5);
    let at_door = ReadOptions::new().starts([DOORS[0]]).read(&bytes[..]).unwrap();
    assert_refused(at_door.exits(), "give ReadOptions::exits");
    assert_eq!(own_steps(&read("#####\n#S..#\n###.#\n").unwrap()), Some(3));
}

#[test]
fn an_end_far_outside_is_refused_unless_the_margin_is_chosen() {
    let [picture, _] = nested(f64::hypot, [true; 2]);
    let far = [Point::new(0, 100), Point::new(199, 100)];
    let (png, npy) = (saved(&picture, Format::Png), saved(&picture, Format::Npy));
    assert_refused(between(far).read(&png[..]).unwrap().starts(), "keep_margin");
    assert_eq!(between(far).keep_margin(true).read(&png[..]).unwrap().grid(), &picture);
    assert_eq!(own_steps(&between(far).block_margin(true).read(&png[..]).unwrap()), None);
    assert_eq!(between(DOORS).read(&npy[..]).unwrap().grid(), &picture);
    assert!(between(DOORS).block_margin(true).read(&npy[..]).unwrap().margin_blocked());
}

#[test]
fn obstacles_are_walked_round() {
    let trap = "S......\n.#####.\n.#...#.\n.#...#.\n......E\n";
    let bars = "S.....\n.####.\n......\n.####.\n.....E\n";
    let shelves = ["S.........\n", &".###.####.\n..........\n".repeat(6), ".........E\n"].concat();
    for text in [trap, bars, &shelves] {
        assert_eq!(drawn(read(text).unwrap().grid()), text.replace(['S', 'E'], "."));
    }
}

#[test]
fn later_ends_outside_reach_only_their_own_door() {
    let [picture, inside] = nested(f64::hypot, [true; 2]);
    let through = steps(&inside, &Query::new(DOORS[0], DOORS[1])).unwrap();
    let mut layers = read(saved(&picture, Format::Png)).unwrap().into_layers();
    let queries =
        [DOORS, BEFORE_DOORS, [Point::new(0, 100), DOORS[1]]].map(|[a, b]| Query::new(a, b));
    let outcomes = layers.solve_many(&mut Solver::new(), &queries);
    let found =
        outcomes.iter().map(|outcome| outcome.as_ref().unwrap().path().map(|path| path.steps()));
    assert_eq!(found.collect::<Vec<_>>(), [Some(through), Some(through + 14), None]);
    layers.set_open(Point::new(100, 22), false).unwrap();
    assert_eq!(steps(layers.grid_for(&queries[1]).unwrap(), &queries[1]), Some(through + 14));
    layers.set_open(BEFORE_DOORS[0], false).unwrap();
    assert_eq!(steps(layers.grid_for(&queries[1]).unwrap(), &queries[1]), None);
}

#[test]
fn an_image_never_takes_its_corners() {
    let field = Grid::from_open_fn(30, 30, |at| at.x % 7 != 3 || at.y % 5 != 2).unwrap();
    assert_refused(read(saved(&field, Format::Png)).unwrap().starts(), "no outer wall");
    assert_eq!(own_steps(&read(saved(&field, Format::Text)).unwrap()), Some(58));
}

fn matrix(grid: &Grid, wall: &str, open: &str) -> String {
    drawn(grid).replace('#', wall).replace('.', open)
}

#[test]
fn corridors_of_ones_are_not_taken_for_walls() {
    for seed in 0..40 {
        let side = 9 + seed % 4 * 4;
        let mut grid = Generator::new(Family::Backtracker, side, side).seed(seed).grid().unwrap();
        let mut marked = matrix(&grid, "0", "1").into_bytes();
        marked[side as usize + 2] = b'S';
        marked[((side + 1) * (side - 2) + side - 2) as usize] = b'E';
        assert_refused(read(&marked).unwrap().starts(), "ReadOptions::invert");
        assert!(own_steps(&ReadOptions::new().invert(true).read(&marked[..]).unwrap()).is_some());

        grid.set_open(Point::new(1, 0), true).unwrap();
        grid.set_open(Point::new(side - 2, side - 1), true).unwrap();
        assert_refused(read(matrix(&grid, "0", "1")).unwrap().starts(), "ReadOptions::invert");
        let in_margin = |at: Point| !grid.contains(at) || grid.is_open(at);
        let margined = Grid::from_open_fn(side + 2, side + 2, |at| {
            in_margin(Point::new(at.x.wrapping_sub(1), at.y.wrapping_sub(1)))
        });
        let [bare, margined] = [&grid, &margined.unwrap()].map(|grid| read(matrix(grid, "1", "0")));
        assert_eq!(own_steps(&margined.unwrap()).unwrap(), own_steps(&bare.unwrap()).unwrap());
    }
    assert_refused(read("1000\n0000\n0001\n").unwrap().starts(), "ReadOptions::invert");
}

/// A perfect maze without its outer wall.
fn borderless(family: Family, side: u64, seed: u64) -> Grid {
    let whole = Generator::new(family, side + 2, side + 2).seed(seed).grid().unwrap();
    Grid::from_open_fn(side, side, |at| whole.is_open(Point::new(at.x + 1, at.y + 1))).unwrap()
}

/// A matrix with a 2 and a 3 in its first and last cells.
fn marked_in_corners(grid: &Grid, wall: &str, open: &str) -> String {
    let rows = matrix(grid, wall, open);
    format!("2{}3\n", &rows[1..rows.len() - 2])
}

#[test]
fn corridors_of_ones_with_no_border_are_not_no_path() {
    for (family, seed) in [Family::Backtracker, Family::Kruskal].into_iter().zip([0, 50]) {
        for seed in seed..seed + 50 {
            let text = marked_in_corners(&borderless(family, 7 + seed % 5 * 4, seed), "0", "1");
            assert_refused(read(&text).unwrap().starts(), "ReadOptions::invert");
            let inverted = ReadOptions::new().invert(true).read(text.as_bytes()).unwrap();
            assert!(own_steps(&inverted).is_some());
        }
    }
}

#[test]
fn walls_of_ones_with_no_border_are_read_as_walls() {
    for seed in 0..100 {
        let side = 9 + seed % 5 * 4;
        let mut grid = borderless(Family::Backtracker, side, seed);
        let corners = Query::new(Point::new(0, 0), Point::new(side - 1, side - 1));
        let outcome = Solver::new().solve(&grid, &corners).unwrap();
        let path = outcome.path().unwrap();
        let maze = read(marked_in_corners(&grid, "1", "0")).unwrap();
        assert!(maze.starts().is_ok(), "seed {seed}");
        assert_eq!(own_steps(&maze), Some(path.steps()));

        let east = u64::from(path.compass().starts_with('E'));
        let second = Point::new(east, 1 - east);
        grid.set_open(second, false).unwrap();
        let cut = read(marked_in_corners(&grid, "1", "0")).unwrap();
        match cut.starts() {
            Ok(_) => assert_eq!(own_steps(&cut), None),
            // A cut may close walls into a ring, which then passes for an outer wall.
            refusal => assert_refused(refusal, "lies outside the maze"),
        }
    }
    for text in
        ["2110\n1110\n0011\n0003\n", "2 1 0\n0 1 0\n0 1 3\n", "11111\n12131\n10101\n11111\n"]
    {
        assert_eq!(own_steps(&read(text).unwrap()), None);
    }
}

#[test]
fn light_walls_on_a_dark_ground_are_named() {
    for (name, shape) in SHAPES {
        let [picture, _] = nested(shape, [true; 2]);
        let negative = Grid::from_walls_fn(SIDE, SIDE, |at| picture.is_open(at)).unwrap();
        let bytes = saved(&negative, Format::Png);
        for options in [ReadOptions::new(), between(DOORS)] {
            assert_refused(options.read(&bytes[..]).unwrap().starts(), "ReadOptions::invert");
            assert!(own_steps(&options.invert(true).read(&bytes[..]).unwrap()).is_some(), "{name}");
        }
    }
}

#[test]
fn a_door_to_a_closed_room_is_no_path() {
    assert_eq!(own_steps(&read("#.#####\n#.....#\n#.#####\n#...#.#\n#####.#\n").unwrap()), None);
}

#[test]
fn water_joins_only_water() {
    let map = "type octile\nheight 3\nwidth 4\nmap\n.WW.\n..W.\n.WWW\n".as_bytes();
    let [land, lake, far_lake] = [(0, 0), (1, 0), (1, 2)].map(|(x, y)| Point::new(x, y));
    assert_eq!(own_steps(&between([lake, far_lake]).read(map).unwrap()), Some(4));
    assert_eq!(own_steps(&between([land, Point::new(3, 0)]).read(map).unwrap()), None);
    let layers = ReadOptions::new().without_ends().read(map).unwrap().into_layers();
    let both = Query::many([land, lake], [Point::new(0, 2), far_lake]);
    let queries = [Query::new(lake, far_lake), Query::new(land, lake), both];
    let outcomes = layers.solve_many(&mut Solver::new(), &queries);
    assert_eq!(outcomes[0].as_ref().unwrap().path().unwrap().compass(), "ESSW");
    assert_eq!(outcomes[1].as_ref().unwrap().status(), Status::NoPath(NoPath::ExitIsWall));
    assert!(outcomes[2].as_ref().unwrap_err().to_string().contains("both land and water"));
}

#[test]
fn corridors_along_a_side_with_no_wall_are_no_margin() {
    for seed in 0..300 {
        let side = 14 + seed % 6 * 2;
        let whole =
            Generator::new(Family::Backtracker, side + 1, side + 1).seed(seed).grid().unwrap();
        let is_open = |cell: Point| whole.is_open(Point::new(cell.x + 1, cell.y + 1));
        let grid = Grid::from_open_fn(side, side, is_open).unwrap();
        // A whole row or column of open ground may as well be a margin.
        let lines: [fn(u64) -> Point; 2] = [|x| Point::new(x, 0), |y| Point::new(0, y)];
        if lines.iter().any(|line| (0..side - 1).map(line).all(is_open)) {
            continue;
        }
        let inner = ReadOptions::new().starts([Point::new(6, 6)]).exits([Point::new(8, 8)]);
        assert_eq!(inner.read(drawn(&grid).as_bytes()).unwrap().grid(), &grid, "seed {seed}");
    }
}
