//! The formulas for Partizan Kayles, Penny Nim and Sprigs against search.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use ungar_misere::{
    Evidence, Face, Form, Outcome, PartizanKayles, PennyNim, Player, Sprigs, Store, Universe,
};

use crate::support::*;

/// The methods that the three rulesets share.
trait Solved: Clone + Eq + Hash + Debug + Display + FromStr {
    fn options(&self, player: Player) -> Vec<Self>;
    fn outcome(&self) -> Outcome;
    fn winning_move(&self, player: Player) -> Option<Self>;
    fn form(&self, store: &mut Store) -> Checked<Form>;
}

macro_rules! solved {
    ($($ruleset:ty),*) => {$(
        impl Solved for $ruleset {
            fn options(&self, player: Player) -> Vec<Self> {
                self.options(player).collect()
            }
            fn outcome(&self) -> Outcome {
                self.outcome()
            }
            fn winning_move(&self, player: Player) -> Option<Self> {
                self.winning_move(player)
            }
            fn form(&self, store: &mut Store) -> Checked<Form> {
                self.form(store)
            }
        }
    )*};
}

solved!(PartizanKayles, PennyNim, Sprigs);

/// Checks that the formula and the winning move obey the rule of play at one position. Over a set
/// of positions that is closed under moves, this is exhaustive search.
fn assert_obeys_play<P: Solved>(position: &P) {
    for player in Player::BOTH {
        let options = position.options(player);
        let is_good = |option: &P| !option.outcome().wins_starting(player.opponent());
        let has_good_move = options.iter().any(is_good);
        let wins = position.outcome().wins_starting(player);
        assert_eq!(
            wins,
            options.is_empty() || has_good_move,
            "{player} in {position}"
        );
        match position.winning_move(player) {
            Some(option) => assert!(options.contains(&option) && is_good(&option), "{position}"),
            None => assert!(!has_good_move, "{player} in {position}"),
        }
    }
}

/// Checks every position that play can reach from the `starts`, and returns how many there are.
fn audit_reachable<P: Solved>(starts: impl IntoIterator<Item = P>) -> usize {
    let mut pending: Vec<P> = starts.into_iter().collect();
    let mut seen = HashSet::new();
    while let Some(position) = pending.pop() {
        if seen.insert(position.clone()) {
            assert_obeys_play(&position);
            pending.extend(
                Player::BOTH
                    .iter()
                    .flat_map(|&player| position.options(player)),
            );
        }
    }
    seen.len()
}

/// Checks the formula against the form of the position, which it returns.
fn audit_form<P: Solved>(store: &mut Store, position: &P) -> Checked<Form> {
    assert_eq!(position.to_string().parse().ok(), Some(position.clone()));
    let form = position.form(store)?;
    assert_eq!(store.outcome(form)?, position.outcome(), "{position}");
    Ok(form)
}

/// Returns the multisets of `items` whose weights add up to at most `budget`.
fn multisets<T: Clone>(items: &[(T, usize)], budget: usize) -> Vec<Vec<T>> {
    let Some(((item, weight), rest)) = items.split_last() else {
        return vec![Vec::new()];
    };
    let with_copies = |copies: usize| {
        let others = multisets(rest, budget - copies * weight).into_iter();
        others.map(move |others| [others, vec![item.clone(); copies]].concat())
    };
    (0..=budget / weight).flat_map(with_copies).collect()
}

fn sprig_words(longest: usize) -> Vec<Vec<Player>> {
    let word = |length, mask: usize| (0..length).map(|i| Player::BOTH[mask >> i & 1]).collect();
    (0..=longest)
        .flat_map(|length| (0..1 << length).map(move |mask| word(length, mask)))
        .collect()
}

#[test]
fn kayles_agrees_with_search_up_to_30_pins() {
    let rows: Vec<(u64, usize)> = (1..=30).map(|pins| (pins as u64, pins)).collect();
    assert_eq!(
        audit_reachable(multisets(&rows, 30).into_iter().map(PartizanKayles::new)),
        28_629
    );
}

#[test]
fn the_kayles_inverse_pair_is_not_conjugate() -> Checked {
    let mut store = Store::new();
    let mut form = |rows: &[u64]| PartizanKayles::new(rows.iter().copied()).form(&mut store);
    let (one, two, both, long) = (form(&[1])?, form(&[2])?, form(&[1, 2])?, form(&[6])?);
    assert_eq!([one, two], parse_all(&mut store, ["1", "{1|0}"]));
    let (kayles, zero) = (store.closure(&[long])?, store.zero());
    assert_eq!(
        store.test_equivalent(both, zero, &kayles, 3)?,
        Evidence::NotRefuted { up_to: 3 }
    );
    assert_ne!(
        store.outcome(two)?,
        store.conjugate(one).and_then(|g| store.outcome(g))?
    );
    assert!(
        store
            .distinguishing_game(both, zero, Universe::DeadEnding)?
            .is_some()
    );
    Ok(())
}

#[test]
fn penny_nim_agrees_with_search() {
    for (tallest, stacks) in [(2, 10), (4, 4), (8, 2)] {
        let faces = [Face::Heads, Face::Sideways, Face::Tails];
        let kinds: Vec<_> = (1..=tallest)
            .flat_map(|n| faces.map(|face| ((face, n), 1)))
            .collect();
        let positions = multisets(&kinds, stacks);
        assert_eq!(
            audit_reachable(positions.iter().cloned().map(PennyNim::new)),
            positions.len()
        );
    }
}

