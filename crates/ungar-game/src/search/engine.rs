//! Depth-first search on an explicit stack.
//!
//! A visitor cannot be suspended, and a position may have 2ᵏ options, so they are not all kept.
//! A *scan* looks options up, absorbs the known ones, and sets the others aside. It stops after a
//! batch; when those are solved the next scan skips ahead and takes a batch twice as large.
//!
//! Most positions are won by a move to one of a few P-positions, so a *glance* for such a move
//! comes before the first scan.

use std::hash::Hash;
use std::ops::ControlFlow::{Break, Continue};

use ungar_limits::heap_bytes;

use super::context::{Context, STRIDE};
use super::memo::{Memo, State};
use super::numbering::Numbering;
use super::rules::Lookup;
use super::valuation::Valuation;
use crate::{Error, LimitError};

/// The options in a first scan.
const BATCH: u64 = 64;

/// A glance at fewer options than this costs less to repeat than to remember.
const BRIEF: u64 = 32;

/// What can be said of a position without looking at its options.
pub(crate) enum Shortcut<P, T> {
    Nothing,
    Value(T),
    /// Its value follows from these, by [`Valuation::add_part`].
    Parts(Vec<P>),
}

/// The values found so far, and the stack of a search that was interrupted.
#[derive(Clone)]
pub(crate) struct Search<P, V: Valuation> {
    memo: Memo<P, V::Value>,
    stack: Vec<Frame<V>>,
    /// What the frames wait for, those of the top frame last.
    waiting: Vec<P>,
}

#[derive(Clone)]
struct Frame<V: Valuation> {
    /// The position, by its number in the memo.
    entry: u32,
    /// Where this frame's share of `waiting` starts.
    first_waiting: usize,
    work: Work<V>,
    /// Whether nothing but what is waiting remains to be absorbed.
    scanned: bool,
}

#[derive(Clone)]
enum Work<V: Valuation> {
    Options { fold: V, seen: u64 },
    Parts(V::Value),
}

impl<P: Clone + Eq + Hash, V: Valuation> Search<P, V> {
    const FRAME_BYTES: u64 = size_of::<Frame<V>>() as u64;

