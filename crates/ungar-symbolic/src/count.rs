//! Counting the endings below each node, in integers no wider than they need to be.

use std::ops::AddAssign;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::Diagram;
use crate::layer::{Layer, NONE};

/// An integer type in which counts are kept.
pub(crate) trait Count:
    Clone + Ord + Zero + Into<BigUint> + for<'a> AddAssign<&'a Self>
{
}

impl<C: Clone + Ord + Zero + Into<BigUint> + for<'a> AddAssign<&'a C>> Count for C {}

/// The counts of one layer, all of one width.
#[derive(Clone, Debug)]
pub(crate) enum Counts {
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
    U128(Vec<u128>),
    Big(Vec<BigUint>),
}

/// Evaluates `$body` with `$values` bound to the vector inside `$counts`, whatever its width.
macro_rules! with_counts {
    ($counts:expr, $values:ident => $body:expr) => {
        match $counts {
            Counts::U16($values) => $body,
            Counts::U32($values) => $body,
            Counts::U64($values) => $body,
            Counts::U128($values) => $body,
            Counts::Big($values) => $body,
        }
    };
}
pub(crate) use with_counts;

macro_rules! counts_from_vectors {
    ($($variant:ident: $count:ty),*) => {$(
        impl From<Vec<$count>> for Counts {
            fn from(values: Vec<$count>) -> Self {
                Self::$variant(values)
            }
        }
    )*};
}
counts_from_vectors!(U16: u16, U32: u32, U64: u64, U128: u128, Big: BigUint);

impl Counts {
    pub(crate) fn ones(len: usize) -> Self {
        Self::U16(vec![1; len])
    }

    /// Widens the counts until no sum of `terms` of them can overflow.
    pub(crate) fn make_room(&mut self, terms: u32) {
        fn cramped<C: Copy + Ord + Into<u128>>(values: &[C], limit: C, terms: u32) -> bool {
            let largest = values.iter().copied().max().map_or(0, C::into);
            largest > limit.into() / u128::from(terms)
        }
        fn widen<C: Copy, Wide: From<C>>(values: &[C]) -> Vec<Wide> {
            values.iter().copied().map(Wide::from).collect()
        }
        loop {
            *self = match &*self {
                Self::U16(values) if cramped(values, u16::MAX, terms) => Self::U32(widen(values)),
                Self::U32(values) if cramped(values, u32::MAX, terms) => Self::U64(widen(values)),
                Self::U64(values) if cramped(values, u64::MAX, terms) => Self::U128(widen(values)),
                Self::U128(values) if cramped(values, u128::MAX, terms) => Self::Big(widen(values)),
                _ => return,
            };
        }
    }

    /// Returns about how many bytes one count takes.
    pub(crate) fn bytes_each(&self) -> u64 {
        match self {
            Self::U16(_) => 2,
            Self::U32(_) => 4,
            Self::U64(_) => 8,
            Self::U128(_) => 16,
            Self::Big(values) => 48 + values.iter().map(BigUint::bits).max().unwrap_or(0) / 8,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes_each() * with_counts!(self, values => values.len() as u64)
    }

    pub(crate) fn get(&self, index: usize) -> BigUint {
        fn get<C: Count>(values: &[C], index: usize) -> BigUint {
            values[index].clone().into()
        }
        with_counts!(self, values => get(values, index))
    }

    /// Given the counts of the layer after `layer`, returns those of `layer`.
    ///
    /// Every word passes through a layer with a single node, so the set is a product of what comes
    /// before and after. There the count is returned apart, as a factor, and restarts from 1. That
    /// keeps the numbers of a long product small.
    pub(crate) fn above(&mut self, layer: &Layer) -> (Self, Option<BigUint>) {
        fn sums<C: Count>(layer: &Layer, below: &[C]) -> Vec<C> {
            let sum = |children: &[u32]| {
                let mut sum = C::zero();
                for &child in children.iter().filter(|&&child| child != NONE) {
                    sum += &below[child as usize];
                }
                sum
            };
            layer.nodes().map(sum).collect()
        }
        self.make_room(layer.alphabet);
        let counts: Self = with_counts!(self, below => sums(layer, below).into());
        match layer.width() {
            1 => (Self::ones(1), Some(counts.get(0))),
            _ => (counts, None),
        }
    }
}

impl Diagram {
    /// Returns the number of words, by one addition per edge. Holds the counts of two layers.
    #[doc(alias = "len", alias = "cardinality")]
    pub fn count(&self) -> BigUint {
        if self.is_empty() {
            return BigUint::ZERO;
        }
        let mut counts = Counts::ones(1);
        let mut factors = Vec::new();
        for layer in self.layers.iter().rev() {
            let (above, factor) = counts.above(layer);
            factors.extend(factor.filter(|factor| !factor.is_one()));
            counts = above;
        }
        // Multiplying in pairs keeps the operands balanced.
        while factors.len() > 1 {
            factors = factors
                .chunks(2)
                .map(|pair| pair.iter().product())
                .collect();
        }
        factors.pop().unwrap_or_else(BigUint::one)
    }
}
