//! Interning: each form is kept once, and is known by its number.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use super::facts::Facts;
use super::outcome::Sides;
use crate::form::Id;
use crate::sizes::{table_bytes, vec_bytes};
use crate::{Error, Player};

struct Node {
    /// Where the Left options begin in the pool. The Right options follow them.
    start: usize,
    counts: Sides<u32>,
    facts: Facts,
}

impl Node {
    #[inline]
    fn options<'a>(&self, pool: &'a [Id]) -> Sides<&'a [Id]> {
        let (left, rest) = pool[self.start..].split_at(self.counts[Player::Left] as usize);
        Sides([left, &rest[..self.counts[Player::Right] as usize]])
    }
}

/// The forms made so far.
pub(crate) struct Arena {
    nodes: Vec<Node>,
    pool: Vec<Id>,
    by_options: HashTable<Id>,
    hasher: DefaultHashBuilder,
}

impl Arena {
    /// Returns an arena that holds only zero.
    pub(crate) fn new() -> Self {
        let mut arena = Self {
            nodes: Vec::new(),
            pool: Vec::new(),
            by_options: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        };
        arena.push(Sides([&[], &[]]));
        arena
    }

    /// Returns the form with these options, which may come in any order and with repeats.
    pub(crate) fn intern(&mut self, mut options: Sides<Vec<Id>>) -> Result<Id, Error> {
        for side in &mut options.0 {
            side.sort_unstable();
            side.dedup();
        }
        let options = Sides::from_fn(|player| &options[player][..]);
        if let Some(id) = self.find(options) {
            return Ok(id);
        }
        let count = self.nodes.len() as u64 + 1;
        Error::check_size("the number of forms in a store", count, u32::MAX.into())?;
        Ok(self.push(options))
    }

    /// Returns the form with these sorted, distinct options, if it has been made.
    pub(crate) fn find(&self, options: Sides<&[Id]>) -> Option<Id> {
        let is_it = |id: &Id| self.nodes[id.0 as usize].options(&self.pool) == options;
        self.by_options
            .find(self.hasher.hash_one(options), is_it)
            .copied()
    }

    fn push(&mut self, options: Sides<&[Id]>) -> Id {
        let id = Id(self.nodes.len() as u32);
        self.nodes.push(Node {
            start: self.pool.len(),
            counts: Sides::from_fn(|player| options[player].len() as u32),
            facts: Facts::new(|player| options[player].iter().map(|&option| self.facts(option))),
        });
        self.pool.extend(options.0.into_iter().flatten());
        let hash = |id: &Id| {
            let options = self.nodes[id.0 as usize].options(&self.pool);
            self.hasher.hash_one(options)
        };
        self.by_options.insert_unique(hash(&id), id, hash);
        id
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn facts(&self, form: Id) -> &Facts {
        &self.nodes[form.0 as usize].facts
    }

    /// Returns the options of `player`, in increasing order of their numbers.
    #[inline]
    pub(crate) fn options(&self, form: Id, player: Player) -> &[Id] {
        self.nodes[form.0 as usize].options(&self.pool)[player]
    }

    /// Returns whether both players have the same options in `form` itself.
    pub(crate) fn has_equal_sides(&self, form: Id) -> bool {
        self.options(form, Player::Left) == self.options(form, Player::Right)
    }

    /// Returns the Left options, then the Right options.
    pub(crate) fn all_options(&self, form: Id) -> impl Iterator<Item = Id> {
        let options = self.nodes[form.0 as usize].options(&self.pool);
        options.0.into_iter().flatten().copied()
    }

    /// Applies `convert` to each option, keeping the sides.
    pub(crate) fn map_options<T>(&self, form: Id, convert: impl Fn(Id) -> T) -> Sides<Vec<T>> {
        let options = |player| self.options(form, player).iter().copied();
        Sides::from_fn(|player| options(player).map(&convert).collect())
    }

    /// Returns the followers of all the `forms`, each after its options.
    pub(crate) fn followers(&self, forms: &[Id]) -> Vec<Id> {
        let mut seen = HashSet::new();
        let mut found: Vec<Id> = forms.iter().copied().filter(|&f| seen.insert(f)).collect();
        let mut expanded = 0;
        while let Some(&form) = found.get(expanded) {
            found.extend(self.all_options(form).filter(|&option| seen.insert(option)));
            expanded += 1;
        }
        found.sort_unstable();
        found
    }

    pub(crate) fn bytes(&self) -> u64 {
        let index = table_bytes::<Id>(self.by_options.len(), self.by_options.capacity());
        vec_bytes(&self.nodes) + vec_bytes(&self.pool) + index
    }
}
