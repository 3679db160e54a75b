//! How much memory this process may still take.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The bytes that are free for use, within a container's limit if there is one.
///
/// It is `u64::MAX` on a platform that does not tell.
pub fn available() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let Ok(system) = System::new_with_specifics(ram) else {
        return u64::MAX;
    };
    // A container's own count of free memory leaves out the file cache, which gives way on demand.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(container.unwrap_or(u64::MAX))
}
