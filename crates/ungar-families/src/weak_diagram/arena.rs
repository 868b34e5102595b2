//! Append-only memory that all threads share.

use std::alloc::{Layout, alloc_zeroed};
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

/// There is no room left, in an arena or in the address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Full;

/// Atomic integers. [`zeroed`] relies on zero bytes being a value of every implementor.
pub(super) trait Cell {}
impl Cell for AtomicU32 {}
impl Cell for AtomicU64 {}
impl Cell for [AtomicU64; 2] {}

/// Returns `len` zeros, at least one. The system provides their pages as they are first written,
/// which no safe constructor of atomics allows; it is why an arena never has to move.
#[allow(unsafe_code)]
pub(super) fn zeroed<T: Cell>(len: usize) -> Result<Box<[T]>, Full> {
    let len = len.max(1);
    let layout = Layout::array::<T>(len).map_err(|_| Full)?;
    // SAFETY: the layout is not empty.
    let start = unsafe { alloc_zeroed(layout) };
    if start.is_null() {
        return Err(Full);
    }
    ask_for_huge_pages(start, layout.size());
    // SAFETY: the global allocator gave this block for `len` cells, and zero is a valid cell.
    Ok(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start.cast(), len)) })
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(start: *mut u8, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    if bytes >= 4 * HUGE_PAGE {
        let length = (bytes - skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies inside the caller's block, and this advice changes no contents.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: *mut u8, _: usize) {}

/// Starts to bring `cells` into the cache.
#[inline]
#[allow(unsafe_code)]
pub(super) fn prefetch<T>(cells: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for line in cells.chunks(64 / size_of::<T>()) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect on the program.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = cells;
}

/// Cells that are handed out in records and never taken back. Every position fits a `u32`.
///
/// A record is written with relaxed stores, and then published through a release store elsewhere.
pub(super) struct Arena<T> {
    cells: Box<[T]>,
    used: OwnCacheLine,
}

/// Keeps the counter that all threads write away from the fields that they all read.
#[repr(align(128))]
struct OwnCacheLine(AtomicUsize);

impl<T: Cell> Arena<T> {
    /// Returns an arena of about `bytes`, whose first `zeros` cells are never handed out.
    pub(super) fn new(bytes: u64, zeros: usize) -> Result<Self, Full> {
        let len = (bytes / size_of::<T>() as u64 + zeros as u64).min(u32::MAX.into());
        Ok(Self {
            cells: zeroed(len as usize)?,
            used: OwnCacheLine(zeros.into()),
        })
    }

    /// Returns the position of `len` fresh cells, and the cells.
    #[inline]
    pub(super) fn allocate(&self, len: usize) -> Result<(u32, &[T]), Full> {
        let fits = |used: usize| used.checked_add(len).filter(|&end| end <= self.cells.len());
        let start = (self.used.0.fetch_update(Relaxed, Relaxed, fits)).map_err(|_| Full)?;
        Ok((start as u32, &self.cells[start..][..len]))
    }

    /// Returns the bytes handed out so far.
    pub(super) fn bytes(&self) -> u64 {
        (self.used.0.load(Relaxed) * size_of::<T>()) as u64
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.cells
    }
}
