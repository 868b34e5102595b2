//! Solving the last eight letters, seven at a time as bits.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::{BLOCK, Block, FACTORIAL, LEAF, WORD, Word, add, is_full};
use super::budget::Budget;
use super::cells::{Full, prefetch};
use super::index::{Index, hash};
use super::leaves::Leaves;
use super::runs::{Layouts, Reversals, first_rank};
use super::store::{EMPTY, Node, Store};
use super::threats::Threats;

/// The fewest letters for which threats are held as terms.
pub(super) const SHORTEST: usize = BLOCK + 1;

/// The words in the patch of a node of [`BLOCK`] letters: one for each run of two digits.
const BLOCK_PATCH: usize = 21;

/// The words in the patch of a node of [`SHORTEST`] letters: one for each run of three digits.
const PATCH: usize = 56;

/// What the threads share in order to solve codes of [`SHORTEST`] letters.
pub(super) struct Kernel<'a> {
    store: &'a Store,
    layouts: &'a Layouts,
    leaves: Leaves<'a>,
    /// For each run of two digits, the index of its word in a [`Block`].
    places: [u8; BLOCK_PATCH],
    /// From the hash of a block of threats to the answer that it probably has.
    guesses: Index,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    /// The sets of [`BLOCK`] letters whose up-sets are threats, by the digit before them.
    targets: [Vec<Node>; SHORTEST],
    wins: Reversals,
    block_wins: Reversals,
    leaf_wins: Reversals,
}

