//! Plain search, with every shortcut off. `search_against_igs` compares it with a peer.

use criterion::{Criterion, criterion_group, criterion_main};
use ungar_families::{Chain, Tamari, WeakOrder, YoungInterval};
use ungar_game::{Solver, Theory, UngarGame};
use ungar_lattice::Finite;

fn plain<L: Theory>(lattice: L) -> Solver<UngarGame<L>> {
    Solver::for_lattice(lattice).without_shortcuts()
}

fn search<L: Theory + Finite>(c: &mut Criterion, name: &str, lattice: L) {
    let top = lattice.top().unwrap();
    let mut group = c.benchmark_group(format!("search/{name}"));
    group.bench_function("winning move", |b| {
        b.iter(|| plain(&lattice).solve(&top).unwrap())
    });
    group.bench_function("Grundy value", |b| {
        b.iter(|| plain(&lattice).grundy(&top).unwrap())
    });
    group.bench_function("census", |b| b.iter(|| plain(&lattice).census().unwrap()));
    group.finish();
}

fn lattices(c: &mut Criterion) {
    search(c, "weak/8", WeakOrder::new(8));
    search(c, "tamari/10", Tamari::new(10));
    search(c, "rectangle/8x8", YoungInterval::rectangle(8, 8).unwrap());
    search(c, "chain/1000000", Chain::new(1_000_000).unwrap());
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = lattices
}
criterion_main!(benches);
