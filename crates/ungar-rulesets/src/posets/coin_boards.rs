//! Coin turning on the posets whose head values have closed forms.

use ungar_game::Limits;
use ungar_internal::prime_powers;
use ungar_lattice::{ExplicitPoset, Hasse};

use super::head_values::{
    ideal_on_asm, ruler_on_chain, ruler_on_divisors, ruler_on_set_partitions, ruler_on_subsets,
    ruler_on_subspaces,
};
use super::subspaces::Field;
use crate::position::text::Joined;
use crate::{AsmPoset, CoinTurning, InputError, Turning};

/// Boards of numbers. Each is listed, at about 100 bytes an element.
impl CoinTurning<u64> {
    /// Returns the game on the chain 1 < 2 < … < `n`.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `n` is 0; [`InputError::TooLarge`] above 2³⁰;
    /// [`InputError::Limit`].
    pub fn on_chain(turning: Turning, n: u64, limits: &Limits) -> Result<Self, InputError> {
        InputError::at_least(1, "the length of the chain", n)?;
        InputError::at_most(Hasse::MAX_LEN as u64, "the length of the chain", n)?;
        limits.check(n * 100)?;
        let poset = ExplicitPoset::from_covers([n], |&x| (x > 1).then(|| x - 1), limits)?;
        Ok(Self::listed(turning, poset)
            .with_closed_form(Turning::Ruler, |&x| Some(ruler_on_chain(x))))
    }

    /// Returns the game on the divisors of `n`, ordered by divisibility.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `n` is 0; [`InputError::Limit`].
    pub fn on_divisors(turning: Turning, n: u64, limits: &Limits) -> Result<Self, InputError> {
        InputError::at_least(1, "the number to divide", n)?;
        let primes = prime_powers(n);
        let covers = |&x: &u64| {
            let factors = primes.iter().map(|&(prime, _)| prime);
            factors.filter_map(move |prime| x.is_multiple_of(prime).then_some(x / prime))
        };
        let poset = ExplicitPoset::from_covers([n], covers, limits)?;
        Ok(Self::listed(turning, poset)
            .with_closed_form(Turning::Ruler, |&x| Some(ruler_on_divisors(x))))
    }

    /// Returns the game on the subsets of an `n`-set, written as the bit masks below 2ⁿ.
    ///
    /// # Errors
    /// [`InputError::TooLarge`] above 26; [`InputError::Limit`].
    pub fn on_subsets(turning: Turning, n: usize, limits: &Limits) -> Result<Self, InputError> {
        let n = n as u64;
        InputError::at_most(26, "the size of the set", n)?;
        limits.check((100 + 8 * n) << n)?;
        let covers = |&x: &u64| (0..n).map(move |bit| x ^ 1 << bit).filter(move |&y| y < x);
        let poset = ExplicitPoset::from_covers([(1 << n) - 1], covers, limits)?;
        let value = |x: &u64| Some(ruler_on_subsets(x.count_ones() as usize));
        Ok(Self::listed(turning, poset).with_closed_form(Turning::Ruler, value))
    }
}

impl CoinTurning<[u16; 3]> {
    /// Returns the game on the [`AsmPoset`] Aₙ.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `n` is below 2; [`InputError::TooLarge`] above 65,535;
    /// [`InputError::Limit`].
    pub fn on_asm(turning: Turning, n: usize, limits: &Limits) -> Result<Self, InputError> {
        let game = Self::new(turning, &AsmPoset::new(n)?, limits)?;
        Ok(game.with_closed_form(Turning::Ideal, |&x| ideal_on_asm(n, x)))
    }
}

