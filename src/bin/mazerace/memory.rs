//! How much memory this process can still take.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes available, within any limit of the process's container. None if the system does not say.
pub fn available() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let only_us = ProcessesToUpdate::Some(&[pid]);
    system.refresh_processes_specifics(only_us, false, ProcessRefreshKind::nothing());
    // A container's own figure for free memory leaves out the file cache, which it would give up.
    let limits = system.process(pid).and_then(|process| process.cgroup_limits());
    let in_container =
        limits.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    (system.total_memory() > 0).then(|| system.available_memory().min(in_container))
}
