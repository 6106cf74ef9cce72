//! `bi-bfs`: the parallel BFS from both ends.
//!
//! Two balls of half the radius hold about half the cells of one, and a sealed exit is found out
//! at once. The side with the narrower frontier moves next, and all workers share its wide levels.
//! Exits of both chessboard colours cannot grow as one ball, so then only the starts' ball grows.
//!
//! Guarantee: a shortest path.

use super::levels::{self, Growth};
use crate::Path;
use crate::engine::{Context, Halt, Observer, Problem};

pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
) -> Result<Path, Halt> {
    levels::search(problem, context, Growth::FromBothEnds)
}
