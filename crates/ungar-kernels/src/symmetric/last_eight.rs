//! Solving the last eight letters, seven at a time as bits.
//!
//! A run of two digits lands one step below the child of its last digit, and one of three digits
//! two steps below. So each child is taken apart once, and what it adds to later digits is put aside.

use super::bits::{BLOCK, Block, LEAF, Word, add, is_full};
use super::budget::Budget;
use super::index::LossyIndex;
use super::leaves::Leaves;
use super::long_moves::{Reach, add_long_moves, unrolled};
use super::node::{EMPTY, LeafNode, Node};
use super::runs::{DIGITS, PAIRS, count};
use super::store::CodeStore;
use super::threats::{Digits, Threats};
use crate::atomics::{Full, prefetch, with_wide_vectors};
use crate::hash::hash;

/// The fewest letters for which threats are held as terms.
pub(super) const SHORTEST: usize = BLOCK + 1;

/// The long runs of [`SHORTEST`] letters.
const TRIPLES: usize = count(SHORTEST, 3);

/// What the threads share in order to solve codes of [`SHORTEST`] letters.
pub(super) struct LastEight<'a> {
    store: &'a CodeStore,
    leaves: Leaves<'a>,
    /// A computed cache that stores no questions: from the hash of a block of threats to the answer
    /// that it probably has, which is then checked.
    computed: LossyIndex,
}

/// One thread's working space: the sets of [`BLOCK`] letters whose up-sets are threats, by the digit
/// before them. Those that are children of a target come first.
#[derive(Default)]
pub(super) struct Scratch([Vec<Node>; SHORTEST]);

/// The threats among the codes of [`SHORTEST`] letters that have been gathered so far.
#[repr(align(64))]
struct Gathered {
    blocks: [Block; SHORTEST],
    reaches: [Reach; TRIPLES],
}

/// The nodes of at most [`BLOCK`] letters, as far as they have been made.
#[derive(Clone, Copy)]
struct Short<'a> {
    blocks: &'a [[Node; BLOCK]],
    leaves: &'a [LeafNode],
    reaches: &'a [Reach],
}

impl<'a> Short<'a> {
    #[inline(always)]
    fn of(store: &'a CodeStore) -> Self {
        Self {
            blocks: store.layer(BLOCK).edges.as_chunks().0,
            leaves: store.leaves(),
            reaches: store.reaches(),
        }
    }

    #[inline(always)]
    fn leaves_of(self, block: Node) -> [&'a LeafNode; BLOCK] {
        let children = &self.blocks[block as usize];
        std::array::from_fn(|digit| &self.leaves[children[digit] as usize])
    }

    #[inline(always)]
    fn prefetch_leaves(self, block: Node) {
        for leaf in self.leaves_of(block) {
            prefetch(leaf, 0);
            prefetch(leaf, 64);
        }
    }

    /// Adds the up-sets of `blocks`, but for their long moves, to `bits`. Returns what the long runs
    /// reach. The loops are nested so that each union stays in registers.
    #[inline(always)]
    fn gather(self, blocks: &[Node], bits: &mut Block, pairs: &mut [Reach; PAIRS]) {
        unrolled!(for LAST in [0 1 2 3 4 5 6] {
            let (mut up, mut reaches) = (bits[LAST], [Reach::NONE; LEAF - LAST]);
            for &block in blocks {
                let leaf = &self.leaves[self.blocks[block as usize][LAST] as usize];
                add(&mut up, &leaf.up);
                for (reach, &child) in reaches.iter_mut().zip(&leaf.children[LAST..]) {
                    reach.add(&self.reaches[child as usize]);
                }
            }
            bits[LAST] = up;
            for (first, reach) in (LAST + 1..).zip(reaches) {
                pairs[count(first, 2) + LAST] = reach;
            }
        });
    }

    /// Adds what the runs of two digits reach through `leaf`, the child `last` of a block.
    #[inline(always)]
    fn add_pairs(self, leaf: Node, last: usize, pairs: &mut [Reach; PAIRS]) {
        for (first, &child) in (1..).zip(&self.leaves[leaf as usize].children).skip(last) {
            pairs[count(first, 2) + last].add(&self.reaches[child as usize]);
        }
    }

    /// Adds the moves into `blocks`, the children `last` of some sets, that begin with a greater
    /// digit.
    #[inline(always)]
    fn add_to_later(self, blocks: &[Node], last: usize, gathered: &mut Gathered) {
        for &block in blocks {
            let children = &self.blocks[block as usize];
            unrolled!(for SECOND in [0 1 2 3 4 5 6] {
                if SECOND >= last {
                    let leaf = &self.leaves[children[SECOND] as usize];
                    add(&mut gathered.blocks[SECOND + 1][last], &leaf.up);
                    for third in SECOND..LEAF {
                        let run = count(third + 2, 3) + count(SECOND + 1, 2) + last;
                        gathered.reaches[run].add(&self.reaches[leaf.children[third] as usize]);
                    }
                }
            });
        }
    }
}

/// Adds `word` to `block`, after the run of two digits with this `rank`.
#[inline(always)]
fn add_after_pair(block: &mut Block, rank: usize, word: Word) {
    let (first, second) = DIGITS[rank];
    block[first][second] |= word;
}

