//! Censuses and single positions in the catalogue of lattices.

use criterion::{Criterion, criterion_group, criterion_main};
use ungar_families::{CoxeterWeakOrder, Divisors, Dominance, MTamari, SetPartitions};
use ungar_game::{Theory, census, solve};
use ungar_lattice::Finite;

fn weak(name: &str) -> CoxeterWeakOrder {
    CoxeterWeakOrder::new(name.parse().unwrap()).unwrap()
}

fn count(c: &mut Criterion, name: &str, lattice: impl Theory + Finite) {
    c.bench_function(&format!("count/{name}"), |b| {
        b.iter(|| census(&lattice).unwrap())
    });
}

fn censuses(c: &mut Criterion) {
    for name in ["H4", "E6", "B7", "E7"] {
        count(c, &format!("weak:{name}"), weak(name));
    }
    count(c, "dominance:40", Dominance::new(40).unwrap());
    count(c, "m-tamari:8,2", MTamari::new(8, 2).unwrap());
    count(c, "set-partitions:1000", SetPartitions::new(1000).unwrap());
}

fn positions(c: &mut Criterion) {
    let e7 = weak("E7");
    let top = e7.top().unwrap();
    let w = e7.element(&top.word()[..45]).unwrap();
    c.bench_function("solve/weak:E7/length-45", |b| {
        b.iter(|| solve(&e7, &w).unwrap())
    });
    c.bench_function("build/divisors/two-32-bit-primes", |b| {
        b.iter(|| Divisors::new(4_294_967_279 * 4_294_967_291).unwrap());
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = censuses, positions
}
criterion_main!(benches);
