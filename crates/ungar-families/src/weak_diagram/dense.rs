//! Solving the last few letters, with the threats as bits.

use super::arena::Full;
use super::bits::{ALL, DENSE, FACTORIAL, WORD, Word, load, words_for};
use super::budget::Budget;
use super::index::{Index, hash};
use super::runs::{Layouts, Reversals};
use super::store::{EMPTY, Node, Store};

/// The length between [`WORD`] and [`DENSE`].
const LEAF: usize = 6;
const LEAF_WORDS: usize = words_for(LEAF);

/// What the threads share in order to solve codes of at most [`DENSE`] letters.
///
/// A node of [`WORD`] or [`LEAF`] letters keeps the bits of its members after those of its up-set.
pub(super) struct Dense<'a> {
    store: &'a Store,
    layouts: &'a Layouts,
    /// For each length up to [`WORD`] and each code, the codes with a move to it, itself included.
    sources: Vec<Vec<Word>>,
    /// The set whose one member is the empty code.
    end: Node,
    /// From the hash of a set of threats to the answer that it probably has.
    guesses: Index,
    /// The nodes of [`WORD`] letters, by the hash of their members.
    words: Index,
}

/// One thread's tables for [`Dense::solve`].
#[derive(Default)]
pub(super) struct Scratch {
    top: Reversals,
    leaf: Reversals,
}

