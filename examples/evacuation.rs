//! How far the worst place on a floor is from a door, before and after a wall is knocked through.

use mazerace::{Error, Grid, Point, Query, Solver};

const PLAN: [&[u8; 11]; 4] = [b"....#......", b"....#.####.", b"....#.#....", b"......#...."];

fn worst_distances() -> Result<[u64; 2], Error> {
    let mut grid = Grid::from_walls_fn(11, 4, |at| PLAN[at.y as usize][at.x as usize] == b'#')?;
    let (mut solver, doors) = (Solver::new(), [Point::new(0, 0), Point::new(0, 3)]);
    let mut worst = |grid: &Grid| {
        let field = solver.distances(grid, &Query::from_starts(doors))?;
        Ok::<_, Error>(field.expect("the doors are open, and nothing stops the query").farthest())
    };
    let before = worst(&grid)?;
    grid.set_open(Point::new(6, 3), true)?;
    Ok([before, worst(&grid)?])
}

fn main() -> Result<(), Error> {
    let [before, after] = worst_distances()?;
    println!("The longest way out is {before} steps, and {after} with the new opening.");
    Ok(())
}

#[test]
fn the_opening_shortens_the_longest_way() {
    assert_eq!(worst_distances(), Ok([19, 13]));
}
