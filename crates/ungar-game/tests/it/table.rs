//! Tables of J(P), against plain search and known counts.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use quickcheck::Gen;
use ungar_game::{
    BigUint, CancelToken, Error, LimitError, Limits, Method, Player, Scope, Solver, Statistic,
    Table, Tabulate, Theory, census,
};
use ungar_lattice::{ExplicitPoset, Finite, Ideal, Ideals, Interval, MeetSemilattice, Poset};

use crate::posets::{RandomIdeals, box_covers, box_ideals, ideals, macmahon, shuffle};
use crate::random::property;

fn table(lattice: Ideals<usize>) -> Table<Ideals<usize>> {
    Table::new(lattice, &Limits::new()).unwrap()
}

fn set(ideals: impl IntoIterator<Item = Ideal>) -> HashSet<Ideal> {
    ideals.into_iter().collect()
}

/// A 4×4×4 box with a short cut from its bottom to a new top, so that it has no rank function.
fn unranked_box() -> Ideals<usize> {
    ideals(
        66,
        box_covers(&[4, 4, 4])
            .into_iter()
            .chain([(0, 64), (64, 65), (63, 65)]),
    )
}

#[test]
fn every_position_agrees_with_search() {
    fn law(RandomIdeals(lattice): RandomIdeals) {
        let table = table(lattice.clone());
        let mut search = Solver::for_lattice(&lattice).without_shortcuts();
        for x in lattice.elements(&Limits::new()).unwrap() {
            let expected = search.winning_moves(&x).unwrap();
            let (moves, solution) = (table.winning_moves(&x).unwrap(), table.solve(&x).unwrap());
            assert_eq!(
                table.winner(&x).unwrap() == Player::Eeta,
                expected.is_empty()
            );
            assert_eq!(solution.winning_move(), moves.first());
            assert_eq!((moves.len(), set(moves)), (expected.len(), set(expected)));
        }
    }
    property(200, 10, law as fn(_));
}

#[test]
fn counts_and_listings_agree_with_search() {
    fn law(RandomIdeals(lattice): RandomIdeals) {
        let table = table(lattice.clone());
        let search = Solver::for_lattice(&lattice).without_shortcuts();
        let listed: Vec<_> = table.eeta_wins().collect();
        assert_eq!(table.census().eeta(), &BigUint::from(listed.len()));
        assert_eq!(
            table.census().elements(),
            search.census().unwrap().elements()
        );
        assert_eq!(set(listed.clone()), set(search.eeta_wins().unwrap()));
        assert!(
            listed
                .windows(2)
                .all(|pair| !lattice.leq(&pair[1], &pair[0]))
        );
        for statistic in [Statistic::Rank, Statistic::Descents] {
            let (fast, slow) = (
                table.census_by(statistic).unwrap(),
                search.census_by(statistic).unwrap(),
            );
            assert_eq!(
                (fast.elements(), fast.eeta()),
                (slow.elements(), slow.eeta())
            );
            let value_of = |x: &Ideal| match statistic {
                Statistic::Rank => x.len(),
                _ => lattice.lower_covers(x).len(),
            };
            for value in (0..=fast.eeta().len()).chain([usize::MAX]) {
                let expected = listed.iter().filter(|x| value_of(x) == value).cloned();
                assert!(table.eeta_wins_with(statistic, value).unwrap().eq(expected));
            }
        }
        table.verify(20, 1).unwrap();
    }
    property(150, 16, law as fn(_));
}

#[test]
fn the_method_says_whether_a_theorem_was_used() {
    assert_eq!(
        census(&box_ideals(&[3, 3, 3])).unwrap().method(),
        &Method::Diagram
    );
    assert_eq!(table(unranked_box()).method(), Method::Diagram);
    let large = table(box_ideals(&[4, 5, 5]));
    assert_eq!(
        large.method().to_string(),
        "theorem: ranked posets, as a diagram"
    );
    assert_eq!(large.census().eeta(), &BigUint::from(510_457u32));
    large.verify(300, 1).unwrap();
}

