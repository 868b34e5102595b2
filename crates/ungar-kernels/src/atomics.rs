//! Large arrays that all threads share, and hints to the processor. This is all the unsafe code
//! of the libraries.
//!
//! The system provides pages as they are first written, which no safe constructor allows. So
//! an array can have room to spare, and never has to move while threads read it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Deref;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use ungar_internal::lock;

/// There is no room left, in a table or in the address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Full;

const HUGE_PAGE: usize = 2 << 20;
const TWO_CACHE_LINES: usize = 128;

/// Zeroed memory, on huge pages if it is large and the system has them. It bypasses the global
/// allocator, which may count spare room as used.
struct Pages {
    /// Where the part that is in use begins. It is aligned to [`TWO_CACHE_LINES`] at least.
    start: *mut u8,
    block: (*mut u8, Layout),
}

impl Pages {
    #[allow(unsafe_code)]
    fn new<T>(len: usize) -> Result<Self, Full> {
        const { assert!(align_of::<T>() <= TWO_CACHE_LINES) };
        let bytes = Layout::array::<T>(len).map_err(|_| Full)?.size();
        let page = match bytes >= 2 * HUGE_PAGE {
            true => HUGE_PAGE,
            false => TWO_CACHE_LINES,
        };
        let layout = Layout::array::<u8>(bytes + page).map_err(|_| Full)?;
        // SAFETY: the layout is not empty.
        let block = unsafe { System.alloc_zeroed(layout) };
        if block.is_null() {
            return Err(Full);
        }
        let start = block.map_addr(|address| address.next_multiple_of(page));
        if page == HUGE_PAGE {
            ask_for_huge_pages(start, bytes - bytes % page);
        }
        let block = (block, layout);
        Ok(Self { start, block })
    }
}

impl Drop for Pages {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        // SAFETY: `System` gave the block for this layout.
        unsafe { System.dealloc(self.block.0, self.block.1) }
    }
}

// SAFETY: the pointers lead into memory that the value owns. Each array that reads or writes it
// says why threads cannot race.
#[allow(unsafe_code)]
unsafe impl Sync for Pages {}

/// Asks that so many `bytes` from `start` on be given huge pages, where the system has them.
#[allow(unsafe_code)]
fn ask_for_huge_pages(_start: *mut u8, _bytes: usize) {
    #[cfg(target_os = "linux")]
    // SAFETY: this advice changes no contents, and is refused for a range that is not mapped.
    unsafe {
        let before = _start.addr() % libc::sysconf(libc::_SC_PAGESIZE).max(1) as usize;
        let start = _start.wrapping_sub(before).cast();
        libc::madvise(start, before + _bytes, libc::MADV_HUGEPAGE);
    }
}

/// Adds just so many `more` default items, on huge pages if there are many.
pub(crate) fn lengthen<T: Default>(items: &mut Vec<T>, more: usize) {
    items.reserve_exact(more);
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= HUGE_PAGE {
        ask_for_huge_pages(items.as_mut_ptr().cast(), bytes);
    }
    items.resize_with(items.len() + more, T::default);
}

/// Atomic numbers that start as zeros.
pub(crate) struct AtomicArray {
    pages: Pages,
    len: usize,
}

impl AtomicArray {
    pub(crate) fn new(len: usize) -> Result<Self, Full> {
        Pages::new::<AtomicU32>(len).map(|pages| Self { pages, len })
    }
}

impl Deref for AtomicArray {
    type Target = [AtomicU32];

    #[inline]
    #[allow(unsafe_code)]
    fn deref(&self) -> &[AtomicU32] {
        // SAFETY: the pages hold `len` aligned atomics for as long as `self` lives.
        unsafe { std::slice::from_raw_parts(self.pages.start.cast(), self.len) }
    }
}

/// Keeps a value that all threads write away from those that they only read.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct OwnCacheLine<T>(pub(crate) T);

/// A list that only grows. Its items never change, so they are read as a plain slice, which lets
/// the compiler use vector instructions.
pub(crate) struct AppendOnly<T> {
    pages: Pages,
    capacity: usize,
    len: AtomicUsize,
    writer: OwnCacheLine<Mutex<()>>,
    items: std::marker::PhantomData<Mutex<T>>,
}

impl<T: Copy + Sync> AppendOnly<T> {
    /// Returns a list that begins with `first`, and has room for `more` items.
    pub(crate) fn new(first: &[T], more: usize) -> Result<Self, Full> {
        let capacity = more.checked_add(first.len()).ok_or(Full)?;
        let list = Self {
            pages: Pages::new::<T>(capacity)?,
            capacity,
            len: AtomicUsize::new(0),
            writer: OwnCacheLine::default(),
            items: std::marker::PhantomData,
        };
        list.append(first).map(|_| list)
    }

    /// Adds `items`, and returns the position of the first.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn append(&self, items: &[T]) -> Result<usize, Full> {
        let _alone = lock(&self.writer.0);
        let len = self.len.load(Relaxed);
        if items.len() > self.capacity - len {
            return Err(Full);
        }
        // SAFETY: the range is within the pages. The lock keeps other writers out of it, and no
        // slice reaches it before the new length is stored.
        unsafe {
            let end = self.pages.start.cast::<T>().add(len);
            end.copy_from_nonoverlapping(items.as_ptr(), items.len());
        }
        self.len.store(len + items.len(), Release);
        Ok(len)
    }

    /// Returns the items so far.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn items(&self) -> &[T] {
        // SAFETY: these items were written before their number was stored, and never are again.
        unsafe { std::slice::from_raw_parts(self.pages.start.cast(), self.len.load(Acquire)) }
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(self.items()) as u64
    }
}

/// Starts to bring the cache line with the byte at `offset` from `item` into the cache. Any address
/// will do.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(item: *const T, offset: usize) {
    let _address = item.cast::<i8>().wrapping_add(offset);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect on the program.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this instruction, which is a hint and never faults.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) _address,
            options(readonly, nostack, preserves_flags),
        );
    }
}

/// Runs `work`, compiled a second time for AVX2 if the processor has that. Only what is inlined into
/// `work` gains.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn with_wide_vectors<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn widely<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { widely(work) };
    }
    work()
}

/// Runs `work`, compiled a second time with the instructions that count and find the bits of a word, if
/// the processor has them. Only what is inlined into `work` gains.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn with_bit_counts<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
    {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn counting<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has each of those features.
        return unsafe { counting(work) };
    }
    work()
}
