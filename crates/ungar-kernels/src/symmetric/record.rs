//! Threats and their answer, packed into slots.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::Word;
use super::node::Node;
use super::terms::Term;
use super::threats::{Digits, Threats};
use super::words::UniqueWords;

const HEADER: usize = 5;

/// A term is one slot: its node, and above that the step from the run before. For a step of [`FAR`]
/// or more, a slot of its own comes first, with that step in place of a node.
pub(super) const NODE_BITS: u32 = 27;
const FAR: u32 = u32::MAX >> NODE_BITS;

/// A header, the terms, and the numbers of the words.
pub(super) struct Record<'a> {
    /// The answer, the link, the hash, terms << 16 | their slots, and
    /// words << 16 | letters << 8 | last use.
    header: &'a [AtomicU32; HEADER],
    terms: &'a [AtomicU32],
    words: &'a [AtomicU32],
}

impl<'a> Record<'a> {
    /// Returns the slots of a record of sorted `threats`, unless it is too long or its words find no room.
    pub(super) fn pack(
        threats: &Threats,
        hash: u32,
        answer: Node,
        words: &UniqueWords,
    ) -> Option<Vec<u32>> {
        let mut slots = Vec::with_capacity(HEADER + 2 * threats.terms.len() + threats.words.len());
        slots.extend([answer, 0, hash, 0, 0]);
        let mut run = 0;
        for term in &threats.terms {
            let mut step = (term.run() - std::mem::replace(&mut run, term.run())) as u32;
            if step >= FAR {
                slots.push(FAR << NODE_BITS | std::mem::take(&mut step));
            }
            slots.push(step << NODE_BITS | term.node());
        }
        let term_slots = u16::try_from(slots.len() - HEADER).ok()?;
        slots[3] = (threats.terms.len() << 16) as u32 | u32::from(term_slots);
        slots[4] = (threats.words.len() << 16 | threats.letters << 8) as u32;
        words.number(&threats.words, &mut slots).ok()?;
        Some(slots)
    }

    /// Returns the record that `slots` begin with.
    #[inline]
    pub(super) fn read(slots: &'a [AtomicU32]) -> Self {
        let (header, rest) = slots.split_first_chunk().expect("a record has a header");
        let (terms, rest) = rest.split_at(header[3].load(Relaxed) as usize & 0xFFFF);
        let words = &rest[..header[4].load(Relaxed) as usize >> 16];
        Self {
            header,
            terms,
            words,
        }
    }

    /// Returns the slots that this record takes.
    pub(super) fn len(&self) -> usize {
        HEADER + self.terms.len() + self.words.len()
    }

    pub(super) fn answer(&self) -> Node {
        self.header[0].load(Relaxed)
    }

    /// Returns a slot for chaining records.
    pub(super) fn link(&self) -> &'a AtomicU32 {
        &self.header[1]
    }

    pub(super) fn hash(&self) -> u32 {
        self.header[2].load(Relaxed)
    }

    pub(super) fn letters(&self) -> usize {
        self.header[4].load(Relaxed) as usize >> 8 & 0xFF
    }

    pub(super) fn term_count(&self) -> usize {
        self.header[3].load(Relaxed) as usize >> 16
    }

    pub(super) fn last_use(&self) -> u8 {
        self.header[4].load(Relaxed) as u8
    }

    #[inline]
    pub(super) fn mark_used(&self, now: u8) {
        // Most uses change nothing, and a store would take the line from the other cores.
        let slot = self.header[4].load(Relaxed);
        if slot as u8 != now {
            self.header[4].store(slot & !0xFF | u32::from(now), Relaxed);
        }
    }

    #[inline]
    fn terms(&self) -> impl Iterator<Item = Term> {
        let mut run = 0;
        self.terms.iter().filter_map(move |slot| {
            let slot = slot.load(Relaxed);
            let (step, node) = (slot >> NODE_BITS, slot % (1 << NODE_BITS));
            run += if step == FAR { node } else { step };
            (step != FAR).then(|| Term::new(run as usize, node))
        })
    }

    #[inline]
    fn words(&self, words: &UniqueWords) -> impl Iterator<Item = Word> {
        let words = words.by_number();
        (self.words.iter()).map(|number| words[number.load(Relaxed) as usize])
    }

    /// Returns whether this is a record of exactly `threats`.
    #[inline]
    pub(super) fn is(&self, threats: &Threats, words: &UniqueWords) -> bool {
        self.letters() == threats.letters
            && self.term_count() == threats.terms.len()
            && self.terms().all(|term| threats.lack_term(term) == 0)
            && self.words(words).eq(threats.words.iter().copied())
    }

    /// Returns those of `digits` after which `threats`, of the same length, have every term and
    /// every bit of this record.
    #[inline]
    pub(super) fn within(
        &self,
        threats: &Threats,
        mut digits: Digits,
        words: &UniqueWords,
    ) -> Digits {
        for term in self.terms() {
            digits &= !threats.lack_term(term);
            if digits == 0 {
                return 0;
            }
        }
        let words = self.words(words).enumerate();
        words.fold(digits, |digits, (rank, word)| {
            digits & !threats.lack_word(rank, word)
        })
    }
}
