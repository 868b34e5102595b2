//! Avoiders of consecutive patterns, and the bounds on the weak order.

use std::collections::HashSet;

use ungar_enum::patterns::{Avoiders, atniss_patterns, weak_order_bounds};
use ungar_enum::{BigUint, Error, GrowthEstimate, LimitError, Limits, Sequence};

use crate::check;

/// The Eeta wins in S₀ to S₁₈, as the manual publishes them.
#[rustfmt::skip]
const EETA_WINS: [u64; 19] = [
    1, 1, 1, 3, 7, 29, 115, 610, 3485, 22593, 166431, 1301974, 11536584, 107141241, 1099725472,
    11874861859, 138382268964, 1702227872608, 22237555577548,
];

/// Lists Sₙ in lexicographic order.
fn permutations(n: u8) -> Vec<Vec<u8>> {
    let Some(rest) = n.checked_sub(1).map(permutations) else {
        return vec![vec![]];
    };
    let after = |first: u8, w: &[u8]| {
        let raised = w.iter().map(|&x| x + u8::from(x >= first));
        [first].into_iter().chain(raised).collect()
    };
    (1..=n)
        .flat_map(|first| rest.iter().map(move |w| after(first, w)))
        .collect()
}

fn standardise<T: Ord>(block: &[T]) -> Vec<u8> {
    block
        .iter()
        .map(|x| block.iter().filter(|&y| y <= x).count() as u8)
        .collect()
}

fn contains_any(w: &[u8], patterns: &[Vec<u8>]) -> bool {
    patterns
        .iter()
        .any(|p| w.windows(p.len()).any(|block| standardise(block) == *p))
}

/// Turns arbitrary lists into patterns of two to six letters.
fn patterns_from(lists: &[(u8, [u8; 6])]) -> Vec<Vec<u8>> {
    let pattern = |(length, keys): &(u8, [u8; 6])| {
        let length = [2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6][usize::from(length % 11)];
        standardise(&keys.iter().zip(0..length).collect::<Vec<_>>())
    };
    lists.iter().take(5).map(pattern).collect()
}

#[test]
fn tabulated_avoiders_have_their_counts() {
    let rows: Vec<_> = include_str!("../data/avoiders.tsv")
        .lines()
        .skip(2)
        .collect();
    assert_eq!(rows.len(), 4);
    for (patterns, expected) in rows.iter().map(|row| row.split_once('\t').unwrap()) {
        let terms = patterns
            .parse::<Avoiders>()
            .unwrap()
            .terms_through(14, &Limits::new());
        let terms: Vec<String> = terms.unwrap()[1..].iter().map(BigUint::to_string).collect();
        assert_eq!(terms.join(","), expected, "{patterns}");
    }
}

#[test]
fn random_patterns_agree_with_listing() {
    fn property(lists: Vec<(u8, [u8; 6])>) -> bool {
        let patterns = patterns_from(&lists);
        let terms = Avoiders::new(&patterns)
            .unwrap()
            .terms_through(7, &Limits::new())
            .unwrap();
        [0, 1, 4, 7].into_iter().all(|n| {
            let listed = permutations(n)
                .into_iter()
                .filter(|w| !contains_any(w, &patterns));
            terms[usize::from(n)] == listed.count().into()
        })
    }
    check(property as fn(_) -> _);
}

#[test]
fn long_counts_agree_with_the_cluster_method_and_with_factorials() {
    let limits = &Limits::new();
    let count = |text: &str, n| text.parse::<Avoiders>()?.terms_through(n, limits);
    assert_eq!(
        count("1324", 70),
        Sequence::Avoid1324.terms_through(70, limits)
    );
    let b = "1324,14325,154326,1654327,17654328,187654329";
    assert_eq!(count(b, 9), Sequence::AvoidB.terms_through(9, limits));
    let nothing = Avoiders::new([[0u8; 0]; 0]).unwrap();
    assert_eq!(
        nothing.terms_through(60, limits),
        Sequence::AvoidB.totals_through(60, limits)
    );
    assert_eq!(count("1", 2).unwrap(), [1u8, 0, 0].map(Into::into));
}

