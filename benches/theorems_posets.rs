//! The winner and a winning move for shapes and ranked posets, at two sizes a factor of ten apart.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use ungar_families::{Partition, SkewShape, Young, YoungInterval};
use ungar_game::{Method, Theory, solve};
use ungar_lattice::{ExplicitPoset, Finite, Ideals};

const SIZES: [u32; 2] = [1_000_000, 10_000_000];

/// Times `solve` on what `build` makes, which is built only if the benchmark is selected.
fn bench<L: Theory>(c: &mut Criterion, name: &str, build: impl Fn(u32) -> (L, L::Element)) {
    let mut group = c.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for n in SIZES {
        let mut built = None;
        group.bench_function(n.to_string(), |b| {
            let (lattice, x) = built.get_or_insert_with(|| build(n));
            b.iter(|| {
                let solution = solve(&*lattice, black_box(&*x)).unwrap();
                assert!(matches!(solution.method(), Method::Theorem(_)));
                solution
            });
        });
    }
}

/// A fixed number that looks random.
fn noise(i: u32) -> u32 {
    let mixed = u64::from(i).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

/// Returns the partition of `rows` rows in which row i from the bottom is longer by `step(i)`.
fn partition(rows: u32, step: impl Fn(u32) -> u32) -> Partition {
    let grow = |part: &mut u32, i| {
        *part += step(i);
        Some(*part)
    };
    let parts: Vec<u32> = (0..rows).scan(1, grow).collect();
    Partition::new(parts.into_iter().rev()).unwrap()
}

fn partitions(c: &mut Criterion) {
    bench(c, "partition/random", |n| {
        (Young, partition(n, |i| noise(i) % 4))
    });
    // Every row is a corner.
    bench(c, "partition/staircase", |n| (Young, partition(n, |_| 1)));
    // Rows of up to 10⁹ cells, whose corners must be decided from the last to the first.
    bench(c, "partition/wide", |n| {
        (Young, partition(n, |_| 1_000_000_000 / n + 1))
    });
    // One corner, whose descendants reach every row.
    bench(c, "partition/column", |n| (Young, partition(n, |_| 0)));
}

fn skew_shapes(c: &mut Criterion) {
    let skew = |outer: Partition, inner: Partition| {
        (
            YoungInterval::new(SkewShape::new(outer.clone(), inner).unwrap()),
            outer,
        )
    };
    // A connected shape with no 2 × 2 square, far outside the hypothesis of Theorem 1.5.
    bench(c, "skew/ribbon", |n| {
        let outer = partition(n, |i| noise(i) % 4);
        let inner = Partition::new(outer.parts()[1..].iter().map(|part| part - 1)).unwrap();
        skew(outer, inner)
    });
    bench(c, "skew/thick", |n| {
        skew(
            partition(n, |i| noise(i) % 200),
            partition(n / 2, |i| noise(i) % 100),
        )
    });
}

fn ranked_posets(c: &mut Criterion) {
    fn top(
        n: u32,
        covers: impl Iterator<Item = (u32, u32)>,
    ) -> (Ideals<u32>, ungar_lattice::Ideal) {
        let ideals = Ideals::new(ExplicitPoset::new(0..n, covers).unwrap());
        let top = ideals.top().unwrap();
        (ideals, top)
    }
    // As many ranks as elements.
    bench(c, "ranked/chain", |n| top(n, (1..n).map(|x| (x - 1, x))));
    // Half the elements are maximal, and each decision changes the next.
    bench(c, "ranked/fence", |n| {
        top(
            n,
            (1..n).map(|x| if x % 2 == 1 { (x - 1, x) } else { (x, x - 1) }),
        )
    });
    // Each element covers two at random in the rank below, so that memory is read in no order.
    for (name, ranks) in [("ranked/random-tall", 1000), ("ranked/random-wide", 4)] {
        bench(c, name, |n| {
            let width = n / ranks;
            let below = move |x, i| ((x / width - 1) * width + noise(2 * x + i) % width, x);
            top(n, (width..n).flat_map(|x| [below(x, 0), below(x, 1)]))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = partitions, skew_shapes, ranked_posets
}
criterion_main!(benches);