    pub fn new() -> Self {
        Self {
            memo: Memo::new(),
            stack: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Returns the value of `position` if it has been found.
    #[inline]
    pub fn known(&self, position: &P) -> Option<V::Value> {
        match self.memo.find(position)? {
            (_, State::Solved(value)) => Some(value),
            _ => None,
        }
    }

    /// Returns the value of `root`. After an error, the same call takes up where this one stopped.
    pub fn value(
        &mut self,
        root: &P,
        context: &Context<P>,
        mut shortcut: impl FnMut(&P) -> Result<Shortcut<P, V::Value>, Error>,
    ) -> Result<V::Value, Error> {
        let entry = match self.memo.find(root) {
            Some((_, State::Solved(value))) => return Ok(value),
            met => met.map(|(entry, _)| entry),
        };
        if self
            .stack
            .first()
            .is_none_or(|frame| Some(frame.entry) != entry)
        {
            self.abandon(context);
            if let Some(value) = self.open(root, entry, shortcut(root)?, context)? {
                return Ok(value);
            }
        }
        loop {
            let Some(value) = self.advance(context, &mut shortcut)? else {
                continue;
            };
            if self.stack.is_empty() {
                return Ok(value);
            }
            self.absorb(value, context)?;
        }
    }

    /// Takes one step for the top frame, and returns the value of a position if one is found:
    /// either one that the frame waited for, or its own, in which case the frame is gone.
    fn advance(
        &mut self,
        context: &Context<P>,
        shortcut: &mut impl FnMut(&P) -> Result<Shortcut<P, V::Value>, Error>,
    ) -> Result<Option<V::Value>, Error> {
        context.step(self.memo.states.len())?;
        let top = self.stack.len() - 1;
        if self.waiting.len() > self.stack[top].first_waiting {
            let next = self.waiting.swap_remove(self.waiting.len() - 1);
            let (entry, state) = self.memo.find(&next).unzip();
            let found = match state {
                Some(State::Solved(value)) => Ok(Some(value)),
                Some(State::Open) => Err(Error::Cycle {
                    position: context.rules.name(&next),
                }),
                Some(State::Abandoned) | None => {
                    shortcut(&next).and_then(|shortcut| self.open(&next, entry, shortcut, context))
                }
            };
            match found {
                Ok(_) => context.release(footprint(&next)),
                Err(_) => self.waiting.push(next),
            }
            found
        } else if self.stack[top].scanned {
            self.close(context).map(Some)
        } else {
            self.scan(context)?;
            Ok(None)
        }
    }

    /// Starts on a position: records its value if the shortcut has it, or else pushes a frame.
    /// On an error, no frame has been pushed.
    #[inline]
    fn open(
        &mut self,
        position: &P,
        entry: Option<u32>,
        mut shortcut: Shortcut<P, V::Value>,
        context: &Context<P>,
    ) -> Result<Option<V::Value>, Error> {
        if let (Shortcut::Nothing, Some((_, verdict))) = (&shortcut, V::DECISIVE) {
            match context.rules.glance(position, &self.memo.decisive) {
                Some(..BRIEF) => return Ok(Some(verdict)),
                Some(_) => shortcut = Shortcut::Value(verdict),
                None => {}
            }
        }
        let entry = entry.map_or_else(|| self.memo.insert(position, context), Ok)?;
        let (work, parts) = match shortcut {
            Shortcut::Nothing => (
                Work::Options {
                    fold: V::default(),
                    seen: 0,
                },
                Vec::new(),
            ),
            Shortcut::Parts(parts) => (Work::Parts(V::NO_PARTS), parts),
            Shortcut::Value(value) => return Ok(Some(self.record(entry, value, context))),
        };
        context.take(Self::FRAME_BYTES + parts.iter().map(footprint).sum::<u64>())?;
        self.memo.states[entry as usize] = State::Open;
        self.stack.push(Frame {
            entry,
            first_waiting: self.waiting.len(),
            scanned: matches!(work, Work::Parts(_)),
            work,
        });
        self.waiting.extend(parts);
        Ok(None)
    }

    /// Looks at the next batch of options of the top frame.
    fn scan(&mut self, context: &Context<P>) -> Result<(), LimitError> {
        let Self {
            memo,
            stack,
            waiting,
        } = self;
        let Some(Frame {
            entry,
            first_waiting,
            work: Work::Options { fold, seen },
            scanned,
        }) = stack.last_mut()
        else {
            return Ok(());
        };
        let skipped = *seen;
        let batch_end = skipped.saturating_mul(2).saturating_add(BATCH);
        // Skipping is no progress, so it may be interrupted only after some has been made.
        let patience = if context.has_advanced() { 0 } else { skipped };
        let position = memo.numbering.position(*entry).clone();
        let (mut decided, mut result) = (false, Ok(()));
        let mut report = |lookup: Lookup<P>, numbering: &Numbering<P>, index: u64| {
            let mut set_aside = |option: &P| {
                context.charge(footprint(option));
                waiting.push(option.clone());
            };
            match lookup {
                Lookup::New(option) => set_aside(option),
                Lookup::Met(numbers) => {
                    for &number in numbers {
                        match memo.states[number as usize] {
                            State::Solved(value) => decided |= fold.absorb(value),
                            _ => set_aside(numbering.position(number)),
                        }
                    }
                }
            }
            *seen = index.max(skipped);
            result = match index.is_multiple_of(STRIDE) && index > patience {
                true => context.check_in(numbering.len()),
                false => context.make_room(0),
            };
            let is_full = index >= batch_end && waiting.len() > *first_waiting;
            if decided || is_full || result.is_err() {
                Break(())
            } else {
                Continue(())
            }
        };
        let flow = (context.rules).look_up(&position, skipped, &mut memo.numbering, &mut report);
        *scanned = flow.is_continue();
        if decided {
            self.decide(context);
        }
        result
    }

    /// Gives the top frame a value that it waited for.
    fn absorb(&mut self, value: V::Value, context: &Context<P>) -> Result<(), Error> {
        let top = self.stack.len() - 1;
        let decided = match &mut self.stack[top].work {
            Work::Options { fold, .. } => Ok(fold.absorb(value)),
            Work::Parts(whole) => V::add_part(whole, value),
        };
        match decided {
            Ok(true) => self.decide(context),
            Ok(false) => {}
            Err(_) => self.abandon(context),
        }
        decided.map(drop)
    }

    /// Drops what the top frame waits for, since its value is settled.
    fn decide(&mut self, context: &Context<P>) {
        if let Some(frame) = self.stack.last_mut() {
            frame.scanned = true;
            context.release(
                self.waiting
                    .drain(frame.first_waiting..)
                    .map(|p| footprint(&p))
                    .sum(),
            );
        }
    }

    /// Pops the top frame, and records its value.
    fn close(&mut self, context: &Context<P>) -> Result<V::Value, Error> {
        let top = self.stack.len() - 1;
        let Frame {
            entry,
            ref mut work,
            ..
        } = self.stack[top];
        let value = match work {
            Work::Options { fold, .. } => fold.finish()?,
            Work::Parts(whole) => *whole,
        };
        self.stack.truncate(top);
        context.release(Self::FRAME_BYTES);
        Ok(self.record(entry, value, context))
    }

    fn record(&mut self, entry: u32, value: V::Value, context: &Context<P>) -> V::Value {
        self.memo.states[entry as usize] = State::Solved(value);
        if V::DECISIVE.is_some_and(|(decisive, _)| value == decisive) {
            self.memo.mark_decisive(entry, context);
        }
        value
    }

    /// Forgets an interrupted search, but not the values that it found.
    fn abandon(&mut self, context: &Context<P>) {
        while let Some(frame) = self.stack.pop() {
            self.memo.states[frame.entry as usize] = State::Abandoned;
            context.release(Self::FRAME_BYTES);
        }
        while let Some(position) = self.waiting.pop() {
            context.release(footprint(&position));
        }
    }
}

#[inline]
fn footprint<P: Hash>(position: &P) -> u64 {
    size_of::<P>() as u64 + heap_bytes(position)
}
