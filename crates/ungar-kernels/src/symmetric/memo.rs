//! Threats that have been solved, and what they prove about others.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use ungar_symbolic::{LimitError, Limits};

use super::budget::Budget;
use super::index::LossyIndex;
use super::last_eight::SHORTEST;
use super::node::Node;
use super::record::Record;
use super::store::CodeStore;
use super::threats::{Digits, Threats};
use super::words::UniqueWords;
use crate::atomics::{AtomicArray, Full, OwnCacheLine, prefetch};
use crate::hash::hash;

/// How many of the threats that have one answer are tried as a proof that nothing is left.
const WITNESSES: usize = 8;

/// The link of a record that is not a witness.
const NO_WITNESS: u32 = u32::MAX;

/// The position of the first record. Position 0 ends a list.
const FIRST: usize = 1;

/// Returns what the memo keeps for each node of so many `letters`: the place of its first witness.
pub(super) fn witness_bytes(letters: usize) -> u64 {
    if letters < SHORTEST { 0 } else { 4 }
}

/// The computed cache of the search: threats with their answers, as many as fit.
///
/// The smallest records of one answer are its *witnesses*, and form a list.
pub(super) struct Memo {
    /// A record is written with relaxed stores, and then published through a release store.
    records: AtomicArray,
    /// The position after the last record.
    end: OwnCacheLine<AtomicUsize>,
    words: UniqueWords,
    index: LossyIndex,
    /// For each length from [`SHORTEST`] on and each node, its first witness.
    witnesses: Vec<AtomicArray>,
    /// The number of the current wave.
    now: u8,
    /// Where the records ended when it began.
    end_before: usize,
}

/// The hash of some threats.
#[derive(Clone, Copy)]
pub(super) struct Key(u32);

impl Key {
    fn spread(self) -> u64 {
        hash(0, [self.0.into()])
    }
}

impl Memo {
    pub(super) fn new(budget: &Budget) -> Result<Self, Full> {
        let witnesses = budget.nodes[SHORTEST..=budget.letters].iter();
        let witnesses = witnesses.map(|&room| AtomicArray::new(1 + room));
        Ok(Self {
            records: AtomicArray::new(FIRST + budget.records)?,
            end: OwnCacheLine(FIRST.into()),
            words: UniqueWords::new(budget.words, budget.word_index)?,
            index: LossyIndex::new(budget.record_index, budget.records)?,
            witnesses: witnesses.collect::<Result<_, _>>()?,
            now: 0,
            end_before: FIRST,
        })
    }

    fn end(&self) -> usize {
        self.end.0.load(Relaxed)
    }

    pub(super) fn bytes(&self, store: &CodeStore) -> u64 {
        let heads = |letters| store.width(letters) as u64 * witness_bytes(letters);
        let heads: u64 = (SHORTEST..=store.letters()).map(heads).sum();
        4 * self.end() as u64 + self.words.bytes() + self.index.bytes() + heads
    }

    /// Returns the key of `threats`, and prepares to look up it and their witnesses.
    #[inline]
    pub(super) fn key(&self, threats: &Threats) -> Key {
        let key = Key(threats.hash() as u32);
        self.index.prefetch(key.spread());
        for target in threats.targets() {
            let first = self.head(threats.letters, target).load(Relaxed);
            prefetch(&self.records[first as usize], 0);
            prefetch(&self.records[first as usize], 64);
        }
        key
    }

    /// Returns the answer to `threats`, if they are in the memo.
    pub(super) fn answer(&self, threats: &Threats, key: Key) -> Option<Node> {
        let same = |at| self.record(at).is(threats, &self.words);
        let record = self.record(self.index.find(key.spread(), same)?);
        record.mark_used(self.now);
        Some(record.answer())
    }

    /// Returns the first digits after which `threats` may leave an Eeta win, by strategy stealing.
    ///
    /// If X is the answer to threats A, each code is in A or in up(X). So threats that include up(X),
    /// and all that A has after some digit, leave nothing after it. Without this test, most of the
    /// time goes to finding that nothing is left.
    pub(super) fn open_digits(&self, threats: &Threats) -> Digits {
        let mut open = threats.all_digits();
        for target in threats.targets() {
            for witness in self.witnesses(threats.letters, target) {
                let closed = witness.within(threats, open, &self.words);
                if closed != 0 {
                    witness.mark_used(self.now);
                    open ^= closed;
                    if open == 0 {
                        return 0;
                    }
                }
            }
        }
        open
    }

