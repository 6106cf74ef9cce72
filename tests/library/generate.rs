//! The properties of generated mazes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Error, Grid, Point, Query, Solver};

const PERFECT: [Family; 6] = [
    Family::Backtracker,
    Family::Kruskal,
    Family::Prim,
    Family::Wilson,
    Family::Eller,
    Family::Division,
];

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

fn steps_apart(a: Point, b: Point) -> u64 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// The cells that the start reaches.
fn region(grid: &Grid) -> u64 {
    let query = Query::from_starts([Point::new(1, 1)]).algorithm(Algorithm::Bfs);
    Solver::new().reach(grid, &query).unwrap().visited()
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
    let sealed = maze(Family::Backtracker).unsolvable(true);
    let looped = maze(Family::Eller).loops(0.05);
    let hashes: Vec<String> = mazes
        .chain([mended, sealed, looped])
        .map(|maze| format!("{:016x}", hash(&maze.grid().unwrap())))
        .collect();
    // Users rely on these. If one changes, mend the generator, not the hash.
    assert_eq!(
        hashes,
        [
            "08e63827e2c5af98",
            "be4e567625e2c9b8",
            "18d6a4a7a9c9c688",
            "bf756b83ce89da24",
            "b72cb5d8058ed34c",
            "588b9fd068d3b960",
            "068a93dc95067c4c",
            "3a8780f215d450a7",
            "9de9e297715a45ab",
            "97c4b52bbddd0947",
            "6938d0d1d8fea931",
            "39723abc4c8ee823",
            "46ddd2a50d63bfcc"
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
fn a_perfect_maze_is_a_spanning_tree_of_its_nodes() {
    for family in PERFECT {
        for (seed, (width, height)) in (0..).zip(sizes()) {
            let maze = Generator::new(family, width, height).seed(seed);
            let grid = maze.grid().unwrap();
            let open = || cells(&grid).filter(|&cell| grid.is_open(cell));
            let nodes = ((width - 1) / 2) * ((height - 1) / 2);
            assert_eq!(open().filter(|cell| cell.x & cell.y & 1 == 1).count() as u64, nodes);
            let edges = open().map(|cell| open_neighbours(&grid, cell)).sum::<u64>() / 2;
            assert_eq!((grid.open_cells(), edges), (2 * nodes - 1, 2 * nodes - 2), "{maze:?}");
            assert_eq!(region(&grid), grid.open_cells(), "{maze:?}");
        }
    }
}

#[test]
fn each_perfect_family_has_its_own_share_of_dead_ends() {
    // Wilson's is the uniform spanning tree's share of leaves, 8 (1 - 2/π) / π².
    for (family, expected) in PERFECT.into_iter().zip([0.10, 0.306, 0.324, 0.2945, 0.29, 0.27]) {
        let grid = Generator::new(family, 601, 601).grid().unwrap();
        let ends = cells(&grid).filter(|&c| grid.is_open(c) && open_neighbours(&grid, c) == 1);
        let share = ends.count() as f64 / (300.0 * 300.0);
        assert!((share - expected).abs() < 0.006, "{family}: {share}");
    }
}

#[test]
fn seeds_reach_every_tree_that_the_algorithm_can_make() {
    // Three nodes by two have 15 spanning trees, of which 4 are depth-first from a corner.
    // Eller's last row joins from the west, which rules out one. Division cannot make the three
    // that have two doors in both of the walls that it could begin with.
    for (family, expected) in PERFECT.into_iter().zip([4, 15, 15, 15, 14, 12]) {
        let maze = |seed| hash(&Generator::new(family, 7, 5).seed(seed).grid().unwrap());
        assert_eq!((0..600).map(maze).collect::<HashSet<_>>().len(), expected, "{family}");
    }
}

#[test]
fn wilson_is_uniform_where_prim_is_not() {
    // Three nodes by three have 192 spanning trees.
    let chi_squared = |family| {
        let mut counts = HashMap::new();
        for seed in 0..192 * 50 {
            let tree = hash(&Generator::new(family, 7, 7).seed(seed).grid().unwrap());
            *counts.entry(tree).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), 192, "{family}");
        counts.values().map(|count: &f64| (count - 50.0).powi(2) / 50.0).sum::<f64>()
    };
    // Chance passes this once in a thousand times, with 191 degrees of freedom.
    for (family, uniform) in [(Family::Wilson, true), (Family::Prim, false)] {
        let statistic = chi_squared(family);
        assert_eq!(statistic < 257.0, uniform, "{family}: {statistic}");
    }
}

#[test]
fn division_leaves_a_wall_with_one_door_right_across_the_maze() {
    for seed in 0..20 {
        let grid = Generator::new(Family::Division, 101, 61).seed(seed).grid().unwrap();
        let doors = |x| (0..61).filter(|&y| grid.is_open(Point::new(x, y))).count();
        assert!((2..100).step_by(2).any(|x| doors(x) == 1), "seed {seed}");
    }
}

#[test]
fn rooms_are_open_rectangles_all_joined_by_single_doors() {
    for (seed, (width, height)) in (0..).zip(sizes().chain([(601, 400)])) {
        let grid = Generator::new(Family::Rooms, width, height).seed(seed).grid().unwrap();
        assert_eq!(region(&grid), grid.open_cells());
        if width.min(height) < 5 {
            continue;
        }
        // No door is in an even row and column, so row 2 and column 2 show every wall.
        let open = |x, y| grid.is_open(Point::new(x, y));
        let xs: Vec<u64> = (0..width).step_by(2).filter(|&x| !open(x, 2)).collect();
        let ys: Vec<u64> = (0..height).step_by(2).filter(|&y| !open(2, y)).collect();
        let mut doors = 0;
        for (x, y) in xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| (x, y))) {
            let (across, down) = (x[0] + 1..x[1], y[0] + 1..y[1]);
            assert!([x, y].iter().all(|walls| (3..=15).contains(&(walls[1] - walls[0] - 1))));
            assert!(across.clone().all(|x| down.clone().all(|y| open(x, y))));
            let north = across.filter(|&x| open(x, y[0])).count();
            let west = down.filter(|&y| open(x[0], y)).count();
            assert!(north <= 1 && west <= 1);
            doors += north + west;
        }
        let rooms = (xs.len() - 1) * (ys.len() - 1);
        assert!(rooms < 1000 || (1.4..1.55).contains(&(doors as f64 / rooms as f64)));
    }
}

