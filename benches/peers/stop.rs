//! How long a cancelled search takes to return.

use std::thread;
use std::time::{Duration, Instant};

use mazerace::{Algorithm, CancelToken, Status};

use crate::measure::{self, Maze, figure, heading, row};
use crate::{Options, Result};

/// When to cancel, as shares of the whole search's time. The last may fall in path recovery.
const MOMENTS: [f64; 4] = [0.1, 0.4, 0.7, 0.95];

pub fn run(options: &Options) -> Result {
    let side = options.side();
    let mut columns = vec!["family"];
    columns.extend(Algorithm::ALL.iter().map(|algorithm| algorithm.name()));
    let title = format!("From cancel to return at {side}², 2 threads: worst ms (searches stopped)");
    heading(&title, &columns);
    for family in options.shapes() {
        let maze = family.maze(side)?;
        let mut cells = vec![family.to_string()];
        for &algorithm in Algorithm::ALL {
            let whole = Duration::from_secs_f64(maze.solve(algorithm, 2, 1).0.ms / 1e3);
            let mut delays = Vec::new();
            for share in MOMENTS.repeat(options.repeats as usize) {
                delays.extend(delay(&maze, algorithm, whole.mul_f64(share))?);
            }
            let worst = delays.iter().max().map(|delay| figure(delay.as_secs_f64() * 1e3));
            cells.push(format!("{} ({})", worst.as_deref().unwrap_or("-"), delays.len()));
        }
        row(cells);
    }
    Ok(())
}

/// The time from the cancel to the return, or nothing if the search returned first.
fn delay(maze: &Maze, algorithm: Algorithm, after: Duration) -> Result<Option<Duration>> {
    let token = CancelToken::new();
    let query = maze.query(algorithm).cancel_token(&token);
    let mut solver = measure::solver(2)?;
    thread::scope(|scope| {
        let canceller = scope.spawn(|| {
            thread::sleep(after);
            let cancelled = Instant::now();
            token.cancel();
            cancelled
        });
        let outcome = solver.solve(&maze.grid, &query)?;
        let returned = Instant::now();
        assert!(matches!(outcome.status(), Status::Cancelled | Status::Found), "{outcome:?}");
        // A search that ignores the token and finishes still counts: it kept its caller waiting.
        Ok(returned.checked_duration_since(canceller.join().unwrap()))
    })
}
