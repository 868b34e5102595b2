//! The hash functions of the unique tables and the computed caches. They are quick and the same on
//! every run, but no defence against chosen keys.

/// An odd multiplier with well-spread bits: 2⁶⁴ over the golden ratio.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Mixes two words into one, by folding the halves of their product together. Neither word should
/// often be zero.
#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Hashes a sequence. The items are mixed independently, so the processor overlaps them.
#[inline]
pub(crate) fn hash(seed: usize, items: impl IntoIterator<Item = u128>) -> u64 {
    let mut salt = GOLDEN.wrapping_mul(seed as u64 + 1);
    let sum = items.into_iter().fold(salt, |sum, item| {
        salt = salt.wrapping_add(0x243F_6A88_85A3_08D3);
        let (low, high) = (item as u64, (item >> 64) as u64);
        sum.wrapping_add(mix(low ^ salt, high ^ salt.rotate_left(29)))
    });
    mix(sum, GOLDEN)
}
