//! `par-bfs`: level-synchronous parallel breadth-first search from the starts.
//!
//! Narrow levels run on one thread and wide ones are shared; [`levels`] has the kernels.
//!
//! Guarantee: a shortest path.

use super::levels::{self, Growth};
use super::{Context, Halt, Problem};
use crate::Path;

pub(super) fn search(problem: &Problem, context: &mut Context) -> Result<Path, Halt> {
    levels::search(problem, context, Growth::FromStarts)
}
