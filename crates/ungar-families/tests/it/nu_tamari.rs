//! ν-Tamari lattices, against the rotation of paths that defines them.

use std::collections::BTreeSet;

use ungar_families::Error;
use ungar_families::catalan::{LatticePath, MTamari, NuTamari};
use ungar_game::census;
use ungar_lattice::{Finite, Joins, Limits, MeetSemilattice, Poset};

use crate::laws::check_lattice;

fn nu_tamari(nu: &str) -> NuTamari {
    NuTamari::new(nu.parse().unwrap())
}

/// Lists the upper covers of `path` as Préville-Ratelle and Viennot define them.
fn rotations(nu: &str, path: &str) -> BTreeSet<String> {
    let count = |word: &str, step| word.matches(step).count();
    // How many steps east the point after `steps` steps can take without crossing ν.
    let room = |steps: usize| {
        let rows = nu.split('N').take(count(&path[..steps], 'N') + 1);
        rows.map(str::len).sum::<usize>() - count(&path[..steps], 'E')
    };
    let rotate = |(at, _)| {
        let end = (at + 2..).find(|&end| room(end) == room(at + 1)).unwrap();
        [&path[..at], &path[at + 1..end], "E", &path[end..]].concat()
    };
    path.match_indices("EN").map(rotate).collect()
}

#[test]
fn every_short_path_gives_the_lattice_of_the_definition() {
    for (length, bits) in (1..=7).flat_map(|n| (0..1 << n).map(move |bits| (n, bits))) {
        let steps: Vec<bool> = (0..length).map(|i| bits >> i & 1 == 1).collect();
        let lattice = NuTamari::new(LatticePath::new(&steps).unwrap());
        check_lattice(&lattice);
        let elements = lattice.elements(&Limits::new()).unwrap();
        assert_eq!(lattice.size_at_least(), elements.len() as u64);
        for x in elements {
            let found = lattice
                .upper_covers(&x)
                .iter()
                .map(ToString::to_string)
                .collect();
            assert_eq!(rotations(&lattice.nu().to_string(), &x.to_string()), found);
            assert_eq!(lattice.parse_element(&x.to_string()), Ok(x));
        }
    }
}

#[test]
fn counts_agree_with_an_independent_search_and_with_m_tamari() {
    for (nu, elements, eeta) in [
        ("EEEEENNNN", 126u32, 39u32),
        ("EEENNEENENNENE", 1173, 156),
        ("NENENENENE", 42, 9),
    ] {
        let found = census(&nu_tamari(nu)).unwrap();
        assert_eq!(
            (found.elements(), found.eeta()),
            (&elements.into(), &eeta.into())
        );
    }
    let expected = census(&MTamari::new(5, 3).unwrap()).unwrap();
    assert_eq!(
        census(&nu_tamari(&"NEEE".repeat(5))).unwrap().eeta(),
        expected.eeta()
    );
}

#[test]
fn long_paths_are_handled_and_bad_ones_refused() {
    let long = nu_tamari(&"EEN".repeat(100_000));
    assert_eq!(long.size_at_least(), u64::MAX);
    assert!(long.leq(&long.pop(&long.top().unwrap()), &long.top().unwrap()));

    assert!(matches!(
        "".parse::<LatticePath>(),
        Err(Error::OutOfRange { .. })
    ));
    assert!(matches!(
        "NSE".parse::<LatticePath>(),
        Err(Error::Unexpected { .. })
    ));
    let lattice = nu_tamari("n e N E");
    assert!(matches!(
        lattice.parse_element("NNE"),
        Err(Error::WrongSize { .. })
    ));
    assert!(matches!(
        lattice.parse_element("NEEN"),
        Err(Error::BelowPath { step: 3, .. })
    ));
    let stranger = "EEEEN".parse().unwrap();
    assert!(!lattice.contains(&stranger) && lattice.lower_covers(&stranger).is_empty());
}
