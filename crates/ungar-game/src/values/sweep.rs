//! Solving numbered elements from the bottom up, on all cores.
//!
//! Nearly all the time goes into making the moves and looking up their values, and most moves go far
//! down, to elements that were solved long ago. So any thread may *scan* a block of elements ahead of
//! its turn: it collects the values that are known, and sets aside the moves to elements that are
//! not. Blocks are then *finished* strictly in order, which is quick. The result cannot depend on
//! which thread did what.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use ungar_internal::lock;
use ungar_limits::Meter;

use super::codes::{Codes, Measure, UNSOLVED, pack, unpack, with_valuation};
use crate::search::{Code, Valuation};
use crate::{Error, Limits, Progress};

/// The elements in a block.
const BLOCK: usize = 1 << 10;

/// How many blocks each thread may be ahead of the last that is finished.
const AHEAD: usize = 4;

/// The bit that stands, in a set of codes, for any that is this large or not yet known.
const SET_ASIDE: u8 = 63;

/// [`Numbering::moves_from`](crate::Numbering::moves_from), without the type of the elements.
pub(super) type Moves<'a> = &'a (dyn Fn(Range<u64>, &mut dyn FnMut(u64, &[u64]) -> bool) + Sync);

/// Returns the `measure` of each of `len` elements.
pub(super) fn sweep(
    len: u64,
    moves: Moves,
    measure: Measure,
    limits: &Limits,
) -> Result<Codes, Error> {
    limits.check(len)?;
    let len = usize::try_from(len).map_err(|_| Error::Overflow)?;
    let blocks = len.div_ceil(BLOCK);
    let threads = if blocks < 8 {
        1
    } else {
        limits.threads().min(blocks / 4)
    };
    let sweep = Sweep {
        bytes: vec![UNSOLVED; len].into_iter().map(AtomicU8::new).collect(),
        wide: Mutex::default(),
        moves,
        measure,
        limits,
        is_shared: threads > 1,
        queue: Mutex::default(),
        changed: Condvar::new(),
    };
    // Each task works until the sweep is over, so one that begins late finds nothing to do.
    limits.share_out(threads, |_| sweep.work())?;
    let wide = std::mem::take(&mut *lock(&sweep.wide));
    let bytes = sweep.bytes.into_iter().map(AtomicU8::into_inner).collect();
    Ok(Codes::Bytes { bytes, wide })
}

struct Sweep<'a> {
    /// A byte holds a whole small value or none, so it needs no ordering with other memory.
    bytes: Vec<AtomicU8>,
    wide: Mutex<Vec<u32>>,
    moves: Moves<'a>,
    measure: Measure,
    limits: &'a Limits,
    is_shared: bool,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The threads that have joined in, which may be fewer than were asked for.
    threads: usize,
    /// The bytes that the largest block so far has set aside.
    largest: u64,
    started: usize,
    finished: usize,
    scanned: Vec<(usize, Result<Block, Error>)>,
    /// Finished blocks, whose memory can be used again.
    spare: Vec<Block>,
    is_stopped: bool,
}

/// What a scan has found.
#[derive(Default)]
struct Block {
    /// For each element, the set of the known codes of its moves, and where its other moves end.
    elements: Vec<(u64, usize)>,
    /// The moves set aside, and room for more.
    aside: Vec<usize>,
}

/// Stops the other threads when one leaves, even by a panic in the caller's code.
struct StopOnExit<'a>(&'a Sweep<'a>);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        lock(&self.0.queue).is_stopped = true;
        self.0.wake_others();
    }
}

