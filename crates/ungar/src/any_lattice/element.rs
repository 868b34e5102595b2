//! An element of any lattice that has a name.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ungar_families::catalan::LatticePath;
use ungar_families::{
    BallotPath, CoxeterElement, FibonacciWord, Partition, Permutation, PlanePartition, RootIdeal,
    SetPartition, StrictPartition, Subset, TamariElement,
};
use ungar_game::extend::Translation;
use ungar_lattice::{Ideal, quote_label};

use crate::variant::{Variant, variants};

/// Declares the types of element that print themselves.
macro_rules! element_types {
    ($($variant:ident($type:ty),)*) => {
        variants! {
            /// The element itself, in the type of its family.
            enum Value { Ideal(Ideal), Label(String), $($variant($type),)* }
        }

        impl fmt::Display for AnyElement {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match (&self.value, &self.labels.0) {
                    (Value::Ideal(ideal), Some(label)) => f.write_str(&label(ideal)),
                    (Value::Ideal(ideal), None) => write!(f, "{ideal:?}"),
                    (Value::Label(label), _) => f.pad(&quote_label(label)),
                    $((Value::$variant(x), _) => x.fmt(f),)*
                }
            }
        }
    };
}

element_types! {
    Number(u64),
    Permutation(Permutation),
    Tamari(TamariElement),
    Coxeter(CoxeterElement),
    Partition(Partition),
    StrictPartition(StrictPartition),
    PlanePartition(PlanePartition),
    FibonacciWord(FibonacciWord),
    RootIdeal(RootIdeal),
    Subset(Subset),
    SetPartition(SetPartition),
    BallotPath(BallotPath),
    LatticePath(LatticePath),
}

/// How to write an ideal, which is only a set of numbers, if the lattice is J(P) with labels.
/// The box makes this one word long.
#[derive(Clone, Default)]
pub(super) struct Labels(pub Option<Arc<Box<Label>>>);

type Label = dyn Fn(&Ideal) -> String + Send + Sync;

impl<X: Variant<Value>> Translation<X> for Labels {
    type Outer = AnyElement;

    #[inline]
    fn outward(&self, x: X) -> AnyElement {
        let (value, labels) = (x.wrap(), self.clone());
        AnyElement { value, labels }
    }

    #[inline]
    fn inward<'a>(&self, x: &'a AnyElement) -> Option<&'a X> {
        X::peek(&x.value)
    }
}

/// An element of an [`AnyLattice`](crate::AnyLattice).
///
/// What a text means depends on the lattice, so read one with
/// [`parse_element`](crate::AnyLattice::parse_element). It prints as it is read.
#[derive(Clone)]
pub struct AnyElement {
    pub(super) value: Value,
    pub(super) labels: Labels,
}

impl AnyElement {
    /// Returns the element in the type of its family, if that is `T`.
    ///
    /// ```
    /// use ungar::prelude::*;
    ///
    /// let w = "weak:4".parse::<AnyLattice>()?.parse_element("3142")?;
    /// assert_eq!(w.downcast_ref::<Permutation>().map(Permutation::inversions), Some(3));
    /// # Ok::<(), ungar::Error>(())
    /// ```
    pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
        self.value.as_any().downcast_ref()
    }

    /// Returns the element as a permutation, if it is one of the weak order or a Tamari lattice.
    pub(super) fn permutation(&self) -> Option<&Permutation> {
        match &self.value {
            Value::Permutation(w) => Some(w),
            Value::Tamari(w) => Some(w.permutation()),
            _ => None,
        }
    }
}

impl PartialEq for AnyElement {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for AnyElement {}

impl Hash for AnyElement {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl fmt::Debug for AnyElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
