//! The two races, by [`tiles`] and by [`cells`], and what they share: the start, the stack's upkeep
//! and the finish.

pub(crate) mod cells;
pub(crate) mod squeeze;
pub(crate) mod tiles;

use std::ops::ControlFlow;

use crate::base::list::List;
use crate::engine::{Context, Halt, Observer, Probe, Problem, Tuning, UNREACHABLE, Work};
use crate::grid::layout::Patch;
use crate::sync::{Bitmap, Mutex, Pool, Stop, Tasks};

/// Cells to claim, and the code of the move that led to them.
#[derive(Clone, Copy, Default)]
struct Task {
    place: u64,
    cells: u64,
}

impl Task {
    /// The code of a start, which no move leads to.
    const START: u64 = 4;

    #[inline(always)]
    fn new(tile: usize, cells: u64, code: u64) -> Self {
        Self { place: (tile as u64) << 3 | code, cells }
    }

    #[inline(always)]
    fn tile(self) -> usize {
        (self.place >> 3) as usize
    }

    #[inline(always)]
    fn code(self) -> u64 {
        self.place & 7
    }
}

/// A sprint's counts, in registers. Those that no probe reads are compiled away.
#[derive(Default)]
struct Tally {
    tasks: u64,
    lost: u64,
    cells: u64,
}

impl Tally {
    #[inline(always)]
    fn task(&mut self, won: Patch, cells: u32, probe: &mut impl Probe) {
        self.tasks += 1;
        self.lost += u64::from(cells == 0);
        self.cells += u64::from(cells);
        probe.record(won);
    }

    #[inline(always)]
    fn close(self, work: Work, claimed: &mut u64, probe: &mut impl Probe) {
        *claimed += self.cells;
        probe.count(work, self.tasks, self.lost, self.cells);
    }
}

/// The part in which the races differ.
trait Course: Sync {
    /// The tasks in a burst beside other workers.
    fn shared_burst(tuning: &Tuning) -> usize {
        tuning.burst
    }

    fn visited(&self) -> Bitmap<'_>;

    /// Does up to `tasks` tasks and counts the cells that they claim. Breaks with an exit that it
    /// has claimed, and whose parents it has written. Unless `SHARED`, no other worker is running.
    fn sprint<const SHARED: bool>(
        &self,
        stack: &mut List<Task>,
        tasks: usize,
        claimed: &mut u64,
        probe: &mut impl Probe,
    ) -> ControlFlow<Patch>;
}

/// Races from `starts` and returns the exit that won.
fn run<C: Course>(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    course: &C,
    starts: impl Iterator<Item = Patch>,
) -> Result<Patch, Halt> {
    let tuning = context.tuning;
    let mut stack = List::default();
    stack.extend(starts.map(|start| Task::new(start.tile, start.cells, Task::START)));

    // A small search is over before a helper could be woken.
    let mut alone = Runner::<_, false>::new(problem, course, tuning.burst);
    let mut stop = None;
    while stop.is_none() && (tuning.threads == 1 || alone.bursts < tuning.bursts_alone) {
        stop = match stack.is_empty() {
            true => Some(Stop::Exhausted),
            false => alone.burst(&mut stack, context.observer.leader()).break_value(),
        };
    }
    context.visited += alone.claimed;
    if let Some(Stop::Won(_)) = stop {
        context.observer.won_alone();
    }

    if stop.is_none() {
        let pool = Pool::new(tuning.sharing(), [stack.as_slice().to_vec()]);
        drop(stack);
        let claimed = Mutex::new(0);
        let burst = C::shared_burst(&tuning);
        context.together(
            tuning.threads,
            |worker| pool.seat(worker, Runner::<_, true>::new(problem, course, burst)),
            |seat| *claimed.lock() += seat.tasks.claimed,
        )?;
        context.visited += claimed.into_inner();
        stop = pool.outcome();
    }
    match stop {
        Some(Stop::Won(exit)) => Ok(Patch { tile: (exit / 64) as usize, cells: 1 << (exit % 64) }),
        Some(Stop::Exhausted) => Err(UNREACHABLE),
        _ => Err(problem.limits.reason().into()),
    }
}

/// One worker's side of a race.
struct Runner<'a, C, const SHARED: bool> {
    problem: &'a Problem<'a>,
    course: &'a C,
    burst: usize,
    bursts: u64,
    /// The bursts between looks at the deadline and the cancel token.
    period: u64,
    claimed: u64,
    reported: u64,
    /// The stack is cleared of dead tasks when it grows past this.
    crowded: usize,
}

const FIRST_CLEARING: usize = 1 << 12;

impl<'a, C, const SHARED: bool> Runner<'a, C, SHARED> {
    fn new(problem: &'a Problem<'a>, course: &'a C, burst: usize) -> Self {
        let period = (4096 / burst as u64).clamp(1, 16);
        Self {
            problem,
            course,
            burst,
            bursts: 0,
            period,
            claimed: 0,
            reported: 0,
            crowded: FIRST_CLEARING,
        }
    }
}

impl<P: Probe, C: Course, const SHARED: bool> Tasks<P> for Runner<'_, C, SHARED> {
    type Stack = List<Task>;

    fn burst(&mut self, stack: &mut List<Task>, probe: &mut P) -> ControlFlow<Stop> {
        if self.bursts.is_multiple_of(self.period) && self.problem.limits.check().is_err() {
            return ControlFlow::Break(Stop::Abandoned);
        }
        self.bursts += 1;
        if self.bursts.is_multiple_of(16 * self.period) {
            self.problem.limits.add_visited(self.claimed - self.reported);
            self.reported = self.claimed;
        }
        // On open ground most tasks are overtaken while they wait, and would outgrow the bitmap.
        if stack.len() > self.crowded {
            let (visited, limits) = (self.course.visited(), self.problem.limits);
            let (mut seen, mut stopped) = (0usize, false);
            stack.retain(|task| {
                seen += 1;
                stopped |= seen.is_multiple_of(1 << 14) && limits.check().is_err();
                !stopped && task.cells & !visited.get(task.tile()) != 0
            });
            if stopped {
                return ControlFlow::Break(Stop::Abandoned);
            }
            self.crowded = FIRST_CLEARING + 2 * stack.len();
        }
        self.course.sprint::<SHARED>(stack, self.burst, &mut self.claimed, probe).map_break(
            |exit| Stop::Won(exit.tile as u64 * 64 + u64::from(exit.cells.trailing_zeros())),
        )
    }
}
