//! From the text of a lattice to its number of Eeta wins.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ungar_families::{Tamari, WeakOrder};
use ungar_game::{Census, census};
use ungar_lattice::draw::HassePicture;
use ungar_lattice::io::{self, Format, Reader};
use ungar_lattice::{ExplicitLattice, ExplicitPoset, Finite, Hasse, Limits};

/// Returns the covers of `poset` as lines of text, in an order that helps no reader.
fn shuffled_covers(poset: &impl Finite) -> String {
    let text = io::to_string(poset, Format::Pairs).unwrap();
    let mut lines: Vec<(u64, &str)> = (1..).zip(text.split_inclusive('\n')).collect();
    lines.sort_by_key(|&(index, _)| scramble(index));
    lines.into_iter().map(|(_, line)| line).collect()
}

fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

fn count(text: &str) -> Census {
    let lattice: ExplicitLattice<String> = text.parse().unwrap();
    census(&lattice).unwrap()
}

fn large_files(c: &mut Criterion) {
    const CHAIN: usize = 1_000_000;
    let mut group = c.benchmark_group("read, validate and count");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(1));
    let (mut weak, mut chain) = (None, None);
    group.bench_function("weak order on S_9", |b| {
        let text = weak.get_or_insert_with(|| shuffled_covers(&WeakOrder::new(9)));
        b.iter(|| count(text));
    });
    group.bench_function("chain of a million", |b| {
        let covers = (1..CHAIN).map(|x| (x - 1, x));
        let text =
            chain.get_or_insert_with(|| shuffled_covers(&Hasse::new(CHAIN, covers).unwrap()));
        b.iter(|| count(text));
    });
    group.finish();
}

fn formats(c: &mut Criterion) {
    let mut group = c.benchmark_group("read and validate Tamari 9");
    for &format in Format::ALL {
        let text = io::to_string(&Tamari::new(9), format).unwrap();
        group.bench_function(format.to_string(), |b| {
            b.iter(|| text.parse::<ExplicitLattice<String>>().unwrap());
        });
    }
    group.finish();
}

/// Returns digraph6 lines for random lattices of ten elements.
fn small_lattices(count: usize) -> Vec<String> {
    let lattice = |seed: u64| {
        let inner = (1..9).flat_map(|y| (1..y).map(move |x| (x, y)));
        let chosen = inner.filter(|&(x, y)| scramble(seed << 8 | (16 * x + y) as u64) >> 62 == 0);
        let bounds = (1..9).flat_map(|x| [(0, x), (x, 9)]);
        ExplicitLattice::new(
            ExplicitPoset::new(0..10, chosen.chain(bounds)).ok()?,
            &Limits::new(),
        )
        .ok()
    };
    let line = |lattice| io::to_string(&lattice, Format::Digraph6).unwrap();
    (0..).filter_map(lattice).map(line).take(count).collect()
}

fn scan(c: &mut Criterion) {
    let (lines, reader, limits) = (small_lattices(1000), Reader::new(), Limits::new());
    let mut group = c.benchmark_group("scan on one core");
    group.throughput(Throughput::Elements(lines.len() as u64));
    group.bench_function("lattices of ten elements", |b| {
        b.iter(|| {
            for line in &lines {
                let poset = reader.parse_digraph6(line).unwrap();
                let lattice = ExplicitLattice::new(poset, &limits).unwrap();
                black_box(census(&lattice).unwrap());
            }
        });
    });
    group.finish();
}

fn pictures(c: &mut Criterion) {
    c.bench_function("draw the weak order on S_6", |b| {
        b.iter(|| {
            HassePicture::new(&WeakOrder::new(6), |_| false)
                .unwrap()
                .to_svg()
        });
    });
}

criterion_group!(benches, large_files, formats, scan, pictures);
criterion_main!(benches);
