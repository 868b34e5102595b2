//! The sequences that the paper counts.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use num_bigint::{BigInt, BigUint};
use ungar_internal::abridged;
use ungar_limits::Limits;

use super::avoiders::{self, Patterns};
use super::young;
use crate::error::{Error, at_most};
use crate::growth::{Asymptotics, GrowthEstimate};
use crate::series::{Equation, Recurrence};
use crate::size;

/// A sequence a(0), a(1), a(2), … of exact counts.
///
/// The index n is always the one in the name of the object: Tamₙ, Aₙ, SSₙ, Sₙ, rank n. Every
/// sequence starts with a(0) = 1, and a list of terms has a(n) at index n.
///
/// ```
/// use ungar_enum::{Limits, Sequence};
///
/// let limits = Limits::new();
/// assert_eq!(Sequence::Tamari.term(11, &limits)?, 1821u32.into()); // Eeta wins in Tam₁₁
/// assert_eq!(Sequence::Tamari.total(11, &limits)?, 58786u32.into()); // all its elements
///
/// let roots = "roots-a".parse::<Sequence>()?.terms_through(9, &limits)?;
/// assert_eq!((roots.len(), &roots[9]), (10, &1153u32.into())); // A₀ to A₉
/// # Ok::<(), ungar_enum::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sequence {
    /// `tamari`: the Eeta wins in the Tamari lattice Tamₙ (Theorem 1.10).
    #[doc(alias = "Theorem 1.10")]
    Tamari,
    /// `roots-a`: the Eeta wins among the order ideals of the root poset of type Aₙ
    /// (Theorem 1.9, with its square root divided by z).
    #[doc(alias = "Theorem 1.9")]
    RootsA,
    /// `shifted`: the Eeta wins among the order ideals of the shifted staircase SSₙ. This rests
    /// on Conjecture 6.2, as settled by Choi and Gan (arXiv:2406.10927).
    #[doc(alias = "Conjecture 6.2")]
    Shifted,
    /// `young`: the Eeta wins of rank exactly n in Young's lattice, by Theorem 1.5.
    #[doc(alias = "Nibble")]
    Young,
    /// `young-fibonacci`: the Eeta wins of rank exactly n in the Young–Fibonacci lattice. This is
    /// Conjecture 6.1, settled by Choi and Gan (arXiv:2406.10927).
    #[doc(alias = "Conjecture 6.1")]
    YoungFibonacci,
    /// `avoid-1324`: the permutations in Sₙ that consecutively avoid 1324. They include the Eeta
    /// wins of the weak order (Theorem 1.4).
    #[doc(alias = "Theorem 1.4")]
    Avoid1324,
    /// `avoid-b`: the permutations in Sₙ that consecutively avoid all of B = {1324, 14325, 154326,
    /// …}. They include the Eeta wins of the weak order (Lemma 3.1 and section 6.1).
    #[doc(alias = "Lemma 3.1")]
    AvoidB,
}

impl Sequence {
    /// Every sequence.
    pub const ALL: &[Self] = &[
        Self::Tamari,
        Self::RootsA,
        Self::Shifted,
        Self::Young,
        Self::YoungFibonacci,
        Self::Avoid1324,
        Self::AvoidB,
    ];

