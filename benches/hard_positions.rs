//! Long permutations, an unranked ideal, and the weak orders of types B and D.

use criterion::{Criterion, criterion_group, criterion_main};
use ungar_families::{CoxeterWeakOrder, Permutation, WeakOrder};
use ungar_game::{census, solve};
use ungar_lattice::{ExplicitPoset, Finite, Ideals, Interval};

/// Returns a random permutation, by sorting the outputs of a linear congruential generator.
fn shuffled(n: usize, seed: u64) -> Permutation {
    let next = |x: &u64| Some(x.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    Permutation::standardize(std::iter::successors(Some(seed), next).skip(2).take(n)).unwrap()
}

fn permutations(c: &mut Criterion) {
    for n in [16, 18] {
        let sample = Vec::from_iter((1..=5).map(|seed| shuffled(n, seed)));
        c.bench_function(&format!("solve/weak:{n}/five-random"), |b| {
            b.iter(|| Vec::from_iter(sample.iter().map(|w| solve(&WeakOrder::new(n), w).unwrap())))
        });
    }
    let interval = Interval::below(WeakOrder::new(18), shuffled(18, 1)).unwrap();
    c.bench_function("count/weak:18/below-random", |b| {
        b.iter(|| census(&interval).unwrap())
    });
}

fn ideals(c: &mut Criterion) {
    let pentagon = [(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)];
    let pairs = pentagon.into_iter().chain((5..45).map(|x| (4, x)));
    let ideals = Ideals::new(ExplicitPoset::from_pairs(pairs).unwrap());
    let top = ideals.top().unwrap();
    c.bench_function("solve/ideals/pentagon-under-40", |b| {
        b.iter(|| solve(&ideals, &top).unwrap())
    });
}

fn signed(c: &mut Criterion) {
    for name in ["B9", "D9"] {
        let lattice = CoxeterWeakOrder::new(name.parse().unwrap()).unwrap();
        c.bench_function(&format!("count/weak:{name}"), |b| {
            b.iter(|| census(&lattice).unwrap())
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = permutations, ideals, signed
}
criterion_main!(benches);
