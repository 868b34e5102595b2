//! The depth-first search of all endings of one prefix.

use ungar_symbolic::{LimitError, Limits};

use super::bits::{MAX_LETTERS, WORD};
use super::landings::Landings;
use super::last_eight::{LastEight, SHORTEST, Scratch};
use super::long_moves::Reach;
use super::memo::Memo;
use super::node::{EMPTY, Node};
use super::runs::count;
use super::stop::Stop;
use super::store::CodeStore;
use super::threats::{Digits, Threats};

/// The limits are checked each time that endings of this length are solved.
const CHECKED: usize = SHORTEST + 2;

/// All that the threads share.
pub(super) struct Search<'a> {
    pub(super) store: &'a CodeStore,
    pub(super) last_eight: LastEight<'a>,
    pub(super) memo: Memo,
    pub(super) limits: &'a Limits,
}

/// One thread's working space.
pub(super) struct Stack {
    /// One for each length, the longest first.
    frames: Vec<Frame>,
    scratch: Scratch,
}

impl Stack {
    pub(super) fn new(letters: usize) -> Self {
        Self {
            frames: (SHORTEST..=letters).rev().map(Frame::new).collect(),
            scratch: Scratch::default(),
        }
    }
}

/// Some threats, and the landings in their targets and in their own answer.
struct Frame {
    threats: Threats,
    /// The landings in the answer, then those in each target, then spare ones.
    landings: Vec<Landings>,
    /// What each long run reaches in any of those sets.
    reaches: Vec<Reach>,
}

impl Frame {
    fn new(letters: usize) -> Self {
        Self {
            threats: Threats::new(letters),
            landings: Vec::new(),
            reaches: vec![Reach::NONE; count(letters, letters - WORD)],
        }
    }

    /// Prepares to follow the digits in turn. `own` is the answer, as far as it is known.
    #[inline]
    fn start(&mut self, own: Node) {
        self.threats.sort();
        while self.landings.len() <= self.threats.targets().len() {
            self.landings.push(Landings::new(self.threats.letters));
        }
        let sets = [own].into_iter().chain(self.threats.targets());
        (self.landings.iter_mut().zip(sets)).for_each(|(landings, node)| landings.reset(node));
        self.reaches.fill(Reach::NONE);
    }

    #[inline]
    fn extend(&mut self, digit: usize, store: &CodeStore) {
        for landings in &mut self.landings[..=self.threats.targets().len()] {
            landings.extend(digit, store, &mut self.reaches);
        }
    }

    /// Gives `next` the threats that follow `digit`, up to which this frame has been extended.
    #[inline]
    fn follow(&self, digit: usize, next: &mut Self, store: &CodeStore) {
        let landings = &self.landings[..=self.threats.targets().len()];
        (next.threats).follow(&self.threats, digit, landings, &self.reaches, store);
    }
}

impl Search<'_> {
    pub(super) fn check(&self) -> Result<(), LimitError> {
        self.limits
            .check(self.store.bytes() + self.last_eight.bytes() + self.memo.bytes(self.store))
    }

    /// Returns the endings that make `prefix` an Eeta win. `root` must hold the Eeta wins of each
    /// other prefix of this length that a move can turn it into.
    pub(super) fn solve_prefix(
        &self,
        root: Node,
        prefix: &[usize],
        stack: &mut Stack,
    ) -> Result<Node, Stop> {
        self.check()?;
        let mut own = root;
        for (depth, &digit) in prefix.iter().enumerate() {
            let (frames, rest) = stack.frames.split_at_mut(depth + 1);
            let frame = &mut frames[depth];
            frame.start(own);
            (0..=digit).for_each(|digit| frame.extend(digit, self.store));
            // The trivial move is no threat.
            frame.landings[0].set_child(digit, EMPTY);
            frame.follow(digit, &mut rest[0], self.store);
            own = self.store.child(own, frame.threats.letters, digit);
        }
        self.solve(&mut stack.frames[prefix.len()..], &mut stack.scratch)
    }

    /// Returns the Eeta wins under the threats of the first frame.
    fn solve(&self, frames: &mut [Frame], scratch: &mut Scratch) -> Result<Node, Stop> {
        let threats = &frames[0].threats;
        let key = self.memo.key(threats);
        let open = self.memo.open_digits(threats);
        if open == 0 {
            return Ok(EMPTY);
        }
        if let Some(answer) = self.memo.answer(threats, key) {
            return Ok(answer);
        }
        let answer = match threats.letters {
            SHORTEST => self.last_eight.solve(threats, open, scratch)?,
            _ => self.solve_by_first_digit(frames, open, scratch)?,
        };
        if answer != EMPTY {
            frames[0].threats.sort();
            self.memo.insert(&frames[0].threats, key, answer);
        }
        Ok(answer)
    }

    fn solve_by_first_digit(
        &self,
        frames: &mut [Frame],
        open: Digits,
        scratch: &mut Scratch,
    ) -> Result<Node, Stop> {
        let (frames, rest) = frames.split_at_mut(1);
        let (letters, frame) = (frames[0].threats.letters, &mut frames[0]);
        if letters == CHECKED {
            self.check()?;
        }
        frame.start(EMPTY);
        let children = &mut [EMPTY; MAX_LETTERS][..letters];
        for (digit, child) in children[..=open.ilog2() as usize].iter_mut().enumerate() {
            frame.extend(digit, self.store);
            if open >> digit & 1 == 1 {
                frame.follow(digit, &mut rest[0], self.store);
                *child = self.solve(rest, scratch)?;
                frame.landings[0].set_child(digit, *child);
            }
        }
        Ok(self.store.node(children)?)
    }
}
