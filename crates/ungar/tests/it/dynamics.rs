//! Pop and the Markov chains on the families, against published and independent values.

use ungar::game::dynamics::{MarkovChain, PopMap};
use ungar::prelude::*;

fn named(name: &str) -> AnyLattice {
    name.parse().unwrap()
}

fn pop(name: &str) -> PopMap<AnyElement> {
    PopMap::new(&named(name), &Limits::new()).unwrap()
}

fn expected_time(name: &str, p: &str) -> String {
    let lattice = named(name);
    let time = MarkovChain::new(&lattice, p.parse().unwrap()).exact_time(&lattice.top().unwrap());
    time.unwrap().mean().to_string()
}

#[test]
fn pop_has_its_published_counts() {
    // OEIS A307030, A224232 and A293774, and the Motzkin numbers.
    let weak: Vec<_> = (1..=8).map(|n| pop(&format!("weak:{n}"))).collect();
    assert!(
        weak.iter()
            .map(PopMap::image_size)
            .eq([1, 1, 3, 11, 49, 263, 1653, 11877])
    );
    let sortable = |t| weak[..7].iter().map(move |pop| pop.count_sortable(t));
    assert!(sortable(2).eq([1, 2, 6, 16, 42, 112, 298]));
    assert!(sortable(3).eq([1, 2, 6, 24, 88, 303, 1033]));
    let tamari = (1..=9).map(|n| pop(&format!("tamari:{n}")).image_size());
    assert!(tamari.eq([1, 1, 2, 4, 9, 21, 51, 127, 323]));
    // The longest orbit in a weak order has as many elements as the Coxeter number.
    for (kind, h) in [
        ("8", 8),
        ("B4", 8),
        ("D5", 8),
        ("F4", 12),
        ("H3", 10),
        ("I2(9)", 9),
    ] {
        assert_eq!(
            pop(&format!("weak:{kind}")).iteration_counts().len(),
            h,
            "{kind}"
        );
    }
}

/// The values here and in the next test are from a brute force in another program.
#[test]
fn pop_agrees_with_an_independent_count() {
    for (name, image, iterations) in [
        ("box:3x3x3", 144, &[1, 1, 7, 87, 398, 436, 49, 1][..]),
        ("cambrian:A5:1,3,5,2,4", 29, &[1, 31, 39, 44, 16, 1]),
        ("nu-tamari:NEENEENEENEE", 21, &[1, 7, 25, 15, 7]),
        (
            "rectangle:6x6",
            259,
            &[1, 1, 3, 9, 28, 90, 297, 275, 154, 54, 11, 1],
        ),
        ("tamari:8", 127, &[1, 127, 280, 286, 240, 196, 168, 132]),
        ("weak:6", 263, &[1, 31, 80, 191, 262, 155]),
    ] {
        let pop = pop(name);
        assert_eq!(
            (pop.image_size(), pop.iteration_counts()),
            (image, iterations),
            "{name}"
        );
    }
}

#[test]
fn expected_times_agree_with_an_independent_count() {
    for (name, p, expected) in [
        ("box:2x2x3", "1/2", "13096451768/1000604745"),
        ("rectangle:3x4", "1/2", "25954160/1750329"),
        ("tamari:6", "1", "1"),
        ("weak:5", "1/3", "84123669369/5294290625"),
    ] {
        assert_eq!(expected_time(name, p), expected, "{name}");
    }
    let times = |family| [2, 3, 4, 5].map(|n| expected_time(&format!("{family}:{n}"), "1/2"));
    assert_eq!(times("weak"), ["2", "4", "1270/189", "1888820/194481"]);
    assert_eq!(times("tamari"), ["2", "10/3", "904/189", "2017328/324135"]);
}

#[test]
fn numberings_agree_with_the_definition() {
    for name in [
        "weak:0",
        "weak:6",
        "weak:7",
        "roots:D5",
        "shifted:7",
        "skew:5,4,4,1/2,1",
    ] {
        let (lattice, limits) = (named(name), Limits::new());
        let (top, p) = (lattice.top().unwrap(), "2/7".parse().unwrap());
        let plain = MarkovChain::new(ByDefinition(&lattice), p).exact_time(&top);
        assert_eq!(
            MarkovChain::new(&lattice, p).exact_time(&top),
            plain,
            "{name}"
        );
        let pop = pop(name);
        for x in lattice.elements(&limits).unwrap() {
            assert_eq!(pop.iterations(&x), Some(lattice.pop_iterations(&x)));
            assert!(pop.is_in_image(&lattice.pop(&x)));
        }
    }
}

