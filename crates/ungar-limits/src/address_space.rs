//! How many threads a limit on the address space leaves room for.
//!
//! A thread reserves far more addresses than it touches. Under `ulimit -v`, a process that starts
//! threads until one is refused has no addresses left for its work.

/// What glibc's allocator reserves for each thread that allocates.
const ARENA_BYTES: u64 = 64 << 20;

/// New threads may take one part in this many of the room that is left.
const SHARE: u64 = 4;

/// Returns how many more threads with stacks of `stack_bytes` may start, if Linux states a limit.
pub(crate) fn room_for_threads(stack_bytes: u64) -> Option<usize> {
    let read = |path| std::fs::read_to_string(path).ok();
    room(
        &read("/proc/self/limits")?,
        &read("/proc/self/status")?,
        stack_bytes,
    )
}

fn room(limits: &str, status: &str, stack_bytes: u64) -> Option<usize> {
    // An arena counts as data only once it is written to.
    let kinds = [
        ("Max address space", "VmSize:", stack_bytes + ARENA_BYTES),
        ("Max data size", "VmData:", stack_bytes),
    ];
    let threads = kinds.into_iter().filter_map(|(limit, used, each)| {
        let used = number_after(used, status)?.saturating_mul(1024);
        let free = number_after(limit, limits)?.saturating_sub(used);
        usize::try_from(free / SHARE / each).ok()
    });
    threads.min()
}

/// Returns the number that follows `label` at the start of a line of `text`.
pub(crate) fn number_after(label: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn threads_get_a_quarter_of_what_the_tighter_limit_leaves() {
        let room = |addresses: &str, data: &str| {
            let limits =
                format!("Max data size {data} unlimited\nMax address space {addresses} 0\n");
            super::room(&limits, "VmSize: 102400 kB\nVmData: 1024 kB\n", 8 << 20)
        };
        let mebibytes = |count: u64| (count << 20).to_string();
        assert_eq!(room("unlimited", "unlimited"), None);
        assert_eq!(room(&mebibytes(50), "unlimited"), Some(0));
        assert_eq!(room(&mebibytes(1000), "unlimited"), Some(3));
        assert_eq!(room(&mebibytes(1000), &mebibytes(65)), Some(2));
    }
}