/// Boards whose elements are lists of lists. Each is listed, at a few hundred bytes an element.
impl CoinTurning<Vec<Vec<u8>>> {
    /// Returns the game on the subspaces of 𝔽ⁿ, where 𝔽 is the field of `q` ≤ 9 elements.
    ///
    /// A subspace is the rows of its reduced echelon basis. Its label has bars between rows, as in
    /// `102|011`, and that of the zero subspace is `0`. If q = pᵉ is not prime, the digit Σ cᵢpⁱ
    /// stands for Σ cᵢxⁱ, where xᵉ = x + 1.
    ///
    /// # Errors
    /// [`InputError::NoSuchField`]; [`InputError::TooLarge`] if `q` is above 9 or `n` above
    /// 10; [`InputError::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_rulesets::{CoinTurning, Limits, Solver, Turning};
    ///
    /// let game = CoinTurning::on_subspaces(Turning::Ruler, 3, 3, &Limits::new())?;
    /// let plane = vec![vec![1, 0, 2], vec![0, 1, 1]];
    /// assert_eq!(Solver::new(game).grundy(&vec![plane])?.value(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_subspaces(
        turning: Turning,
        q: u64,
        n: usize,
        limits: &Limits,
    ) -> Result<Self, InputError> {
        let (field, n) = (Field::new(q)?, n as u64);
        InputError::at_most(10, "the dimension", n)?;
        // There are at least this many subspaces of half the dimension.
        limits.check(q.saturating_pow((n * n / 4) as u32).saturating_mul(100 * n))?;
        let whole = (0..n).map(|row| (0..n).map(|column| u8::from(row == column)).collect());
        let covers = |basis: &Vec<Vec<u8>>| field.hyperplanes(basis);
        let poset = ExplicitPoset::from_covers([whole.collect()], covers, limits)?;
        let value = |basis: &Vec<Vec<u8>>| Some(ruler_on_subspaces(q, basis.len()));
        Ok(Self::listed(turning, poset)
            .with_names(name)
            .with_closed_form(Turning::Ruler, value))
    }

    /// Returns the game on the partitions of {1, …, `n`}, where finer partitions are lower.
    ///
    /// A partition is its blocks, each in rising order and in order of their least members. Its label
    /// has bars between blocks, as in `13|2`. In the ruler, a head with a block
    /// of more than 7 has no closed form, and is found by the recursion.
    ///
    /// # Errors
    /// [`InputError::TooSmall`] if `n` is 0; [`InputError::TooLarge`] above 9;
    /// [`InputError::Limit`].
    pub fn on_set_partitions(
        turning: Turning,
        n: usize,
        limits: &Limits,
    ) -> Result<Self, InputError> {
        InputError::at_least(1, "the size of the set", n as u64)?;
        InputError::at_most(9, "the size of the set", n as u64)?;
        let one_block = vec![(1..=n as u8).collect()];
        let covers = |blocks: &Vec<Vec<u8>>| with_a_block_split(blocks);
        let poset = ExplicitPoset::from_covers([one_block], covers, limits)?;
        let value = |blocks: &Vec<Vec<u8>>| {
            ruler_on_set_partitions(&Vec::from_iter(blocks.iter().map(Vec::len)))
        };
        Ok(Self::listed(turning, poset)
            .with_names(name)
            .with_closed_form(Turning::Ruler, value))
    }
}

/// Writes lists of digits with bars between them, or `0` if there are none.
#[allow(clippy::ptr_arg, reason = "it labels the elements of a poset")]
fn name(lists: &Vec<Vec<u8>>) -> String {
    match lists.len() {
        0 => "0".to_owned(),
        _ => Joined(lists.iter().map(|list| Joined(list, "")), "|").to_string(),
    }
}

/// Returns the partitions in which one of the `blocks` is split in two.
fn with_a_block_split(blocks: &[Vec<u8>]) -> Vec<Vec<Vec<u8>>> {
    let mut finer = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        // The bits say which members leave; the least always stays.
        for leaving in (2..1 << block.len()).step_by(2) {
            let mut split = blocks.to_vec();
            let leaves =
                |member: &mut u8| leaving >> block.partition_point(|other| other < member) & 1 == 1;
            let part = split[index].extract_if(.., leaves).collect();
            split.push(part);
            split.sort_unstable();
            finer.push(split);
        }
    }
    finer
}
