//! Estimating the memory that a caller's value owns, without asking the caller.

use std::hash::{Hash, Hasher};

/// Estimates the heap bytes that `value` owns, from the data that it hashes.
///
/// This is how a memory limit accounts for positions of any type. A type without a destructor
/// owns nothing. Otherwise each slice or string hashed counts as one allocation, and so do the
/// remaining integers if they could not fit in the value itself. Spare capacity is not seen.
///
/// ```
/// use ungar_limits::heap_bytes;
/// assert_eq!(heap_bytes(&[7u64; 100]), 0);
/// assert!((800..900).contains(&heap_bytes(&vec![7u64; 100])));
/// assert!((800..900).contains(&heap_bytes(&vec![(7u32, 7u32); 100])));
/// ```
#[inline]
pub fn heap_bytes<T: Hash>(value: &T) -> u64 {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut tally = Tally::default();
    value.hash(&mut tally);
    if tally.integers > size_of::<T>() as u64 {
        tally.slices + allocation(tally.integers)
    } else {
        tally.slices
    }
}

/// What a typical allocator takes for a block of this size.
#[inline]
fn allocation(bytes: u64) -> u64 {
    (bytes + 8).next_multiple_of(16).max(32)
}

#[derive(Default)]
struct Tally {
    slices: u64,
    integers: u64,
}

macro_rules! tally_integers {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {
            self.integers += size_of::<$integer>() as u64;
        }
    )*};
}

impl Hasher for Tally {
    fn finish(&self) -> u64 {
        0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.slices += allocation(bytes.len() as u64);
        }
    }

    // The signed methods forward to these.
    tally_integers!(
        write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128,
        write_usize: usize
    );
}
