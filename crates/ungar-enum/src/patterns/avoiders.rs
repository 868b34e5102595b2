//! The permutations that consecutively avoid a finite set of patterns.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_integer::Integer;
use ungar_internal::abridged;
use ungar_limits::Limits;

use super::certificate::Certificate;
use super::matcher::{matcher, standardise};
use crate::error::{Error, at_most};
use crate::growth::GrowthBounds;
use crate::growth::GrowthEstimate;
use crate::growth::bounds::{Bound, SCALE};

/// The permutations in which no block of adjacent letters is ordered as one of some patterns is.
///
/// Each pattern is written as its digits, with commas or spaces between patterns. A pattern that
/// contains another changes nothing, and is dropped.
///
/// ```
/// use ungar_enum::{Limits, patterns::Avoiders};
///
/// let avoiders: Avoiders = "1324,14325,15423,34215".parse()?;
/// let terms = avoiders.terms_through(7, &Limits::new())?;
/// assert_eq!(terms, [1u32, 1, 2, 6, 23, 107, 596, 3871].map(Into::into));
/// assert_eq!("4321, 321".parse::<Avoiders>()?.to_string(), "321");
/// # Ok::<(), ungar_enum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Avoiders {
    patterns: Vec<Vec<u8>>,
}

impl Avoiders {
    /// The most letters in a pattern.
    pub const MAX_LENGTH: usize = 9;

    /// The greatest n for which avoiders are counted. Memory often sets a lower limit.
    pub const MAX_N: usize = 1000;

    /// Returns the avoiders of these patterns, each a permutation of 1, 2, …, k.
    ///
    /// # Errors
    /// [`Error::TooLarge`] beyond [`MAX_LENGTH`](Self::MAX_LENGTH); [`Error::NotAPattern`].
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self, Error> {
        let checked = patterns
            .into_iter()
            .map(|pattern| checked(pattern.as_ref()));
        Ok(Self::minimal(&checked.collect::<Result<_, _>>()?))
    }

    fn minimal(all: &HashSet<Vec<u8>>) -> Self {
        let is_minimal = |pattern: &&Vec<u8>| {
            let mut blocks = (1..pattern.len()).flat_map(|length| pattern.windows(length));
            !blocks.any(|block| all.contains(&standardise(block)))
        };
        let mut patterns: Vec<_> = all.iter().filter(is_minimal).cloned().collect();
        patterns.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Self { patterns }
    }

    /// Returns the patterns, the shortest first, and those of one length in lexicographic order.
    pub fn patterns(&self) -> &[Vec<u8>] {
        &self.patterns
    }

    /// Counts the avoiders in S₀, S₁, …, S_`last_n`, so that a(n) is at index n.
    ///
    /// With patterns of at most k letters this holds O(nᵏ⁻¹) numbers and makes O(nᵏ) additions. The
    /// exponents are smaller when fewer letters decide whether a pattern goes on: 1 and 2 for
    /// 12…k.
    ///
    /// # Errors
    /// [`Error::TooLarge`] beyond [`MAX_N`](Self::MAX_N); [`Error::Limit`], at once if the
    /// numbers would not fit in memory.
    pub fn terms_through(&self, last_n: usize, limits: &Limits) -> Result<Vec<BigUint>, Error> {
        at_most("n", last_n, Self::MAX_N)?;
        Ok(matcher(&self.patterns, limits)?.run(0, last_n, limits)?.0)
    }

    /// Returns bounds on the number of avoiders that are **proved** for all n, from the counts for
    /// `m` letters. This takes twice the work of [`terms_through`](Self::terms_through).
    ///
    /// The rates usually close in exponentially as `m` grows. They stay apart when a(n)/n! has no
    /// steady ratio, and the lower one may then be 0.
    ///
    /// # Errors
    /// As for [`terms_through`](Self::terms_through).
    pub fn growth_bounds(&self, m: usize, limits: &Limits) -> Result<GrowthBounds, Error> {
        at_most("n", m, Self::MAX_N)?;
        let automaton = matcher(&self.patterns, limits)?;
        let Certificate {
            terms,
            lower,
            upper,
        } = Certificate::new(&automaton, m.max(1), limits)?;
        let by_blocks = rate_by_blocks(&terms);
        let upper = upper
            .filter(|upper| *upper < by_blocks)
            .unwrap_or(by_blocks);
        Ok(GrowthBounds {
            lower: Bound::below(&terms, lower),
            upper: Bound::above(&terms, upper),
        })
    }

    /// Returns an **estimate** of the growth from the counts for up to `last_n` letters, if some of
    /// its digits have [settled](GrowthEstimate::from_terms). None has until two copies of the longest
    /// pattern fit, since only then do the counts show how copies overlap.
    ///
    /// # Errors
    /// As for [`terms_through`](Self::terms_through).
    pub fn growth_estimate(
        &self,
        last_n: usize,
        limits: &Limits,
    ) -> Result<Option<GrowthEstimate>, Error> {
        let terms = self.terms_through(last_n, limits)?;
        let longest = self.patterns.last().map_or(0, Vec::len);
        Ok(GrowthEstimate::from_terms(&terms).filter(|_| last_n + 1 >= 2 * longest))
    }
}

/// Returns (a(m)/m!)^(1/m) in millionths, rounded up, for the last of the `terms`.
///
/// Disjoint blocks of a random permutation have independent patterns, so a(n)/n! is
/// submultiplicative, and this bounds its growth.
fn rate_by_blocks(terms: &[BigUint]) -> BigUint {
    let m = terms.len() as u32 - 1;
    let factorial: BigUint = (1..=m).product();
    let power = (&terms[m as usize] * BigUint::from(SCALE).pow(m)).div_ceil(&factorial);
    let root = power.nth_root(m);
    &root + u8::from(root.pow(m) < power)
}

fn checked(pattern: &[u8]) -> Result<Vec<u8>, Error> {
    at_most(
        "the length of a pattern",
        pattern.len(),
        Avoiders::MAX_LENGTH,
    )?;
    if pattern.is_empty() || (1..=pattern.len() as u8).any(|letter| !pattern.contains(&letter)) {
        let text = digits(pattern);
        return Err(Error::NotAPattern { text });
    }
    Ok(pattern.to_vec())
}

fn digits(pattern: &[u8]) -> String {
    pattern.iter().map(u8::to_string).collect()
}

impl FromStr for Avoiders {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = |text| Error::NotAPattern {
            text: abridged(text),
        };
        let words = text.split(|c: char| c.is_whitespace() || ",;{}[]".contains(c));
        let letters = |word| {
            let digits = str::chars(word).map(|c| c.to_digit(10).map(|digit| digit as u8));
            digits
                .collect::<Option<Vec<u8>>>()
                .ok_or_else(|| fault(word))
        };
        let patterns = words.filter(|word| !word.is_empty()).map(letters);
        match patterns.collect::<Result<Vec<_>, _>>()? {
            none if none.is_empty() => Err(fault(text)),
            patterns => Self::new(patterns),
        }
    }
}

/// Prints the patterns, with commas between them.
impl fmt::Display for Avoiders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self
            .patterns
            .iter()
            .map(|pattern| digits(pattern))
            .collect();
        f.write_str(&words.join(","))
    }
}
