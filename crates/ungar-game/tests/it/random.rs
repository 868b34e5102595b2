//! Seeded random inputs.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use ungar_lattice::ExplicitLattice;

/// Runs a property on `cases` seeded inputs of about `size`.
pub fn property(cases: u64, size: usize, law: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(size, 2302))
        .tests(cases)
        .quickcheck(law);
}

/// A few subsets of a 5-set, closed under intersection. Every meet-semilattice is such a family.
#[derive(Clone, Debug)]
pub struct Semilattice(pub ExplicitLattice<u8>);

impl Arbitrary for Semilattice {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut sets = Vec::new();
        for _ in 0..=usize::arbitrary(g) % g.size() {
            let set = u8::arbitrary(g) % 32;
            sets.extend(
                sets.clone()
                    .into_iter()
                    .map(|other: u8| other & set)
                    .chain([set]),
            );
        }
        Self(ExplicitLattice::from_order(sets, |x, y| x & !y == 0).unwrap())
    }
}
