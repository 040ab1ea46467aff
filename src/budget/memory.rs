//! How much memory the process holds, and how much it may have.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

pub fn in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// What this process holds, plus what the machine and its own control group can still give it.
pub fn available() -> usize {
    let Ok(mut system) = System::new() else { return usize::MAX };
    system.refresh_memory();
    let group = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    let in_group =
        group.or_else(|| system.cgroup_limits()).map(|limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory().min(in_group.unwrap_or(u64::MAX)) {
        0 => usize::MAX,
        free => usize::try_from(free).unwrap_or(usize::MAX).saturating_add(in_use()),
    }
}

/// The lower of `ulimit -v` and `ulimit -d`, if either is set.
#[cfg(unix)]
pub fn address_space() -> Option<usize> {
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA].into_iter().filter_map(|limit| limit.get_soft().ok());
    limits.filter(|&limit| limit != rlimit::INFINITY).min()?.try_into().ok()
}

#[cfg(not(unix))]
pub fn address_space() -> Option<usize> {
    None
}

/// What may be used of a limited address space. Stacks and the allocator reserve far more than they touch, and a
/// growing table needs its old room and its new room at once.
pub fn within_address_space() -> usize {
    const RESERVED: usize = 256 << 20;
    address_space().map_or(usize::MAX, |space| (space.saturating_sub(RESERVED) / 3).max(space / 8))
}
