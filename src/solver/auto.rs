//! `auto`: a proven shortest path by the fastest means, judged from what the searches meet.
//!
//! [`detour`], [`tree`] and [`scout`] are each very fast on one kind of maze, and see early when the
//! maze is not of their kind. [`bi_bfs`] is good wherever the frontier is wide. Where it stays thin
//! for long, [`skeleton`] takes over, and shares out the area instead.
//!
//! A search whose planes would not fit in the memory that is allowed loses its turn.
//!
//! Guarantee: a shortest path.

use super::Algorithm::{self, Auto, BiBfs, Detour, Scout, Skeleton, Tree};
use crate::Path;
use crate::engine::{Context, Halt, Observer, Problem};
use crate::search::detour::Effort;
use crate::search::{bi_bfs, detour, scout, skeleton, tree};

/// Between nearer ends, a beam would be most of the BFS that it is meant to fence in.
const FAR: u64 = 1 << 10;

/// Runs `auto`, or one of the searches that it chooses from, and leaves what ran in `ran`.
pub(super) fn search<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    ran: &mut Algorithm,
) -> Result<Path, Halt> {
    let (asked, pair) = (*ran, problem.pair());
    let turns = match asked {
        Auto => &[Detour, Tree, Scout, BiBfs, Skeleton][..],
        _ => &[asked],
    };
    let cells = problem.grid.width().saturating_mul(problem.grid.height());
    let may_hand_over = asked == Auto && cells >= context.tuning.least_handover_grid;
    let mut wants_skeleton = false;
    for &algorithm in turns {
        if wants_skeleton && algorithm != Skeleton || algorithm.afford_start(context).is_err() {
            continue;
        }
        *ran = algorithm;
        if algorithm != Detour {
            context.expect_area();
        }
        // The question takes a pass over what was written, so it is put ever more seldom.
        let mut next_look = if may_hand_over { context.tuning.first_handover } else { u64::MAX };
        let mut handover = |context: &Context<O>| {
            if context.visited >= next_look {
                next_look = context.visited + context.visited / 2;
                wants_skeleton = skeleton::would_pay(problem, context);
            }
            wants_skeleton
        };
        let path = match (algorithm, pair) {
            (Detour, _) if detour::suits(problem) => {
                let effort = if asked == Auto { Effort::WhileItPays } else { Effort::ToTheEnd };
                detour::search(problem, context, effort)?
            }
            (Tree, Some(ends)) => tree::search(problem, context, ends, &mut handover)?,
            (Scout, Some(ends @ [start, exit]))
                if asked == Scout || start.distance(exit) >= FAR =>
            {
                scout::search(problem, context, ends, &mut handover)?
            }
            (BiBfs, _) => bi_bfs::search(problem, context, &mut handover)?,
            (Skeleton, _) => skeleton::search(problem, context)?,
            _ => continue,
        };
        match path {
            Some(path) => return Ok(path),
            None => context.start_again(problem)?,
        }
    }
    *ran = BiBfs;
    BiBfs.afford_start(context)?;
    context.expect_area();
    Ok(bi_bfs::search(problem, context, &mut |_| false)?.expect("it never hands over"))
}
