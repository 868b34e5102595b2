//! Lemma 3.1: a decreasing run that Atniss can reverse without disturbing any other.

use std::ops::Range;

use ungar_game::{Answer, Method, Outcome};

use crate::permutations::permutation::Permutation;

pub(super) const LEMMA_3_1: Method = Method::theorem("Lemma 3.1");

impl Permutation {
    /// Returns the indices of the first decreasing run, of two letters or more, that has a smaller
    /// letter than all of them just before it and a larger one just after.
    ///
    /// There is one exactly when the permutation consecutively contains a pattern of
    /// B = {1324, 14325, 154326, …}, and then Atniss wins (Lemma 3.1). `None` says nothing about
    /// the winner. Takes linear time.
    ///
    /// # Examples
    /// ```
    /// use ungar_families::Permutation;
    ///
    /// assert_eq!("7254361".parse::<Permutation>()?.throwaway_run(), Some(2..5));
    /// assert_eq!("7354261".parse::<Permutation>()?.throwaway_run(), None);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    #[doc(alias = "Lemma 3.1")]
    pub fn throwaway_run(&self) -> Option<Range<usize>> {
        self.with_word(|word| {
            let mut runs = std::iter::successors(next_run(word, 0), |run| next_run(word, run.end));
            runs.find(|run| run.start > 0 && run.end < word.len())
        })
    }
}

/// Answers if Lemma 3.1 applies to 1 ⊕ w ⊕ 1, whose game is that of w.
pub(super) fn by_lemma(w: &Permutation) -> Option<Answer<Outcome>> {
    w.with_word(|word| next_run(word, 0))?;
    Some(Answer::new(Outcome::N, LEMMA_3_1))
}

/// Reverses such runs until none is left. Every move from the result is a move from `w` too.
pub(super) fn throw_away(w: &Permutation) -> Permutation {
    w.edited(|word| {
        let mut start = 0;
        // A reversal can spoil a neighbouring run, but never makes one qualify.
        while let Some(run) = next_run(word, start) {
            start = run.end;
            word[run].reverse();
        }
    })
}

/// Returns the first throwaway run from `start` on, where a maximal decreasing run begins.
/// An end of the word serves as a neighbour.
fn next_run(word: &[u32], mut start: usize) -> Option<Range<usize>> {
    for run in word[start..].chunk_by(|a, b| a > b) {
        let end = start + run.len();
        if let [highest, .., lowest] = run
            && word[..start].last().is_none_or(|before| before < lowest)
            && word.get(end).is_none_or(|after| after > highest)
        {
            return Some(start..end);
        }
        start = end;
    }
    None
}
