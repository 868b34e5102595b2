//! Threats that have been solved, and what they prove about others.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::arena::{Arena, Full};
use super::bits::{SharedWord, Word, load, save};
use super::budget::Budget;
use super::index::{Index, hash};
use super::store::{Node, Nodes};
use super::threats::{Term, Threats};

/// How many of the threats that have one answer are tried as a proof that nothing is left.
const WITNESSES: usize = 4;

/// The cells of a record before its terms.
const HEADER: usize = 4;

/// A cache of threats with their answers. Once it is full it takes no more.
///
/// The records of one answer form a list, which starts at that node's note.
pub(super) struct Memo {
    records: Arena<AtomicU32>,
    record_index: Index,
    /// Each word is kept once, and word 0 is zero.
    words: Arena<SharedWord>,
    word_index: Index,
}

/// Threats in the memo: a header, the terms' nodes, their runs in pairs, and the words' numbers.
struct Record<'a> {
    answer: Node,
    /// The next record with the same answer, or 0.
    next: u32,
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

impl Memo {
    pub(super) fn new(budget: &Budget) -> Result<Self, Full> {
        Ok(Self {
            records: Arena::new(budget.records, 1)?,
            record_index: Index::new(budget.record_index)?,
            words: Arena::new(budget.words, 1)?,
            word_index: Index::new(budget.word_index)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        let indices = self.record_index.bytes() + self.word_index.bytes();
        self.records.bytes() + self.words.bytes() + indices
    }

    /// Returns the answer to `threats`, which have this `hash`, if they are in the memo.
    pub(super) fn answer(&self, threats: &Threats, hash: u64) -> Option<Node> {
        let same = |at| {
            let record = self.record(at);
            record.letters == threats.letters
                && record.terms().eq(threats.terms.iter().copied())
                && self.words(&record).eq(threats.words.iter().copied())
        };
        Some(self.record(self.record_index.find(hash, same)?).answer)
    }

    /// Returns `true` if it can show by strategy stealing that `threats` hold every code.
    ///
    /// If X is the answer to threats A, each code is in A or in up(X). So threats that include both
    /// leave no Eeta win. Without this test, most of the time goes to finding that nothing is left.
    pub(super) fn proves_empty(&self, threats: &Threats, nodes: &Nodes) -> bool {
        threats.targets().any(|target| {
            let record = |at| (at != 0).then(|| self.record(at));
            std::iter::successors(record(nodes.note(target)), |last| record(last.next))
                .take(WITNESSES)
                .any(|witness| self.is_within(&witness, threats))
        })
    }

    #[inline]
    fn is_within(&self, record: &Record, threats: &Threats) -> bool {
        let mut terms = threats.terms.iter();
        record.nodes.len() < threats.terms.len()
            && record.words.len() <= threats.words.len()
            && record
                .terms()
                .all(|term| terms.find(|&&other| other >= term) == Some(&term))
            && self
                .words(record)
                .zip(&threats.words)
                .all(|(word, other)| word & !other == 0)
    }

    /// Remembers the `answer`, which is not empty, to `threats` of at most 16 letters.
    pub(super) fn insert(
        &self,
        threats: &Threats,
        hash: u64,
        answer: Node,
        nodes: &Nodes,
    ) -> Result<(), Full> {
        let Threats {
            letters,
            terms,
            words,
        } = threats;
        let len = HEADER + terms.len() + terms.len().div_ceil(2) + words.len();
        let (at, cells) = self.records.allocate(len)?;
        let shape = (words.len() << 8 | letters) as u32;
        let header = [answer, nodes.note(answer), shape, terms.len() as u32];
        let pair = |terms: &[Term]| terms.iter().rfold(0, |pair, term| pair << 16 | term.run());
        let values = (header.into_iter())
            .chain(terms.iter().map(|term| term.node()))
            .chain(terms.chunks(2).map(pair));
        let mut cells = cells.iter();
        values.for_each(|value| {
            cells
                .next()
                .iter()
                .for_each(|cell| cell.store(value, Relaxed))
        });
        for (cell, &word) in cells.zip(words) {
            cell.store(self.number(word)?, Relaxed);
        }
        self.record_index.insert(hash, at);
        nodes.set_note(answer, at);
        Ok(())
    }

    #[inline]
    fn record(&self, at: u32) -> Record<'_> {
        let (header, rest) = self.records[at as usize..].split_at(HEADER);
        let [answer, next, shape, terms] = std::array::from_fn(|i| header[i].load(Relaxed));
        let (nodes, rest) = rest.split_at(terms as usize);
        let (runs, rest) = rest.split_at(nodes.len().div_ceil(2));
        Record {
            answer,
            next,
            letters: shape as usize & 0xFF,
            nodes,
            runs,
            words: &rest[..shape as usize >> 8],
        }
    }

    #[inline]
    fn words(&self, record: &Record) -> impl Iterator<Item = Word> {
        (record.words.iter()).map(|number| load(&self.words[number.load(Relaxed) as usize]))
    }

    #[inline]
    fn number(&self, word: Word) -> Result<u32, Full> {
        if word == 0 {
            return Ok(0);
        }
        let hash = hash(0, [word]);
        let same = |number| load(&self.words[number as usize]) == word;
        if let Some(number) = self.word_index.find(hash, same) {
            return Ok(number);
        }
        let (number, cells) = self.words.allocate(1)?;
        save(&cells[0], word);
        self.word_index.insert(hash, number);
        Ok(number)
    }
}