#[test]
fn an_unsolvable_maze_keeps_its_exit_open_and_cuts_off_nothing_else() {
    for &family in Family::ALL {
        for (seed, (width, height)) in (0..).zip(sizes()) {
            let solvable = Generator::new(family, width, height).seed(seed);
            let maze = solvable.clone().unsolvable(true);
            if steps_apart(maze.start(), maze.exit()) < 2 {
                assert!(maze.grid().unwrap_err().to_string().contains("at least 5"));
                continue;
            }
            let (before, after) = (solvable.grid().unwrap(), maze.grid().unwrap());
            assert!(after.is_open(maze.start()) && after.is_open(maze.exit()), "{maze:?}");
            assert_eq!(shortest_steps(&maze), None, "{maze:?}");
            let mut changed = cells(&after).filter(|&c| before.is_open(c) != after.is_open(c));
            assert!(changed.all(|cell| steps_apart(cell, maze.exit()) <= 3), "{maze:?}");
            assert!(region(&after) + 3 >= region(&before), "{maze:?}");
        }
    }
}

#[cfg(feature = "formats")]
#[test]
fn every_file_holds_the_grid_and_ends_that_a_reader_finds() {
    use mazerace::format::{Format, ReadOptions};
    let recipes = Family::ALL.iter().map(|&family| (family, 0.3));
    for (family, density) in recipes.chain([0.0, 0.7, 1.0].map(|d| (Family::Scattered, d))) {
        let tiny = sizes().filter(|&(width, height)| width.max(height) <= 5);
        for (seed, (width, height)) in (0..).zip(tiny.chain(sizes().step_by(5))) {
            let maze = Generator::new(family, width, height).seed(seed).density(density);
            let sealed = seed % 2 == 1 && steps_apart(maze.start(), maze.exit()) >= 2;
            let maze = maze.unsolvable(sealed);
            let grid = maze.grid().unwrap();
            for format in [Format::Png, Format::Pbm, Format::Text, Format::Map, Format::Npy] {
                let mut file = Vec::new();
                maze.write(format, &mut file).unwrap();
                let case = format!("{format} of {maze:?}");
                let read = ReadOptions::new().read(file.as_slice()).expect(&case);
                let [start, exit] = maze.ends_in(format);
                let found = [read.starts(), read.exits()].map(|ends| ends.expect(&case).cells());
                assert_eq!(found, [[start], [exit]], "{case}");
                let is_gap = |cell: Point| {
                    cell == start || cell.x == exit.x && (maze.exit().y..=exit.y).contains(&cell.y)
                };
                let expected = Grid::from_open_fn(width, height, |c| grid.is_open(c) || is_gap(c));
                assert_eq!(read.grid(), &expected.unwrap(), "{case}");
                let query = Query::new(start, exit).algorithm(Algorithm::Bfs);
                let outcome = Solver::new().solve(read.grid(), &query).unwrap();
                assert_eq!(outcome.path().is_none(), sealed, "{case}");
            }
        }
    }
}

