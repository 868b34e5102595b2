//! The theorems on J(P), against plain search.

use ungar_game::Error;
use ungar_game::{
    Limits, Method, Outcome, Solver, Theory, deep_interval_outcome, solve, solve_ranked,
    throwaway_element,
};
use ungar_lattice::{
    ByDefinition, ExplicitPoset, Finite, Ideal, Ideals, Interval, MeetSemilattice, Poset,
};

use crate::random::property;

/// Returns J(P) for every poset on 0..n in which x < y only if x is the smaller number.
fn all_posets(n: usize) -> impl Iterator<Item = Ideals<usize>> {
    let pairs: Vec<_> = (0..n).flat_map(|y| (0..y).map(move |x| (x, y))).collect();
    (0..1u32 << pairs.len()).filter_map(move |chosen| {
        let picked = (0..pairs.len()).filter(|i| chosen >> i & 1 == 1);
        let poset = ExplicitPoset::new(0..n, picked.map(|i| pairs[i])).unwrap();
        (poset.covers().count() == chosen.count_ones() as usize).then(|| Ideals::new(poset))
    })
}

/// Checks the winner, the move and Lemma 4.1 at each ideal, and returns how many are unranked.
fn check_all_ideals(ideals: &Ideals<usize>) -> usize {
    let mut plain = Solver::for_lattice(ByDefinition(ideals));
    let mut fast = Solver::for_lattice(ideals);
    let mut unranked = 0;
    for x in ideals.elements(&Limits::new()).unwrap() {
        let outcome = plain.outcome(&x).unwrap().value();
        let solution = fast.solve(&x).unwrap();
        assert_eq!(solution.outcome(), outcome, "{ideals:?} {x:?}");
        assert_eq!(fast.outcome(&x).unwrap().value(), outcome);
        if let Some(y) = solution.winning_move() {
            assert!(
                plain.winning_moves(&x).unwrap().contains(y),
                "{ideals:?} {x:?}"
            );
        }
        match solve_ranked(ideals, &x) {
            Ok(by_name) => assert_eq!(by_name, solution),
            Err(_) => unranked += 1,
        }
        let corners = |x: &Ideal| ideals.generators(x).len();
        let spare = ideals
            .lower_covers(&x)
            .iter()
            .any(|y| corners(y) < corners(&x));
        assert_eq!(throwaway_element(ideals, &x).unwrap().is_some(), spare);
        assert!(!spare || outcome == Outcome::N);
    }
    unranked
}

#[test]
fn every_poset_of_up_to_six_elements_agrees_with_search() {
    let unranked = |n| {
        all_posets(n)
            .map(|ideals| check_all_ideals(&ideals))
            .sum::<usize>()
    };
    assert_eq!(unranked(4), 0);
    // Two posets on five elements have a 5-cycle of covers. They have 3 and 8 linear extensions.
    assert_eq!(unranked(5), 3 + 8);
    assert!(unranked(6) > 0);
}

#[test]
fn random_ranked_posets_agree_with_search() {
    fn agrees(ranks: Vec<u8>, coins: Vec<u8>) {
        let mut coins = coins.iter().cycle();
        let all = (0..ranks.len()).flat_map(|x| (0..ranks.len()).map(move |y| (x, y)));
        let covers = all
            .filter(|&(x, y)| ranks[x] % 5 + 1 == ranks[y] % 5)
            .filter(|_| coins.next().is_some_and(|coin| coin % 4 > 0));
        let poset = ExplicitPoset::new(0..ranks.len(), covers).unwrap();
        if poset.covers().count() + 3 >= ranks.len() {
            assert_eq!(check_all_ideals(&Ideals::new(poset)), 0);
        }
    }
    property(400, 15, agrees as fn(_, _));
}

#[test]
fn an_unranked_ideal_is_refused_by_name_and_searched_by_solve() {
    // All its maximal elements are good, and yet Atniss wins.
    let pairs = [(1, 3), (1, 4), (3, 5), (0, 2), (0, 5), (2, 4)];
    let ideals = Ideals::new(ExplicitPoset::from_pairs(pairs).unwrap());
    let top = ideals.top().unwrap();
    let error = solve_ranked(&ideals, &top).unwrap_err();
    assert!(matches!(error, Error::NotRanked { .. }), "{error}");
    let solution = solve(&ideals, &top).unwrap();
    assert_eq!(solution.method(), &Method::Search);
    assert_eq!(solution.outcome(), Outcome::N);
    // It is the ideal that must be ranked, not all of P.
    assert!(solve_ranked(&ideals, &ideals.generated_by(&[4, 3]).unwrap()).is_ok());
    let foreign = Ideal::from_iter([99]);
    assert!(matches!(
        solve_ranked(&ideals, &foreign),
        Err(Error::Lattice(_))
    ));
    assert!(throwaway_element(&ideals, &foreign).is_err());
    assert!(ideals.known_outcome(&foreign, &Limits::new()).is_ok());
}

#[test]
fn theorem_1_7_answers_exactly_under_its_hypothesis() {
    let (limits, mut deep) = (Limits::new(), 0);
    for ideals in all_posets(5) {
        let (poset, all) = (ideals.poset(), ideals.elements(&limits).unwrap());
        for delta in &all {
            let (interior, maximal) = (ideals.pop(delta), ideals.generators(delta));
            let above = |x: usize| {
                maximal
                    .iter()
                    .filter(move |m| poset.leq(&poset.labels()[x], m))
            };
            let is_witness = interior.iter().all(|x| above(x).count() >= 2);
            for (mu, lambda) in all.iter().flat_map(|mu| all.iter().map(move |l| (mu, l))) {
                let holds = is_witness && ideals.leq(mu, &interior) && ideals.leq(delta, lambda);
                let found = deep_interval_outcome(&ideals, mu, delta, lambda, &limits);
                assert_eq!(found.is_ok(), holds);
                if holds && !mu.is_empty() {
                    let interval = Interval::new(&ideals, mu.clone(), lambda.clone()).unwrap();
                    let searched = Solver::for_lattice(ByDefinition(interval)).outcome(lambda);
                    assert_eq!(found.unwrap().value(), searched.unwrap().value());
                    deep += 1;
                }
            }
        }
    }
    assert!(deep > 100);
}

#[test]
fn a_long_chain_is_solved_without_search() {
    let chain = Ideals::new(ExplicitPoset::from_pairs((0..200_000).map(|i| (i, i + 1))).unwrap());
    let solution = solve(&chain, &chain.top().unwrap()).unwrap();
    assert_eq!(solution.method(), &Method::theorem("ranked posets"));
    assert_eq!(solution.winning_move().map(Ideal::len), Some(200_000));
}