#[test]
fn bounds_from_few_letters_hold_for_many() {
    fn property(lists: Vec<(u8, [u8; 6])>, m: u8) -> bool {
        let (avoiders, limits) = (Avoiders::new(patterns_from(&lists)).unwrap(), Limits::new());
        let bounds = avoiders
            .growth_bounds(usize::from(m % 12), &limits)
            .unwrap();
        let terms = avoiders.terms_through(18, &limits).unwrap();
        terms
            .iter()
            .enumerate()
            .all(|(n, term)| bounds.at(n).unwrap().contains(term))
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn rates_close_in_on_known_constants() {
    let limits = &Limits::new();
    let tau = std::f64::consts::TAU;
    let by_clusters = Sequence::Avoid1324.growth_estimate().unwrap();
    // The exponential generating function for 123 has its first pole at 2π/√27.
    for (patterns, rate) in [("123", 27f64.sqrt() / tau), ("1324", by_clusters.rate())] {
        let avoiders: Avoiders = patterns.parse().unwrap();
        let rates = avoiders.growth_bounds(40, limits).unwrap().rates();
        assert!(
            rates.contains(&rate) && rates.end() - rates.start() < 3e-6,
            "{rates:?}"
        );
    }
    let estimate = |text: &str| {
        let terms = text.parse::<Avoiders>().unwrap().terms_through(40, limits);
        GrowthEstimate::from_terms(&terms.unwrap())
    };
    assert!((estimate("1324").unwrap().constant() - by_clusters.constant()).abs() < 1e-8);
    assert!((estimate("123,321").unwrap().rate() - 4.0 / tau).abs() < 1e-9);
    // These number 2ⁿ⁻¹, and 0.
    assert_eq!((estimate("132,231"), estimate("12,21")), (None, None));
}

#[test]
fn no_eeta_win_contains_a_proved_pattern() {
    let proved = atniss_patterns(8, &Limits::new()).unwrap();
    let of_length = |k| proved.patterns().iter().filter(|p| p.len() == k).count();
    assert_eq!([4, 5, 6, 7, 8].map(of_length), [1, 1, 11, 69, 370]);
    let proved: HashSet<&Vec<u8>> = proved.patterns().iter().collect();

    // A move lowers a permutation in lexicographic order, so an Eeta win comes before all the
    // permutations that can move to it: one for each set of its ascents.
    let (mut atniss_wins, mut eeta_wins) = (HashSet::new(), 0);
    for w in permutations(9) {
        if atniss_wins.remove(&w) {
            continue;
        }
        eeta_wins += 1;
        assert!(
            (4..=8)
                .flat_map(|k| w.windows(k))
                .all(|b| !proved.contains(&standardise(b)))
        );
        let ascents: usize = (0..8).filter(|&i| w[i] < w[i + 1]).map(|i| 1 << i).sum();
        for chosen in (1..256).filter(|chosen| chosen & !ascents == 0) {
            let (mut x, mut start) = (w.clone(), 0);
            for end in (0..9).filter(|end| chosen >> end & 1 == 0) {
                x[start..=end].reverse();
                start = end + 1;
            }
            atniss_wins.insert(x);
        }
    }
    assert_eq!(eeta_wins, EETA_WINS[9]);
}

#[test]
fn the_bounds_hold_at_every_published_count() {
    for (length, m) in [(0, 0), (4, 5), (6, 20), (7, 16)] {
        let bounds = weak_order_bounds(length, m, &Limits::new()).unwrap();
        for (n, count) in EETA_WINS.into_iter().enumerate() {
            assert!(
                bounds.at(n).unwrap().contains(&count.into()),
                "{bounds} at {n}"
            );
        }
        assert_eq!(bounds.lower().1.to_string(), "24663/40000");
    }
}

#[test]
fn malformed_patterns_and_huge_jobs_are_refused() {
    for text in [
        "", " , ", "1,3,2,4", "1224", "013", "12a", "１２", "1324,-1",
    ] {
        assert!(
            matches!(text.parse::<Avoiders>(), Err(Error::NotAPattern { .. })),
            "{text}"
        );
    }
    assert!(matches!(
        Avoiders::new([[]]),
        Err(Error::NotAPattern { .. })
    ));
    assert!(matches!(
        "1234567891".parse::<Avoiders>(),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        atniss_patterns(10, &Limits::new()),
        Err(Error::TooLarge { .. })
    ));
    assert_eq!("{132; 21\n}".parse(), Avoiders::new([[2, 1]]));

    let avoiders: Avoiders = "258147369".parse().unwrap();
    let limits = &Limits::new();
    assert!(matches!(
        avoiders.terms_through(1001, limits),
        Err(Error::TooLarge { .. })
    ));
    let is_memory = |error| matches!(error, Error::Limit(LimitError::Memory { .. }));
    assert!(is_memory(avoiders.terms_through(1000, limits).unwrap_err()));
    assert!(is_memory(avoiders.growth_bounds(1000, limits).unwrap_err()));
}
