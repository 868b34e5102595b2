//! Deciding that all meets exist.
//!
//! The check goes up a linear extension. Suppose that each element before x is the top of a
//! lattice and has its own signature. A bounded poset is a lattice when any two lower covers of
//! one element have a meet, and two lower covers a, b of x have one exactly when some m below both has
//! the signature sig(a) ∩ sig(b). If x passes and yet shares its signature with an earlier y, then
//! x and y have no meet, for each is the join of the same irreducibles. Last, the maximal elements
//! are checked as the lower covers of an added top. So the first failure names a true witness.

use std::ops::Range;

use smallvec::SmallVec;
use ungar_limits::Progress;

use super::meets::Meets;
use crate::{Finite, Hasse, LimitError, Limits};

/// How many elements a thread takes at a time.
const BLOCK: usize = 1 << 13;

/// Two elements that have no meet, if there are any.
type Witness = Result<Option<(usize, usize)>, LimitError>;

pub(super) struct Check<'a> {
    pub hasse: &'a Hasse,
    pub meets: &'a Meets,
    pub limits: &'a Limits,
}

impl Check<'_> {
    /// Returns the first witness, however many threads look for it.
    pub fn run(&self) -> Witness {
        let len = self.meets.twins.map_or(self.hasse.len(), |(_, x)| x + 1);
        // A block that has a witness, or reaches a limit, ends the search.
        let search =
            |block: usize| match self.among_covers(block * BLOCK..len.min((block + 1) * BLOCK)) {
                Ok(None) => Ok(()),
                end => Err(end),
            };
        let end = match len / BLOCK {
            ..2 => (0..len.div_ceil(BLOCK)).try_for_each(search).err(),
            _ => self.limits.share_out(len.div_ceil(BLOCK), search).err(),
        };
        match end.unwrap_or(Ok(None))?.or(self.meets.twins) {
            None => self.among(self.hasse.maximal_elements().into_iter()),
            witness => Ok(witness),
        }
    }

    fn among_covers(&self, elements: Range<usize>) -> Witness {
        if elements.start > 0 {
            let (done, total) = (elements.start as u64, Some(self.hasse.len() as u64));
            (self.limits).report(Progress::new("elements checked for meets", done, total));
            self.limits.check(0)?;
        }
        let antichains = elements.map(|x| self.hasse.down(x));
        let mut witnesses = (antichains.filter(|covers| covers.len() > 1)).map(|c| self.among(c));
        (witnesses.find(|witness| *witness != Ok(None))).unwrap_or(Ok(None))
    }

    /// Looks among an antichain of elements, each the top of a lattice.
    fn among(&self, antichain: impl Iterator<Item = usize>) -> Witness {
        // An element with one lower cover has the same common lower bounds with the others as that
        // cover has. So one element stands for all those that cover the same one, such as atoms.
        let stand_in = |a| {
            let mut covers = self.hasse.down(a);
            covers.next().filter(|_| covers.len() == 0).unwrap_or(a)
        };
        let mut elements: SmallVec<[(usize, usize); 16]> =
            antichain.map(|a| (stand_in(a), a)).collect();
        if elements.len() > elements.inline_size() {
            elements.sort_unstable();
            elements.dedup_by_key(|pair| pair.0);
            elements.sort_unstable_by_key(|pair| pair.1);
        }
        for (i, &(x, a)) in elements.iter().enumerate() {
            if elements.len() - i > 64 {
                self.limits.check(0)?;
            }
            for &(y, b) in &elements[i + 1..] {
                let is_below_both = |m| self.is_above(x, m) && self.is_above(y, m);
                if !self.meets.meet(x, y).is_some_and(is_below_both) {
                    return Ok(Some((a, b)));
                }
            }
        }
        Ok(None)
    }

    /// Returns whether m ≤ x, where `x` is the top of a lattice.
    #[inline]
    fn is_above(&self, mut x: usize, m: usize) -> bool {
        while x != m && !self.hasse.down(x).any(|y| y == m) {
            match self.hasse.down(x).find(|&y| y > m && self.meets.leq(m, y)) {
                Some(y) => x = y,
                None => return false,
            }
        }
        true
    }
}