#[cfg(feature = "formats")]
#[test]
fn eller_streams_a_maze_that_no_memory_could_hold() {
    use mazerace::format::Format;
    let maze = Generator::new(Family::Eller, 100_001, Grid::MAX_SIDE).memory_budget(16 << 20);
    assert!(maze.grid().unwrap_err().to_string().contains("straight to a file"));
    for format in [Format::Pbm, Format::Png] {
        let mut disk = vec![0; 1 << 20];
        let error = maze.write(format, disk.as_mut_slice()).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::WriteZero, "{error}");
    }
}

#[test]
fn a_maze_past_the_memory_budget_is_refused_with_families_that_fit() {
    let maze = |family| Generator::new(family, 4001, 4001).memory_budget(12 << 20);
    let kruskal = maze(Family::Kruskal).on_progress(|_| panic!("work began"));
    let refusal = kruskal.grid().unwrap_err().to_string();
    assert!(refusal.contains("about 54.8 MiB") && refusal.contains("12.0 MiB"), "{refusal}");
    let (_, names) = refusal.split_once("fit: ").unwrap();
    assert!(names.contains("eller"));
    for &family in Family::ALL {
        assert_eq!(maze(family).grid().is_ok(), names.contains(family.name()), "{family}");
    }
}

#[test]
fn progress_rises_to_the_whole_and_leaves_the_maze_as_it_is() {
    for &family in Family::ALL {
        let (maze, heard) = (Generator::new(family, 1501, 1201), Arc::new(Mutex::new(Vec::new())));
        let theirs = Arc::clone(&heard);
        let watched = maze.clone().on_progress(move |progress| {
            assert_eq!(progress.total, 1501 * 1201);
            theirs.lock().unwrap().push(progress.done);
        });
        assert_eq!(watched.grid(), maze.grid());
        let heard = heard.lock().unwrap();
        assert!(heard.is_sorted() && heard[0] < 1501 * 1201 * 2 / 3, "{family}: {heard:?}");
        assert_eq!(heard.last(), Some(&(1501 * 1201)));
    }
}

