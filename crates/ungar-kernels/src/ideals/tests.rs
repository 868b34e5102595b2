//! Both kernels against the plain recursion, on every extension that the heuristics propose.

use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};
use ungar_lattice::Hasse;
use ungar_limits::Limits;
use ungar_symbolic::{BigUint, Diagram};

use super::components::{components, restrict};
use super::extensions::{Direction, Rule, extension};
use super::sweep::Sweep;
use super::{IdealStatistic, frontier, general, order, ranked, signed_sum};

/// Endings of words, written backwards so that the next letter is the last.
type Endings = BTreeSet<Vec<u32>>;

/// The recursion of [`general`] on listed sets, with a layer for every element and no memory.
struct Reference<'a>(&'a Diagram);

impl Reference<'_> {
    fn up(&self, layer: usize, node: u32, set: &Endings) -> Endings {
        let Some(with) = self.0.child(layer, node, 1).filter(|_| !set.is_empty()) else {
            return set.clone();
        };
        let mut ups = [Endings::new(), self.up(layer + 1, with, &after(set, 1))];
        if let Some(without) = self.0.child(layer, node, 0) {
            ups[0] = self.up(layer + 1, without, &after(set, 0));
            ups[1].extend(self.up(layer + 1, with, &after(set, 0)));
        }
        join(ups)
    }

    fn solve(&self, layer: usize, node: u32, winning: &Endings) -> Endings {
        let Some(with) = self.0.child(layer, node, 1) else {
            return &Endings::from([vec![]]) - winning;
        };
        let solve_without = |without| self.solve(layer + 1, without, &after(winning, 0));
        let without = self
            .0
            .child(layer, node, 0)
            .map(solve_without)
            .unwrap_or_default();
        let winning = &after(winning, 1) | &self.up(layer + 1, with, &without);
        join([without, self.solve(layer + 1, with, &winning)])
    }
}

fn after(set: &Endings, letter: u32) -> Endings {
    set.iter()
        .filter_map(|ending| ending.strip_suffix(&[letter]).map(<[u32]>::to_vec))
        .collect()
}

fn join(parts: [Endings; 2]) -> Endings {
    let prefixed =
        |(letter, part): (u32, Endings)| part.into_iter().map(move |w| [w, vec![letter]].concat());
    (0..).zip(parts).flat_map(prefixed).collect()
}

/// Returns the components of a random poset, ranked if `levels` is given.
fn random_components(g: &mut Gen, len: usize, levels: Option<usize>) -> Vec<Hasse> {
    let density = *g.choose(&[40, 70, 110, 170]).unwrap();
    let level = |x: usize| levels.map(|levels| x * levels / len);
    let pairs = (0..len).flat_map(|y| (0..y).map(move |x| (x, y)));
    let allowed = pairs.filter(|&(x, y)| level(x).map(|level| level + 1) == level(y));
    let poset = Hasse::new(len, allowed.filter(|_| u8::arbitrary(g) < density)).unwrap();
    components(&poset)
        .map(|members| restrict(&poset, &members, &mut vec![0; len]))
        .collect()
}

fn sweeps(poset: &Hasse, seed: u64) -> impl Iterator<Item = Sweep<'_>> {
    let rules = [Rule::Depth, Rule::Greedy].into_iter();
    let kinds = rules.flat_map(|rule| [(rule, Direction::Down), (rule, Direction::Up)]);
    kinds.map(move |(rule, direction)| Sweep::new(poset, extension(poset, rule, direction, seed)))
}

fn chosen(poset: &Hasse) -> (Sweep<'_>, Diagram) {
    let limits = &Limits::new();
    let chosen = order::choose(poset, limits).unwrap();
    chosen.with_ideals(limits).unwrap()
}

fn product_of_chains(sides: &[usize]) -> Hasse {
    let (len, mut stride, mut pairs) = (sides.iter().product(), 1, Vec::new());
    for &side in sides {
        pairs.extend(
            (0..len)
                .filter(|x| x / stride % side > 0)
                .map(|x| (x - stride, x)),
        );
        stride *= side;
    }
    Hasse::new(len, pairs).unwrap()
}

#[test]
fn the_general_kernel_agrees_with_the_plain_recursion() {
    let (g, limits) = (&mut Gen::from_size_and_seed(100, 1), Limits::new());
    for round in 0..120 {
        for poset in random_components(g, 1 + round % 12, None) {
            for sweep in sweeps(&poset, round as u64) {
                assert_eq!(BTreeSet::from_iter(sweep.order()).len(), poset.len());
                assert!((0..poset.len()).all(|x| sweep.lower_covers(x).all(|y| y > x)));
                let (ideals, states) = frontier::ideals(&sweep, u64::MAX, &limits)
                    .unwrap()
                    .unwrap();
                assert_eq!(states, ideals.widths().sum::<usize>() as u64);
                assert!(sweep.states_at_least() <= states);
                let eeta = general::eeta_wins(&ideals, &limits).unwrap();
                let backwards = eeta.words().map(|word| word.into_iter().rev().collect());
                let expected = Reference(&ideals).solve(0, 0, &Endings::new());
                assert_eq!(Endings::from_iter(backwards), expected, "{poset:?}");
            }
        }
    }
}

