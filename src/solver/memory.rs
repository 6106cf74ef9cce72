//! The memory that work may take: a figure of the caller's, or what the process can still have.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{Algorithm, Error, Grid, Movement, Solver};

/// Asking the system takes up to a millisecond, which work this small need not wait for.
const SURELY_AVAILABLE: u64 = 8 << 20;

/// The address space that a thread keeps for its stack, and for the arena that glibc gives it.
const STACK_BYTES: u64 = 2 << 20;
const ARENA_BYTES: u64 = 64 << 20;

/// The address space for what no estimate counts: buffers, and threads that are not workers.
const SPARE_BYTES: u64 = 16 << 20;

static THREADS_SHARE_AN_ARENA: AtomicBool = AtomicBool::new(false);

/// The bytes that some work may take, to refuse it by before the system ends the process.
///
/// ```
/// use mazerace::{Algorithm, MemoryBudget};
/// let budget = MemoryBudget::available();
/// assert!(budget.afford(budget.search_needs(99, 99, Algorithm::Auto)).is_ok());
///
/// let budget = MemoryBudget::of(1 << 20);
/// assert!(budget.afford(budget.search_needs(9999, 9999, Algorithm::Auto)).is_err());
/// ```
#[derive(Debug, Clone)]
pub struct MemoryBudget(OnceLock<Room>);

#[derive(Debug, Clone, Copy)]
struct Room {
    bytes: u64,
    bound: Bound,
    /// The address space that is free, if it has a limit.
    unmapped: Option<u64>,
}

impl Room {
    fn of(bytes: u64, bound: Bound) -> Self {
        Self { bytes, bound, unmapped: None }
    }

    /// Whether so many threads can start, and each map this many bytes. `bytes` does not tell, since
    /// it allows for a thread a core at most.
    fn maps_threads(&self, threads: u64, each: u64) -> bool {
        let needed = each.saturating_add(thread_bytes()).saturating_mul(threads);
        self.unmapped.is_none_or(|unmapped| needed.saturating_add(SPARE_BYTES) <= unmapped)
    }
}

/// What sets a budget.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Bound {
    Given,
    Memory,
    AddressSpace,
}

impl Algorithm {
    /// The search whose memory this one may take under a rule: with diagonals or costs, `auto` takes
    /// as much as `sweep`.
    pub fn for_memory(self, movement: Movement, has_costs: bool) -> Self {
        let is_plain = movement.corners().is_none() && !has_costs;
        if self == Self::Auto && !is_plain { Self::Sweep } else { self }
    }
}

impl MemoryBudget {
    /// The least that is left of the machine's memory, of the limit of the process's container,
    /// and of its limit on address space (`ulimit -v`) once a thread for each core has started.
    ///
    /// The system is asked once, when a figure is first needed, and work of up to 8 MiB needs
    /// none. So make a new budget for each piece of work. Where the system does not say, there
    /// is no limit.
    pub const fn available() -> Self {
        Self(OnceLock::new())
    }

    /// A budget of this many bytes.
    pub fn of(bytes: u64) -> Self {
        Self(Room::of(bytes, Bound::Given).into())
    }