    /// Returns the name that [`Display`](fmt::Display) prints and [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tamari => "tamari",
            Self::RootsA => "roots-a",
            Self::Shifted => "shifted",
            Self::Young => "young",
            Self::YoungFibonacci => "young-fibonacci",
            Self::Avoid1324 => "avoid-1324",
            Self::AvoidB => "avoid-b",
        }
    }

    /// Returns the greatest n that is accepted: 5,000 for the avoiders, 50,000 for Young's
    /// lattice and 1,000,000 for the others.
    pub fn max_n(self) -> usize {
        match self {
            Self::Avoid1324 | Self::AvoidB => 5_000,
            Self::Young => 50_000,
            _ => Recurrence::MAX_N,
        }
    }

    /// Returns a(`n`). This takes O(n) operations on big integers if the sequence has a
    /// [`recurrence`](Self::recurrence), and O(n²) otherwise.
    ///
    /// # Errors
    /// [`Error::TooLarge`] beyond [`max_n`](Self::max_n); [`Error::Limit`].
    pub fn term(self, n: usize, limits: &Limits) -> Result<BigUint, Error> {
        match self.recurrence() {
            Some(recurrence) => recurrence.term(n, limits).map(unsigned),
            None => Ok(self.terms_through(n, limits)?.swap_remove(n)),
        }
    }

    /// Returns a(0), a(1), …, a(`last_n`), so that a(n) is at index n. This takes about as long
    /// as the last term alone.
    ///
    /// # Errors
    /// As for [`term`](Self::term). A list that cannot fit in memory is refused at once.
    pub fn terms_through(self, last_n: usize, limits: &Limits) -> Result<Vec<BigUint>, Error> {
        self.admit_list(last_n, limits)?;
        let terms = match (self.recurrence(), self.patterns()) {
            (Some(recurrence), _) => recurrence.terms_through(last_n, limits)?,
            (_, Some(patterns)) => avoiders::count(patterns, last_n, limits)?,
            _ => return young::eeta_wins_by_rank(last_n, limits),
        };
        Ok(terms.into_iter().map(unsigned).collect())
    }

    /// Returns the size of the set in which a(`n`) counts: the Catalan number Cₙ for Tamₙ and
    /// Cₙ₊₁ for Aₙ, 2ⁿ for SSₙ, the number of elements of rank n, or n!.
    ///
    /// # Errors
    /// As for [`term`](Self::term).
    pub fn total(self, n: usize, limits: &Limits) -> Result<BigUint, Error> {
        at_most("n", n, self.max_n())?;
        match self.recurrence_of_totals() {
            Some(recurrence) => recurrence.term(n, limits).map(unsigned),
            None => Ok(self.totals_through(n, limits)?.swap_remove(n)),
        }
    }

    /// Returns the [`total`](Self::total) for n = 0, 1, …, `last_n`, each at index n.
    ///
    /// # Errors
    /// As for [`terms_through`](Self::terms_through).
    pub fn totals_through(self, last_n: usize, limits: &Limits) -> Result<Vec<BigUint>, Error> {
        self.admit_list(last_n, limits)?;
        let totals = match self.recurrence_of_totals() {
            Some(recurrence) => recurrence.terms_through(last_n, limits)?,
            None => young::partitions_by_rank(last_n, limits)?,
        };
        Ok(totals.into_iter().map(unsigned).collect())
    }

    /// Returns the equation of y = a(0) + a(1)z + a(2)z² + …, which is its solution with constant
    /// term 1. There is none for Young's lattice or the avoiders.
    ///
    /// The paper's series leave out a(0), so for Tamari lattices this is its Q(y − 1, z).
    pub fn equation(self) -> Option<Equation> {
        let text = match self {
            Self::Tamari => {
                "z + (-1 + 3z + z^2)(y - 1) + (-2 + 2z + 3z^2)(y - 1)^2 \
                 + 3z^2 (y - 1)^3 + z^2 (y - 1)^4"
            }
            // The closed form of Theorem 1.9, squared twice.
            Self::RootsA => "z^3 y^2 (1 + zy)^2 + (2z - 1) y (1 + zy) + 1",
            // An Eeta win is a last letter 0 after a word that Theorem 1.8 counts, with x = y = z.
            Self::Shifted => "(y - 1)(1 - 2z^2 - 2z^3) = z (1 + z)^2",
            // y = z + 1/(1 + z) + z²/(1 − z − z²).
            Self::YoungFibonacci => "((y - z)(1 + z) - 1)(1 - z - z^2) = z^2 (1 + z)",
            Self::Young | Self::Avoid1324 | Self::AvoidB => return None,
        };
        Some(text.parse().expect("the equation is well formed"))
    }

    /// Returns the recurrence that the terms are computed with, if the sequence has an
    /// [`equation`](Self::equation). No table of coefficients is trusted: on first use it is
    /// found and proved by [`Equation::recurrence`].
    pub fn recurrence(self) -> Option<&'static Recurrence> {
        static PROVED: [OnceLock<Option<Recurrence>>; Sequence::ALL.len()] =
            [const { OnceLock::new() }; _];
        let prove = || {
            let proved = self.equation()?.recurrence(1, &Limits::new());
            Some(proved.expect("the equation has a small recurrence"))
        };
        PROVED[self as usize].get_or_init(prove).as_ref()
    }

    /// Returns the asymptotic formula of Theorem 1.9 or 1.10, for those two sequences.
    pub fn asymptotics(self) -> Option<Asymptotics> {
        let exponent_offset = match self {
            Self::Tamari => 0,
            Self::RootsA => 1,
            _ => return None,
        };
        let (equation, first_terms) = (self.equation()?, &self.recurrence()?.known);
        Some(Asymptotics::new(&equation, first_terms, exponent_offset))
    }

    /// Returns a numerical estimate of the growth, for the two sequences of avoiders.
    pub fn growth_estimate(self) -> Option<GrowthEstimate> {
        self.patterns().map(avoiders::growth_estimate)
    }

    fn patterns(self) -> Option<Patterns> {
        match self {
            Self::Avoid1324 => Some(Patterns::Only1324),
            Self::AvoidB => Some(Patterns::AllOfB),
            _ => None,
        }
    }

    fn recurrence_of_totals(self) -> Option<Recurrence> {
        Some(match self {
            Self::Tamari => Recurrence::defined(&[&[1, 1], &[2, -4]], &[1]),
            Self::RootsA => Recurrence::defined(&[&[2, 1], &[-2, -4]], &[1]),
            Self::Shifted => Recurrence::defined(&[&[1], &[-2]], &[1]),
            Self::YoungFibonacci => Recurrence::defined(&[&[1], &[-1], &[-1]], &[1, 1]),
            Self::Avoid1324 | Self::AvoidB => Recurrence::defined(&[&[1, 0], &[0, -1]], &[1]),
            Self::Young => return None,
        })
    }

    /// Refuses a list of terms that is too long, or certain not to fit.
    fn admit_list(self, last_n: usize, limits: &Limits) -> Result<(), Error> {
        at_most("n", last_n, self.max_n())?;
        // Rounded down from the logarithm of the growth rate.
        let bits_per_100_steps = match self {
            Self::Young => 0,
            Self::YoungFibonacci => 69,
            Self::Shifted => 82,
            Self::Tamari => 153,
            Self::RootsA | Self::Avoid1324 | Self::AvoidB => 164,
        };
        let count = last_n as u64;
        Ok(limits.check(count * size::bytes(count / 2 * bits_per_100_steps / 100))?)
    }
}

fn unsigned(count: BigInt) -> BigUint {
    count.try_into().expect("a count is not negative")
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |sequence: &Self| sequence.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| {
            let name = abridged(text);
            let choices = Self::ALL.iter().map(|sequence| sequence.name()).collect();
            Error::UnknownSequence { name, choices }
        })
    }
}
