//! The table of independent values.

use std::fmt::Debug;
use std::hash::Hash;
use std::str::FromStr;

use ungar_rulesets::*;

fn list<T: FromStr<Err: Debug>>(text: &str, separator: char) -> Vec<T> {
    text.split(separator)
        .map(|item| item.parse().unwrap())
        .collect()
}

fn parsed<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn array<T: FromStr<Err: Debug> + Debug, const N: usize>(text: &str, separator: char) -> [T; N] {
    list(text, separator).try_into().unwrap()
}

/// Checks rows that share a game, by plain search and again with shortcuts.
fn reproduce<G: Ruleset>(game: G, position: impl Fn(&str) -> G::Position, rows: &[Vec<&str>]) {
    for mut solver in [Solver::new(&game).without_shortcuts(), Solver::new(&game)] {
        for row in rows {
            let p = position(row[2]);
            let found = [
                solver.grundy(&p).unwrap().to_string(),
                solver.misere(&p).unwrap().to_string(),
                solver.remoteness(&p).unwrap().to_string(),
            ];
            assert_eq!(found, row[3..], "{row:?}");
        }
    }
}

fn reproduce_coins<T: Clone + Eq + Hash + Debug>(
    game: Result<CoinTurning<T>, InputError>,
    coin: impl Fn(&str) -> T,
    rows: &[Vec<&str>],
) {
    reproduce(
        game.unwrap(),
        |text| text.split(',').map(&coin).collect(),
        rows,
    );
}

fn reproduce_game(name: &str, parameters: &str, rows: &[Vec<&str>]) -> Result<(), InputError> {
    let value = |key: &str| {
        let mut values = parameters
            .split(';')
            .filter_map(|item| item.strip_prefix(key)?.strip_prefix('='));
        values.next().unwrap()
    };
    let (k, base) = (
        || parsed(value("k")),
        || Base::new(list(value("base"), ',')),
    );
    let one_heap = |game: Arithmetic| reproduce(game, parsed, rows);
    let splitting = |game: Splitting| reproduce(game, parsed, rows);
    match name {
        "auxiliary_nim" => reproduce(AuxiliaryNim::new(), |text| array(text, ','), rows),
        "coin_ideal" | "coin_ruler" => {
            let turning = if name == "coin_ideal" {
                Turning::Ideal
            } else {
                Turning::Ruler
            };
            let ((poset, n), limits) = (value("poset").split_once(':').unwrap(), Limits::new());
            match poset {
                "chain" => reproduce_coins(
                    CoinTurning::on_chain(turning, parsed(n), &limits),
                    parsed,
                    rows,
                ),
                "divisors" => reproduce_coins(
                    CoinTurning::on_divisors(turning, parsed(n), &limits),
                    parsed,
                    rows,
                ),
                "boolean" => reproduce_coins(
                    CoinTurning::on_subsets(turning, parsed(n), &limits),
                    parsed,
                    rows,
                ),
                _ => reproduce_coins(
                    CoinTurning::on_asm(turning, parsed(n), &limits),
                    |text| array(text, '.'),
                    rows,
                ),
            }
        }
        "divide_and_residue" => splitting(Splitting::DivideAndResidue),
        "dividing" => splitting(Splitting::Dividing),
        "euclid" => reproduce(Euclid, |text| array(text, ','), rows),
        "exact_nim" => reproduce(ExactNim::new(k())?, parsed, rows),
        "factoring" => splitting(Splitting::Factoring),
        "hypergraph_nim" => {
            let edges = value("edges").split('|').map(|edge| list(edge, ','));
            reproduce(HypergraphNim::new(edges)?, |text| list(text, ','), rows);
        }
        "imark" => reproduce(
            IMark::new(list(value("S"), ','), list(value("D"), ','))?,
            parsed,
            rows,
        ),
        "maliquant" => one_heap(Arithmetic::Maliquant),
        "maliquot" => one_heap(Arithmetic::Maliquot),
        "misere_nim" => reproduce(MisereNim, parsed, rows),
        "moore" => reproduce(MooreNim::new(k())?, parsed, rows),
        "nontotative" => one_heap(Arithmetic::Nontotative),
        "nontotient" => one_heap(Arithmetic::Nontotient),
        "saliquant" => one_heap(Arithmetic::Saliquant),
        "saliquot" => one_heap(Arithmetic::Saliquot),
        "saturated_misere_nim" => reproduce(SaturatedMisereNim::new(base()?), parsed, rows),
        "saturated_nim" => reproduce(SaturatedNim::new(base()?), parsed, rows),
        "saturated_welter" => reproduce(SaturatedWelter::new(base()?), parsed, rows),
        "saturated_welter_sum" => reproduce(SaturatedWelterSum::new(base()?), parsed, rows),
        "slow_exact" => reproduce(SlowExactNim::new(k())?, parsed, rows),
        "slow_moore" => reproduce(SlowMooreNim::new(k())?, parsed, rows),
        "star_silver_dollar" => reproduce(StarSilverDollar, parsed, rows),
        "totative" => one_heap(Arithmetic::Totative),
        "totient" => one_heap(Arithmetic::Totient),
        "welter" => reproduce(Welter, parsed, rows),
        "wythoff" => {
            let game = Wythoff::new(parsed(value("a")), parsed(value("b")))?;
            reproduce(game, |text| array(text, ','), rows);
        }
        _ => panic!("unknown ruleset {name}"),
    }
    Ok(())
}

#[test]
fn every_row_is_reproduced() {
    let lines = include_str!("../data/impartial.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 653);
    for game in rows.chunk_by(|a, b| a[..2] == b[..2]) {
        reproduce_game(game[0][0], game[0][1], game).unwrap();
    }
}
