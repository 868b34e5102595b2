//! Sets of short codes as bits, in lexicographic order.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor};

/// With more letters, positions in the tables would not fit 32 bits.
pub(super) const MAX_LETTERS: usize = 18;

pub(super) const FACTORIAL: [usize; 6] = [1, 1, 2, 6, 24, 120];

/// A set of codes of at most [`WORD`] letters. The compiler puts halves in vectors, but no `u128`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Word(pub(super) [u64; 2]);
pub(super) const WORD: usize = 5;

/// A set of codes of [`LEAF`] letters.
pub(super) type Leaf = [Word; LEAF];
pub(super) const LEAF: usize = 6;

/// A set of codes of [`BLOCK`] letters.
pub(super) type Block = [Leaf; BLOCK];
pub(super) const BLOCK: usize = 7;

impl Word {
    pub(super) const NONE: Self = Self::new(0);

    /// All codes of [`WORD`] letters.
    pub(super) const ALL: Self = Self::new((1 << FACTORIAL[WORD]) - 1);

    #[inline]
    pub(super) const fn new(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline]
    pub(super) const fn bits(self) -> u128 {
        self.0[0] as u128 | (self.0[1] as u128) << 64
    }
}

macro_rules! by_halves {
    ($($trait:ident::$method:ident),*) => {$(
        impl $trait for Word {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}
by_halves!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl BitOrAssign for Word {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Returns whether `set` holds every code.
#[inline]
pub(super) fn is_full(set: &[Word]) -> bool {
    set.iter().fold(Word::ALL, |common, &word| common & word) == Word::ALL
}

/// Adds `other` to `leaf`.
#[inline]
pub(super) fn add(leaf: &mut Leaf, other: &Leaf) {
    *leaf = std::array::from_fn(|i| leaf[i] | other[i]);
}
