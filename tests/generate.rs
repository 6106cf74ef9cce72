//! The properties of generated mazes.

use std::collections::HashSet;

use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Error, Grid, Point, Query, Solver};

const PERFECT: [Family; 3] = [Family::Backtracker, Family::Kruskal, Family::Eller];

/// Tiny, even and odd, and on both sides of the edges of tiles and words.
fn sizes() -> impl Iterator<Item = (u64, u64)> {
    let widths = [3, 4, 5, 8, 9, 10, 63, 64, 65, 66, 67, 131];
    widths.into_iter().flat_map(|width| [3, 4, 5, 9, 16, 67].map(|height| (width, height)))
}

fn cells(grid: &Grid) -> impl Iterator<Item = Point> + '_ {
    (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)))
}

fn open_neighbours(grid: &Grid, Point { x, y }: Point) -> u64 {
    let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
    around.into_iter().filter(|&(x, y)| grid.is_open(Point::new(x, y))).count() as u64
}

fn shortest_steps(maze: &Generator) -> Option<u64> {
    let query = Query::new(maze.start(), maze.exit()).algorithm(Algorithm::Bfs);
    Solver::new().solve(&maze.grid().unwrap(), &query).unwrap().path().map(|path| path.steps())
}

/// FNV-1a over the cells in reading order.
fn hash(grid: &Grid) -> u64 {
    cells(grid).fold(0xcbf2_9ce4_8422_2325, |hash, cell| {
        (hash ^ u64::from(grid.is_open(cell))).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn a_seed_always_gives_the_same_maze() {
    let maze = |family| Generator::new(family, 203, 100).seed(2026);
    let mazes = Family::ALL.iter().map(|&family| maze(family));
    let mended = maze(Family::Scattered).density(0.55);
    let hashes: Vec<String> =
        mazes.chain([mended]).map(|maze| format!("{:016x}", hash(&maze.grid().unwrap()))).collect();
    // Users rely on these. If one changes, mend the generator, not the hash.
    assert_eq!(
        hashes,
        [
            "08e63827e2c5af98",
            "be4e567625e2c9b8",
            "b72cb5d8058ed34c",
            "068a93dc95067c4c",
            "3a8780f215d450a7",
            "97c4b52bbddd0947",
            "6938d0d1d8fea931"
        ]
    );
}

#[test]
fn every_maze_is_walled_in_and_solvable() {
    for &family in Family::ALL {
        for (seed, (width, height)) in (0..).zip(sizes()) {
            let maze = Generator::new(family, width, height).seed(seed);
            let grid = maze.grid().unwrap();
            assert_eq!((grid.width(), grid.height()), (width, height));
            let inside = |cell: Point| {
                (1..=maze.exit().x).contains(&cell.x) && (1..=maze.exit().y).contains(&cell.y)
            };
            assert!((2..=3).contains(&(width - maze.exit().x)), "{maze:?}");
            assert!((2..=3).contains(&(height - maze.exit().y)), "{maze:?}");
            assert!(cells(&grid).all(|cell| inside(cell) || !grid.is_open(cell)), "{maze:?}");
            assert!(shortest_steps(&maze).is_some(), "{maze:?}");
        }
    }
}

#[test]
fn a_perfect_maze_is_a_spanning_tree_of_its_rooms() {
    for family in PERFECT {
        for (seed, (width, height)) in (0..).zip(sizes()) {
            let maze = Generator::new(family, width, height).seed(seed);
            let grid = maze.grid().unwrap();
            let open = || cells(&grid).filter(|&cell| grid.is_open(cell));
            let rooms = ((width - 1) / 2) * ((height - 1) / 2);
            assert_eq!(open().filter(|cell| cell.x & cell.y & 1 == 1).count() as u64, rooms);
            let edges = open().map(|cell| open_neighbours(&grid, cell)).sum::<u64>() / 2;
            assert_eq!((grid.open_cells(), edges), (2 * rooms - 1, 2 * rooms - 2), "{maze:?}");
            let query = Query::from_starts([maze.start()]).algorithm(Algorithm::Bfs);
            let region = Solver::new().reach(&grid, &query).unwrap().visited();
            assert_eq!(region, grid.open_cells(), "{maze:?}");
        }
    }
}

#[test]
fn each_perfect_family_has_its_own_share_of_dead_ends() {
    for (family, expected) in PERFECT.into_iter().zip([0.10, 0.306, 0.29]) {
        let grid = Generator::new(family, 601, 601).grid().unwrap();
        let ends = cells(&grid).filter(|&c| grid.is_open(c) && open_neighbours(&grid, c) == 1);
        let share = ends.count() as f64 / (300.0 * 300.0);
        assert!((share - expected).abs() < 0.006, "{family}: {share}");
    }
}

#[test]
fn seeds_reach_every_tree_that_the_algorithm_can_make() {
    // Three rooms by two have 15 spanning trees, of which 4 are depth-first from a corner.
    // Eller's last row joins from the west, which rules out one.
    for (family, expected) in PERFECT.into_iter().zip([4, 15, 14]) {
        let maze = |seed| hash(&Generator::new(family, 7, 5).seed(seed).grid().unwrap());
        assert_eq!((0..600).map(maze).collect::<HashSet<_>>().len(), expected, "{family}");
    }
}

#[test]
fn braiding_removes_its_share_of_the_inner_walls() {
    let perfect = Generator::new(Family::Backtracker, 401, 401).seed(5).grid().unwrap();
    for (loops, slack) in [(0.0, 0.0), (0.1, 0.01), (0.75, 0.01), (1.0, 0.0)] {
        let grid = Generator::new(Family::Braided, 401, 401).seed(5).loops(loops).grid().unwrap();
        assert!(cells(&grid).all(|cell| grid.is_open(cell) || !perfect.is_open(cell)));
        let share = (grid.open_cells() - perfect.open_cells()) as f64 / (199.0 * 199.0);
        assert!((share - loops).abs() <= slack, "{share} for {loops}");
    }
}

#[test]
fn scattered_walls_keep_their_density_and_never_seal_the_exit() {
    for density in [0.0, 0.3, 0.41, 0.6, 0.9, 1.0] {
        let maze = |w, h, seed| Generator::new(Family::Scattered, w, h).seed(seed).density(density);
        for (seed, (width, height)) in (0..).zip(sizes()) {
            let maze = maze(width, height, seed);
            assert!(shortest_steps(&maze).is_some(), "{maze:?}");
        }
        let open = maze(502, 502, 1).grid().unwrap().open_cells() as f64 / (500.0 * 500.0);
        assert!((1.0 - open - density).abs() < 0.006, "{open} open at density {density}");
    }
}

#[test]
fn mending_gives_no_straight_way_to_the_exit() {
    let maze = |seed| Generator::new(Family::Scattered, 203, 203).seed(seed).density(0.38);
    let steps: Vec<u64> = (0..10).map(|seed| shortest_steps(&maze(seed)).unwrap()).collect();
    assert!(steps.iter().all(|&steps| steps > 400), "{steps:?}");
}

#[test]
fn bad_recipes_are_refused_with_their_cause() {
    let refusal = |maze: Generator| maze.grid().unwrap_err().to_string();
    for &family in Family::ALL {
        for (width, height) in [(0, 0), (2, 9), (9, 1), (u64::MAX, 9)] {
            let maze = Generator::new(family, width, height);
            assert!(maze.exit().x >= maze.start().x);
            assert!(refusal(maze).contains(&format!("{width}x{height}")));
        }
        match Generator::new(family, Grid::MAX_SIDE, Grid::MAX_SIDE).grid().unwrap_err() {
            Error::Invalid(text) => assert!(family == Family::Kruskal && text.contains("eller")),
            error => assert!(matches!(error, Error::OutOfMemory { .. }), "{family}: {error}"),
        }
    }
    for share in [-0.1, 1.5, f64::NAN] {
        assert!(refusal(Generator::new(Family::Braided, 9, 9).loops(share)).contains("loops"));
        let maze = Generator::new(Family::Scattered, 9, 9).density(share);
        assert!(refusal(maze).contains("density"));
    }
}

#[test]
fn families_parse_from_their_names() {
    for &family in Family::ALL {
        assert_eq!(family.to_string().parse(), Ok(family));
    }
    assert!("kruskall".parse::<Family>().unwrap_err().to_string().contains("backtracker, kruskal"));
}