#[test]
fn a_count_without_a_table_agrees_with_the_table() {
    // Two wide ranked components, one that is not ranked, and a lone element.
    let shifted = |by| {
        box_covers(&[4, 5, 5])
            .into_iter()
            .map(move |(x, y)| (x + by, y + by))
    };
    let pentagon = [(200, 201), (201, 202), (202, 204), (200, 203), (203, 204)];
    let lattice = ideals(206, shifted(0).chain(shifted(100)).chain(pentagon));
    let top = lattice.generated_by(&[98, 94, 79, 150, 204]).unwrap();
    let below = Interval::below(&lattice, top).unwrap();
    fn agree<L: Tabulate>(lattice: impl Into<Scope<L>> + Theory + Finite + Clone) {
        let table = Table::<L>::new(lattice.clone(), &Limits::new()).unwrap();
        let solver = Solver::for_lattice(lattice);
        assert_eq!(solver.census().unwrap(), table.census());
        for statistic in [Statistic::Rank, Statistic::Descents] {
            assert_eq!(solver.census_by(statistic), table.census_by(statistic));
        }
    }
    agree(&lattice);
    agree(below);
}

#[test]
fn a_count_without_a_table_keeps_its_limits() {
    let count = |sides, limits| box_ideals(sides).words()?.count(None, None, &limits);
    let small = || Limits::new().with_memory(8 << 20);
    assert!(count(&[6, 6, 6], small()).is_ok());
    assert!(Table::new(box_ideals(&[6, 6, 6]), &small()).is_err());
    assert!(matches!(
        count(&[9, 9, 9], small()),
        Err(ungar_game::Error::Limit(_))
    ));
}

#[test]
fn boxes_without_a_rank_function_are_solved() {
    let lattice = ideals(
        29,
        box_covers(&[3, 3, 3])
            .into_iter()
            .chain([(0, 27), (27, 28), (26, 28)]),
    );
    let searched = Solver::for_lattice(&lattice)
        .without_shortcuts()
        .census()
        .unwrap();
    assert_eq!(census(&lattice).unwrap().eeta(), searched.eeta());
    table(unranked_box()).verify(500, 1).unwrap();
}

#[test]
fn labels_do_not_change_the_size_of_the_diagram() {
    let g = &mut Gen::from_size_and_seed(1 << 20, 5);
    for sides in [
        &[4, 4, 4][..],
        &[3, 3, 14],
        &[3, 4, 7],
        &[2, 2, 3, 6],
        &[8, 25],
    ] {
        let tidy = table(box_ideals(sides));
        for _ in 0..3 {
            let mut labels: Vec<usize> = (0..sides.iter().product()).collect();
            let mut pairs = box_covers(sides);
            shuffle(&mut labels, g);
            shuffle(&mut pairs, g);
            let pairs = pairs.into_iter().map(|(x, y)| (labels[x], labels[y]));
            let shuffled = table(Ideals::new(ExplicitPoset::from_pairs(pairs).unwrap()));
            assert_eq!(shuffled.census().eeta(), tidy.census().eeta());
            assert!(
                shuffled.node_count() * 4 <= tidy.node_count() * 5,
                "{sides:?}"
            );
        }
    }
}

#[test]
fn samples_are_uniform_and_repeatable() {
    let table = table(box_ideals(&[2, 3, 3]));
    let mut tally: HashMap<_, _> = table.eeta_wins().map(|x| (x, 0)).collect();
    table
        .sample(9)
        .unwrap()
        .take(53 * 200)
        .for_each(|x| *tally.get_mut(&x).unwrap() += 1);
    assert!(tally.len() == 53 && tally.values().all(|count| (140..260).contains(count)));
    let draw = |seed| Vec::from_iter(table.sample(seed).unwrap().take(10));
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
}