#[test]
fn braiding_removes_its_share_of_the_inner_walls() {
    for (plain, family) in [(Family::Backtracker, Family::Braided), (Family::Eller, Family::Eller)]
    {
        let perfect = Generator::new(plain, 401, 401).seed(5).grid().unwrap();
        for (loops, slack) in [(0.0, 0.0), (0.1, 0.01), (0.75, 0.01), (1.0, 0.0)] {
            let grid = Generator::new(family, 401, 401).seed(5).loops(loops).grid().unwrap();
            assert!(cells(&grid).all(|cell| grid.is_open(cell) || !perfect.is_open(cell)));
            let share = (grid.open_cells() - perfect.open_cells()) as f64 / (199.0 * 199.0);
            assert!((share - loops).abs() <= slack, "{family}: {share} for {loops}");
        }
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
            Error::Invalid(text) => assert!(
                matches!(family, Family::Kruskal | Family::Wilson) && text.contains("eller")
            ),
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

/// Each family on a lattice, in corridors that fit exactly, leave slack, or span several words.
fn wide_mazes() -> impl Iterator<Item = (Generator, Family, [u64; 3])> {
    let shapes =
        [[4, 4, 2], [7, 4, 2], [6, 9, 2], [65, 21, 3], [68, 43, 3], [131, 64, 7], [300, 150, 70]];
    let families = PERFECT.into_iter().chain([Family::Braided, Family::Rooms]);
    families.flat_map(move |family| {
        shapes.map(|shape @ [width, height, corridor]| {
            (Generator::new(family, width, height).seed(5).corridor(corridor), family, shape)
        })
    })
}

#[test]
fn a_wide_maze_is_a_narrow_one_stretched() {
    for (maze, family, [width, height, corridor]) in wide_mazes() {
        // The narrow maze's column for each column, or its row for each row.
        let sources = |side: u64| {
            let mut sources = vec![0];
            while side - sources.len() as u64 > corridor {
                let wall = sources[sources.len() - 1];
                sources.extend((0..corridor).map(|_| wall + 1).chain([wall + 2]));
            }
            let outer_wall = sources.pop().unwrap();
            sources.resize(side as usize - 1, outer_wall - 1);
            sources.push(outer_wall);
            sources
        };
        let (xs, ys) = (sources(width), sources(height));
        let narrow = Generator::new(family, xs[xs.len() - 1] + 1, ys[ys.len() - 1] + 1).seed(5);
        for sealed in [false, true] {
            let maze = maze.clone().unsolvable(sealed);
            let Ok(narrow) = narrow.clone().unsolvable(sealed).grid() else {
                assert!(maze.grid().unwrap_err().to_string().contains("at least 7"));
                continue;
            };
            let source = |cell: Point| Point::new(xs[cell.x as usize], ys[cell.y as usize]);
            let expected = Grid::from_open_fn(width, height, |cell| narrow.is_open(source(cell)));
            assert_eq!(maze.grid(), expected, "{maze:?}");
            assert_eq!(maze.exit(), Point::new(width - 2, height - 2));
            assert!(expected.unwrap().is_open(maze.exit()));
            assert_eq!(shortest_steps(&maze).is_none(), sealed, "{maze:?}");
        }
    }
}

#[cfg(feature = "formats")]
#[test]
fn a_wide_maze_is_written_with_ends_that_a_reader_finds() {
    use mazerace::format::{Format, ReadOptions};
    for (maze, ..) in wide_mazes() {
        let grid = maze.grid().unwrap();
        for format in [Format::Png, Format::Pbm, Format::Text, Format::Map, Format::Npy] {
            let (mut file, case) = (Vec::new(), format!("{format} of {maze:?}"));
            maze.write(format, &mut file).unwrap();
            let read = ReadOptions::new().read(file.as_slice()).expect(&case);
            let ends = maze.ends_in(format);
            let found = [read.starts(), read.exits()].map(|ends| ends.expect(&case).cells());
            assert_eq!(found, ends.map(|end| [end]), "{case}");
            let is_open = |cell| grid.is_open(cell) || ends.contains(&cell);
            assert!(cells(&grid).all(|cell| read.grid().is_open(cell) == is_open(cell)), "{case}");
        }
    }
    let endless = Generator::new(Family::Eller, 100_001, Grid::MAX_SIDE).corridor(3);
    let error = endless.memory_budget(16 << 20).write(Format::Pbm, &mut vec![0; 1 << 20][..]);
    assert_eq!(error.unwrap_err().kind(), std::io::ErrorKind::WriteZero);
}

#[test]
fn a_corridor_that_cannot_be_is_refused() {
    let refusal = |maze: Generator| maze.grid().unwrap_err().to_string();
    for corridor in [0, 8, u64::MAX] {
        let maze = Generator::new(Family::Prim, 30, 9).corridor(corridor);
        assert!(refusal(maze).contains("a corridor is 1 to 7 cells wide"));
    }
    assert!(refusal(Generator::new(Family::Scattered, 9, 9).corridor(2)).contains("no corridors"));
    let large = Generator::new(Family::Kruskal, 8001, 8001).corridor(3).memory_budget(20 << 20);
    let advice = refusal(large);
    assert!(advice.contains("eller") && !advice.contains("open"), "{advice}");
}
