//! An `AnyLattice` behaves as the lattice that it stands for.

use std::collections::HashSet;

use ungar::families;
use ungar::game::Error;
use ungar::prelude::*;

const SMALL: &[&str] = &[
    "weak:4",
    "weak:B3",
    "tamari:5",
    "young:6",
    "young-fibonacci:5",
    "rectangle:3x3",
    "skew:4,3,2/2,1",
    "shifted:4",
    "box:2x2x2",
    "roots:B3",
    "chain:6",
    "boolean:3",
    "divisors:360",
    "set-partitions:4",
    "noncrossing:4",
    "dominance:7",
    "m-tamari:3,2",
    "nu-tamari:ENEENN",
    "cambrian:B3:2,1,3",
    "cambrian:I2(5):bipartite",
    #[cfg(feature = "rulesets")]
    "asm:4",
];

fn named(name: &str) -> AnyLattice {
    name.parse().unwrap()
}

fn small() -> impl Iterator<Item = AnyLattice> {
    let pairs = [("a", "b"), ("a", "c, d"), ("b", "e"), ("c, d", "e")];
    let poset = ExplicitPoset::from_pairs(pairs.map(|(x, y)| (x.to_owned(), y.to_owned())));
    let poset = poset.unwrap();
    let lattice = ExplicitLattice::new(poset.clone(), &Limits::new()).unwrap();
    (SMALL.iter().map(|name| named(name)))
        .chain([lattice.into(), Ideals::new(poset).into()])
        .chain(
            [("weak:5", "35142"), ("box:2x2x3", "3,1;2")].map(|(name, top)| {
                let whole = named(name);
                whole.below(whole.parse_element(top).unwrap()).unwrap()
            }),
        )
}

#[test]
fn every_family_is_tested() {
    for family in AnyLattice::families() {
        let prefix = format!("{family}:");
        assert!(
            SMALL.iter().any(|name| name.starts_with(&prefix)),
            "{family}"
        );
    }
}

#[test]
fn elements_read_back_and_play_as_the_definition_says() {
    for lattice in small() {
        let plain = ByDefinition(&lattice);
        let wins: HashSet<_> = Solver::for_lattice(plain)
            .eeta_wins()
            .unwrap()
            .into_iter()
            .collect();
        for x in lattice.elements(&Limits::new()).unwrap() {
            assert_eq!(lattice.parse_element(&x.to_string()).unwrap(), x);
            let moves = HashSet::<_>::from_iter(lattice.ungar_moves(&x));
            assert_eq!(moves, HashSet::from_iter(plain.ungar_moves(&x)));
            assert_eq!(lattice.pop(&x), plain.pop(&x));
            for y in lattice.lower_covers(&x) {
                assert!(lattice.upper_covers(&y).contains(&x));
                assert_eq!(lattice.join(&x, &y).as_ref(), Some(&x));
            }
            match solve(&lattice, &x).unwrap().winning_move() {
                Some(y) => assert!(moves.contains(y) && wins.contains(y), "{lattice} {x}"),
                None => assert!(wins.contains(&x), "{lattice} {x}"),
            }
        }
        assert_eq!(*census(&lattice).unwrap().eeta(), wins.len().into());
    }
}

#[test]
fn theorems_and_diagrams_are_kept() {
    assert_eq!(census(&named("weak:10")), census(&WeakOrder::new(10)));
    assert_eq!(census(&named("tamari:40")), census(&Tamari::new(40)));
    let lattice = AnyLattice::named("young", Some("700,500,300"), &Limits::new()).unwrap();
    let solution = solve(&lattice, &lattice.top().unwrap()).unwrap();
    assert!(solution.method().to_string().starts_with("theorem"));
}