impl<'a> Dense<'a> {
    pub(super) fn new(
        store: &'a Store,
        layouts: &'a Layouts,
        budget: &Budget,
    ) -> Result<Self, Full> {
        Ok(Self {
            store,
            layouts,
            sources: (0..=WORD).map(sources).collect(),
            end: store.nodes.create(1, &[])?,
            guesses: Index::new(budget.guess_index)?,
            words: Index::new(budget.guess_index / 4)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.guesses.bytes() + self.words.bytes()
    }

    /// Returns the Eeta wins among the codes of [`DENSE`] letters, if `threats` are Atniss wins.
    pub(super) fn solve(
        &self,
        threats: &mut [Word; words_for(DENSE)],
        scratch: &mut Scratch,
    ) -> Result<Node, Full> {
        if threats.iter().fold(ALL, |all, word| all & word) == ALL {
            return Ok(EMPTY);
        }
        let (store, layout) = (self.store, self.layouts.of(LEAF));
        let Scratch { top: wins, leaf } = scratch;
        let mut children = [EMPTY; DENSE];
        wins.reset(EMPTY, DENSE);
        for (digit, threats) in threats
            .as_chunks_mut::<LEAF_WORDS>()
            .0
            .iter_mut()
            .enumerate()
        {
            wins.extend(digit, &store.nodes, layout);
            if *threats != [ALL; LEAF_WORDS] {
                layout.add_runs(store, wins, digit, threats);
                children[digit] = self.solve_leaf(threats, leaf)?;
                wins.set_child(digit, children[digit]);
            }
        }
        store.intern(&children, || {
            let mut up = [0; words_for(DENSE)];
            for (digit, up) in up.chunks_mut(LEAF_WORDS).enumerate() {
                layout.add_runs(store, wins, digit, up);
            }
            store.keep(&up)
        })
    }

    #[inline]
    fn solve_leaf(&self, threats: &[Word; LEAF_WORDS], wins: &mut Reversals) -> Result<Node, Full> {
        if *threats == [ALL; LEAF_WORDS] {
            return Ok(EMPTY);
        }
        let hash = hash(LEAF, *threats);
        if let Some(node) = self.guesses.find(hash, |node| self.answers(node, threats)) {
            return Ok(node);
        }
        let node = self.solve_new_leaf(*threats, wins)?;
        self.guesses.insert(hash, node);
        Ok(node)
    }

    /// Returns whether `node`, which has no moves among its members, is the answer to `threats`:
    /// that is so exactly when it avoids them, and every other code is a threat or has a move to it.
    #[inline]
    fn answers(&self, node: Node, threats: &[Word; LEAF_WORDS]) -> bool {
        let (up, members) = self.store.kept(node, 2 * LEAF_WORDS).split_at(LEAF_WORDS);
        let faults = (threats.iter().zip(up).zip(members))
            .map(|((threats, up), members)| threats & load(members) | (threats | load(up)) ^ ALL);
        faults.fold(0, |all, faults| all | faults) == 0
    }

    #[inline(never)]
    fn solve_new_leaf(
        &self,
        mut threats: [Word; LEAF_WORDS],
        wins: &mut Reversals,
    ) -> Result<Node, Full> {
        let (store, layout) = (self.store, self.layouts.of(WORD));
        let mut children = [EMPTY; LEAF];
        let mut kept = [0; 2 * LEAF_WORDS];
        wins.reset(EMPTY, LEAF);
        for digit in 0..LEAF {
            wins.extend(digit, &store.nodes, layout);
            layout.add_runs(store, wins, digit, &mut threats[digit..]);
            let members = self.solve_word(threats[digit]);
            kept[LEAF_WORDS + digit] = members;
            children[digit] = self.word_node(members)?;
            wins.set_child(digit, children[digit]);
        }
        store.intern(&children, || {
            (0..LEAF).for_each(|digit| layout.add_runs(store, wins, digit, &mut kept[digit..]));
            store.keep(&kept)
        })
    }

    /// The first code that is not known to be an Atniss win is an Eeta win, and so on.
    fn solve_word(&self, mut settled: Word) -> Word {
        let mut wins = 0;
        while settled != ALL {
            let code = settled.trailing_ones() as usize;
            wins |= 1 << code;
            settled |= self.sources[WORD][code];
        }
        wins
    }

    /// Returns the node of a set of codes of [`WORD`] letters.
    fn word_node(&self, members: Word) -> Result<Node, Full> {
        if members == 0 {
            return Ok(EMPTY);
        }
        let hash = hash(WORD, [members]);
        let same = |node| load(&self.store.kept(node, 2)[1]) == members;
        if let Some(node) = self.words.find(hash, same) {
            return Ok(node);
        }
        let node = self.node_of(members, WORD)?;
        self.words.insert(hash, node);
        Ok(node)
    }

    /// Returns the node of a set of codes of at most [`WORD`] letters.
    fn node_of(&self, members: Word, letters: usize) -> Result<Node, Full> {
        if members == 0 || letters == 0 {
            return Ok(if members == 0 { EMPTY } else { self.end });
        }
        let width = FACTORIAL[letters - 1];
        let mut children = [EMPTY; WORD];
        for (digit, child) in children[..letters].iter_mut().enumerate() {
            *child = self.node_of(members >> (digit * width) & ((1 << width) - 1), letters - 1)?;
        }
        self.store.intern(&children[..letters], || {
            let sources = self.sources[letters].iter().enumerate();
            let sources = sources.filter(|(code, _)| members >> code & 1 == 1);
            let up = sources.fold(0, |up, (_, sources)| up | sources);
            if letters == WORD {
                self.store.keep(&[up, members])
            } else {
                Ok(up as u32)
            }
        })
    }
}

/// Returns, for each code of `letters` ≤ [`WORD`] letters, the codes with a move to it.
fn sources(letters: usize) -> Vec<Word> {
    let mut sources = vec![0; FACTORIAL[letters]];
    for rank in 0..FACTORIAL[letters] {
        let digits = (0..letters)
            .rev()
            .map(|left| rank / FACTORIAL[left] % (left + 1));
        for_each_move(&Vec::from_iter(digits), 0, &mut |target| {
            sources[target] |= 1 << rank
        });
    }
    sources
}

/// Visits `base` plus the rank of each code that `code` moves to, itself included.
fn for_each_move(code: &[usize], base: usize, visit: &mut impl FnMut(usize)) {
    if code.is_empty() {
        return visit(base);
    }
    let longest = 1 + code.windows(2).take_while(|pair| pair[0] > pair[1]).count();
    for length in 1..=longest {
        let (run, rest) = code.split_at(length);
        let reversed = run.iter().rev().enumerate();
        let rank = reversed.map(|(i, digit)| (digit - i) * FACTORIAL[code.len() - 1 - i]);
        for_each_move(rest, base + rank.sum::<usize>(), visit);
    }
}
