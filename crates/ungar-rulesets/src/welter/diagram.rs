//! The Young diagram of a position of Welter's game.

use ungar_game::{BigUint, Error, Limits, Ruleset};

use crate::{Heaps, InputError, Welter};

/// Positions as partitions.
///
/// ```
/// use ungar_rulesets::{Limits, Welter};
///
/// let coins = Welter::from_partition(&[3, 1])?;
/// assert_eq!(coins.sizes(), [1, 4]);
/// assert_eq!(Welter::partition(&coins)?, [3, 1]);
/// assert_eq!(Welter::hook_lengths(&coins, &Limits::new())?, [4, 2, 1, 1]);
/// assert_eq!(Welter::degree(&coins, &Limits::new())?, 3u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Welter {
    /// Returns the position with a coin for each of `parts`, which are listed largest first.
    ///
    /// # Errors
    /// [`InputError::Increasing`]; [`InputError::TooLarge`] if a cell would pass 2⁶⁴ − 1.
    pub fn from_partition(parts: &[u64]) -> Result<Heaps, InputError> {
        InputError::non_increasing(parts)?;
        let cell = |(&part, below): (&u64, u64)| {
            InputError::at_most(u64::MAX - below, "a part", part).map(|()| part + below)
        };
        parts.iter().rev().zip(0..).map(cell).collect()
    }

    /// Returns the positive parts, largest first: for each coin, the free cells below it.
    ///
    /// # Errors
    /// [`Error::NotAPosition`] if two coins share a cell.
    pub fn partition(coins: &Heaps) -> Result<Vec<u64>, Error> {
        Self.check(coins)?;
        let parts = coins.sizes().iter().enumerate().rev();
        let parts = parts.map(|(below, cell)| cell - below as u64);
        Ok(parts.filter(|&part| part > 0).collect())
    }

    /// Returns the hook lengths, row by row: the distances from each coin to the free cells below
    /// it. There is one for each move.
    ///
    /// # Errors
    /// [`Error::NotAPosition`] if two coins share a cell; [`Error::Limit`], at once, if the list
    /// would not fit.
    pub fn hook_lengths(coins: &Heaps, limits: &Limits) -> Result<Vec<u64>, Error> {
        let parts = Self::partition(coins)?;
        let size = parts
            .iter()
            .fold(0u64, |size, &part| size.saturating_add(part));
        limits.check(size.saturating_mul(size_of::<u64>() as u64))?;
        let (cells, mut hooks) = (coins.sizes(), Vec::new());
        for &coin in cells.iter().rev().take(parts.len()) {
            limits.check(0)?;
            let free = (0..coin).filter(|cell| cells.binary_search(cell).is_err());
            hooks.extend(free.map(|cell| coin - cell));
        }
        Ok(hooks)
    }

    /// Returns f(λ) = |λ|! / Π hooks: the number of standard tableaux, and the degree of a
    /// representation of the symmetric group. Takes time quadratic in |λ|.
    ///
    /// For a prime p, the value of λ in [`SaturatedWelter`](crate::SaturatedWelter) is |λ| exactly
    /// when p does not divide f(λ); and λ always contains a partition of that size whose degree p
    /// does not divide (Irie, arXiv:1604.07214).
    ///
    /// # Errors
    /// As for [`hook_lengths`](Self::hook_lengths).
    #[doc(alias = "hook length formula")]
    pub fn degree(coins: &Heaps, limits: &Limits) -> Result<BigUint, Error> {
        degree_from_hooks(&Self::hook_lengths(coins, limits)?, limits)
    }
}

/// Returns n! over the product of the n `hooks`.
pub(super) fn degree_from_hooks(hooks: &[u64], limits: &Limits) -> Result<BigUint, Error> {
    let (mut factorial, mut product) = (BigUint::from(1u32), BigUint::from(1u32));
    for (&hook, count) in hooks.iter().zip(1u64..) {
        limits.check(size_of_val(hooks) as u64 + factorial.bits() / 4)?;
        factorial *= count;
        product *= hook;
    }
    Ok(factorial / product)
}
