//! `par-bfs`: level-synchronous parallel breadth-first search from the starts.
//!
//! Narrow levels run on one thread and wide ones are shared; [`levels`] has the kernels.
//!
//! Guarantee: a shortest path.

use super::levels::{self, Growth};
use crate::Path;
use crate::engine::{Context, Halt, Observer, Problem};

pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
) -> Result<Path, Halt> {
    levels::search(problem, context, Growth::FromStarts)
}
