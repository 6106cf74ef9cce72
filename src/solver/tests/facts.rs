//! Regions and the facts of a maze, against floods of single cells.

use super::rules::{cells, least_costs};
use super::stress::Random;
use crate::engine::Tuning;
use crate::generate::{Family, Generator};
use crate::{Corners, Direction, Grid, Movement, Point, Query, Solver};

fn labels(grid: &Grid, movement: Movement) -> Vec<i32> {
    let (mut labels, mut count) = (vec![0; cells(grid).count()], 0);
    for first in cells(grid).filter(|&cell| grid.is_open(cell)) {
        count += i32::from(labels[grid.index(first)] == 0);
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if labels[grid.index(cell)] == 0 {
                labels[grid.index(cell)] = count;
                stack.extend(movement.steps(grid, cell).map(|(_, next)| next));
            }
        }
    }
    labels
}

fn count(grid: &Grid, movement: Movement) -> u64 {
    labels(grid, movement).into_iter().max().unwrap() as u64
}

#[test]
fn regions_and_counts_are_those_of_a_flood_from_each_cell() {
    let mut solvers = [Tuning::eager(1), Tuning::eager(3), Tuning::new(2)].map(Solver::tuned);
    for seed in 0..120 {
        let (random, solver) = (&mut Random::new(seed), &mut solvers[seed as usize % 3]);
        let (width, height) = (random.pick(&[1, 7, 64, 65, 130]), 1 + random.below(40));
        let percent = random.pick(&[0, 10, 40, 55, 100]);
        let grid = &Grid::from_walls_fn(width, height, |_| random.below(100) < percent).unwrap();
        let movement = random.movement();
        let regions = solver.regions(grid, &Query::default().movement(movement)).unwrap().unwrap();
        assert_eq!(
            (regions.labels(), regions.count()),
            (&labels(grid, movement)[..], count(grid, movement)),
            "seed {seed}"
        );

        // Each loop encloses one island of wall. The frame joins those that touch the edge.
        let is_wall =
            |Point { x, y }| !grid.is_open(Point::new(x.wrapping_sub(1), y.wrapping_sub(1)));
        let framed = Grid::from_open_fn(width + 2, height + 2, is_wall).unwrap();
        let loops = count(&framed, Movement::new().diagonal(Corners::Squeeze)) - 1;
        let ways = |cell: Point| {
            Direction::ALL.iter().filter(|&&way| grid.is_open(cell.step(way))).count()
        };
        let with = |counts: &[usize]| {
            cells(grid).filter(|&cell| grid.is_open(cell) && counts.contains(&ways(cell))).count()
                as u64
        };
        let facts = solver.inspect(grid, &Query::default().movement(movement)).unwrap().unwrap();
        assert_eq!(
            [facts.open, facts.regions, facts.loops, facts.dead_ends, facts.junctions],
            [grid.open_cells(), count(grid, Movement::new()), loops, with(&[1]), with(&[3, 4])],
            "seed {seed}"
        );
        assert_eq!(facts.longest.is_some(), facts.is_perfect(), "seed {seed}");
    }
}

#[test]
fn the_longest_path_of_a_perfect_maze_joins_the_cells_that_are_farthest_apart() {
    let mut solvers = [Tuning::eager(2), Tuning::new(2)].map(Solver::tuned);
    for seed in 0..24 {
        let (random, solver) = (&mut Random::new(seed), &mut solvers[seed as usize % 2]);
        let family = random.pick(&[Family::Backtracker, Family::Kruskal, Family::Prim]);
        let (side, corridor) = (random.pick(&[9, 21, 121]), random.pick(&[1, 1, 3]));
        let grid =
            &Generator::new(family, side, side).corridor(corridor).seed(seed).grid().unwrap();
        let facts = solver.inspect(grid, &Query::default()).unwrap().unwrap();
        let longest = facts.longest.unwrap();
        assert_eq!(facts.is_thin, corridor == 1);
        let reach = |from| {
            least_costs(grid, Movement::new(), &[from])
                .into_iter()
                .filter(|steps| steps.is_finite())
                .fold(0.0, f64::max)
        };
        assert_eq!(
            least_costs(grid, Movement::new(), &[longest.start])[grid.index(longest.end)],
            longest.steps as f64
        );
        // Trying every cell would be too slow in the larger mazes.
        let tried =
            cells(grid).filter(|&cell| side < 100 || cell == longest.end).chain([longest.start]);
        let most = tried.map(reach).fold(0.0, f64::max) as u64;
        assert!(
            most == longest.steps || !facts.is_thin && most <= longest.steps + 2 * corridor,
            "seed {seed}"
        );
    }
}

#[test]
fn a_ring_and_a_lone_cell_have_the_links_of_a_tree_and_are_not_perfect() {
    for (left, lone) in [(0, 19), (6, 19), (6, 0), (14, 0)] {
        let ring = |Point { x, y }| (left..left + 3).contains(&x) && (x, y) != (left + 1, 1);
        let grid = Grid::from_open_fn(20, 3, |cell| ring(cell) || cell == Point::new(lone, 0));
        let facts = Solver::new().inspect(&grid.unwrap(), &Query::default()).unwrap().unwrap();
        assert_eq!((facts.regions, facts.loops, facts.longest), (2, 1, None));
    }
}