    /// Under a limit on address space, has all the threads of the process allocate from one arena.
    /// Otherwise glibc reserves 64 MiB for each, and many threads leave nothing for the work.
    /// It is for a program to call, before it starts a thread.
    pub fn conserve_address_space() {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if address_limit().is_some() {
            // SAFETY: it takes no pointer, and sets a number under the allocator's own lock.
            let is_set = unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) } == 1;
            THREADS_SHARE_AN_ARENA.store(is_set, Relaxed);
        }
    }

    /// Its size, as [`Solver::memory_budget`] and others take it.
    pub fn bytes(&self) -> u64 {
        self.room().bytes
    }

    /// Fails with [`Error::OverBudget`] unless it covers this many bytes.
    pub fn afford(&self, needed: u64) -> Result<(), Error> {
        if self.0.get().is_none() && needed <= SURELY_AVAILABLE {
            return Ok(());
        }
        Error::unless_within(needed, self.bytes())
    }

    /// The bytes to set aside for a grid of this size and one search of it.
    ///
    /// A list of cells is bounded only by the whole grid, which [`Solver::memory_estimate`] allows
    /// for. A queue or a heap never comes near that, and a stack seldom does. So a stack's worst case counts
    /// only in a budget that was given, and under a limit on address space, where it would abort.
    pub fn search_needs(&self, width: u64, height: u64, algorithm: Algorithm) -> u64 {
        let worst = Solver::memory_estimate(width, height, algorithm);
        let tuned = Solver::memory_estimate(width, height, Algorithm::Auto);
        let has_heap = matches!(algorithm, Algorithm::Dijkstra | Algorithm::AStar);
        // A note for each cell, and beside a heap its total and a step of the path.
        let notes =
            width.saturating_mul(height).saturating_mul(if has_heap { 1 + 8 + 2 } else { 1 });
        let usual = worst.min(tuned.saturating_add(notes));
        if algorithm == Algorithm::Sweep {
            worst
        } else if usual == worst || algorithm == Algorithm::Bfs || has_heap {
            usual
        } else if worst <= SURELY_AVAILABLE || self.room().bound != Bound::Memory {
            worst
        } else {
            usual
        }
    }

    /// How many searches at once, from 1 to `most`, each with a thread of its own, fit beside a grid
    /// that is already in memory. It fails with [`Error::OverBudget`] if not even one does.
    pub fn searches_beside(
        &self,
        grid: &Grid,
        algorithm: Algorithm,
        most: usize,
    ) -> Result<usize, Error> {
        let (width, height) = (grid.width(), grid.height());
        let algorithm = algorithm.for_memory(Movement::new(), grid.has_costs());
        let each =
            self.search_needs(width, height, algorithm) - Grid::memory_estimate(width, height);
        self.afford(each)?;
        let fits = |&count: &usize| {
            self.afford(each.saturating_mul(count as u64)).is_ok()
                && self.0.get().is_none_or(|room| room.maps_threads(count as u64, each))
        };
        Ok((2..=most).rfind(fits).unwrap_or(1))
    }

    /// Whether memory that is mapped costs nothing until it is touched.
    #[cfg(feature = "formats")]
    pub(crate) fn counts_touched_pages(&self) -> bool {
        self.room().bound != Bound::AddressSpace
    }

    fn room(&self) -> Room {
        *self.0.get_or_init(|| ask().unwrap_or(Room::of(u64::MAX, Bound::Memory)))
    }
}

/// Returns to the system what has been freed. glibc would keep much of a skeleton's graphs: 9 MiB at
/// 16385², which a picture then lacks.
pub(super) fn give_back_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and touches only free chunks, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

fn ask() -> Option<Room> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let only_memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only_memory);
    let process = system.process(pid);

    let in_machine = (system.total_memory() > 0).then(|| system.available_memory());
    // A container's own figure for free memory leaves out the file cache, which it would give up.
    let container = process.and_then(|process| process.cgroup_limits());
    let in_container = container.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let mapped = process.map_or(0, |process| process.virtual_memory());
    let unmapped = address_limit().map(|limit| limit.saturating_sub(mapped));
    let in_address_space = unmapped.map(beside_threads);

    let bytes = [in_machine, in_container, in_address_space].into_iter().flatten().min()?;
    let bound = if Some(bytes) == in_address_space { Bound::AddressSpace } else { Bound::Memory };
    Some(Room { bytes, bound, unmapped })
}

/// What a thread for each core leaves of some address space. They are given half at most, since
/// a thread that finds no room for an arena does without.
fn beside_threads(unmapped: u64) -> u64 {
    let threads = num_cpus::get() as u64 * thread_bytes();
    unmapped - (threads + SPARE_BYTES).min(unmapped / 2)
}

fn thread_bytes() -> u64 {
    STACK_BYTES + if THREADS_SHARE_AN_ARENA.load(Relaxed) { 0 } else { ARENA_BYTES }
}

#[cfg(target_os = "linux")]
fn address_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
fn address_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_of_a_batch_needs_address_space_for_its_thread() {
        // A search of it takes 10 MiB, and a thread 66.
        let grid = Grid::from_open_fn(4000, 4000, |_| true).unwrap();
        let searches = |unmapped| {
            let room = Room { bytes: 400 << 20, bound: Bound::Memory, unmapped };
            MemoryBudget(room.into()).searches_beside(&grid, Algorithm::Auto, 16).unwrap()
        };
        assert_eq!(searches(None), 16);
        assert_eq!(searches(Some(512 << 20)), 6);
        assert_eq!(searches(Some(40 << 20)), 1);
    }
}
