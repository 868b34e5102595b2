//! Posets for the tests of tables.

use quickcheck::{Arbitrary, Gen};
use ungar_game::BigUint;
use ungar_lattice::{ExplicitPoset, Ideals};

/// Returns J(P) for the order on 0..`len` that `pairs` generate.
pub fn ideals(len: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Ideals<usize> {
    let pairs = (0..len).map(|x| (x, x)).chain(pairs);
    Ideals::new(ExplicitPoset::from_pairs(pairs).unwrap())
}

/// Returns the covers of a product of chains, whose first axis runs fastest.
pub fn box_covers(sides: &[usize]) -> Vec<(usize, usize)> {
    let (len, mut stride, mut pairs): (usize, _, _) = (sides.iter().product(), 1, Vec::new());
    for &side in sides {
        pairs.extend(
            (0..len)
                .filter(|x| x / stride % side > 0)
                .map(|x| (x - stride, x)),
        );
        stride *= side;
    }
    pairs
}

pub fn box_ideals(sides: &[usize]) -> Ideals<usize> {
    ideals(sides.iter().product(), box_covers(sides))
}

/// Returns the number of plane partitions in a box, by MacMahon's formula.
pub fn macmahon([a, b, c]: [usize; 3]) -> BigUint {
    let hooks = || (0..a).flat_map(|i| (0..b).map(move |j| BigUint::from(i + j + 1)));
    hooks().map(|hook| hook + c).product::<BigUint>() / hooks().product::<BigUint>()
}

pub fn shuffle<T>(items: &mut [T], g: &mut Gen) {
    for i in 1..items.len() {
        items.swap(i, u32::arbitrary(g) as usize % (i + 1));
    }
}

/// The ideals of a random poset, which is ranked about half of the time.
#[derive(Clone, Debug)]
pub struct RandomIdeals(pub Ideals<usize>);

impl Arbitrary for RandomIdeals {
    fn arbitrary(g: &mut Gen) -> Self {
        let len = usize::from(u8::arbitrary(g)) % (g.size() + 1);
        let (ranked, density) = (bool::arbitrary(g), *g.choose(&[30, 60, 100, 160]).unwrap());
        let mut pairs: Vec<_> = (0..len).flat_map(|y| (0..y).map(move |x| (x, y))).collect();
        pairs.retain(|&(x, y)| (!ranked || x / 3 + 1 == y / 3) && u8::arbitrary(g) < density);
        Self(ideals(len, pairs))
    }
}
