//! Decreasing runs, and where their reversals lead.
//!
//! The digits of a decreasing run are distinct, so a run is a set of digits: a bit mask. The runs
//! that begin with the digit c are the masks from 2ᶜ to 2ᶜ⁺¹ − 1, and the *tail* of one is what
//! follows c, a mask below 2ᶜ. Reversing c₁ > … > cₗ gives the digits cₗ, cₗ₋₁ − 1, …, c₁ − (l − 1).

use super::bits::{DENSE, FACTORIAL, WORD, Word};
use super::store::{EMPTY, Node, Nodes, Store};

/// For one set X and each run, the endings that follow the reversed run in X.
#[derive(Default)]
pub(super) struct Reversals(Vec<Node>);

impl Reversals {
    /// Starts again, for the set `node` of codes of `letters` letters.
    #[inline]
    pub(super) fn reset(&mut self, node: Node, letters: usize) {
        self.0.resize(1 << letters, EMPTY);
        self.0[0] = node;
    }

    /// Works out the runs that begin with `digit`. Those with smaller digits must be done.
    /// The first digit of a run comes last in its reversal, so each takes one step from its tail.
    #[inline]
    pub(super) fn extend(&mut self, digit: usize, nodes: &Nodes, layout: &Layout) {
        let (tails, runs) = self.0.split_at_mut(1 << digit);
        for ((run, &tail), &length) in runs.iter_mut().zip(&*tails).zip(&layout.lengths) {
            *run = nodes.child(tail, digit - usize::from(length));
        }
    }

    /// Sets the child `digit` of X. This is for an X that is still being solved: it starts from
    /// [`EMPTY`], and a run of two or more digits leads only through children that come earlier.
    #[inline]
    pub(super) fn set_child(&mut self, digit: usize, child: Node) {
        self.0[1 << digit] = child;
    }

    /// Returns the entries of the runs that begin with `digit`, by tail.
    #[inline]
    pub(super) fn beginning_with(&self, digit: usize) -> &[Node] {
        &self.0[1 << digit..2 << digit]
    }
}

/// A run, and where the codes that begin with it are.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) run: u32,
    /// The index of their first word.
    pub(super) word: u16,
    /// Their first bit in that word.
    pub(super) shift: u8,
}

/// Places, by rising run.
#[derive(Default)]
pub(super) struct Places {
    places: Vec<Place>,
    /// For each c, how many runs use only digits below c.
    counts: Vec<usize>,
}

impl Places {
    /// Returns the places of the runs that may follow `digit`.
    #[inline]
    pub(super) fn below(&self, digit: usize) -> &[Place] {
        &self.places[..self.counts[digit]]
    }
}

/// All runs that a code of one length can begin with, sorted by how many letters they leave.
///
/// Up to [`DENSE`] letters, places refer to the set of all codes. Beyond, they refer to a list with
/// one word for each run in `words`.
pub(super) struct Layout {
    pub(super) letters: usize,
    /// The length of each run.
    pub(super) lengths: Vec<u8>,
    /// The first word of each run, up to [`DENSE`] letters.
    pub(super) offsets: Vec<usize>,
    /// The runs that leave more than [`WORD`] letters.
    pub(super) blocks: Places,
    /// The runs that leave exactly [`WORD`] letters.
    pub(super) words: Places,
    /// The runs that leave fewer.
    pub(super) fields: Places,
}

impl Layout {
    /// Returns the layout for `letters` ≥ [`WORD`].
    pub(super) fn new(letters: usize) -> Self {
        let runs = 0..1u32 << letters;
        // The rank, among codes of `letters` letters, of the first one that begins with `run`.
        let rank = |run: u32, letters: usize| -> usize {
            let digits = (0..letters).rev().filter(|digit| run >> digit & 1 == 1);
            let weights = FACTORIAL[..letters].iter().rev();
            digits
                .zip(weights)
                .map(|(digit, weight)| digit * weight)
                .sum()
        };
        let offsets: Vec<usize> = match letters {
            ..=DENSE => runs
                .clone()
                .map(|run| rank(run, letters) / FACTORIAL[WORD])
                .collect(),
            _ => Vec::new(),
        };
        let word_length = (letters - WORD) as u32;
        let heads: Vec<u32> = runs
            .clone()
            .filter(|run| run.count_ones() == word_length)
            .collect();
        let [mut blocks, mut words, mut fields]: [Places; 3] = Default::default();
        for run in runs.clone() {
            let mut head = run;
            while head.count_ones() > word_length {
                head &= head - 1;
            }
            let word = offsets.get(head as usize).copied();
            let place = Place {
                run,
                word: word.unwrap_or_else(|| heads.partition_point(|&other| other < head)) as u16,
                shift: rank(run ^ head, WORD) as u8,
            };
            match run.count_ones().cmp(&word_length) {
                std::cmp::Ordering::Less => blocks.places.push(place),
                std::cmp::Ordering::Equal => words.places.push(place),
                std::cmp::Ordering::Greater => fields.places.push(place),
            }
        }
        for Places { places, counts } in [&mut blocks, &mut words, &mut fields] {
            counts.extend((0..=letters).map(|c| places.partition_point(|p| p.run < 1 << c)));
        }
        Self {
            letters,
            lengths: runs.map(|run| run.count_ones() as u8).collect(),
            offsets,
            blocks,
            words,
            fields,
        }
    }

    /// Adds to `set` the endings, after `digit`, that reach X by reversing a run that leaves at
    /// most [`WORD`] letters, and then moving freely in those.
    #[inline]
    pub(super) fn add_long_runs(
        &self,
        store: &Store,
        x: &Reversals,
        digit: usize,
        set: &mut [Word],
    ) {
        let ends = x.beginning_with(digit);
        for place in self.words.below(digit) {
            set[usize::from(place.word)] |= store.up_word(ends[place.run as usize]);
        }
        for place in self.fields.below(digit) {
            let up = store.nodes.note(ends[place.run as usize]);
            set[usize::from(place.word)] |= Word::from(up) << place.shift;
        }
    }

    /// Adds to `set` all endings, after `digit`, with a move into X, up to [`DENSE`] letters.
    #[inline]
    pub(super) fn add_runs(&self, store: &Store, x: &Reversals, digit: usize, set: &mut [Word]) {
        let ends = x.beginning_with(digit);
        for place in self.blocks.below(digit) {
            self.add_block(store, place.run, ends[place.run as usize], set);
        }
        self.add_long_runs(store, x, digit, set);
    }

    /// Adds to `set` the codes made of `run` and a member of up(`node`), up to [`DENSE`] letters.
    #[inline]
    pub(super) fn add_block(&self, store: &Store, run: u32, node: Node, set: &mut [Word]) {
        if node != EMPTY {
            let letters = self.letters - usize::from(self.lengths[run as usize]);
            store.add_up(node, letters, &mut set[self.offsets[run as usize]..]);
        }
    }
}

/// The layouts of all lengths from [`WORD`] on.
pub(super) struct Layouts(Vec<Layout>);

impl Layouts {
    pub(super) fn up_to(letters: usize) -> Self {
        Self((WORD..=letters).map(Layout::new).collect())
    }

    #[inline]
    pub(super) fn of(&self, letters: usize) -> &Layout {
        &self.0[letters - WORD]
    }
}
