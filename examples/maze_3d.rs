//! A maze in three dimensions, where a step goes to any of the 26 cells round about.

use mazerace::space::{Query, Space};
use mazerace::{Error, Solver};

type Cell = [i16; 3];

/// A cube, crossed from one corner to the opposite one.
struct Tower {
    side: i16,
    is_open: fn(Cell) -> bool,
}

/// Every other storey is a floor, with one hole at alternate corners.
const TOWER: Tower = Tower {
    side: 41,
    is_open: |[x, y, z]| match z % 4 {
        1 => (x, y) == (40, 40),
        3 => (x, y) == (0, 0),
        _ => true,
    },
};

impl Space for Tower {
    type State = Cell;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [[0; 3]]
    }

    fn successors(&self, &[x, y, z]: &Cell) -> impl IntoIterator<Item = Cell> {
        // The cell itself is among these 27, which does no harm.
        (0..27)
            .map(move |way| [x + way % 3 - 1, y + way / 3 % 3 - 1, z + way / 9 - 1])
            .filter(|cell| cell.iter().all(|at| (0..self.side).contains(at)))
            .filter(|&cell| (self.is_open)(cell))
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == [self.side - 1; 3]
    }
}

fn steps(tower: &Tower, query: &Query) -> Result<Option<usize>, Error> {
    Ok(Solver::new().solve_space(tower, query)?.path().map(|path| path.len() - 1))
}

fn main() -> Result<(), Error> {
    for (name, query) in [("shortest", Query::shortest()), ("race", Query::race())] {
        match steps(&TOWER, &query)? {
            Some(steps) => println!("{name}: {steps} steps"),
            None => println!("{name}: no path"),
        }
    }
    Ok(())
}

#[test]
fn an_open_cube_is_crossed_along_its_diagonal() {
    assert_eq!(steps(&Tower { side: 20, is_open: |_| true }, &Query::shortest()), Ok(Some(19)));
}

#[test]
fn each_of_the_21_storeys_is_crossed_along_its_diagonal() {
    assert_eq!(steps(&TOWER, &Query::shortest()), Ok(Some(21 * 40)));
    assert!(steps(&TOWER, &Query::race()).unwrap().unwrap() >= 21 * 40);
}

#[test]
fn a_floor_with_no_hole_leaves_no_path() {
    assert_eq!(steps(&Tower { side: 20, is_open: |[_, _, z]| z != 9 }, &Query::race()), Ok(None));
}
