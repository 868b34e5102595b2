//! What a prefix leaves to its endings.

use super::bits::{LEAF, MAX_LETTERS, WORD, Word};
use super::landings::Landings;
use super::long_moves::Reach;
use super::node::{EMPTY, Node};
use super::runs::{beginning_with, count};
use super::store::CodeStore;
use super::terms::{Term, TermSet};
use crate::hash::hash;

/// A set of digits, as a bit mask.
pub(super) type Digits = u32;

/// The endings of a prefix that have a winning move which alters the prefix.
///
/// The set is never built. It is the union of a few dozen terms, whose nodes are all part of the
/// answer. Only the terms that leave at most five letters are merged, since that is cheap.
pub(super) struct Threats {
    /// The length of the endings.
    pub(super) letters: usize,
    /// The terms that leave more than five letters, by the length of the run, without repeats or
    /// empty nodes.
    pub(super) terms: Vec<Term>,
    /// The same terms.
    set: TermSet,
    /// What follows each long run, without empty words at the end.
    pub(super) words: Vec<Word>,
    /// For each length, the number of its first run and the index of its first term.
    first_run: [usize; MAX_LETTERS],
    first_term: [usize; MAX_LETTERS],
    /// For each run up to the long ones, the digits with which its codes can begin.
    first_digits: Vec<Digits>,
}

impl Threats {
    /// Returns no threats.
    pub(super) fn new(letters: usize) -> Self {
        let first_run = |length| (0..length).map(|shorter| count(letters, shorter)).sum();
        let mut first_digits = vec![(1 << letters) - 1];
        for length in 1..=letters - WORD {
            for digit in 0..letters {
                first_digits.extend(beginning_with(digit, length).map(|_| 1 << digit));
            }
        }
        Self {
            letters,
            terms: Vec::new(),
            set: TermSet::default(),
            words: Vec::new(),
            first_run: std::array::from_fn(first_run),
            first_term: [0; MAX_LETTERS],
            first_digits,
        }
    }

    #[inline]
    fn terms_of_length(&self, length: usize) -> &[Term] {
        &self.terms[self.first_term[length]..self.first_term[length + 1]]
    }

    /// Returns the rank and the node of each term whose run has `length` digits.
    #[inline]
    pub(super) fn of_length(&self, length: usize) -> impl ExactSizeIterator<Item = (usize, Node)> {
        let first = self.first_run[length];
        (self.terms_of_length(length).iter()).map(move |term| (term.run() - first, term.node()))
    }

    /// Returns the sets X such that all of up(X) is threatened: those of the empty run.
    #[inline]
    pub(super) fn targets(&self) -> impl ExactSizeIterator<Item = Node> {
        self.of_length(0).map(|(_, node)| node)
    }

    pub(super) fn all_digits(&self) -> Digits {
        self.first_digits[0]
    }

    /// Returns the first digits of the codes of `term`, unless it is one of these terms.
    #[inline]
    pub(super) fn lack_term(&self, term: Term) -> Digits {
        self.first_digits[term.run()] * Digits::from(!self.set.contains(term))
    }

    /// Returns the first digit of the long run of this `rank`, unless all of `word` follows it.
    #[inline]
    pub(super) fn lack_word(&self, rank: usize, word: Word) -> Digits {
        let own = self.words.get(rank).copied().unwrap_or(Word::NONE);
        let run = self.first_run[self.letters - WORD] + rank;
        self.first_digits[run] * Digits::from(word & own != word)
    }

    /// Puts the terms in rising order. Most lists are only looked up, and never need that.
    pub(super) fn sort(&mut self) {
        for ends in self.first_term[..=self.letters - WORD].windows(2) {
            self.terms[ends[0]..ends[1]].sort_unstable();
        }
    }

    /// Returns the words whose runs begin with `digit`.
    #[inline]
    pub(super) fn words_after(&self, digit: usize) -> &[Word] {
        let runs = beginning_with(digit, self.letters - WORD);
        &self.words[runs.start.min(self.words.len())..runs.end.min(self.words.len())]
    }

    /// Becomes the threats that follow `digit` in `parent`, which is sorted. The `landings` and
    /// `reaches`, extended to `digit`, are those of the parent's targets and of its own answer.
    pub(super) fn follow(
        &mut self,
        parent: &Self,
        digit: usize,
        landings: &[Landings],
        reaches: &[Reach],
        store: &CodeStore,
    ) {
        self.terms.clear();
        for length in 0..=self.letters - LEAF {
            let (runs, first) = (beginning_with(digit, length + 1), self.first_run[length]);
            let from = parent.first_run[length + 1] + runs.start;
            let inherited = parent.terms_of_length(length + 1);
            let inherited = &inherited[inherited.partition_point(|term| term.run() < from)..];
            let inherited = (inherited.iter()).take_while(|term| term.run() < from + runs.len());
            self.terms
                .extend(inherited.map(|term| Term::new(term.run() - from + first, term.node())));

            // No branch could foresee which landings are empty, or which terms are repeats.
            let mut end = self.terms.len();
            (self.terms).resize(end + landings.len() * runs.len(), Term::new(0, EMPTY));
            let terms = &mut self.terms[..];
            for landings in landings {
                for (run, &node) in (first..).zip(landings.beginning_with(digit, length + 1)) {
                    terms[end] = Term::new(run, node);
                    end += usize::from(node != EMPTY);
                }
            }
            self.terms.truncate(end);
            self.first_term[length + 1] = end;
        }
        self.drop_repeats();

        self.words.clear();
        self.words.extend(parent.words_after(digit));
        self.words
            .resize(count(digit, self.letters - WORD), Word::NONE);
        (store.long_moves(parent.letters))
            .after(digit, reaches, |run, word| self.words[run] |= word);
        while self.words.pop_if(|word| *word == Word::NONE).is_some() {}
    }

    #[inline]
    fn drop_repeats(&mut self) {
        self.set.clear(self.terms.len());
        let (terms, mut seen, mut kept) = (&mut self.terms[..], 0, 0);
        for end in &mut self.first_term[1..=self.letters - WORD] {
            for index in seen..*end {
                terms[kept] = terms[index];
                kept += usize::from(self.set.insert(terms[kept]));
            }
            seen = std::mem::replace(end, kept);
        }
        self.terms.truncate(kept);
    }

    /// Returns a hash that does not depend on the order of the terms.
    #[inline]
    pub(super) fn hash(&self) -> u64 {
        let words = hash(self.letters, self.words.iter().map(|word| word.bits()));
        (self.terms.iter()).fold(words, |sum, term| sum.wrapping_add(term.hash()))
    }
}
