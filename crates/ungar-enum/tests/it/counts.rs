//! The counts, against independent tables and against listing what they count.

use ungar_enum::{BigUint, Limits, Sequence, binomial, rectangle_eeta_wins, rectangle_table};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(2).map(|row| row.split('\t').collect())
}

fn small(terms: Vec<BigUint>) -> Vec<u64> {
    terms.iter().map(|t| t.try_into().unwrap()).collect()
}

#[test]
fn every_tabulated_lattice_has_its_counts() {
    let limits = &Limits::new();
    let table = rectangle_table(7, 7, limits).unwrap();
    let mut checked = 0;
    for row in rows(include_str!("../data/counts.tsv")) {
        let (family, size) = row[0].split_once(':').unwrap();
        let (total, wins) = if let Some((a, b)) = size.split_once('x') {
            let (a, b): (usize, usize) = (a.parse().unwrap(), b.parse().unwrap());
            assert_eq!(table[a][b].to_string(), row[2]);
            (
                binomial(a + b, a, limits),
                rectangle_eeta_wins(a, b, limits),
            )
        } else {
            let sequence: Sequence = family.replace("roots", "roots-a").parse().unwrap();
            let n = size.trim_start_matches('A').parse().unwrap();
            (sequence.total(n, limits), sequence.term(n, limits))
        };
        let found = [total, wins].map(|count| count.unwrap().to_string());
        assert_eq!(found, row[1..3], "{}", row[0]);
        checked += 1;
    }
    assert_eq!(checked, 49 + 40 + 14 + 40);
}

#[test]
fn every_tabulated_rank_has_its_counts() {
    let limits = &Limits::new();
    let mut checked = 0;
    for row in rows(include_str!("../data/counts-by-rank.tsv")) {
        let (sequence, n): (Sequence, usize) = (row[0].parse().unwrap(), row[1].parse().unwrap());
        let found = [sequence.total(n, limits), sequence.term(n, limits)];
        assert_eq!(found.map(|c| c.unwrap().to_string()), row[2..], "{row:?}");
        checked += 1;
    }
    assert_eq!(checked, 19 + 31);
}

#[test]
fn a_list_has_the_term_for_n_at_index_n() {
    let limits = &Limits::new();
    for &sequence in Sequence::ALL {
        for n in [0, 1, 2, 3, 31, 32, 33, 127, 128, 129, 150] {
            let terms = sequence.terms_through(n, limits).unwrap();
            let totals = sequence.totals_through(n, limits).unwrap();
            assert_eq!((terms.len(), totals.len()), (n + 1, n + 1));
            assert_eq!(terms[0], 1u8.into());
            assert_eq!(terms[n], sequence.term(n, limits).unwrap());
            assert_eq!(totals[n], sequence.total(n, limits).unwrap());
        }
    }
}

/// Counts the ways to finish `word` with the `unused` letters, avoiding the patterns of B that
/// have at most `longest` letters.
fn avoiders(word: &mut Vec<u32>, unused: u32, longest: usize) -> u64 {
    let ends_in_pattern = (4..=longest.min(word.len())).any(|m| {
        let factor = &word[word.len() - m..];
        let run = &factor[1..m - 1];
        run.is_sorted_by(|a, b| a > b) && factor[0] < run[m - 3] && run[0] < factor[m - 1]
    });
    if ends_in_pattern || unused == 0 {
        return u64::from(!ends_in_pattern);
    }
    let letters = (0..=unused.ilog2()).filter(|letter| unused >> letter & 1 == 1);
    letters
        .map(|letter| {
            word.push(letter);
            let count = avoiders(word, unused ^ 1 << letter, longest);
            word.pop();
            count
        })
        .sum()
}

#[test]
fn avoiders_agree_with_listing_permutations() {
    for (sequence, longest) in [(Sequence::Avoid1324, 4), (Sequence::AvoidB, usize::MAX)] {
        let listed = (0..=10).map(|n| avoiders(&mut Vec::new(), (1 << n) - 1, longest));
        let counted = small(sequence.terms_through(10, &Limits::new()).unwrap());
        assert_eq!(counted, listed.collect::<Vec<_>>());
    }
}

/// Counts the ways to add `cells` in parts above `largest`, with no (odd, odd) corner.
fn partitions_without_odd_corner(cells: usize, largest: usize) -> u64 {
    let choices = (largest + 1..=cells).flat_map(|p| (1..=cells / p).map(move |m| (p, m)));
    let allowed = choices.filter(|(part, copies)| ((part - largest) * copies).is_multiple_of(2));
    let rest = allowed.map(|(p, m)| partitions_without_odd_corner(cells - p * m, p));
    u64::from(cells == 0) + rest.sum::<u64>()
}

#[test]
fn young_agrees_with_listing_by_theorem_1_5() {
    let listed: Vec<u64> = (0..=80)
        .map(|n| partitions_without_odd_corner(n, 0))
        .collect();
    let counted = Sequence::Young.terms_through(80, &Limits::new()).unwrap();
    assert_eq!(small(counted), listed);
}

#[test]
fn rectangles_are_symmetric_and_may_be_empty() {
    let limits = &Limits::new();
    let table = rectangle_table(9, 30, limits).unwrap();
    for (a, row) in table.iter().enumerate() {
        for (b, count) in row.iter().enumerate() {
            assert_eq!(rectangle_eeta_wins(b, a, limits).as_ref(), Ok(count));
        }
    }
    assert_eq!(rectangle_eeta_wins(0, usize::MAX, limits), Ok(1u8.into()));
    assert_eq!(binomial(3, 4, limits), Ok(BigUint::ZERO));
}

#[test]
#[ignore = "runs two recurrences for 100,000 steps"]
fn term_100_000_has_the_known_residue() {
    for (sequence, residue) in [
        (Sequence::RootsA, 504104043u32),
        (Sequence::Tamari, 672904374),
    ] {
        let term = sequence.term(100_000, &Limits::new()).unwrap();
        assert_eq!(term % 1_000_000_007u32, residue.into());
    }
}
