//! `auto`: a proven shortest path by the fastest means, judged from what the searches meet.
//!
//! [`detour`], [`tree`] and [`scout`] are each very fast on one kind of maze, and see early when
//! the maze is not of their kind. What none settles goes to [`bi_bfs`], which is good on all.
//!
//! Guarantee: a shortest path.

use super::Algorithm;
use crate::Path;
use crate::engine::{Context, Halt, Observer, Problem};
use crate::search::detour::Effort;
use crate::search::{bi_bfs, detour, scout, tree};

/// Between nearer ends, a beam would be most of the BFS that it is meant to fence in.
const FAR: u64 = 1 << 10;

/// Runs `auto`, or one of the searches that it chooses from, and leaves what ran in `ran`.
pub(super) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    ran: &mut Algorithm,
) -> Result<Path, Halt> {
    let asked = *ran;
    if let (&[start], &[exit]) = (problem.starts, problem.exits) {
        for algorithm in [Algorithm::Detour, Algorithm::Tree, Algorithm::Scout] {
            *ran = algorithm;
            let path = match (algorithm, asked) {
                (Algorithm::Detour, Algorithm::Auto) => {
                    detour::search(problem, context, [start, exit], Effort::WhileItPays)?
                }
                (Algorithm::Detour, Algorithm::Detour) => {
                    detour::search(problem, context, [start, exit], Effort::ToTheEnd)?
                }
                (Algorithm::Tree, Algorithm::Auto | Algorithm::Tree) => {
                    tree::search(problem, context, [start, exit])?
                }
                (Algorithm::Scout, Algorithm::Auto) if start.distance(exit) < FAR => continue,
                (Algorithm::Scout, Algorithm::Auto | Algorithm::Scout) => {
                    scout::search(problem, context, [start, exit])?
                }
                _ => continue,
            };
            match path {
                Some(path) => return Ok(path),
                None => context.start_again(problem)?,
            }
        }
    }
    *ran = Algorithm::BiBfs;
    bi_bfs::search(problem, context)
}
