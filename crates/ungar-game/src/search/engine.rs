//! Depth-first search on an explicit stack.
//!
//! Most positions are won by a move to one of a few P-positions, so the first options are tested
//! against the P-positions found so far, before any [`Scan`] looks up their values.

use std::hash::Hash;

use ungar_limits::heap_bytes;

use super::context::{Context, Shortcut, footprint};
use super::decisive::Decisive;
use super::memo::Memo;
use super::path::Path;
use super::scan::Scan;
use super::valuation::{Code, Valuation};
use crate::{Error, LimitError};

/// A win found within this many options costs less to find again than to remember.
const BRIEF: u64 = 32;

/// The values found so far, and the stack of a search that was interrupted.
#[derive(Clone)]
pub(crate) struct Search<P, V: Valuation> {
    memo: Memo<P>,
    decisive: Decisive<P>,
    stack: Vec<Frame<P, V>>,
    /// The frames that have waited: all, or all but the top one.
    path: Path,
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
            memo: Memo::new(),
            decisive: Decisive::new(),
            stack: Vec::new(),
            path: Path::default(),
            waiting: Vec::new(),
        }
    }

    /// Returns the value of `position` if it has been remembered, as every P-position is.
    #[inline]
    pub fn known(&self, position: &P) -> Option<V::Value> {
        self.memo.get(position).map(Code::decode)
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
            if let Some(value) = self.open(root, shortcut(root)?, context)? {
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

    /// Returns how many positions are solved or on the stack, as a measure of progress.
    #[inline]
    pub fn met(&self) -> usize {
        self.memo.len() + self.stack.len()
    }

    /// Takes one step for the top frame, and returns the value of a position if one is found:
    /// either one that the frame waited for, or its own, in which case the frame is gone.
    fn advance(
        &mut self,
        context: &Context<P>,
        shortcut: &mut impl FnMut(&P) -> Result<Shortcut<P, V::Value>, Error>,
    ) -> Result<Option<V::Value>, Error> {
        context.step(self.met())?;
        let top = self.stack.len() - 1;
        let frame = &self.stack[top];
        if self.waiting.len() > frame.first_waiting {
            if self.path.len() == top {
                self.path.push(self.memo.hash(&frame.position));
            }
            let next = self.waiting.swap_remove(self.waiting.len() - 1);
            let is_next = |depth: usize| self.stack[depth].position == next;
            let found = if let Some(value) = self.known(&next) {
                Ok(Some(value))
            } else if self.path.contains(self.memo.hash(&next), &is_next) {
                Err(Error::Cycle {
                    position: context.rules.label(&next),
                })
            } else {
                shortcut(&next).and_then(|shortcut| self.open(&next, shortcut, context))
            };
            match found {
                Ok(_) => context.release(footprint(&next)),
                Err(_) => self.waiting.push(next),
            }
            found
        } else if frame.scanned {
            self.close(context).map(Some)
        } else {
            self.scan(context)?;
            Ok(None)
        }
    }

    /// Starts on a position: returns its value if the shortcut or a move to a known P-position
    /// gives it, or else pushes a frame. On an error, no frame has been pushed.
    #[inline]
    fn open(
        &mut self,
        position: &P,
        mut shortcut: Shortcut<P, V::Value>,
        context: &Context<P>,
    ) -> Result<Option<V::Value>, Error> {
        if let (Shortcut::Nothing, Some((_, verdict))) = (&shortcut, V::DECISIVE) {
            match context.rules.find_option_among(position, &self.decisive) {
                Some(..BRIEF) => return Ok(Some(verdict)),
                Some(_) => shortcut = Shortcut::Value(verdict),
                None => {}
            }
        }
        let (work, parts) = match shortcut {
            Shortcut::Nothing => (
                Work::Options {
                    fold: V::default(),
                    seen: 0,
                },
                Vec::new(),
            ),
            Shortcut::Parts(parts) => (Work::Parts(V::NO_PARTS), parts),
            Shortcut::Value(value) => {
                self.record(position, value, context)?;
                return Ok(Some(value));
            }
        };
        context.take(Self::frame_bytes(position) + parts.iter().map(footprint).sum::<u64>())?;
        self.stack.push(Frame {
            position: position.clone(),
            first_waiting: self.waiting.len(),
            scanned: matches!(work, Work::Parts(_)),
            work,
        });
        self.waiting.extend(parts);
        Ok(None)
    }

    /// Looks at the next batch of options of the top frame.
    fn scan(&mut self, context: &Context<P>) -> Result<(), LimitError> {
        let (top, met) = (self.stack.len() - 1, self.met());
        let frame = &mut self.stack[top];
        let Work::Options { fold, seen } = &mut frame.work else {
            return Ok(());
        };
        let skipped = *seen;
        let mut scan = Scan {
            fold,
            skipped,
            seen,
            waiting: &mut self.waiting,
            first_waiting: frame.first_waiting,
            context,
            met,
            decided: false,
            result: Ok(()),
        };
        frame.scanned =
            (context.rules).look_up(&frame.position, skipped, &mut self.memo, &mut scan);
        let Scan {
            decided, result, ..
        } = scan;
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
            let dropped = self.waiting.drain(frame.first_waiting..);
            context.release(dropped.map(|position| footprint(&position)).sum());
        }
    }

    /// Records the value of the top frame, and pops it. On an error, the frame stays.
    fn close(&mut self, context: &Context<P>) -> Result<V::Value, Error> {
        let mut frame = self.stack.swap_remove(self.stack.len() - 1);
        let value = match &mut frame.work {
            Work::Options { fold, .. } => fold.finish(),
            Work::Parts(whole) => Ok(*whole),
        };
        let value =
            value.and_then(|value| self.record(&frame.position, value, context).map(|()| value));
        match value {
            Ok(_) => self.discard(frame, context),
            Err(_) => self.stack.push(frame),
        }
        value
    }

    #[inline]
    fn record(&mut self, position: &P, value: V::Value, context: &Context<P>) -> Result<(), Error> {
        (self.memo).insert(position, value.encode(), &mut context.meter.borrow_mut())?;
        if V::DECISIVE.is_some_and(|(decisive, _)| value == decisive) {
            context.charge(heap_bytes(position) + self.decisive.insert(position.clone()));
        }
        Ok(())
    }

    /// Forgets an interrupted search, but not the values that it found.
    fn abandon(&mut self, context: &Context<P>) {
        if !self.stack.is_empty() {
            // These positions are unsolved, so their hashes would be looked for along the next path.
            self.path = Path::default();
        }
        while let Some(frame) = self.stack.pop() {
            self.discard(frame, context);
        }
        while let Some(position) = self.waiting.pop() {
            context.release(footprint(&position));
        }
    }

    #[inline]
    fn discard(&mut self, frame: Frame<P, V>, context: &Context<P>) {
        self.path.truncate(self.stack.len());
        context.release(Self::frame_bytes(&frame.position));
    }

    /// Counts the frame, and its place on the path.
    #[inline]
    fn frame_bytes(position: &P) -> u64 {
        size_of::<Frame<P, V>>() as u64 + heap_bytes(position) + Path::BYTES
    }
}
