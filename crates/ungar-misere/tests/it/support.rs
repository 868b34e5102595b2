//! Random games, and play from the definition.

use std::collections::HashMap;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use ungar_misere::{Error, Form, Outcome, Player, Store, Universe};

pub type Checked<T = ()> = Result<T, Error>;

pub const UNIVERSES: [Universe; 3] = [Universe::All, Universe::Dicot, Universe::DeadEnding];

/// Runs a property on a fixed sequence of inputs.
pub fn check(tests: u64, property: impl Testable) {
    let rng = Gen::from_size_and_seed(8, 1606);
    QuickCheck::new().rng(rng).tests(tests).quickcheck(property);
}

pub fn parse_all<const N: usize>(store: &mut Store, texts: [&str; N]) -> [Form; N] {
    texts.map(|text| store.parse(text).unwrap())
}

pub fn text(store: &Store, form: Form) -> String {
    store.display(form).unwrap().to_string()
}

/// Returns the outcome in which each player wins starting exactly if `wins` says so.
pub fn outcome_from(wins: impl FnMut(Player) -> bool) -> Outcome {
    match Player::BOTH.map(wins) {
        [true, false] => Outcome::L,
        [true, true] => Outcome::N,
        [false, false] => Outcome::P,
        [false, true] => Outcome::R,
    }
}

/// Plays sums of two forms, asking the store for nothing but options.
#[derive(Default)]
pub struct Referee(HashMap<(Form, Form, Player), bool>);

impl Referee {
    pub fn outcome(&mut self, store: &Store, g: Form, h: Form) -> Outcome {
        outcome_from(|player| self.wins(store, g, h, player))
    }

    pub fn wins(&mut self, store: &Store, g: Form, h: Form, player: Player) -> bool {
        if let Some(&wins) = self.0.get(&(g, h, player)) {
            return wins;
        }
        let in_g = store
            .options(g, player)
            .unwrap()
            .into_iter()
            .map(|g| (g, h));
        let in_h = store
            .options(h, player)
            .unwrap()
            .into_iter()
            .map(|h| (g, h));
        let moves: Vec<_> = in_g.chain(in_h).collect();
        let wins = moves.is_empty()
            || moves
                .into_iter()
                .any(|(g, h)| !self.wins(store, g, h, player.opponent()));
        self.0.insert((g, h, player), wins);
        wins
    }

    /// Returns whether o(G + X) ≥ o(H + X).
    pub fn at_least_beside(&mut self, store: &Store, g: Form, h: Form, x: Form) -> bool {
        self.outcome(store, g, x) >= self.outcome(store, h, x)
    }
}

pub fn subsets(forms: &[Form]) -> Vec<Vec<Form>> {
    let subset = |mask: usize| (0..forms.len()).filter(move |i| mask >> i & 1 == 1);
    (0..1 << forms.len())
        .map(|mask| subset(mask).map(|i| forms[i]).collect())
        .collect()
}

/// Returns every form of the universe that is born by day 2.
pub fn day_two(store: &mut Store, universe: Universe) -> Vec<Form> {
    let sets = subsets(&parse_all(store, ["0", "1", "-1", "*"]));
    let pairs = sets
        .iter()
        .flat_map(|left| sets.iter().map(move |right| (left, right)));
    let mut forms: Vec<Form> = pairs
        .map(|(left, right)| store.form(left, right).unwrap())
        .collect();
    forms.retain(|&form| store.is_in(form, universe).unwrap());
    forms
}

/// A random tree of height at most 4.
#[derive(Clone, Debug)]
pub struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn random(rng: &mut Gen, height: u32) -> Self {
        let widths: &[usize] = if height == 0 {
            &[0]
        } else {
            &[0, 1, 1, 1, 2, 2, 3]
        };
        Self([(); 2].map(|()| {
            let width = *rng.choose(widths).unwrap();
            let option = |_| {
                let drop = *rng.choose(&[1, 1, 2, 3]).unwrap();
                Self::random(rng, height.saturating_sub(drop))
            };
            (0..width).map(option).collect()
        }))
    }

    /// Returns the form of the tree, with the option 0 added wherever the universe demands one.
    pub fn member(&self, store: &mut Store, universe: Universe) -> Form {
        let [mut left, mut right] = self.0.each_ref().map(|side| {
            side.iter()
                .map(|option| option.member(store, universe))
                .collect::<Vec<_>>()
        });
        let form = store.form(&left, &right).unwrap();
        if store.is_in(form, universe).unwrap() {
            return form;
        }
        if left.is_empty() {
            &mut left
        } else {
            &mut right
        }
        .push(store.zero());
        store.form(&left, &right).unwrap()
    }

    pub fn form(&self, store: &mut Store) -> Form {
        self.member(store, Universe::All)
    }
}

impl Arbitrary for Tree {
    fn arbitrary(rng: &mut Gen) -> Self {
        let height = *rng.choose(&[2, 3, 3, 4]).unwrap();
        Self::random(rng, height)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.concat().into_iter())
    }
}
