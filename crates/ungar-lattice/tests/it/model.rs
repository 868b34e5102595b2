//! Random posets, and their order and meets straight from the definitions.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use ungar_lattice::ExplicitPoset;

/// Runs a property on `cases` seeded inputs.
pub fn property(cases: u64, law: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 2302))
        .tests(cases)
        .quickcheck(law);
}

/// An order on 0..len, whose numbers are in no helpful order, with its full table.
#[derive(Clone, Debug)]
pub struct Model {
    pub len: usize,
    pub pairs: Vec<(usize, usize)>,
    table: Vec<Vec<bool>>,
}

impl Model {
    pub fn new(len: usize, pairs: Vec<(usize, usize)>) -> Self {
        let mut table: Vec<Vec<bool>> = (0..len)
            .map(|x| (0..len).map(|y| x == y).collect())
            .collect();
        pairs.iter().for_each(|&(x, y)| table[x][y] = true);
        for via in 0..len {
            for (x, y) in (0..len).flat_map(|x| (0..len).map(move |y| (x, y))) {
                table[x][y] |= table[x][via] && table[via][y];
            }
        }
        Self { len, pairs, table }
    }

    pub fn poset(&self) -> ExplicitPoset<usize> {
        ExplicitPoset::new(0..self.len, self.pairs.clone()).unwrap()
    }

    pub fn leq(&self, x: usize, y: usize) -> bool {
        self.table[x][y]
    }

    pub fn all_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.len).flat_map(|x| (0..self.len).map(move |y| (x, y)))
    }

    pub fn maximal(&self, member: impl Fn(usize) -> bool) -> Vec<usize> {
        let members: Vec<usize> = (0..self.len).filter(|&x| member(x)).collect();
        let is_maximal = |x: &usize| members.iter().all(|y| y == x || !self.leq(*x, *y));
        members.iter().copied().filter(is_maximal).collect()
    }

    pub fn lower_covers(&self, x: usize) -> Vec<usize> {
        self.maximal(|y| y != x && self.leq(y, x))
    }

    pub fn lower_bounds(&self, x: usize, y: usize) -> Vec<usize> {
        self.maximal(|z| self.leq(z, x) && self.leq(z, y))
    }
}

impl Arbitrary for Model {
    /// Most have a bottom, so that many are meet-semilattices.
    fn arbitrary(g: &mut Gen) -> Self {
        let len = 1 + usize::from(u8::arbitrary(g)) % g.size();
        let mut names: Vec<usize> = (0..len).collect();
        names.sort_by_cached_key(|_| u16::arbitrary(g));
        let (sparsity, grounded) = (2 + u8::arbitrary(g) % 4, u8::arbitrary(g) % 4 > 0);
        let pairs = (0..len)
            .flat_map(|y| (0..=y).map(move |x| (x, y)))
            .filter(|&(x, _)| (grounded && x == 0) || u8::arbitrary(g) % sparsity == 1)
            .map(|(x, y)| (names[x], names[y]));
        Self::new(len, pairs.collect())
    }
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}