impl<'a> Kernel<'a> {
    pub(super) fn new(
        store: &'a Store,
        layouts: &'a Layouts,
        budget: &Budget,
    ) -> Result<Self, Full> {
        let pairs = layouts.of(BLOCK).long.below(BLOCK);
        Ok(Self {
            store,
            layouts,
            leaves: Leaves::new(store, layouts.of(WORD), budget)?,
            places: std::array::from_fn(|i| (first_rank(pairs[i], BLOCK) / FACTORIAL[WORD]) as u8),
            guesses: Index::new(budget.block_index)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.guesses.bytes()
    }

    /// Returns the Eeta wins under `threats` of [`SHORTEST`] letters.
    #[inline(never)]
    pub(super) fn solve(&self, threats: &Threats, scratch: &mut Scratch) -> Result<Node, Full> {
        let (store, nodes) = (self.store, &self.store.nodes);
        let layout = self.layouts.of(BLOCK);
        self.list_targets(threats, &mut scratch.targets);
        let mut children = [EMPTY; SHORTEST];
        let mut patch = [0; PATCH];
        // Most sets of threats that get here leave nothing, and an empty set needs no table.
        let mut tabled = 0;
        scratch.wins.reset(EMPTY, SHORTEST);
        for digit in 0..SHORTEST {
            if let Some(next) = scratch.targets.get(digit + 1) {
                self.prefetch_leaves(next);
            }
            let patch = &mut patch[self.layouts.of(SHORTEST).long.beginning_with(digit)];
            if children != [EMPTY; SHORTEST] {
                for (earlier, &child) in (tabled..).zip(&children[tabled..digit]) {
                    scratch.wins.extend(earlier, nodes, layout);
                    scratch.wins.set_child(earlier, child);
                }
                scratch.wins.extend(digit, nodes, layout);
                scratch.wins.add_patch(digit, store, layout, patch);
                tabled = digit + 1;
            }

            let mut block = Block::default();
            if self.gather(
                threats,
                digit,
                &scratch.targets[digit],
                &children,
                &mut block,
            ) {
                self.scatter(patch.iter().copied(), &mut block);
                children[digit] = self.solve_block(&block, scratch)?;
            }
            scratch.wins.set_child(digit, children[digit]);
        }
        store.intern(&children, || {
            nodes.create(0, &children, &store.words.numbers(&patch)?)
        })
    }

    #[inline]
    fn list_targets(&self, threats: &Threats, lists: &mut [Vec<Node>; SHORTEST]) {
        let nodes = &self.store.nodes;
        lists.iter_mut().for_each(Vec::clear);
        let mut list = |digit: usize, node: Node| {
            if node != EMPTY {
                prefetch(self.block_tail(node));
                lists[digit].push(node);
            }
        };
        for term in &threats.terms {
            let (run, node) = (term.run(), term.node());
            if run == 0 {
                prefetch(nodes.tail(node, SHORTEST, PATCH));
                (0..SHORTEST).for_each(|digit| list(digit, nodes.child(node, digit)));
            } else if run.is_power_of_two() {
                list(run.ilog2() as usize, node);
            } else {
                prefetch(nodes.tail(node, 0, 1));
            }
        }
    }

    #[inline]
    fn prefetch_leaves(&self, targets: &[Node]) {
        for &target in targets {
            for note in &self.block_tail(target)[..BLOCK] {
                prefetch(self.store.up_leaf(note.load(Relaxed)));
            }
        }
    }

    /// Adds to `block` the threats after `digit`, and the moves into the earlier `children` that
    /// begin by exchanging two letters. Returns `false` if that is seen to leave nothing.
    #[inline(never)]
    fn gather(
        &self,
        threats: &Threats,
        digit: usize,
        targets: &[Node],
        children: &[Node],
        block: &mut Block,
    ) -> bool {
        let (store, nodes) = (self.store, &self.store.nodes);
        for &target in targets {
            for (leaf, note) in block.iter_mut().zip(self.block_tail(target)) {
                add(leaf, store.up_leaf(note.load(Relaxed)));
            }
        }
        if is_full(block.as_flattened()) {
            return false;
        }
        for term in threats.terms_after(digit).filter(|term| term.run() != 0) {
            add(
                &mut block[term.run().ilog2() as usize],
                store.up_leaf(nodes.note(term.node())),
            );
        }
        for (second, leaf) in block.iter_mut().enumerate().take(digit) {
            let others = threats.targets().map(|target| nodes.child(target, second));
            for exchanged in others.chain([children[second]]) {
                add(
                    leaf,
                    store.up_leaf(self.block_tail(exchanged)[digit - 1].load(Relaxed)),
                );
            }
        }
        for &target in targets {
            self.scatter(self.words(&self.block_tail(target)[BLOCK..]), block);
        }
        let runs = self.layouts.of(SHORTEST).long.beginning_with(digit);
        for target in threats.targets() {
            self.scatter(
                self.words(&nodes.tail(target, SHORTEST, PATCH)[runs.clone()]),
                block,
            );
        }
        self.scatter(
            threats.words_after(digit, self.layouts).iter().copied(),
            block,
        );
        true
    }

    /// Returns the Eeta wins among the codes of [`BLOCK`] letters, if `threats` are Atniss wins.
    #[inline(never)]
    fn solve_block(&self, threats: &Block, scratch: &mut Scratch) -> Result<Node, Full> {
        if is_full(threats.as_flattened()) {
            return Ok(EMPTY);
        }
        let hash = hash(BLOCK, threats.as_flattened().iter().copied());
        if let Some(node) = self
            .guesses
            .find(hash, |node| self.is_answer(node, *threats))
        {
            return Ok(node);
        }
        let node = self.solve_block_afresh(*threats, scratch)?;
        self.guesses.insert(hash, node);
        Ok(node)
    }

    /// Returns whether each child of `node` answers the `threats` and the moves into earlier children.
    #[inline]
    fn is_answer(&self, node: Node, mut threats: Block) -> bool {
        let (notes, patch) = self.block_tail(node).split_at(BLOCK);
        notes
            .iter()
            .for_each(|note| prefetch(self.store.kept(note.load(Relaxed)).as_flattened()));
        self.scatter(self.words(patch), &mut threats);
        (notes.iter().zip(&threats))
            .all(|(note, threats)| self.leaves.is_answer(note.load(Relaxed), threats))
    }

    #[inline(never)]
    fn solve_block_afresh(&self, mut threats: Block, scratch: &mut Scratch) -> Result<Node, Full> {
        let (store, nodes) = (self.store, &self.store.nodes);
        let (wins, layout) = (&mut scratch.block_wins, self.layouts.of(LEAF));
        let mut children = [EMPTY; BLOCK];
        let mut patch = [0; BLOCK_PATCH];
        wins.reset(EMPTY, BLOCK);
        for (digit, leaf) in threats.iter_mut().enumerate() {
            let patch = &mut patch[self.layouts.of(BLOCK).long.beginning_with(digit)];
            wins.extend(digit, nodes, layout);
            wins.add_patch(digit, store, layout, patch);
            leaf.iter_mut()
                .zip(patch)
                .for_each(|(word, patch)| *word |= *patch);
            children[digit] = self.leaves.solve(leaf, &mut scratch.leaf_wins)?;
            wins.set_child(digit, children[digit]);
        }
        store.intern(&children, || {
            let mut tail = [0; BLOCK + BLOCK_PATCH];
            tail[..BLOCK].copy_from_slice(&children.map(|child| nodes.note(child)));
            tail[BLOCK..].copy_from_slice(&store.words.numbers(&patch)?);
            nodes.create(0, &children, &tail)
        })
    }

    #[inline]
    fn block_tail(&self, node: Node) -> &[AtomicU32] {
        self.store.nodes.tail(node, BLOCK, BLOCK + BLOCK_PATCH)
    }

    #[inline]
    fn words(&self, numbers: &[AtomicU32]) -> impl Iterator<Item = Word> {
        numbers
            .iter()
            .map(|number| self.store.words.word(number.load(Relaxed)))
    }

    /// Adds `words` to `block`, one after each run of two digits.
    #[inline]
    fn scatter(&self, words: impl Iterator<Item = Word>, block: &mut Block) {
        for (word, &place) in words.zip(&self.places) {
            block.as_flattened_mut()[usize::from(place)] |= word;
        }
    }
}
