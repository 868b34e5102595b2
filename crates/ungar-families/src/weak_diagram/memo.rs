//! Threats that have been solved, and what they prove about others.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::arena::Arena;
use super::bits::Word;
use super::budget::Budget;
use super::cells::Full;
use super::index::Index;
use super::store::{Node, Store};
use super::threats::{Term, Threats};

/// How many of the threats that have one answer are tried as a proof that nothing is left.
const WITNESSES: usize = 8;

/// The cells of a record before its terms.
const HEADER: usize = 4;

/// A cache of threats with their answers. Once it is full it takes no more.
///
/// The smallest records of one answer are its *witnesses*. They form a list from the node's note.
pub(super) struct Memo<'a> {
    store: &'a Store,
    records: Arena<AtomicU32>,
    index: Index,
}

/// Threats in the memo: a header, the terms' nodes, their runs in pairs, and the words' numbers.
struct Record<'a> {
    answer: Node,
    /// The position of the next witness, or 0.
    next: &'a AtomicU32,
    letters: usize,
    nodes: &'a [AtomicU32],
    runs: &'a [AtomicU32],
    words: &'a [AtomicU32],
}

impl Record<'_> {
    #[inline]
    fn terms(&self) -> impl Iterator<Item = Term> {
        self.nodes.iter().enumerate().map(|(i, node)| {
            let run = self.runs[i / 2].load(Relaxed) >> (i % 2 * 16) & 0xFFFF;
            Term::new(run, node.load(Relaxed))
        })
    }
}

impl<'a> Memo<'a> {
    pub(super) fn new(store: &'a Store, budget: &Budget) -> Result<Self, Full> {
        Ok(Self {
            store,
            records: Arena::new(budget.records, 1)?,
            index: Index::new(budget.record_index)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.records.bytes() + self.index.bytes()
    }

    /// Prepares for [`answer`](Self::answer).
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        self.index.prefetch(hash);
    }

    /// Returns the answer to `threats`, which have this `hash`, if they are in the memo.
    #[inline(never)]
    pub(super) fn answer(&self, threats: &Threats, hash: u64) -> Option<Node> {
        let same = |at| {
            let record = self.record(at);
            record.letters == threats.letters
                && record.terms().eq(threats.terms.iter().copied())
                && self.words(&record).eq(threats.words.iter().copied())
        };
        Some(self.record(self.index.find(hash, same)?).answer)
    }

    /// Returns `true` if it can show by strategy stealing that `threats` hold every code.
    ///
    /// If X is the answer to threats A, each code is in A or in up(X). So threats that include both
    /// leave no Eeta win. Without this test, most of the time goes to finding that nothing is left.
    #[inline(never)]
    pub(super) fn proves_empty(&self, threats: &Threats) -> bool {
        threats.targets().any(|target| {
            self.witnesses(target)
                .take_while(|witness| witness.nodes.len() < threats.terms.len())
                .any(|witness| self.is_within(&witness, threats))
        })
    }

    /// Returns the witnesses of `answer`, those with the fewest terms first.
    #[inline]
    fn witnesses(&self, answer: Node) -> impl Iterator<Item = Record<'_>> {
        let mut link = self.store.nodes.note_cell(answer);
        (0..WITNESSES).map_while(move |_| {
            let at = link.load(Acquire);
            let witness = (at != 0).then(|| self.record(at))?;
            link = witness.next;
            Some(witness)
        })
    }

    #[inline]
    fn is_within(&self, record: &Record, threats: &Threats) -> bool {
        let mut terms = threats.terms.iter();
        record.words.len() <= threats.words.len()
            && record
                .terms()
                .all(|term| terms.find(|&&other| other >= term) == Some(&term))
            && self
                .words(record)
                .zip(&threats.words)
                .all(|(word, other)| word & !other == 0)
    }

    /// Remembers the `answer`, which is not empty, to `threats` of at most 16 letters.
    #[inline(never)]
    pub(super) fn insert(&self, threats: &Threats, hash: u64, answer: Node) -> Result<(), Full> {
        let Threats {
            letters,
            terms,
            words,
        } = threats;
        let len = HEADER + terms.len() + terms.len().div_ceil(2) + words.len();
        let (at, cells) = self.records.allocate(len)?;
        let header = [
            answer,
            0,
            (words.len() << 8 | letters) as u32,
            terms.len() as u32,
        ];
        let pair = |terms: &[Term]| terms.iter().rfold(0, |pair, term| pair << 16 | term.run());
        let values = (header.into_iter())
            .chain(terms.iter().map(|term| term.node()))
            .chain(terms.chunks(2).map(pair));
        values
            .enumerate()
            .for_each(|(i, value)| cells[i].store(value, Relaxed));
        for (cell, &word) in cells[len - words.len()..].iter().zip(words) {
            cell.store(self.store.words.number(word)?, Relaxed);
        }
        self.index.insert(hash, at);
        self.add_witness(threats, at);
        Ok(())
    }

    /// Lists the record of `threats` as a witness, unless a smaller one proves all that it would.
    /// Two threads that do this at once may lose a witness, which costs only time.
    fn add_witness(&self, threats: &Threats, at: u32) {
        let record = self.record(at);
        let mut link = self.store.nodes.note_cell(record.answer);
        let witnesses = self.witnesses(record.answer);
        for smaller in witnesses.take_while(|witness| witness.nodes.len() <= threats.terms.len()) {
            if self.is_within(&smaller, threats) {
                return;
            }
            link = smaller.next;
        }
        record.next.store(link.load(Acquire), Release);
        link.store(at, Release);
    }

    #[inline]
    fn record(&self, at: u32) -> Record<'_> {
        let (header, rest) = self.records[at as usize..].split_at(HEADER);
        let [answer, shape, terms] = [0, 2, 3].map(|i| header[i].load(Relaxed));
        let (nodes, rest) = rest.split_at(terms as usize);
        let (runs, rest) = rest.split_at(nodes.len().div_ceil(2));
        Record {
            answer,
            next: &header[1],
            letters: shape as usize & 0xFF,
            nodes,
            runs,
            words: &rest[..shape as usize >> 8],
        }
    }

    #[inline]
    fn words(&self, record: &Record) -> impl Iterator<Item = Word> {
        (record.words.iter()).map(|number| self.store.words.word(number.load(Relaxed)))
    }
}
