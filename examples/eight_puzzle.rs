//! The 8-puzzle: slide tiles into the gap until they are in order.

use mazerace::space::{Query, Space};
use mazerace::{Error, Solver};

/// The tiles row by row, with 0 for the gap.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const HARDEST: [Board; 2] = [[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]];

struct Puzzle(Board);

fn gap(board: &Board) -> usize {
    board.iter().position(|&tile| tile == 0).expect("a board has a gap")
}

impl Space for Puzzle {
    type State = Board;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.0]
    }

    fn successors(&self, board: &Board) -> impl IntoIterator<Item = Board> {
        let gap = gap(board);
        let touches =
            move |at: &usize| (at % 3).abs_diff(gap % 3) + (at / 3).abs_diff(gap / 3) == 1;
        (0..9).filter(touches).map(move |at| {
            let mut next = *board;
            next.swap(at, gap);
            next
        })
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == SOLVED
    }
}

fn main() -> Result<(), Error> {
    let mut solver = Solver::new();
    for board in HARDEST {
        let outcome = solver.solve_space(&Puzzle(board), &Query::shortest())?;
        let path = outcome.path().expect("these boards can be solved");
        let slid: Vec<u8> = path.windows(2).map(|step| step[1][gap(&step[0])]).collect();
        println!("{board:?} takes {} moves: slide {slid:?}", slid.len());
    }
    Ok(())
}

#[test]
fn the_hardest_boards_need_31_moves() {
    for board in HARDEST {
        let outcome = Solver::new().solve_space(&Puzzle(board), &Query::shortest()).unwrap();
        let path = outcome.path().unwrap();
        assert_eq!((path.len() - 1, path[0], path[31]), (31, board, SOLVED));
    }
}

#[test]
fn two_swapped_tiles_leave_181_440_boards_and_no_solution() {
    for query in [Query::shortest(), Query::race()] {
        let puzzle = Puzzle([2, 1, 3, 4, 5, 6, 7, 8, 0]);
        let outcome = Solver::with_threads(3).unwrap().solve_space(&puzzle, &query).unwrap();
        assert_eq!((outcome.status().name(), outcome.visited()), ("no_path", 181_440));
    }
}
