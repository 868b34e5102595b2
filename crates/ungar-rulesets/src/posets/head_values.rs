//! The Grundy value of a single head in a [`CoinTurning`](crate::CoinTurning) game, on posets of
//! any size. A position is worth the XOR of its heads.
//!
//! The games are those of Ishikawa, Ohmoto, Tagawa and Takayama (arXiv:2602.13558). The values for
//! the ruler rest on two classical facts from *Winning Ways*: the ruler function, and the tartan
//! theorem, by which values on a product of posets are [nim products](crate::nim_product).
//!
//! ```
//! use ungar_rulesets::head_values::{ruler_on_chain, ruler_on_divisors};
//!
//! assert_eq!(ruler_on_chain(10u64.pow(18)), 1 << 18);
//! assert_eq!(ruler_on_divisors(2 * 27), 8); // 2 ⊗ 4
//! ```

use ungar_internal::prime_powers;

use crate::nim_product;

/// Returns the value of coin `x` on the chain 1 < 2 < …: the largest power of 2 that divides `x`.
/// There is no coin 0, and it is given the value 0.
pub fn ruler_on_chain(x: u64) -> u64 {
    x & x.wrapping_neg()
}

/// Returns the value of `x` among the positive integers ordered by divisibility, which are a
/// product of chains. There is no coin 0, and it is given the value 0.
pub fn ruler_on_divisors(x: u64) -> u64 {
    let chains = prime_powers(x).into_iter();
    let values = chains.map(|(_, exponent)| ruler_on_chain(u64::from(exponent) + 1));
    values.fold(x.min(1), nim_product)
}

/// Returns the value of a set of `size` elements among all sets: 2 ⊗ … ⊗ 2 = (`size` mod 3) + 1.
pub fn ruler_on_subsets(size: usize) -> u64 {
    (size % 3) as u64 + 1
}

/// Returns the value of a subspace of this `dimension` among all subspaces over a field of `q`
/// elements. Only the parity of `q` matters.
///
/// A value depends only on the dimension, so what counts in a turning set is the parity of each
/// Gaussian binomial coefficient. For even q all are odd, as on a chain; for odd q they have the
/// parities of the binomial coefficients, as for subsets.
pub fn ruler_on_subspaces(q: u64, dimension: usize) -> u64 {
    if q.is_multiple_of(2) {
        ruler_on_chain((dimension as u64).saturating_add(1))
    } else {
        ruler_on_subsets(dimension)
    }
}

/// Returns the value of a set partition with these block sizes, where finer partitions are lower:
/// the nim product of the values of its blocks. Those have been computed for sizes 1 to 7; any other
/// size gives `None`.
pub fn ruler_on_set_partitions(block_sizes: &[usize]) -> Option<u64> {
    const ONE_BLOCK: [u64; 7] = [1, 2, 1, 4, 1, 2, 1];
    block_sizes.iter().try_fold(1, |value, size| {
        Some(nim_product(value, *ONE_BLOCK.get(size.checked_sub(1)?)?))
    })
}

/// Returns the value of (x, y, z) in the order ideal game on the [ASM poset](crate::AsmPoset) Aₙ, or
/// `None` if it is no element. With the rank ρ = n − 2 − x − y, it is 1 if ρ = 0 or ρ = 2z ± 1, and
/// otherwise 0. This is the main result of the paper.
pub fn ideal_on_asm(n: usize, triple: [u16; 3]) -> Option<u64> {
    let [x, y, z] = triple.map(usize::from);
    let rank = n.checked_sub(2)?.checked_sub(x)?.checked_sub(y)?;
    (z <= rank).then(|| u64::from(rank == 0 || rank.abs_diff(2 * z) == 1))
}
