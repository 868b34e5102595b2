//! Counts of Eeta wins.

use std::fmt;

use num_bigint::BigUint;
use num_traits::One;

use crate::Method;
use crate::answer::caveat;

/// The number of elements of a finite lattice L, and the number |E(L)| of its Eeta wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Census {
    #[cfg_attr(feature = "serde", serde(with = "decimal"))]
    elements: BigUint,
    #[cfg_attr(feature = "serde", serde(with = "decimal"))]
    eeta: BigUint,
    method: Method,
}

impl Census {
    /// Returns a census, as a [`Theory`](crate::Theory) gives it.
    pub fn new(elements: impl Into<BigUint>, eeta: impl Into<BigUint>, method: Method) -> Self {
        Self {
            elements: elements.into(),
            eeta: eeta.into(),
            method,
        }
    }

    /// Returns |L|.
    pub fn elements(&self) -> &BigUint {
        &self.elements
    }

    /// Returns |E(L)|.
    pub fn eeta(&self) -> &BigUint {
        &self.eeta
    }

    /// Returns how the Eeta wins were counted.
    pub fn method(&self) -> &Method {
        &self.method
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            elements,
            eeta,
            method,
        } = self;
        let plural = |count: &BigUint| if count.is_one() { "" } else { "s" };
        write!(
            f,
            "{eeta} Eeta win{} among {elements} element{}",
            plural(eeta),
            plural(elements)
        )?;
        caveat(method, f)
    }
}

/// A number attached to each element of any lattice, by which a census can be split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Statistic {
    /// The length of the longest chain down to the bottom, which in a graded lattice is the rank.
    Rank,
    /// The number of lower covers: the descents of a permutation, the corners of a partition.
    Descents,
}

/// A census split by the values 0, 1, 2, … of a statistic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Distribution {
    #[cfg_attr(feature = "serde", serde(with = "decimal::list"))]
    elements: Vec<BigUint>,
    #[cfg_attr(feature = "serde", serde(with = "decimal::list"))]
    eeta: Vec<BigUint>,
    method: Method,
}

impl Distribution {
    /// Returns a distribution, as a [`Theory`](crate::Theory) gives it. Both lists are cut or
    /// padded to end at the largest value that an element has.
    pub fn new(mut elements: Vec<BigUint>, mut eeta: Vec<BigUint>, method: Method) -> Self {
        let last = elements.iter().rposition(|count| *count != BigUint::ZERO);
        elements.truncate(last.map_or(0, |last| last + 1));
        eeta.resize(elements.len(), BigUint::ZERO);
        Self {
            elements,
            eeta,
            method,
        }
    }

    /// Returns the number of elements with each value, up to the largest that occurs.
    pub fn elements(&self) -> &[BigUint] {
        &self.elements
    }

    /// Returns the number of Eeta wins with each value: a list as long as
    /// [`elements`](Self::elements).
    pub fn eeta(&self) -> &[BigUint] {
        &self.eeta
    }

    /// Returns how the Eeta wins were counted.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// Returns the sums over all values.
    pub fn total(&self) -> Census {
        let sum = |counts: &[BigUint]| counts.iter().sum::<BigUint>();
        Census::new(sum(&self.elements), sum(&self.eeta), self.method.clone())
    }
}

/// The distribution in which every element has the value 0.
impl From<Census> for Distribution {
    fn from(census: Census) -> Self {
        Self::new(vec![census.elements], vec![census.eeta], census.method)
    }
}

/// Counts are serialised as decimal strings, which no reader rounds.
#[cfg(feature = "serde")]
mod decimal {
    use num_bigint::BigUint;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(count: &BigUint, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<BigUint, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }

    pub mod list {
        use super::{BigUint, Deserialize, Deserializer, Error, Serializer};

        pub fn serialize<S: Serializer>(counts: &[BigUint], to: S) -> Result<S::Ok, S::Error> {
            to.collect_seq(counts.iter().map(BigUint::to_string))
        }

        pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<BigUint>, D::Error> {
            let counts = Vec::<String>::deserialize(from)?;
            counts
                .iter()
                .map(|count| count.parse().map_err(Error::custom))
                .collect()
        }
    }
}
