//! The steps between every two of some places, as one batch.

use mazerace::generate::{Family, Generator};
use mazerace::{Error, Path, Point, Query, Solver};

const PLACES: [(u64, u64); 4] = [(1, 1), (199, 1), (1, 199), (101, 101)];

fn steps() -> Result<Vec<Option<u64>>, Error> {
    let grid = Generator::new(Family::Braided, 201, 201).seed(7).grid()?;
    let places = PLACES.map(|(x, y)| Point::new(x, y));
    let queries = places.map(|from| places.map(|to| Query::new(from, to)));
    let results = Solver::new().solve_many(&grid, queries.as_flattened());
    results.into_iter().map(|result| Ok(result?.path().map(Path::steps))).collect()
}

fn main() -> Result<(), Error> {
    for row in steps()?.chunks(PLACES.len()) {
        let cells = row.iter().map(|steps| steps.map_or("-".into(), |steps| steps.to_string()));
        println!("{}", cells.map(|cell| format!("{cell:>6}")).collect::<String>());
    }
    Ok(())
}

#[test]
fn the_table_is_symmetric_with_zeros_on_its_diagonal_alone() {
    let steps = steps().unwrap();
    for (from, to) in (0..16).map(|i| (i / 4, i % 4)) {
        assert_eq!(steps[4 * from + to], steps[4 * to + from]);
        assert_eq!(steps[4 * from + to].unwrap() == 0, from == to);
    }
}
