//! Depth-first search on an explicit stack.
//!
//! A visitor cannot be suspended, and a position may have 2ᵏ options, so they are not all kept.
//! A *scan* looks options up, absorbs the known ones, and sets the others aside. It stops after a
//! batch; when those are solved the next scan skips ahead and takes a batch twice as large.

use std::hash::Hash;
use std::ops::ControlFlow::{Break, Continue};

use hashbrown::HashMap;
use ungar_limits::heap_bytes;

use super::context::{Context, STRIDE};
use super::valuation::Valuation;
use crate::{Error, LimitError};

/// The options in a first scan.
const BATCH: u64 = 64;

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
    /// `None` marks a position that is on the stack, and so reveals a cycle.
    memo: HashMap<P, Option<V::Value>>,
    stack: Vec<Frame<P, V>>,
    /// What the frames wait for, those of the top frame last.
    waiting: Vec<P>,
}

#[derive(Clone)]
struct Frame<P, V: Valuation> {
    position: P,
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
    pub fn new() -> Self {
        Self {
            memo: HashMap::new(),
            stack: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Returns the value of `position` if it has been found.
    #[inline]
    pub fn known(&self, position: &P) -> Option<V::Value> {
        self.memo.get(position).copied().flatten()
    }

    /// Returns the value of `root`. After an error, the same call takes up where this one stopped.
    pub fn value(
        &mut self,
        root: &P,
        context: &Context<P>,
        mut shortcut: impl FnMut(&P) -> Result<Shortcut<P, V::Value>, Error>,
    ) -> Result<V::Value, Error> {
        if let Some(value) = self.known(root) {
            return Ok(value);
        }
        if self
            .stack
            .first()
            .is_none_or(|frame| frame.position != *root)
        {
            self.abandon(context);
            if let Some(value) = self.open(root, context, &mut shortcut)? {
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
        context.step(self.memo.len())?;
        let top = self.stack.len() - 1;
        if self.waiting.len() > self.stack[top].first_waiting {
            let next = self.waiting.swap_remove(self.waiting.len() - 1);
            let found = match self.memo.get(&next) {
                Some(None) => Err(Error::Cycle {
                    position: context.rules.name(&next),
                }),
                Some(&value) => Ok(value),
                None => self.open(&next, context, shortcut),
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

    /// Starts on a new position: returns its value if a shortcut has it, or else pushes a frame.
    /// On an error, nothing has changed.
    fn open(
        &mut self,
        position: &P,
        context: &Context<P>,
        shortcut: &mut impl FnMut(&P) -> Result<Shortcut<P, V::Value>, Error>,
    ) -> Result<Option<V::Value>, Error> {
        let (work, parts) = match shortcut(position)? {
            Shortcut::Nothing => (
                Work::Options {
                    fold: V::default(),
                    seen: 0,
                },
                Vec::new(),
            ),
            Shortcut::Parts(parts) => (Work::Parts(V::NO_PARTS), parts),
            Shortcut::Value(value) => {
                self.remember(position, Some(value), 0, context)?;
                return Ok(Some(value));
            }
        };
        let bytes = Self::frame_bytes(position) + parts.iter().map(footprint).sum::<u64>();
        self.remember(position, None, bytes, context)?;
        self.stack.push(Frame {
            position: position.clone(),
            first_waiting: self.waiting.len(),
            scanned: matches!(work, Work::Parts(_)),
            work,
        });
        self.waiting.extend(parts);
        Ok(None)
    }

    /// Adds a position to the memo, and accounts for it and for `extra` bytes.
    fn remember(
        &mut self,
        position: &P,
        value: Option<V::Value>,
        extra: u64,
        context: &Context<P>,
    ) -> Result<(), LimitError> {
        if self.memo.len() == self.memo.capacity() {
            // The table doubles, and for a moment both copies exist.
            let before = self.memo.allocation_size() as u64;
            context.make_room(2 * before)?;
            self.memo.reserve(1);
            context.release(before);
            context.charge(self.memo.allocation_size() as u64);
        }
        context.take(heap_bytes(position) + extra)?;
        self.memo.insert(position.clone(), value);
        Ok(())
    }

    /// Looks at the next batch of options of the top frame.
    fn scan(&mut self, context: &Context<P>) -> Result<(), LimitError> {
        let Self {
            memo,
            stack,
            waiting,
        } = self;
        let Some(Frame {
            position,
            first_waiting,
            work: Work::Options { fold, seen },
            scanned,
        }) = stack.last_mut()
        else {
            return Ok(());
        };
        let (skipped, mut index) = (*seen, 0);
        let batch_end = skipped.saturating_mul(2).saturating_add(BATCH);
        // Skipping is no progress, so it may be interrupted only after some has been made.
        let patience = if context.has_advanced() { 0 } else { skipped };
        let (mut decided, mut result) = (false, Ok(()));
        let flow = context.rules.visit_options(position, &mut |option| {
            if index >= skipped {
                match memo.get(option) {
                    Some(&Some(value)) => decided = fold.absorb(value),
                    _ => match context.take(footprint(option)) {
                        Ok(()) => waiting.push(option.clone()),
                        Err(limit) => {
                            result = Err(limit);
                            return Break(());
                        }
                    },
                }
            }
            index += 1;
            if decided || (index >= batch_end && waiting.len() > *first_waiting) {
                return Break(());
            }
            if index.is_multiple_of(STRIDE) && index > patience {
                result = context.check_in(memo.len());
                return if result.is_ok() {
                    Continue(())
                } else {
                    Break(())
                };
            }
            Continue(())
        });
        (*seen, *scanned) = (index.max(skipped), flow.is_continue());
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
        let frame = &mut self.stack[top];
        let value = match &mut frame.work {
            Work::Options { fold, .. } => fold.finish()?,
            Work::Parts(whole) => *whole,
        };
        if let Some(entry) = self.memo.get_mut(&frame.position) {
            *entry = Some(value);
        }
        context.release(Self::frame_bytes(&frame.position));
        self.stack.truncate(top);
        Ok(value)
    }

    /// Forgets an interrupted search, but not the values that it found.
    fn abandon(&mut self, context: &Context<P>) {
        for Frame { position, .. } in self.stack.drain(..) {
            self.memo.remove(&position);
            context.release(Self::frame_bytes(&position) + heap_bytes(&position));
        }
        context.release(self.waiting.drain(..).map(|p| footprint(&p)).sum());
    }

    fn frame_bytes(position: &P) -> u64 {
        size_of::<Frame<P, V>>() as u64 + heap_bytes(position)
    }
}

#[inline]
fn footprint<P: Hash>(position: &P) -> u64 {
    size_of::<P>() as u64 + heap_bytes(position)
}