fn assert_methods_agree(sweep: &Sweep, ideals: &Diagram, limits: &Limits) {
    assert!(sweep.poset().ranks().is_ok());
    let by_theorem = ranked::eeta_wins(sweep, ideals, limits).unwrap();
    assert_eq!(
        by_theorem,
        general::eeta_wins(ideals, limits).unwrap(),
        "{:?}",
        sweep.poset()
    );
    for by in [
        None,
        Some(IdealStatistic::Members),
        Some(IdealStatistic::MaximalElements),
    ] {
        let statistic = |layer, node, letter| {
            let gain = match by {
                None => false,
                Some(IdealStatistic::Members) => true,
                Some(IdealStatistic::MaximalElements) => ideals.child(layer, node, 0).is_some(),
            };
            let next = ideals.child(layer, node, letter).unwrap_or(0);
            (next, letter * u32::from(gain))
        };
        let expected =
            [ideals, &by_theorem].map(|set| set.distribution(statistic, limits).unwrap());
        let summed = signed_sum::count(sweep, by, limits).unwrap();
        assert_eq!(trimmed(summed), trimmed(expected), "{:?}", sweep.poset());
    }
}

/// Drops the zeros at the end of each list of counts.
fn trimmed(counts: [Vec<BigUint>; 2]) -> [Vec<BigUint>; 2] {
    counts.map(|mut counts| {
        while counts.pop_if(|count| *count == BigUint::ZERO).is_some() {}
        counts
    })
}

#[test]
fn the_signed_sum_takes_long_numbers_and_wide_frontiers() {
    let limits = Limits::new().with_threads(3);
    // A fence, with counts of 200 bits; a long box; and four elements above 140.
    let fence = (0..149).flat_map(|i| [(i, 150 + i), (i + 1, 150 + i)]);
    let wide = (0..140).flat_map(|i| [(i, 140), (i, 141), (i, 142 + i / 70)]);
    let long = product_of_chains(&[2, 3, 60]);
    for poset in [Hasse::new(299, fence).unwrap(), long] {
        let (sweep, ideals) = chosen(&poset);
        assert_methods_agree(&sweep, &ideals, &limits);
    }
    let poset = Hasse::new(144, wide).unwrap();
    let sweep = Sweep::new(&poset, (0..144).rev().collect());
    let built = frontier::ideals(&sweep, u64::MAX, &limits).unwrap();
    assert_methods_agree(&sweep, &built.unwrap().0, &limits);
}

#[test]
fn the_methods_agree_on_ranked_posets() {
    let limits = Limits::new().with_threads(2);
    let g = &mut Gen::from_size_and_seed(100, 2);
    let random = (0..400).flat_map(|i| random_components(g, 2 + i % 23, Some(2 + i % 7)));
    let boxes = [&[4, 4, 4][..], &[2, 3, 9], &[2; 5], &[2, 2, 3, 3]].map(product_of_chains);
    for (seed, poset) in (0..).zip(random.chain(boxes)) {
        for sweep in sweeps(&poset, seed) {
            let (ideals, _) = frontier::ideals(&sweep, u64::MAX, &limits)
                .unwrap()
                .unwrap();
            assert_methods_agree(&sweep, &ideals, &limits);
        }
    }
}

#[test]
#[ignore = "the general method needs about a minute and 1 GB"]
fn the_methods_agree_on_large_boxes() {
    let limits = Limits::new();
    for poset in [[5, 6, 6], [6, 6, 6]].map(|sides| product_of_chains(&sides)) {
        let (sweep, ideals) = chosen(&poset);
        assert_methods_agree(&sweep, &ideals, &limits);
    }
}

#[test]
fn a_box_too_large_for_the_race_is_still_taken_slice_by_slice() {
    let poset = product_of_chains(&[8, 8, 8]);
    let chosen = order::choose(&poset, &Limits::new()).unwrap();
    assert!(chosen.ideals.is_none());
    let one_slice = |axis: u32| {
        let heights = chosen.sweep.order().iter().map(|x| x >> (3 * axis) & 7);
        heights.rev().is_sorted()
    };
    assert!((0..3).any(one_slice));
}

#[test]
fn the_theorem_needs_a_rank_function() {
    let poset = Hasse::new(6, [(1, 3), (1, 4), (3, 5), (0, 2), (0, 5), (2, 4)]).unwrap();
    let limits = Limits::new();
    let (sweep, ideals) = chosen(&poset);
    assert!(poset.ranks().is_err());
    assert_ne!(
        ranked::eeta_wins(&sweep, &ideals, &limits),
        general::eeta_wins(&ideals, &limits)
    );
}

#[test]
fn collecting_garbage_changes_nothing() {
    let limits = Limits::new();
    // With no room, garbage is collected whenever memory use has grown.
    for (sides, room) in [([3, 3, 4], 0), ([4, 5, 5], 1 << 20)] {
        let (_, ideals) = chosen(&product_of_chains(&sides));
        let collected = general::eeta_wins_in(room, &ideals, &limits).unwrap();
        assert_eq!(collected, general::eeta_wins(&ideals, &limits).unwrap());
    }
}