#[test]
fn tall_posets_need_no_deep_stack() {
    let chain = table(box_ideals(&[50_000]));
    assert_eq!(
        chain.census().to_string(),
        "25001 Eeta wins among 50001 elements"
    );
    let tower = table(box_ideals(&[2, 3, 800]));
    assert_eq!(tower.census().elements(), &macmahon([2, 3, 800]));
    tower.verify(10, 1).unwrap();
}

#[test]
fn components_multiply() {
    // Each component is a chain of two elements, with two Eeta wins among its three ideals.
    let table = table(ideals(6000, (0..3000).map(|i| (2 * i, 2 * i + 1))));
    let power = |base: u8| BigUint::from(base).pow(3000);
    assert_eq!(
        (table.census().eeta(), table.census().elements()),
        (&power(2), &power(3))
    );
    table.verify(3, 1).unwrap();
}

#[test]
fn a_winning_move_is_found_among_astronomically_many() {
    let table = table(ideals(500, []));
    let top = table.lattice().top().unwrap();
    assert_eq!(
        table.winning_moves(&top).unwrap(),
        [table.lattice().bottom()]
    );
}

#[test]
fn a_set_that_is_no_ideal_is_refused() {
    let table = table(box_ideals(&[3]));
    for stranger in [Ideal::from_iter([1]), Ideal::from_iter([0, 1, 2, 3])] {
        assert!(matches!(table.winner(&stranger), Err(Error::Lattice(_))));
        assert!(matches!(table.solve(&stranger), Err(Error::Lattice(_))));
        assert!(matches!(
            table.winning_moves(&stranger),
            Err(Error::Lattice(_))
        ));
    }
}

#[test]
fn a_job_that_cannot_fit_names_the_whole_limit() {
    let refusal =
        |lattice, bytes| Table::new(lattice, &Limits::new().with_memory(bytes)).unwrap_err();
    let over = |limit| format!("the job needs more than the memory limit of {limit}");
    assert_eq!(
        refusal(box_ideals(&[30, 30, 30]), 1 << 36).to_string(),
        over("64 GiB")
    );
    assert_eq!(
        refusal(box_ideals(&[5, 5, 5]), 1 << 20).to_string(),
        over("1 MiB")
    );
    assert_eq!(
        refusal(unranked_box(), 1 << 18).to_string(),
        over("256 KiB")
    );
}

#[test]
fn progress_runs_through_the_poset_and_can_cancel() {
    for (lattice, len) in [
        (box_ideals(&[4, 4, 5]), 80),
        (unranked_box(), 66),
        (ideals(9, []), 9),
    ] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&seen);
        let limits = Limits::new().with_progress(move |progress| {
            if progress.stage() == "poset elements solved" {
                assert_eq!(progress.total(), Some(len));
                log.lock().unwrap().push(progress.done());
            }
        });
        Table::new(&lattice, &limits).unwrap();
        assert_eq!(*seen.lock().unwrap(), Vec::from_iter(1..=len));

        let token = CancelToken::new();
        let limits = Limits::new()
            .with_cancel(token.clone())
            .with_progress(move |progress| {
                if progress.stage() == "poset elements solved" {
                    token.cancel();
                }
            });
        assert_eq!(
            Table::new(&lattice, &limits).unwrap_err(),
            Error::Limit(LimitError::Cancelled)
        );
    }
}

#[test]
#[ignore = "takes minutes and 1 GB"]
fn large_boxes_pass_the_independent_check() {
    let boxes = [
        ([5, 6, 6], 336_975_330u64, 100_000),
        ([6, 6, 6], 4_718_140_728, 1_000_000),
        ([7, 7, 7], 16_507_605_435_610, 10_000),
    ];
    for (sides, eeta, samples) in boxes {
        let table = table(box_ideals(&sides));
        assert_eq!(table.census().elements(), &macmahon(sides));
        assert_eq!(table.census().eeta(), &BigUint::from(eeta));
        table.verify(samples, 1).unwrap();
    }
}
