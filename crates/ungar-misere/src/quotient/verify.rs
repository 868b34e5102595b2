//! Proving that a commutative table gives the outcome of every sum.

use hashbrown::HashSet;

use super::table::{Table, Word};
use crate::form::Id;
use crate::forms::outcome::Sides;
use crate::sizes::{table_bytes, vec_bytes};
use crate::{Error, Player, Store};

/// The class of a sum, and the sorted classes of each player's options in it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Situation {
    class: usize,
    options: Sides<Vec<usize>>,
}

/// An option of a generator: another generator, or `None` for 0.
type Move = Option<usize>;

/// Returns no words if the table is right for all sums, and otherwise some words of which it gives
/// at least one the wrong outcome.
///
/// The situation of a sum determines that of the sum with one more generator, so there are
/// finitely many to visit. If in each the outcome of the class follows from those of the options,
/// then by induction on play the table is right.
pub(super) fn find_suspects(
    store: &mut Store,
    generators: &[Id],
    table: &Table,
) -> Result<Vec<Word>, Error> {
    let as_move = |option: Id| generators.binary_search(&option).ok();
    let moves_of = |&form| store.arena.map_options(form, as_move);
    let moves: Vec<Sides<Vec<Move>>> = generators.iter().map(moves_of).collect();
    let mut seen: HashSet<Situation> = HashSet::from([Situation::default()]);
    let mut queue = vec![(Situation::default(), Word::new())];
    let (mut visited, mut heap_bytes) = (0, 0);
    while let Some((situation, word)) = queue.get_mut(visited).map(std::mem::take) {
        visited += 1;
        if !situation.is_consistent(table) {
            return Ok(with_options(word, &moves));
        }
        for (generator, its_moves) in moves.iter().enumerate() {
            let next = situation.with(generator, its_moves, table);
            let size = next.options.0.iter().map(Vec::len).sum::<usize>() + word.len();
            if !seen.contains(&next) {
                heap_bytes += (2 * (size + 8) * size_of::<usize>()) as u64;
                seen.insert(next.clone());
                queue.push((next, [&word[..], &[generator]].concat()));
            }
            let seen_bytes = || table_bytes::<Situation>(seen.len(), seen.capacity());
            store.spend(1 + size, || seen_bytes() + vec_bytes(&queue) + heap_bytes)?;
        }
    }
    Ok(Vec::new())
}

impl Situation {
    fn is_consistent(&self, table: &Table) -> bool {
        let wins = |class: usize, player| table.classes[class].outcome.wins_starting(player);
        Player::BOTH.into_iter().all(|player| {
            let options = &self.options[player];
            let has_good_move = options.iter().any(|&to| !wins(to, player.opponent()));
            wins(self.class, player) == (options.is_empty() || has_good_move)
        })
    }

    /// Returns the situation once `generator`, which has these `moves`, is added.
    fn with(&self, generator: usize, moves: &Sides<Vec<Move>>, table: &Table) -> Self {
        let options = Sides::from_fn(|player| {
            let in_old = (self.options[player].iter()).map(|&class| table.step(class, generator));
            let in_new = (moves[player].iter()).map(|to| table.walk(self.class, to.as_slice()));
            let mut classes: Vec<usize> = in_old.chain(in_new).collect();
            classes.sort_unstable();
            classes.dedup();
            classes
        });
        Self {
            class: table.step(self.class, generator),
            options,
        }
    }
}

/// Returns a sum and each of its options, for either player.
fn with_options(mut word: Word, moves: &[Sides<Vec<Move>>]) -> Vec<Word> {
    word.sort_unstable();
    let mut words = vec![word.clone()];
    for (place, &generator) in word.iter().enumerate() {
        if place == 0 || word[place - 1] != generator {
            for to in moves[generator].0.iter().flatten() {
                words.push([&word[..place], to.as_slice(), &word[place + 1..]].concat());
            }
        }
    }
    words
}
