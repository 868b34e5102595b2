//! The memory limit of the whole process: what it is by default, and the allocator that holds it.
//!
//! The libraries keep their own accounts, so that a job can refuse early or choose a leaner method.
//! The allocator is the backstop for all that they do not count, such as parsing and printing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

use ungar::game::{Limits, SlurmJob};

use crate::failure::Failure;

/// A thread adds to the shared count only after this many bytes, which keeps counting cheap.
const BATCH: i64 = 32 << 10;

static HELD: AtomicI64 = AtomicI64::new(0);
/// The most bytes that may be held, and what to say if they are not enough.
static CEILING: OnceLock<(i64, String)> = OnceLock::new();

thread_local! {
    static UNREPORTED: Cell<i64> = const { Cell::new(0) };
}

/// From now on, ends the program with status 1 rather than let it overrun the memory of `limits`.
/// A sixth more is allowed, so that a library's account of the same limit speaks first.
pub fn enforce(limits: &Limits) {
    let bytes = limits
        .memory()
        .saturating_add(limits.memory() / 6 + (4 << 20));
    if let Ok(bytes) = i64::try_from(bytes) {
        let failure = Failure::from(limits.out_of_memory());
        CEILING.get_or_init(|| (bytes, format!("error: {failure}\n")));
    }
    // glibc keeps freed blocks of up to 32 MiB for later, which a small limit cannot afford.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Ok(limit) = i32::try_from(limits.memory()) {
        #[allow(unsafe_code)]
        // SAFETY: this only sets a number in the allocator, before any other thread has started.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, (limit / 128).max(128 << 10))
        };
    }
}

/// Counts `bytes` more, or fewer if negative.
#[inline]
fn count(bytes: i64) {
    let unreported = UNREPORTED.get() + bytes;
    if unreported.abs() < BATCH {
        return UNREPORTED.set(unreported);
    }
    UNREPORTED.set(0);
    let held = HELD
        .fetch_add(unreported, Relaxed)
        .saturating_add(unreported);
    if let Some((_, message)) = CEILING.get().filter(|(most, _)| bytes > 0 && held > *most) {
        give_up(message);
    }
}

/// Returns what a block of `size` bytes takes, with the header and rounding of a typical `malloc`.
#[inline]
fn footprint(size: usize) -> i64 {
    ((size as u64).clamp(24, 1 << 60) + 8).next_multiple_of(16) as i64
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        give_up(
            "error: the system has no more memory for this process (see --memory and ulimit -v)\n",
        );
    }
    block
}

/// Ends the program without allocating. A second thread that gets here waits for the first.
#[cold]
fn give_up(message: &str) {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    thread_local!(static IS_THE_ONE: Cell<bool> = const { Cell::new(false) });
    if !IS_ENDING.swap(true, Relaxed) {
        IS_THE_ONE.set(true);
        let _ = std::io::stderr().write_all(message.as_bytes());
        std::process::exit(1);
    } else if !IS_THE_ONE.get() {
        // If this thread holds the lock on standard error, the first cannot go on.
        std::thread::sleep(std::time::Duration::from_secs(1));
        std::process::exit(1);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every block comes from `System` and goes back to it, with the caller's arguments. The
// counting around those calls neither allocates nor unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(footprint(layout.size()));
        // SAFETY: the caller's promises are those that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(footprint(layout.size()));
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(footprint(size) - footprint(layout.size()));
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-footprint(layout.size()));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Returns four fifths of the least of what the machine has available, what `ulimit` allows, and
/// what the process's control group and its Slurm job allow. What cannot be read is left out.
pub fn default_limit(slurm: SlurmJob) -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let bounds = available.into_iter().chain(bounds_under(Path::new("/")));
    bounds
        .chain(slurm.memory())
        .min()
        .map(|bytes| bytes / 5 * 4)
}

/// Returns the bounds on memory that Linux states under `root`.
fn bounds_under(root: &Path) -> Vec<u64> {
    let read = |path: &Path| std::fs::read_to_string(root.join(path)).unwrap_or_default();
    let number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let mut bounds = Vec::new();
    for line in read("proc/self/limits".as_ref()).lines() {
        let soft = line
            .strip_prefix("Max address space")
            .or(line.strip_prefix("Max data size"));
        bounds.extend(soft.and_then(number));
    }
    // A line is `0::PATH` in version 2, and `N:memory:PATH` in version 1. A limit on any
    // enclosing group binds too: Slurm sets it on the job, and runs the process in a step's task.
    for line in read("proc/self/cgroup".as_ref()).lines() {
        let (mount, files, group): (_, &[_], _) = match line.splitn(3, ':').collect::<Vec<_>>()[..]
        {
            [_, "", group] => ("sys/fs/cgroup", &["memory.max", "memory.high"], group),
            [_, kinds, group] if kinds.split(',').any(|kind| kind == "memory") => {
                ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"], group)
            }
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = |file| number(&read(&Path::new(mount).join(group).join(file)));
            bounds.extend(files.iter().filter_map(limit));
        }
    }
    bounds
}

#[cfg(test)]
mod tests {
    use super::bounds_under;

    fn bounds(files: &[(&str, &str)]) -> Vec<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        bounds_under(root.path())
    }

    #[test]
    fn bounds_come_from_ulimit_and_every_enclosing_group() {
        assert_eq!(bounds(&[]), [0; 0]);
        let limits =
            "Max data size   unlimited  unlimited  bytes\nMax address space  700  900  bytes\n";
        assert_eq!(bounds(&[("proc/self/limits", limits)]), [700]);
        let version_2 = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "500\n"),
            ("sys/fs/cgroup/other/memory.max", "1\n"),
            ("sys/fs/cgroup/memory.max", "800\n"),
        ];
        assert_eq!(bounds(&version_2), [500, 800]);
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "300\n"),
        ];
        assert_eq!(bounds(&version_1), [300]);
    }
}