impl<'a> LastEight<'a> {
    pub(super) fn new(store: &'a CodeStore, budget: &Budget) -> Result<Self, Full> {
        Ok(Self {
            store,
            leaves: Leaves::new(store, budget)?,
            computed: LossyIndex::new(budget.block_index, budget.nodes[BLOCK])?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.computed.bytes()
    }

    /// Returns the Eeta wins under `threats` of [`SHORTEST`] letters.
    pub(super) fn solve(
        &self,
        threats: &Threats,
        open: Digits,
        scratch: &mut Scratch,
    ) -> Result<Node, Full> {
        with_wide_vectors(
            #[inline(always)]
            || self.solve_digits(threats, open, scratch),
        )
    }

    #[inline(always)]
    fn solve_digits(
        &self,
        threats: &Threats,
        open: Digits,
        scratch: &mut Scratch,
    ) -> Result<Node, Full> {
        let (store, short) = (self.store, Short::of(self.store));
        let lists = &mut scratch.0;
        lists.iter_mut().for_each(Vec::clear);
        let mut list = |digit: usize, block: Node| {
            prefetch(&short.blocks[block as usize], 0);
            prefetch(&short.blocks[block as usize], 4 * LEAF);
            if block != EMPTY && !lists[digit].contains(&block) {
                lists[digit].push(block);
            }
            lists[digit].len()
        };
        let mut of_targets = [0; SHORTEST];
        for target in threats.targets() {
            for (digit, &child) in store.layer(SHORTEST).children(target).iter().enumerate() {
                of_targets[digit] = list(digit, child);
            }
        }
        for (digit, block) in threats.of_length(1) {
            if open >> digit & 1 == 1 {
                list(digit, block);
            }
        }

        let mut gathered = Gathered {
            blocks: Default::default(),
            reaches: [Reach::NONE; TRIPLES],
        };
        lists[0]
            .iter()
            .for_each(|&block| short.prefetch_leaves(block));
        for (rank, leaf) in threats.of_length(2) {
            let (first, second) = DIGITS[rank];
            add(
                &mut gathered.blocks[first][second],
                &short.leaves[leaf as usize].up,
            );
        }

        let mut children = [EMPTY; SHORTEST];
        let mut pairs = [Reach::NONE; PAIRS];
        for digit in 0..=open.ilog2() as usize {
            for &block in lists.get(digit + 1).into_iter().flatten() {
                short.prefetch_leaves(block);
            }
            let mut unsettled = None;
            if open >> digit & 1 == 1 {
                let bits = &mut gathered.blocks[digit];
                short.gather(&lists[digit], bits, &mut pairs);
                for (rank, &word) in threats.words_after(digit).iter().enumerate() {
                    add_after_pair(bits, rank, word);
                }
                (store.long_moves(SHORTEST)).after(digit, &gathered.reaches, |rank, word| {
                    add_after_pair(bits, rank, word);
                });
                add_long_moves(bits, &pairs);
                unsettled = (!is_full(bits.as_flattened())).then(|| self.key(bits));
            }
            // This work hides the time that it takes to fetch the cache line for the key.
            let goes_on = open >> digit > 1;
            if goes_on {
                short.add_to_later(&lists[digit][..of_targets[digit]], digit, &mut gathered);
            }
            if let Some(key) = unsettled {
                children[digit] = self.solve_block(&gathered.blocks[digit], key, &mut pairs)?;
                if goes_on {
                    Short::of(store).add_to_later(&[children[digit]], digit, &mut gathered);
                }
            }
        }
        store.node(&children)
    }

    /// Returns the hash of `threats`, and prepares to look it up.
    fn key(&self, threats: &Block) -> u64 {
        let key = hash(BLOCK, threats.as_flattened().iter().map(|word| word.bits()));
        self.computed.prefetch(key);
        key
    }

    /// Returns the Eeta wins among the codes of [`BLOCK`] letters, if `threats` are Atniss wins.
    fn solve_block(
        &self,
        threats: &Block,
        key: u64,
        pairs: &mut [Reach; PAIRS],
    ) -> Result<Node, Full> {
        if let Some(node) = (self.computed).find(key, |node| self.is_answer(node, *threats, pairs))
        {
            return Ok(node);
        }
        let node = self.solve_block_afresh(*threats)?;
        self.computed.insert(key, node);
        Ok(node)
    }

    /// Returns whether each child of `node` answers the `threats` and the moves into earlier children.
    #[inline(always)]
    fn is_answer(&self, node: Node, mut threats: Block, pairs: &mut [Reach; PAIRS]) -> bool {
        let short = Short::of(self.store);
        short.prefetch_leaves(node);
        short.gather(&[node], &mut Block::default(), pairs);
        add_long_moves(&mut threats, pairs);
        let mut faults = Word::NONE;
        for (&child, threats) in short.blocks[node as usize].iter().zip(&threats) {
            faults |= self.leaves.faults(child, threats);
        }
        faults == Word::NONE
    }

    fn solve_block_afresh(&self, mut threats: Block) -> Result<Node, Full> {
        let (mut children, mut pairs) = ([EMPTY; BLOCK], [Reach::NONE; PAIRS]);
        for (digit, leaf) in threats.iter_mut().enumerate() {
            (self.store.long_moves(BLOCK))
                .after(digit, &pairs, |second, word| leaf[second] |= word);
            children[digit] = self.leaves.solve(leaf)?;
            Short::of(self.store).add_pairs(children[digit], digit, &mut pairs);
        }
        self.store.node(&children)
    }
}
