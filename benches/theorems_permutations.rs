//! Winners and moves for long permutations, and for the lattices of large formulas.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ungar_families::{Permutation, Tamari, TamariElement, WeakOrder};
use ungar_game::{Formula, solve};
use ungar_lattice::{Finite, MeetSemilattice};

/// Returns a repeatable stream of well-mixed numbers.
fn noise(seed: u64) -> impl Iterator<Item = u64> {
    let step = |state: &u64| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1),
        )
    };
    std::iter::successors(step(&seed), step)
        .skip(1)
        .map(|state| state >> 32)
}

fn shuffled(n: usize, seed: u64) -> Permutation {
    Permutation::standardize(noise(seed).zip(0..n)).unwrap()
}

/// Passes 1, …, n through a stack, taking `pops(letter)` letters off it after each goes on.
fn through_a_stack(n: usize, mut pops: impl FnMut(usize) -> usize) -> TamariElement {
    let (mut stack, mut word) = (Vec::new(), Vec::new());
    for letter in 1..=n {
        stack.push(letter);
        word.extend(
            stack
                .drain(stack.len().saturating_sub(pops(letter))..)
                .rev(),
        );
    }
    TamariElement::new(word.into_iter().chain(stack.into_iter().rev())).unwrap()
}

/// Returns the element whose forest has the named shape.
fn shape(name: &str, n: usize) -> TamariElement {
    let mut coins = noise(1);
    through_a_stack(n, |letter| match name {
        "random" => coins.next().unwrap().trailing_ones() as usize,
        "path" => 0,
        "star" => usize::from(letter > 1),
        "right-comb" => usize::from(letter % 2 == 0),
        "left-comb" => match letter.cmp(&(n / 2)) {
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => 1,
            std::cmp::Ordering::Greater => 2,
        },
        _ => unreachable!("no shape is called {name}"),
    })
}

fn tamari(c: &mut Criterion) {
    let mut group = c.benchmark_group("tamari");
    for n in [1_000_000, 10_000_000] {
        group.throughput(Throughput::Elements(n as u64));
        for name in ["random", "path", "star", "right-comb", "left-comb"] {
            group.bench_function(format!("solve/{name}/{n}"), |b| {
                let w = shape(name, n);
                b.iter(|| solve(&Tamari::new(n), black_box(&w)).unwrap());
            });
        }
    }
}

fn weak(c: &mut Criterion) {
    let n = 1_000_000;
    let lattice = WeakOrder::new(n);
    c.bench_function("weak/meet/1000000", |b| {
        let (x, y) = (shuffled(n, 1), shuffled(n, 2));
        b.iter(|| lattice.meet(black_box(&x), &y));
    });
    c.bench_function("weak/solve/decreasing/1000000", |b| {
        let top = lattice.top().unwrap();
        b.iter(|| solve(&lattice, black_box(&top)).unwrap());
    });
    for n in [12, 14] {
        // A new lattice each time, so that nothing is remembered.
        c.bench_function(&format!("weak/solve/100-random/{n}"), |b| {
            let positions: Vec<_> = (0..100).map(|seed| shuffled(n, seed)).collect();
            b.iter(|| {
                let lattice = WeakOrder::new(n);
                let wins = |w: &&Permutation| solve(&lattice, w).unwrap().winning_move().is_some();
                positions.iter().filter(wins).count()
            });
        });
    }
}

fn formula(c: &mut Criterion) {
    let depth = 100_000;
    let text = "!(0|!(1&".repeat(depth) + "1" + &"))".repeat(depth);
    c.bench_function("formula/parse-build-solve/1400001", |b| {
        b.iter(|| {
            let formula: Formula = black_box(&text).parse().unwrap();
            let lattice = formula.lattice(&[]).unwrap();
            solve(&lattice, &lattice.top().unwrap()).unwrap()
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = tamari, weak, formula
}
criterion_main!(benches);
