//! Every element prints in a form that reads back as the same element.

use quickcheck::{Gen, QuickCheck};
use ungar::prelude::*;

/// Each family at its least size, and at one where numbers need two digits.
const SIZES: &[(&str, &[&str])] = &[
    (
        "weak",
        &[
            "0", "1", "9", "12", "A1", "B11", "D10", "E8", "H4", "I2(13)",
        ],
    ),
    ("tamari", &["0", "1", "12"]),
    ("young", &["0", "14"]),
    ("young-fibonacci", &["0", "11"]),
    ("rectangle", &["0x0", "3x13"]),
    ("skew", &["2/2", "12,11,3/10,1"]),
    ("shifted", &["0", "12"]),
    ("box", &["0x0x0", "1x1x12", "2x1x11", "3x2x12"]),
    ("roots", &["A1", "A11", "B10", "E8", "G2"]),
    ("chain", &["1", "120"]),
    ("boolean", &["0", "12"]),
    ("divisors", &["1", "720720"]),
    ("set-partitions", &["0", "1", "9", "12"]),
    ("noncrossing", &["0", "1", "13"]),
    ("dominance", &["0", "1", "22"]),
    ("m-tamari", &["1,1", "5,3"]),
    ("nu-tamari", &["E", "N", "ENEENNEN"]),
    ("cambrian", &["A1:1", "A11:bipartite", "F4:2,1,4,3"]),
    #[cfg(feature = "rulesets")]
    ("asm", &["1", "2", "13"]),
];

fn property(cases: u64, law: impl quickcheck::Testable) {
    (QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 2302))
        .tests(cases))
    .quickcheck(law);
}

#[track_caller]
fn assert_reads_back(lattice: &AnyLattice, x: &AnyElement) {
    let text = x.to_string();
    assert!(
        !text.is_empty() && !text.contains(char::is_control),
        "{lattice}: {text:?}"
    );
    for text in [
        lattice.label_like(x, &text),
        lattice.label_like(x, "[1]"),
        text,
    ] {
        assert_eq!(
            lattice.parse_element(&text).ok().as_ref(),
            Some(x),
            "{lattice}: {text}"
        );
    }
}

#[test]
fn in_every_family() {
    assert!(AnyLattice::families().eq(SIZES.iter().map(|&(family, _)| family)));
    fn law(choices: Vec<usize>, last: usize) {
        for (family, size) in SIZES
            .iter()
            .flat_map(|(f, sizes)| sizes.iter().map(move |s| (f, s)))
        {
            let lattice: AnyLattice = format!("{family}:{size}").parse().unwrap();
            let mut choices = choices.iter().chain([&last]).cycle();
            let mut pick = |mut all: Vec<AnyElement>| {
                let index = choices.next()?.checked_rem(all.len())?;
                Some(all.swap_remove(index))
            };
            let mut next = pick(lattice.maximal_elements());
            while let Some(x) = next {
                assert_reads_back(&lattice, &x);
                next = pick(lattice.lower_covers(&x));
            }
        }
    }
    property(6, law as fn(_, _));
}

#[test]
fn with_hostile_labels() {
    const PIECES: [&str; 20] = [
        "a", "b", ",", ", ", " ", "\"", "\\", "{", "}", "(", ")", "[", "-", "@", "\n", "\\n", "'",
        "\u{200b}", "é", "1",
    ];
    fn law(words: Vec<Vec<u8>>) {
        let label = |word: &Vec<u8>| {
            word.iter()
                .take(word.len() % 4)
                .map(|&i| PIECES[usize::from(i) % 20])
                .collect()
        };
        let mut labels: Vec<String> = words.iter().take(3).map(label).collect();
        // Labels that look like the written form of others, or of sets of them.
        let echoes = [
            labels.join(", "),
            format!("{{{}}}", labels.concat()),
            format!("{:?}", labels.concat()),
        ];
        labels.extend(echoes);
        labels.sort();
        labels.dedup();
        let ideals = Ideals::new(ExplicitPoset::new(labels.clone(), []).unwrap());
        let place = |x: &String| labels.binary_search(x);
        let chain =
            ExplicitLattice::from_order(labels.clone(), |x, y| place(x) <= place(y)).unwrap();
        for lattice in [AnyLattice::from(ideals), chain.into()] {
            for x in lattice.elements(&Limits::new()).unwrap() {
                assert_reads_back(&lattice, &x);
            }
        }
    }
    property(1500, law as fn(_));
}

#[test]
fn a_comma_in_a_label_needs_quotes_only_where_it_could_mislead() {
    let pairs = [("a", "x"), ("b", "y"), ("a, b", "z"), ("(1, 2)", "3,4")];
    let poset = ExplicitPoset::from_pairs(pairs.map(|(x, y)| (x.to_owned(), y.to_owned())));
    let lattice = AnyLattice::from(Ideals::new(poset.unwrap()));
    let covers = |text| {
        lattice
            .lower_covers(&lattice.parse_element(text).unwrap())
            .len()
    };
    let texts = [
        "{a, b}",
        "{b, a}",
        r#"{"a, b"}"#,
        "{(1, 2), a}",
        "{3,4}",
        "3,4",
        "-",
    ];
    assert_eq!(texts.map(covers), [2, 2, 1, 2, 1, 1, 0]);
    assert!(lattice.parse_element(r#"{"a, b}"#).is_err());
}
