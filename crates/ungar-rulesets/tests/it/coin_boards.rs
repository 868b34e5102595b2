//! Coin turning on subspaces and on set partitions.

use ungar_rulesets::{CoinTurning, InputError, Limits, Ruleset, Solver, Turning};

use crate::laws::{agrees, by_theorem};

type Board = CoinTurning<Vec<Vec<u8>>>;

/// Compares the closed form of each head with the recursion on the same poset.
fn check(game: &Board, turning: Turning) {
    let mut recursion =
        Solver::new(CoinTurning::new(turning, game.poset(), &Limits::new()).unwrap());
    for head in game.poset().labels() {
        let heads = vec![head.clone()];
        assert_eq!(
            by_theorem(game, &heads),
            recursion.grundy(&heads).unwrap().value()
        );
    }
}

/// The counts are sums of Gaussian binomial coefficients. Wrong arithmetic would change the covers.
#[test]
fn subspaces() {
    for (q, n, count) in [
        (2, 4, 67),
        (3, 4, 212),
        (4, 3, 44),
        (5, 3, 64),
        (7, 2, 10),
        (8, 3, 148),
        (9, 3, 184),
        (2, 0, 1),
    ] {
        let game = Board::on_subspaces(Turning::Ruler, q, n, &Limits::new()).unwrap();
        assert_eq!(game.poset().len(), count);
        check(&game, Turning::Ruler);
        // In a projective plane, two lines share exactly one point.
        let (hasse, labels) = (game.poset().hasse(), game.poset().labels());
        let lines: Vec<usize> = (0..count)
            .filter(|&x| n == 3 && labels[x].len() == 2)
            .collect();
        for (index, &a) in lines.iter().enumerate() {
            for &b in &lines[..index] {
                assert_eq!(
                    hasse
                        .down(a)
                        .filter(|&x| hasse.down(b).any(|y| x == y))
                        .count(),
                    1
                );
            }
        }
    }
    let game = Board::on_subspaces(Turning::Ruler, 3, 2, &Limits::new()).unwrap();
    agrees(&game, game.poset().labels().iter().map(|x| vec![x.clone()]));
    assert_eq!(
        game.label(&vec![vec![], vec![vec![1, 0], vec![0, 1]]]),
        "0,10|01"
    );
}

#[test]
fn set_partitions() {
    for turning in [Turning::Ruler, Turning::Ideal] {
        let game = Board::on_set_partitions(turning, 6, &Limits::new()).unwrap();
        assert_eq!(game.poset().len(), 203);
        check(&game, turning);
    }
    let game = Board::on_set_partitions(Turning::Ruler, 3, &Limits::new()).unwrap();
    assert_eq!(game.label(&vec![vec![vec![1, 3], vec![2]]]), "13|2");
}

#[test]
fn boards_that_do_not_exist_or_fit_are_refused() {
    let subspaces = |q, n| Board::on_subspaces(Turning::Ruler, q, n, &Limits::new()).unwrap_err();
    for q in [0, 1, 6] {
        assert!(matches!(subspaces(q, 2), InputError::NoSuchField { .. }));
    }
    assert!(matches!(subspaces(11, 2), InputError::TooLarge { .. }));
    assert!(matches!(subspaces(9, 10), InputError::Limit(_)));
    assert!(Board::on_set_partitions(Turning::Ruler, 10, &Limits::new()).is_err());
}
