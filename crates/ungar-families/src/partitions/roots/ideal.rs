//! An ideal of a root poset, named by its maximal roots.

use std::fmt;
use std::str::FromStr;

use super::system::Root;
use crate::Error;
use crate::text::{Reader, spelled_as_text, write_list};

/// An order ideal of a root poset, given by its antichain of maximal roots.
///
/// A root is written as its coefficients in the simple roots, one digit each, in Bourbaki's order.
/// So in type A₃, `110,001` is the ideal {α₁ + α₂, α₁, α₂, α₃}; the whole of E₈ is `23465432`; and
/// the empty ideal is `-`. Whether the digits spell roots depends on the type, so
/// [`RootIdeals`](crate::RootIdeals) checks that.
///
/// ```
/// use ungar_families::RootIdeal;
///
/// let ideal: RootIdeal = "001, 110".parse()?;
/// assert_eq!(ideal.to_string(), "110,001");
/// assert!("110,010".parse::<RootIdeal>().is_err());
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RootIdeal {
    /// In falling lexicographic order.
    pub(super) roots: Vec<Root>,
}

pub(super) fn is_below(lower: &[u8], upper: &[u8]) -> bool {
    lower.len() == upper.len() && lower.iter().zip(upper).all(|(a, b)| a <= b)
}

impl RootIdeal {
    /// Returns the ideal with these maximal roots, in any order. Compares each pair of them.
    ///
    /// # Errors
    /// An [`Error`] if they cannot be an antichain of positive roots.
    pub fn new<R: IntoIterator<Item = u8>>(
        roots: impl IntoIterator<Item = R>,
    ) -> Result<Self, Error> {
        Self::from_antichain(roots.into_iter().map(Vec::from_iter).collect())
    }

    fn from_antichain(mut roots: Vec<Root>) -> Result<Self, Error> {
        let rank = roots.first().map_or(0, Vec::len);
        for (position, root) in (1..).zip(&roots) {
            if !matches!(root.iter().max(), Some(1..=6)) {
                return Err(Error::NotARoot { position });
            }
            let found = root.len();
            if found != rank {
                return Err(Error::MixedRanks {
                    position,
                    found,
                    rank,
                });
            }
        }
        let found = roots.len();
        if found > rank {
            return Err(Error::TooManyRoots { found, rank });
        }
        // Most pairs differ where the lower root starts or ends, so those places come first.
        for (lower, root) in (1..).zip(&roots) {
            let (first, last) = support(root);
            let is_above =
                |other: &Root| other[first] > 0 && other[last] > 0 && is_below(root, other);
            let mut others = (1..).zip(&roots).filter(|&(upper, _)| upper != lower);
            if let Some((upper, _)) = others.find(|(_, other)| is_above(other)) {
                return Err(Error::ComparableRoots { lower, upper });
            }
        }
        roots.sort_unstable();
        roots.reverse();
        Ok(Self { roots })
    }

    /// Returns the ideal that any roots generate.
    pub(super) fn generated_by(roots: impl IntoIterator<Item = Root>) -> Self {
        let mut roots: Vec<Root> = roots.into_iter().collect();
        roots.sort_unstable();
        let mut ideal = Self::default();
        for root in roots.into_iter().rev() {
            if !ideal.contains(&root) {
                ideal.roots.push(root);
            }
        }
        ideal
    }

    /// Returns the coefficients of each maximal root.
    pub fn maximal_roots(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.roots.iter().map(Vec::as_slice)
    }

    /// Returns whether a root is in the ideal.
    pub(super) fn contains(&self, root: &[u8]) -> bool {
        self.roots.iter().rev().any(|upper| is_below(root, upper))
    }
}

/// Returns the first and the last place at which a root is not zero.
pub(super) fn support(root: &[u8]) -> (usize, usize) {
    let first = root.iter().position(|&digit| digit > 0);
    let last = root.iter().rposition(|&digit| digit > 0);
    first.zip(last).unwrap_or_default()
}

impl fmt::Display for RootIdeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |root| fmt::from_fn(move |f| write_list(f, root, ""));
        write_list(f, self.maximal_roots().map(digits), ",")
    }
}

/// The digits of a number, with its leading zeros.
struct Digits(Root);

impl FromStr for Digits {
    type Err = std::convert::Infallible;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        Ok(Self(digits.bytes().map(|digit| digit - b'0').collect()))
    }
}

impl FromStr for RootIdeal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let roots: Vec<Digits> = Reader::whole(text, Reader::list)?;
        Self::new(roots.into_iter().map(|digits| digits.0))
    }
}

spelled_as_text!(RootIdeal);
