//! The order on words in 1 and 2.

use std::ops::ControlFlow;

use ungar_enum::Sequence;
use ungar_game::{Answer, Known, Limits, Method, Outcome, Solution, Theory};
use ungar_lattice::{Joins, MeetSemilattice, Poset};

use super::word::{FibonacciWord, leading, outcome};
use crate::partitions::up_to_rank::{Graded, UpToRank};

const RULE: Method = Method::theorem("Young–Fibonacci words");

/// The Young–Fibonacci lattice of Fomin and Stanley, which is modular but not distributive.
///
/// The lower covers of a word come from deleting its leftmost 1, or from turning into 1 a 2 with
/// no 1 to its left. Comparisons, meets, joins, the [winner](FibonacciWord::winner_by_ones) and a
/// winning move all take linear time.
///
/// ```
/// use ungar_families::YoungFibonacci;
/// use ungar_lattice::MeetSemilattice;
///
/// let word = "221".parse()?;
/// assert_eq!(YoungFibonacci.ungar_moves(&word).len(), 4);
/// let solution = ungar_game::solve(&YoungFibonacci, &word)?;
/// assert_eq!(solution.to_string(), "Atniss wins by moving to 121");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct YoungFibonacci;

impl YoungFibonacci {
    /// Returns the words of rank at most `max_rank`, without listing them.
    pub fn up_to_rank(self, max_rank: u32) -> UpToRank<Self> {
        let lattice = self;
        UpToRank { lattice, max_rank }
    }
}

fn concatenation(head: &[u8], tail: &[u8]) -> FibonacciWord {
    let letters = [head, tail].concat();
    FibonacciWord { letters }
}

fn twos(letters: &[u8]) -> usize {
    letters.iter().filter(|&&letter| letter == 2).count()
}

/// Returns what is left of each word without their longest common suffix, and that suffix.
fn split_suffix<'a>(x: &'a FibonacciWord, y: &'a FibonacciWord) -> ([&'a [u8]; 2], &'a [u8]) {
    let pairs = x.letters.iter().rev().zip(y.letters.iter().rev());
    let common = pairs.take_while(|(a, b)| a == b).count();
    let heads = [x, y].map(|word| &word.letters[..word.letters.len() - common]);
    (heads, &x.letters[heads[0].len()..])
}

/// Visits the upper covers of a word: it gains a 1 anywhere before its leftmost 1, or that 1
/// becomes a 2.
fn grow<B>(
    letters: &[u8],
    mut visit: impl FnMut(&FibonacciWord) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let twos = leading(2, letters);
    let mut cover = concatenation(&[1], letters);
    visit(&cover)?;
    for place in 0..twos {
        cover.letters.swap(place, place + 1);
        visit(&cover)?;
    }
    if twos < letters.len() {
        cover.letters.remove(twos);
        cover.letters[twos] = 2;
        visit(&cover)?;
    }
    ControlFlow::Continue(())
}

impl Poset for YoungFibonacci {
    type Element = FibonacciWord;

    fn contains(&self, _: &FibonacciWord) -> bool {
        true
    }

    /// Without their common suffix, x may have as many letters as y has 2s.
    fn leq(&self, x: &FibonacciWord, y: &FibonacciWord) -> bool {
        let ([x, y], _) = split_suffix(x, y);
        x.len() <= twos(y)
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &FibonacciWord,
        mut visit: impl FnMut(&FibonacciWord) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match x.letters.split_first() {
            None => ControlFlow::Continue(()),
            Some((1, rest)) => visit(&concatenation(&[], rest)),
            Some((_, rest)) => grow(rest, visit),
        }
    }

    fn label(&self, x: &FibonacciWord) -> String {
        x.to_string()
    }
}

impl MeetSemilattice for YoungFibonacci {
    fn bottom(&self) -> FibonacciWord {
        FibonacciWord::default()
    }

    /// The word with fewer 2s loses 1s from the left until it is below the other.
    fn meet(&self, x: &FibonacciWord, y: &FibonacciWord) -> FibonacciWord {
        let (mut heads, suffix) = split_suffix(x, y);
        if twos(heads[0]) > twos(heads[1]) {
            heads.reverse();
        }
        let mut excess = heads[0].len().saturating_sub(twos(heads[1]));
        let mut head = heads[0].to_vec();
        head.retain(|&letter| {
            let is_lost = letter == 1 && excess > 0;
            excess -= usize::from(is_lost);
            !is_lost
        });
        concatenation(&head, suffix)
    }

    fn for_each_ungar_move<B>(
        &self,
        x: &FibonacciWord,
        mut visit: impl FnMut(&FibonacciWord) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.for_each_lower_cover(x, &mut visit)?;
        // The lower covers of 2w are the upper covers of w, so any two of them meet in w.
        match x.letters[..] {
            [2, _, ..] => visit(&self.pop(x)),
            _ => ControlFlow::Continue(()),
        }
    }

    fn pop(&self, x: &FibonacciWord) -> FibonacciWord {
        match &x.letters[..] {
            [] => self.bottom(),
            [2] => concatenation(&[1], &[]),
            [_, rest @ ..] => concatenation(&[], rest),
        }
    }

    fn pop_iterations(&self, x: &FibonacciWord) -> u64 {
        x.letters.len() as u64 + u64::from(x.letters.ends_with(&[2]))
    }
}

impl Joins for YoungFibonacci {
    /// The longer word turns 1s into 2s from the left until it is above the other.
    fn join(&self, x: &FibonacciWord, y: &FibonacciWord) -> Option<FibonacciWord> {
        let (mut heads, suffix) = split_suffix(x, y);
        if heads[0].len() > heads[1].len() {
            heads.reverse();
        }
        let missing = heads[0].len().saturating_sub(twos(heads[1]));
        let mut join = concatenation(heads[1], suffix);
        let ones = join.letters.iter_mut().filter(|letter| **letter == 1);
        ones.take(missing).for_each(|letter| *letter = 2);
        Some(join)
    }

    fn for_each_upper_cover<B>(
        &self,
        x: &FibonacciWord,
        visit: impl FnMut(&FibonacciWord) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        grow(&x.letters, visit)
    }
}

impl Theory for YoungFibonacci {
    fn known_solution(&self, x: &FibonacciWord, _: &Limits) -> Known<Solution<FibonacciWord>> {
        let target = (outcome(&x.letters) == Outcome::N).then(|| {
            let rest = &x.letters[1..];
            match outcome(rest) {
                Outcome::P => concatenation(&[], rest),
                Outcome::N => concatenation(&[1], rest),
            }
        });
        Ok(Some(Solution::new(target, RULE)))
    }

    fn known_outcome(&self, x: &FibonacciWord, _: &Limits) -> Known<Answer<Outcome>> {
        Ok(Some(Answer::new(outcome(&x.letters), RULE)))
    }
}

impl Graded for YoungFibonacci {
    const SEQUENCE: Sequence = Sequence::YoungFibonacci;
    const SERIES: &'static str = "Young–Fibonacci words, by rank";

    fn rank(x: &FibonacciWord) -> u64 {
        x.rank()
    }

    fn of_rank(rank: u32) -> Vec<FibonacciWord> {
        let (mut lower, mut words) = (Vec::new(), vec![FibonacciWord::default()]);
        for _ in 0..rank {
            let after =
                |letter| move |rest: &FibonacciWord| concatenation(&[letter], &rest.letters);
            let next = (words.iter().map(after(1))).chain(lower.iter().map(after(2)));
            let next = next.collect();
            lower = std::mem::replace(&mut words, next);
        }
        words
    }
}