#[test]
fn a_table_agrees_with_search_or_is_refused() {
    let limits = Limits::new();
    for lattice in small() {
        let Ok(table) = Table::new(&lattice, &limits) else {
            assert!(!lattice.has_table());
            assert_eq!(Table::new(&lattice, &limits).err(), Some(Error::NoTable));
            continue;
        };
        table.verify(50, 1).unwrap();
        for statistic in [Statistic::Rank, Statistic::Descents] {
            let searched = Solver::for_lattice(ByDefinition(&lattice)).census_by(statistic);
            assert_eq!(
                table.census_by(statistic).unwrap().eeta(),
                searched.unwrap().eeta()
            );
        }
        let rebuilt = match lattice.to_string().starts_with("the elements below") {
            true => Ok(lattice.clone()),
            false => AnyLattice::from_description(&lattice.description().unwrap(), &limits),
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        table.save(&file).unwrap();
        let loaded = Table::load(rebuilt.unwrap(), &file, &limits).unwrap();
        assert!(loaded.eeta_wins().eq(table.eeta_wins()));
    }
}

#[test]
fn an_element_of_another_family_is_refused() {
    let (weak, stranger) = (named("weak:3"), named("chain:3").bottom());
    assert!(matches!(solve(&weak, &stranger), Err(Error::Lattice(_))));
    assert!(weak.ungar_moves(&stranger).is_empty() && !weak.leq(&stranger, &stranger));
}

#[test]
fn faults_in_a_name_are_typed() {
    let fault = |name: &str| name.parse::<AnyLattice>().unwrap_err();
    assert!(matches!(fault("wek:3"), ungar::Error::Unknown { .. }));
    assert!(matches!(fault("weak"), ungar::Error::NoSize { .. }));
    assert!(matches!(fault("weak:-1"), ungar::Error::Malformed { .. }));
    assert!(matches!(
        fault("roots:H3"),
        ungar::Error::Family(families::Error::NoRootPoset { .. })
    ));
    let Err(ungar::Error::Family(cause)) = named("weak:3").parse_element("122") else {
        panic!("122 is no permutation");
    };
    assert!(matches!(
        cause,
        families::Error::RepeatedLetter { letter: 2, .. }
    ));
    let foreign = named("weak:4").parse_element("312").unwrap_err();
    assert_eq!(foreign.to_string(), "weak:4: `3,1,2` is not an element");
}

#[cfg(feature = "rulesets")]
#[test]
fn building_obeys_the_limits() {
    let cancelled = Limits::new().with_interrupt(|| true);
    for limits in [Limits::new().with_memory(10 << 20), cancelled] {
        let refusal = AnyLattice::named("asm:100", None, &limits);
        assert!(refusal.unwrap_err().limit().is_some());
    }
}

#[test]
fn a_statistic_on_a_thin_interval_costs_little() {
    let letters = Vec::from_iter((2..=200).chain([1]).map(|letter| letter.to_string()));
    let whole = named("weak:200");
    let interval = whole
        .below(whole.parse_element(&letters.join(",")).unwrap())
        .unwrap();
    let solver = || Solver::for_lattice(&interval).with_limits(Limits::new().with_memory(16 << 20));
    for name in ["peaks", "pattern:1423", "pattern:2314"] {
        let statistic: ungar::AnyStatistic = name.parse().unwrap();
        let [table, search] =
            [solver(), solver().without_shortcuts()].map(|s| s.census_by(&statistic).unwrap());
        assert_eq!(
            (table.elements(), table.eeta()),
            (search.elements(), search.eeta())
        );
    }
}

/// A search in the lattice's own type holds less than one in `AnyElement`s, and exactly as much as that
/// of a typed solver.
#[test]
fn search_is_done_in_the_type_of_the_family() {
    fn least_memory<L: Theory + Finite>(lattice: &L) -> u64 {
        let fits = |&bytes: &u64| {
            let solver = Solver::for_lattice(lattice).with_limits(Limits::new().with_memory(bytes));
            solver
                .without_shortcuts()
                .solve(&lattice.top().unwrap())
                .is_ok()
        };
        (1..).map(|steps| steps << 12).find(fits).unwrap()
    }
    let typed = ungar::families::Chain::new(2000).unwrap();
    assert_eq!(least_memory(&named("chain:2000")), least_memory(&typed));
}
