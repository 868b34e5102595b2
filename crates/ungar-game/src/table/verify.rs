//! Checking a table against the definition of the game.

use std::ops::ControlFlow::{Break, Continue};

use super::{Table, Tabulate};
use crate::{Error, Limits, Progress};

/// About how many letters are drawn at a time, to be shared among the threads.
const BATCH_LETTERS: usize = 1 << 18;

/// How many letterwise moves come from the move generator before a walk takes over.
const LISTED_MOVES: usize = 16;

impl<L: Tabulate + Sync> Table<L> {
    /// Checks the table at `samples` random Eeta wins and as many random elements.
    ///
    /// The Eeta wins are the only set E such that x is in E exactly when no nontrivial move from x
    /// lands in E. That is tested with the lattice's ordinary move generator, which shares no code
    /// or theorem with what built the table. An ideal can have millions of moves, so in J(P) those
    /// after the first 16 are covered all at once, by a walk through the words of E between
    /// Pop(x) and x.
    ///
    /// Passing is evidence, not proof: a fault at a fraction ε of the Eeta wins, or of the elements,
    /// escapes with probability (1 − ε) to the power `samples`.
    /// [`verify_exactly`](Self::verify_exactly) gives a proof.
    ///
    /// # Errors
    /// [`Error::WrongTable`] for the first sample that fails, however many threads are used;
    /// [`Error::Limit`].
    #[doc(alias = "check")]
    pub fn verify(&self, samples: u64, seed: u64) -> Result<(), Error> {
        let limits = &self.limits;
        for x in [self.lattice.bottom()]
            .into_iter()
            .chain(self.maximal_elements())
        {
            self.verify_word(&self.word_of(&x), limits)?;
        }
        let batch = (BATCH_LETTERS / self.solved.places.len().max(1)).max(1) as u64;
        let threads = limits.threads();
        let stages = [
            ("Eeta wins checked", &self.solved.eeta),
            ("elements checked", &self.solved.elements),
        ];
        for (stage, diagram) in stages {
            let mut stream = diagram.sample(seed, limits)?;
            let mut done = 0;
            while done < samples {
                let count = batch.min(samples - done);
                let words: Vec<_> = stream.by_ref().take(count as usize).collect();
                self.verify_words(&words, threads, limits)?;
                done += count;
                limits.report(Progress::new(stage, done, Some(samples)));
            }
        }
        Ok(())
    }

    fn verify_words(
        &self,
        words: &[Vec<u32>],
        threads: usize,
        limits: &Limits,
    ) -> Result<(), Error> {
        let shares = Vec::from_iter(words.chunks(words.len().div_ceil(threads).max(64)));
        let verify = |i: usize| (shares[i].iter()).try_for_each(|w| self.verify_word(w, limits));
        limits.share_out(shares.len(), verify).map(drop)
    }

    pub(super) fn verify_word(&self, word: &[u32], limits: &Limits) -> Result<(), Error> {
        limits.check(0)?;
        let x = &self.element_of(word);
        let is_above = |top| !self.lattice.leq(x, &top);
        if !self.lattice.contains(x) || self.top().is_some_and(is_above) || self.word_of(x) != word
        {
            return Err(self.fault(x, "it is listed, yet it is not an element"));
        }
        let popped = self.lattice.pop(x);
        if let Some(y) = [x, &popped]
            .iter()
            .find(|y| !self.solved.elements.contains(&self.word_of(y)))
        {
            return Err(self.fault(y, "it is an element, yet it is not listed"));
        }
        match (
            self.solved.eeta.contains(word),
            self.has_winning_move(x, limits)?,
        ) {
            (true, true) => Err(self.fault(x, "it is an Eeta win, yet a move leads to another")),
            (false, false) => Err(self.fault(x, "no move leads to an Eeta win, yet it is not one")),
            _ => Ok(()),
        }
    }

    fn has_winning_move(&self, x: &L::Element, limits: &Limits) -> Result<bool, Error> {
        if self.encoding().rules().letterwise_moves {
            let mut listed = 0;
            let flow = self.lattice.for_each_ungar_move(x, |y| {
                listed += 1;
                match self.solved.eeta.contains(&self.word_of(y)) {
                    false if listed < LISTED_MOVES => Continue(()),
                    wins => Break(wins),
                }
            });
            if flow != Break(false) {
                return Ok(flow.is_break());
            }
        }
        Ok(self
            .for_each_winning_move(x, limits, |_| Break(()))?
            .is_break())
    }
}
