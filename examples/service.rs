//! A service's loop: workers share one grid, each keeps a solver, and every request has a deadline.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use mazerace::generate::{Family, Generator};
use mazerace::{Grid, Point, Query, Solver};

struct Request {
    start: Point,
    exit: Point,
    /// Set on arrival, so that time in the queue counts.
    deadline: Instant,
    reply: mpsc::Sender<String>,
}

fn serve(grid: &Grid, mut solver: Solver, requests: &Mutex<mpsc::Receiver<Request>>) {
    let next = || requests.lock().ok()?.recv().ok();
    while let Some(Request { start, exit, deadline, reply }) = next() {
        let answer = match solver.solve(grid, &Query::new(start, exit).deadline(deadline)) {
            Ok(outcome) => match outcome.path() {
                Some(path) => format!("{} steps", path.steps()),
                None => outcome.status().name().into(),
            },
            Err(error) => format!("bad request: {error}"),
        };
        // The client may have gone.
        let _ = reply.send(answer);
    }
}

fn answers() -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let maze = Generator::new(Family::Open, 1001, 1001);
    let (grid, (queue, requests)) = (maze.grid()?, mpsc::channel());
    let requests = Mutex::new(requests);
    thread::scope(|scope| {
        let queue = queue; // Dropped with this closure, which ends the workers.
        for _ in 0..2 {
            let solver = Solver::with_threads(1)?;
            scope.spawn(|| serve(&grid, solver, &requests));
        }
        let mut replies = Vec::new();
        for (x, seconds) in [(11, 60), (999, 60), (999, 0), (5000, 60)] {
            let (start, exit) = (Point::new(1, 1), Point::new(x, 1));
            let deadline = Instant::now() + Duration::from_secs(seconds);
            let (reply, answer) = mpsc::channel();
            queue.send(Request { start, exit, deadline, reply })?;
            replies.push(answer);
        }
        replies.iter().map(|answer| Ok(answer.recv()?)).collect()
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", answers()?.join("\n"));
    Ok(())
}

#[test]
fn each_request_gets_its_own_answer() {
    let answers = answers().unwrap();
    assert_eq!(answers[..3], ["10 steps", "998 steps", "timed_out"]);
    assert!(answers[3].starts_with("bad request: the exit 5000,1 is outside"));
}