/// Returns one set of stacks of each type, among those with at most `most` of each kind.
/// A type is the kinds present, together with what `measure` says of the counts.
fn one_of_each_type<const KINDS: usize>(
    kinds: [(Face, u64); KINDS],
    most: usize,
    measure: impl Fn([i64; KINDS]) -> [i64; 3],
) -> Vec<Vec<(Face, u64)>> {
    let mut types = BTreeMap::new();
    for code in 0..(most + 1).pow(KINDS as u32) {
        let counts = std::array::from_fn(|i| code / (most + 1).pow(i as u32) % (most + 1));
        let stacks = kinds
            .iter()
            .zip(counts)
            .flat_map(|(&kind, count)| vec![kind; count]);
        let key = (
            counts.map(|count| count > 0),
            measure(counts.map(|count| count as i64)),
        );
        types.entry(key).or_insert_with(|| stacks.collect());
    }
    types.into_values().collect()
}

/// The finite check that ends the proof in the documentation of `PennyNim`. Single coins, tall
/// flat stacks and tall sideways stacks contribute to the type of a position independently.
#[test]
fn the_penny_nim_formula_is_proved() {
    use Face::{Heads, Sideways, Tails};
    let parts = |most| {
        let singles = one_of_each_type(
            [(Tails, 1), (Heads, 1), (Sideways, 1)],
            most,
            |[a, b, t]| {
                let x = a - b;
                [
                    (x - t).clamp(-2, 2),
                    (x + t).clamp(-2, 2),
                    (x + t).rem_euclid(2),
                ]
            },
        );
        let flat = [(Tails, 2), (Tails, 3), (Heads, 2), (Heads, 3)];
        let flat = one_of_each_type(flat, most, |[a, b, c, d]| {
            [(a + b - c - d).clamp(-3, 3), 0, 0]
        });
        let sideways = [(Sideways, 2), (Sideways, 3)];
        [
            singles,
            flat,
            one_of_each_type(sideways, most, |[a, b]| [(a + b) % 2, 0, 0]),
        ]
    };
    let counts = |parts: &[Vec<_>; 3]| parts.each_ref().map(Vec::len);
    assert_eq!(
        counts(&parts(5)),
        counts(&parts(12)),
        "a type needs more than five of a kind"
    );
    let [singles, flat, sideways] = parts(5);
    for (single, flat) in singles
        .iter()
        .flat_map(|a| flat.iter().map(move |b| (a, b)))
    {
        for sideways in &sideways {
            assert_obeys_play(&PennyNim::new([&single[..], flat, sideways].concat()));
        }
    }
}

#[test]
fn sprigs_agree_with_search() {
    for (longest, sprigs) in [(2, 7), (3, 4), (4, 3)] {
        let words: Vec<_> = sprig_words(longest)
            .into_iter()
            .map(|word| (word, 1))
            .collect();
        let positions = multisets(&words, sprigs);
        assert_eq!(
            audit_reachable(positions.iter().cloned().map(Sprigs::new)),
            positions.len()
        );
    }
}

#[test]
fn a_sprig_is_star_colon_its_value() -> Checked {
    let mut store = Store::new();
    for word in sprig_words(6) {
        let first_run = word.iter().take_while(|&edge| *edge == word[0]).count();
        let worth = |(height, &edge): (usize, &Player)| {
            let size = 64 >> (height + 1).saturating_sub(first_run);
            if edge == Player::Left { size } else { -size }
        };
        let value: i64 = word.iter().enumerate().map(worth).sum();
        let expected = store.parse(&format!("*:{value}/64"))?;
        let form = Sprigs::new([word]).form(&mut store)?;
        assert_eq!(store.canonical(form, Universe::Dicot)?, expected);
        assert_eq!(store.canonical(form, Universe::All)?, expected);
    }
    Ok(())
}

#[test]
fn each_formula_agrees_with_the_form_of_a_random_position() {
    fn property(codes: Vec<(u8, u8)>) -> Checked {
        let mut store = Store::new();
        let codes = || codes.iter().take(4).copied();
        let kayles = PartizanKayles::new(codes().map(|(size, _)| u64::from(size % 8)));
        let form = audit_form(&mut store, &kayles)?;
        assert!(store.is_in(form, Universe::DeadEnding)?);

        let face = |code: u8| [Face::Heads, Face::Sideways, Face::Tails][usize::from(code % 3)];
        let stacks = codes().map(|(size, code)| (face(code), u64::from(size % 6)));
        audit_form(&mut store, &PennyNim::new(stacks))?;

        let words = sprig_words(6);
        let sprigs = Sprigs::new(codes().map(|(_, code)| words[usize::from(code % 127)].clone()));
        let form = audit_form(&mut store, &sprigs)?;
        assert!(store.is_in(form, Universe::Dicot)?);
        let star = store.nimber(1)?;
        let starred = store.sum(form, star)?;
        assert_eq!(store.normal_outcome(starred)?, sprigs.outcome());
        Ok(())
    }
    check(100, property as fn(Vec<(u8, u8)>) -> Checked);
}

#[test]
fn huge_positions_are_solved() -> Checked {
    let kayles = PartizanKayles::new([u64::MAX]);
    assert_eq!(
        kayles.winning_move(Player::Left).unwrap().outcome(),
        Outcome::P
    );
    let penny = PennyNim::new([(Face::Sideways, u64::MAX)]);
    assert_eq!(penny.winning_move(Player::Left).unwrap().to_string(), "H1");
    // The two values differ in the 100,000th binary place.
    let (blue, red) = ("B".repeat(100_000), "R".repeat(100_000));
    let sprigs: Sprigs = format!("G GB{red}B GR{blue}").parse()?;
    assert_eq!(sprigs.outcome(), Outcome::L);
    assert!(sprigs.winning_move(Player::Left).is_some());
    assert_eq!(sprigs.winning_move(Player::Right), None);
    Ok(())
}
