//! Conditions on the rest of an ideal, as hash-consed Boolean formulas.

use std::hash::BuildHasher;
use std::ops::Not;

use hashbrown::{DefaultHashBuilder, HashTable};

/// A conjunction in a [`Conditions`] table, or the negation of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Condition(u32);

impl Condition {
    /// The empty conjunction, which is in every table.
    pub(super) const TRUE: Self = Self(0);
    pub(super) const FALSE: Self = Self(1);

    /// Returns the number of the conjunction in its table.
    pub(super) fn index(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The one kind of atom: "no maximal element of the ideal, from here up to the layer `until`,
/// lies above `element`".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Unclaimed {
    pub(super) element: u32,
    pub(super) until: u32,
}

/// Conjunctions of an optional atom and other conditions, each stored once.
pub(super) struct Conditions {
    atoms: Vec<Option<Unclaimed>>,
    /// Where the parts of each conjunction begin, and where those of the last one end.
    starts: Vec<usize>,
    parts: Vec<Condition>,
    /// The unique table of the conjunctions.
    unique: HashTable<u32>,
    hasher: DefaultHashBuilder,
    scratch: Vec<Condition>,
}

impl Conditions {
    pub(super) fn new() -> Self {
        let (parts, unique, hasher, scratch) = Default::default();
        Self {
            atoms: vec![None],
            starts: vec![0, 0],
            parts,
            unique,
            hasher,
            scratch,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.atoms.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (32 * self.len() + size_of_val(&self.parts[..])) as u64
    }

    /// Returns the atom and the parts of the conjunction in `condition`, whatever its sign.
    pub(super) fn get(&self, condition: Condition) -> (Option<Unclaimed>, &[Condition]) {
        let index = condition.index();
        (
            self.atoms[index],
            &self.parts[self.starts[index]..self.starts[index + 1]],
        )
    }

    /// Returns the conjunction of `atom` and `parts`, flattened, sorted and free of constants.
    pub(super) fn and(&mut self, atom: Option<Unclaimed>, parts: &[Condition]) -> Condition {
        if parts.contains(&Condition::FALSE) {
            return Condition::FALSE;
        }
        let mut flat = std::mem::take(&mut self.scratch);
        flat.clear();
        for &part in parts {
            match self.get(part) {
                (None, inner) if !part.is_negated() => flat.extend_from_slice(inner),
                _ => flat.push(part),
            }
        }
        flat.sort_unstable();
        flat.dedup();
        let condition = match (atom, &flat[..]) {
            (None, []) => Condition::TRUE,
            (None, &[only]) => only,
            conjunction => self.intern(conjunction),
        };
        self.scratch = flat;
        condition
    }

    fn intern(&mut self, conjunction: (Option<Unclaimed>, &[Condition])) -> Condition {
        let hash = self.hasher.hash_one(conjunction);
        if let Some(&known) = self
            .unique
            .find(hash, |&f| self.get(Condition(f)) == conjunction)
        {
            return Condition(known);
        }
        let condition = 2 * self.len() as u32;
        self.atoms.push(conjunction.0);
        self.parts.extend_from_slice(conjunction.1);
        self.starts.push(self.parts.len());
        let mut unique = std::mem::take(&mut self.unique);
        unique.insert_unique(hash, condition, |&f| {
            self.hasher.hash_one(self.get(Condition(f)))
        });
        self.unique = unique;
        Condition(condition)
    }
}