    /// Remembers the `answer`, which is not empty, to sorted `threats`, if there is room.
    pub(super) fn insert(&self, threats: &Threats, key: Key, answer: Node) {
        let words = &self.words;
        let Some(slots) = Record::pack(threats, key.0, answer, words) else {
            return;
        };
        let fits = |end| Some(end + slots.len()).filter(|&end| end <= self.records.len());
        let Ok(at) = self.end.0.try_update(Relaxed, Relaxed, fits) else {
            return;
        };
        (self.records[at..].iter().zip(slots)).for_each(|(to, slot)| to.store(slot, Relaxed));
        let record = self.record(at as u32);
        record.mark_used(self.now);
        let mut smaller = self
            .witnesses(threats.letters, answer)
            .take_while(|witness| witness.term_count() <= record.term_count());
        let all = threats.all_digits();
        if let Some(better) = smaller.find(|witness| witness.within(threats, all, words) == all) {
            better.mark_used(self.now);
            record.link().store(NO_WITNESS, Relaxed);
        }
        self.publish(at as u32);
    }

    /// Enters a record in the index and, if it is a witness, in the list of its answer.
    /// Two threads that do this at once may lose a witness, which costs only time.
    fn publish(&self, at: u32) {
        let record = self.record(at);
        self.index.insert(Key(record.hash()).spread(), at);
        if record.link().load(Relaxed) != NO_WITNESS {
            let smaller = self
                .witnesses(record.letters(), record.answer())
                .take_while(|witness| witness.term_count() < record.term_count());
            let head = self.head(record.letters(), record.answer());
            let link = smaller.last().map_or(head, |witness| witness.link());
            record.link().store(link.load(Acquire), Relaxed);
            link.store(at, Release);
        }
    }

    #[inline]
    fn head(&self, letters: usize, answer: Node) -> &AtomicU32 {
        &self.witnesses[letters - SHORTEST][answer as usize]
    }

    /// Returns the witnesses of `answer`, those with the fewest terms first.
    #[inline]
    fn witnesses(&self, letters: usize, answer: Node) -> impl Iterator<Item = Record<'_>> {
        let mut link = self.head(letters, answer);
        (0..WITNESSES).map_while(move |_| {
            let at = link.load(Acquire);
            let witness = (at != 0).then(|| self.record(at))?;
            link = witness.link();
            Some(witness)
        })
    }

    #[inline]
    fn record(&self, at: u32) -> Record<'_> {
        Record::read(&self.records[at as usize..])
    }

    /// Begins a new wave. If it might not fit, drops the records that are least likely to be missed.
    pub(super) fn begin_wave(&mut self, limits: &Limits) -> Result<(), LimitError> {
        let (used, capacity) = (self.end(), self.records.len());
        let expected = (used - self.end_before) * 5 / 4;
        if used + expected > capacity {
            let room = expected.clamp(capacity / 3, capacity * 2 / 3);
            self.shrink(capacity - room, limits)?;
        }
        self.now += 1;
        self.end_before = self.end();
        Ok(())
    }

    /// Keeps the records of greatest [`worth`], as many as fit in `slots`.
    fn shrink(&mut self, mut slots: usize, limits: &Limits) -> Result<(), LimitError> {
        let mut sizes = BTreeMap::<_, usize>::new();
        self.for_each_record(limits, |_, record| {
            *sizes.entry(worth(record)).or_default() += record.len();
            (self.head(record.letters(), record.answer())).store(0, Relaxed);
        })?;
        let fits =
            |&(_, &size): &(_, &usize)| slots.checked_sub(size).map(|left| slots = left).is_some();
        let least = sizes
            .iter()
            .rev()
            .take_while(fits)
            .last()
            .map_or(i32::MAX, |(&worth, _)| worth);

        self.index.clear();
        let mut end = FIRST;
        self.for_each_record(limits, |at, record| {
            if worth(record) >= least {
                let len = record.len();
                for (to, from) in self.records[end..].iter().zip(&self.records[at..][..len]) {
                    to.store(from.load(Relaxed), Relaxed);
                }
                self.publish(end as u32);
                end += len;
            }
        })?;
        *self.end.0.get_mut() = end;
        Ok(())
    }

    /// Visits each record with its position. `visit` may overwrite it.
    fn for_each_record(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(usize, &Record),
    ) -> Result<(), LimitError> {
        let mut at = FIRST;
        while at < self.end() {
            limits.check(0)?;
            let stop = self.end().min(at + (1 << 20));
            while at < stop {
                let record = self.record(at as u32);
                visit(at, &record);
                at += record.len();
            }
        }
        Ok(())
    }
}

/// Ranks a record for keeping. Most records are wanted again within a few waves, or never.
/// But small ones recur at any time, and those with more letters save more work.
fn worth(record: &Record) -> i32 {
    let size = record.len().ilog2() as i32;
    i32::from(record.last_use()) + 4 * record.letters() as i32 - 2 * size
}