impl Sweep<'_> {
    fn work(&self) -> Result<(), Error> {
        let _stop = StopOnExit(self);
        let blocks = self.bytes.len().div_ceil(BLOCK);
        let mut queue = lock(&self.queue);
        queue.threads += 1;
        while !queue.is_stopped && queue.finished < blocks {
            let turn = queue.finished;
            if let Some(place) = queue.scanned.iter().position(|&(index, _)| index == turn) {
                let (_, block) = queue.scanned.swap_remove(place);
                drop(queue);
                let block = block?;
                with_valuation!(self.measure, V => self.finish::<V>(turn, &block))?;
                queue = lock(&self.queue);
                queue.largest = queue.largest.max(size_of_val(&*block.aside) as u64);
                if queue.spare.len() + queue.started - turn <= self.window(&queue) {
                    queue.spare.push(block);
                }
                queue.finished += 1;
                self.wake_others();
            } else if queue.started < blocks.min(turn + self.window(&queue)) {
                let (index, spare) = (queue.started, queue.spare.pop());
                queue.started += 1;
                drop(queue);
                let block = self.scan(index, spare.unwrap_or_default());
                queue = lock(&self.queue);
                queue.scanned.push((index, block));
            } else {
                queue = (self.changed.wait(queue)).unwrap_or_else(PoisonError::into_inner);
            }
        }
        Ok(())
    }

    /// Returns the most blocks that may be started and not finished. It grows as their size becomes
    /// known, and they get half the free memory, so that more threads do not need a higher limit.
    fn window(&self, queue: &Queue) -> usize {
        let free = self.limits.memory().saturating_sub(self.bytes.len() as u64);
        let affordable = usize::try_from(free / 2 / queue.largest.max(1)).unwrap_or(usize::MAX);
        affordable
            .min(AHEAD + queue.finished)
            .clamp(1, AHEAD * queue.threads)
    }

    /// On one thread this would be a call to the system that a small lattice cannot afford.
    fn wake_others(&self) {
        if self.is_shared {
            self.changed.notify_all();
        }
    }

    fn numbers(&self, index: usize) -> Range<usize> {
        index * BLOCK..self.bytes.len().min((index + 1) * BLOCK)
    }

    fn scan(&self, index: usize, mut block: Block) -> Result<Block, Error> {
        let Range { start, end } = self.numbers(index);
        block.elements.clear();
        block.elements.resize(end - start, (0, 0));
        // Any of these codes among the moves settles the value: a P-position, or the end of play.
        let decisive = match self.measure {
            Measure::Outcome | Measure::Misere | Measure::Remoteness => 1,
            Measure::Grundy | Measure::Height => 0,
        };
        let mut meter = Meter::holding(self.limits, self.bytes.len() as u64);
        let (mut last, mut aside, mut result) = (start, 0, Ok(()));
        let mut take = |x: usize, targets: &[u64]| {
            if !(last..end).contains(&x) {
                return Err(Error::BadNumbering { number: x as u64 });
            }
            last = x;
            meter.work(8 * targets.len() as u64)?;
            if block.aside.len() < aside + targets.len() {
                let room = 2 * (aside + targets.len());
                meter.make_room((AHEAD * room * size_of::<usize>()) as u64)?;
                block.aside.resize(room, 0);
            }
            let (codes, count) = look_up(&self.bytes[..x], targets, &mut block.aside[aside..])
                .ok_or(Error::BadNumbering { number: x as u64 })?;
            aside += count;
            let element = &mut block.elements[x - start];
            *element = (element.0 | codes, aside);
            Ok(codes & decisive == 0)
        };
        (self.moves)(start as u64..end as u64, &mut |x, targets| {
            result.is_ok()
                && take(x as usize, targets).unwrap_or_else(|error| {
                    result = Err(error);
                    false
                })
        });
        result.map(|()| block)
    }

    fn finish<V: Valuation>(&self, index: usize, block: &Block) -> Result<(), Error> {
        let (wide, len) = (&mut *lock(&self.wide), self.bytes.len());
        let mut first = 0;
        for (x, &(mut small, end)) in self.numbers(index).zip(&block.elements) {
            let mut fold = V::default();
            // An element without a move has an `end` of 0.
            for &y in &block.aside[first..end.max(first)] {
                match unpack(self.bytes[y].load(Relaxed), y, wide) {
                    code @ ..64 => small |= 1 << code,
                    code => drop(fold.absorb(Code::decode(code))),
                }
            }
            first = end.max(first);
            fold.absorb_small(small);
            let byte = pack(fold.finish()?.encode(), x, len, wide, self.limits)?;
            self.bytes[x].store(byte, Relaxed);
        }
        let done = self.numbers(index).end as u64;
        (self.limits).report(Progress::new("elements solved", done, Some(len as u64)));
        Ok(self.limits.check(0)?)
    }
}

/// Returns the set of the small codes that `targets` are known to have, and how many of them have
/// been written to `aside` instead; or `None` if one is not among the `earlier` elements.
#[inline]
fn look_up(earlier: &[AtomicU8], targets: &[u64], aside: &mut [usize]) -> Option<(u64, usize)> {
    let (mut codes, mut count) = (0u64, 0);
    for &y in targets {
        let y = usize::try_from(y).ok()?;
        let code = earlier.get(y)?.load(Relaxed).wrapping_sub(1).min(SET_ASIDE);
        codes |= 1 << code;
        // Without a branch, which could not be predicted.
        aside[count] = y;
        count += usize::from(code == SET_ASIDE);
    }
    Some((codes & !(1 << SET_ASIDE), count))
}
