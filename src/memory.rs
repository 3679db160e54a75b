//! How much memory this process may still take.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// The bytes that are free for use, within any limit that a container, Slurm or systemd has set.
///
/// It is `u64::MAX` on a platform that does not tell.
pub fn available() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let Ok(mut system) = System::new_with_specifics(ram) else {
        return u64::MAX;
    };
    let limited = left_in_cgroup(&mut system);
    system.available_memory().min(limited.unwrap_or(u64::MAX))
}

/// What is left of the tightest limit on this process's control group and those above it.
fn left_in_cgroup(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let (ours, no_details) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
    _ = system.refresh_processes_specifics(ours, false, no_details.without_tasks());
    let limits = system.process(pid)?.cgroup_limits()?;
    // A group's own count of free memory leaves out the file cache, which gives way on demand.
    Some(limits.total_memory.saturating_sub(limits.rss))
}