#[test]
fn times_by_blocks_agree_with_the_definition() {
    for n in 0..=8 {
        let lattice = named(&format!("weak:{n}"));
        let top = lattice.top().unwrap();
        let chances = ["2/7", "1", "1/1000000000000"];
        for p in &chances[..if n < 8 { 3 } else { 1 }] {
            let p = p.parse().unwrap();
            let plain = MarkovChain::new(ByDefinition(&lattice), p)
                .time(&top)
                .unwrap();
            let time = MarkovChain::new(&lattice, p).time(&top).unwrap();
            let (mean, variance) = (plain.mean(), plain.variance());
            assert!((time.mean() - mean).abs() <= 1e-12 * mean, "{n}, {p}");
            assert!(
                (time.variance() - variance).abs() <= 1e-12 * mean * mean,
                "{n}, {p}"
            );
        }
    }
}

#[test]
fn a_chain_too_large_for_its_memory_is_refused() {
    for name in ["weak:12", "weak:20"] {
        let lattice = named(name);
        let chain = MarkovChain::new(&lattice, "1/2".parse().unwrap());
        let time = chain.time(&lattice.top().unwrap());
        assert!(matches!(time, Err(ungar::game::Error::Limit(_))), "{name}");
    }
}

#[test]
fn a_long_chain_keeps_its_variance() {
    let lattice = ungar::families::Chain::new(1_000_000).unwrap();
    for (p, q) in [("0.999999999", 1e-9), ("0.99", 0.01)] {
        let time = MarkovChain::new(&lattice, p.parse().unwrap()).time(&999_999);
        let exact = 999_999.0 * q / ((1.0 - q) * (1.0f64 - q));
        assert!((time.unwrap().variance() / exact - 1.0).abs() < 1e-9, "{p}");
    }
}

/// From the top of Sₙ the moves are summed a block at a time, and by another formula.
#[test]
fn the_weak_order_keeps_its_variance() {
    let (lattice, scale) = (WeakOrder::new(7), 10u64.pow(12));
    let top = lattice.top().unwrap();
    for above in [1, 1000, scale / 3, scale - 1000, scale - 1] {
        let p = ungar::game::dynamics::Probability::new(above, scale).unwrap();
        let by_blocks = MarkovChain::new(&lattice, p).time(&top).unwrap();
        let listed = ExplicitLattice::from_subset(&lattice, |_| true, &Limits::new()).unwrap();
        let by_moves = MarkovChain::new(&listed, p).time(&top).unwrap();
        assert!(
            (by_blocks.mean() / by_moves.mean() - 1.0).abs() < 1e-12,
            "{p}"
        );
        assert!(
            (by_blocks.variance() / by_moves.variance() - 1.0).abs() < 1e-10,
            "{p}"
        );
    }
}

#[test]
fn floating_point_claims_no_digit_that_it_lacks() {
    let two = ungar::families::Chain::new(2).unwrap();
    let chances = MarkovChain::new(&two, "1/10".parse().unwrap()).time_distribution(&1, 8000);
    assert_eq!(chances.unwrap()[8000], 0.0);

    let (lattice, top) = (WeakOrder::new(4), "4321".parse().unwrap());
    let simulate = |p: &str, runs| {
        MarkovChain::new(&lattice, p.parse().unwrap())
            .simulate(&top, runs, 0)
            .unwrap()
    };
    let (nearly, surely) = (simulate("0.9999999", 1000), simulate("1", 1000));
    assert_eq!(
        (nearly.rounded(), nearly.settled_variance()),
        ((1.0, 0.001), None)
    );
    assert_eq!(
        (surely.rounded(), surely.settled_variance()),
        ((1.0, 0.0), Some(0.0))
    );
    // The variance is 404270/35721, or 11.317.
    assert_eq!(simulate("1/2", 5).settled_variance(), None);
    let variance = simulate("1/2", 100_000).settled_variance().unwrap();
    assert!([11.2, 11.3, 11.4].contains(&variance), "{variance}");
}
