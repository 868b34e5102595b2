//! Building tables by each diagram method, and using them.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use ungar_families::{PlanePartitionBox, WeakOrder};
use ungar_game::{Limits, Statistic, Table, Tabulate};
use ungar_lattice::{Distributive, ExplicitPoset, Ideals};

fn plane_partitions([a, b, c]: [usize; 3]) -> PlanePartitionBox {
    PlanePartitionBox::new(a, b, c).unwrap()
}

/// Returns the covers of the 5×5×5 box, whose bottom is 0 and whose top is 124.
fn cube_covers() -> Vec<(usize, usize)> {
    let cube = plane_partitions([5, 5, 5]).irreducibles(&Limits::new());
    cube.unwrap().covers().collect()
}

fn ideals(pairs: Vec<(usize, usize)>) -> Ideals<usize> {
    Ideals::new(ExplicitPoset::from_pairs(pairs).unwrap())
}

/// The 5×5×5 box with its covers listed in a scrambled order, which scrambles its numbering.
fn shuffled_cube() -> Ideals<usize> {
    let mut pairs = cube_covers();
    pairs.sort_by_key(|&(x, y)| (125 * x + y).pow(2) % 1009);
    ideals(pairs)
}

/// The 5×5×5 box with a short cut from its bottom, through one element, to a new top. It has no
/// rank function, so it takes the general method.
fn unranked_cube() -> Ideals<usize> {
    ideals([cube_covers(), vec![(0, 125), (125, 126), (124, 126)]].concat())
}

fn build(c: &mut Criterion, name: &str, lattice: impl Tabulate + Clone) {
    c.bench_function(&format!("build/{name}"), |b| {
        b.iter(|| Table::new(black_box(lattice.clone()), &Limits::new()).unwrap());
    });
}

fn building(c: &mut Criterion) {
    for n in [12, 13] {
        build(c, &format!("weak/{n}"), WeakOrder::new(n));
    }
    for sides @ [x, y, z] in [[5, 5, 5], [5, 6, 6], [3, 3, 1000]] {
        build(c, &format!("box/{x}x{y}x{z}"), plane_partitions(sides));
    }
    build(c, "shuffled/5x5x5", shuffled_cube());
    build(c, "unranked/5x5x5", unranked_cube());
}

fn query(c: &mut Criterion, name: &str, lattice: impl Tabulate + Sync) {
    let limits = Limits::new();
    let table = Table::new(lattice, &limits).unwrap();
    let mut group = c.benchmark_group(format!("query/{name}"));
    group.bench_function("census", |b| b.iter(|| table.census()));
    for statistic in [Statistic::Rank, Statistic::Descents] {
        group.bench_function(format!("census by {statistic:?}"), |b| {
            b.iter(|| table.census_by(statistic).unwrap());
        });
    }
    let mut samples = table.sample(1).unwrap();
    group.bench_function("sample", |b| b.iter(|| samples.next()));
    group.bench_function("verify 1000", |b| {
        b.iter(|| table.verify(1000, 1).unwrap());
    });
    group.finish();
}

fn querying(c: &mut Criterion) {
    query(c, "weak/13", WeakOrder::new(13));
    query(c, "box/5x5x5", plane_partitions([5, 5, 5]));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = building, querying
}
criterion_main!(benches);
