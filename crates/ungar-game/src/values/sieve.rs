//! Outcomes at one bit for each element.
//!
//! An element that is still unmarked when its number comes up is a P-position. It then marks all
//! that can move to it. P-positions are few, so most elements are never looked at.
//!
//! To share the work, one thread finds the P-positions of a block of numbers, making only the marks
//! that fall within the block. All threads then make the others. Each has bits of its own, which are
//! merged when their block comes up: an atomic mark would cost more than finding it does.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use bitvec::vec::BitVec;
use ungar_internal::lock;
use ungar_limits::Meter;

use super::codes::{Codes, Measure};
use crate::{Error, Known, Limits, Progress};

const BITS: u64 = usize::BITS as u64;

/// The numbers in a block, for each thread.
const BLOCK: u64 = 1 << 15;

/// How many P-positions a thread takes at a time.
const RUN: usize = 8;

/// [`Numbering::near_moves_to`](crate::Numbering::near_moves_to) if there is an end, and otherwise
/// [`moves_to`](crate::Numbering::moves_to), without the type of the elements.
pub(super) type MovesTo<'a> =
    &'a (dyn Fn(u64, Option<u64>, &mut dyn FnMut(&[u64]) -> bool) -> bool + Sync);

/// Returns the outcomes of `len` elements, unless `measure` is no outcome or `moves_to` declines.
pub(super) fn sieve(
    len: u64,
    moves_to: MovesTo,
    measure: Measure,
    limits: &Limits,
) -> Known<Codes> {
    if !matches!(measure, Measure::Outcome | Measure::Misere) || !moves_to(0, None, &mut |_| false)
    {
        return Ok(None);
    }
    // Further threads get half the memory, so that more of them do not need a higher limit.
    let affordable = limits.memory() / 2 / (len / 8 + 1);
    let threads = match moves_to(0, Some(1), &mut |_| false) {
        true => affordable
            .min(len / BLOCK / 4)
            .clamp(1, limits.threads() as u64),
        false => 1,
    };
    let mut meter = Meter::new(limits);
    meter.hold(len / 8 * threads)?;
    let words = usize::try_from(len / BITS + 1).map_err(|_| Error::Overflow)?;
    let sieve = || Sieve {
        marked: vec![0; words],
        len,
        moves_to,
        meter: meter.clone(),
    };
    let mut first = sieve();
    // Under misère play, the player who is left at the bottom has won.
    first.marked[0] = usize::from(measure == Measure::Misere);
    if threads == 1 {
        first.for_each_unmarked(0..len, |sieve, x| sieve.mark(x, None))?;
    } else {
        let others = (1..threads).map(|_| sieve());
        let mut sieves = Vec::from_iter([first].into_iter().chain(others).map(Mutex::new));
        for start in (0..len).step_by((BLOCK * threads) as usize) {
            share_block(&sieves, start..len.min(start + BLOCK * threads), limits)?;
        }
        first = (sieves.swap_remove(0).into_inner()).unwrap_or_else(PoisonError::into_inner);
    }
    let mut marked = BitVec::from_vec(first.marked);
    marked.truncate(len as usize);
    Ok(Some(Codes::Bits(marked)))
}

/// Settles the `block` in the first of `sieves`, and spreads the marks of its P-positions over them all.
fn share_block(sieves: &[Mutex<Sieve>], block: Range<u64>, limits: &Limits) -> Result<(), Error> {
    let (mut first, mut found) = (lock(&sieves[0]), Vec::new());
    let words = (block.start / BITS) as usize..block.end.div_ceil(BITS) as usize;
    for other in sieves[1..].iter().map(lock) {
        let pairs = first.marked[words.clone()]
            .iter_mut()
            .zip(&other.marked[words.clone()]);
        pairs.for_each(|(word, other)| *word |= other);
    }
    first.for_each_unmarked(block.clone(), |sieve, x| {
        found.push(x);
        sieve.mark(x, Some(block.end))
    })?;
    drop(first);
    let (next, runs) = (AtomicUsize::new(0), Vec::from_iter(found.chunks(RUN)));
    limits.share_out(sieves.len().min(runs.len()), |thread| {
        let mut sieve = lock(&sieves[thread]);
        while let Some(run) = runs.get(next.fetch_add(1, Relaxed)) {
            run.iter().try_for_each(|&x| sieve.mark(x, None))?;
        }
        Ok::<_, Error>(())
    })?;
    Ok(())
}

/// Threads write to their own at once, so each has cache lines to itself.
#[repr(align(128))]
struct Sieve<'a> {
    marked: Vec<usize>,
    len: u64,
    moves_to: MovesTo<'a>,
    meter: Meter,
}

impl Sieve<'_> {
    /// Visits each of `numbers`, which start at a word, that is unmarked when its turn comes.
    fn for_each_unmarked(
        &mut self,
        numbers: Range<u64>,
        mut visit: impl FnMut(&mut Self, u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for word in numbers.start / BITS..numbers.end.div_ceil(BITS) {
            let mut ahead = usize::MAX;
            while let unmarked @ 1.. = ahead & !self.marked[word as usize]
                && let x = word * BITS + u64::from(unmarked.trailing_zeros())
                && x < numbers.end
            {
                ahead = usize::MAX << unmarked.trailing_zeros() << 1;
                visit(self, x)?;
            }
        }
        Ok(())
    }

    /// Marks the elements that can move to `x`, or at least those before an `end`.
    fn mark(&mut self, x: u64, end: Option<u64>) -> Result<(), Error> {
        let (marked, meter, len) = (&mut *self.marked, &mut self.meter, self.len);
        let mut result = Ok(());
        (self.moves_to)(x, end, &mut |sources| {
            let marked = &mut *marked;
            for &y in sources {
                if y <= x || y >= len {
                    result = Err(Error::BadNumbering { number: x });
                    return false;
                }
                marked[(y / BITS) as usize] |= 1 << (y % BITS);
            }
            if meter.is_due(1 + sources.len() as u64) {
                let progress = Progress::new("elements solved", x, Some(len));
                result = meter.check_in(progress).map_err(Error::from);
            }
            result.is_ok()
        });
        result
    }
}
