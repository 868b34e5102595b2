//! The lattice of a formula.

use std::ops::ControlFlow::{self, Continue};

use ungar_lattice::{Finite, Joins, MeetSemilattice, Poset};

use super::term::Term;
use crate::Theory;

/// The lattice that Theorem 6.3 makes of a [`Formula`](crate::Formula). Its elements are the
/// numbers below its [size](Self::size), along a linear extension.
///
/// | Formula | Lattice | New elements |
/// |---|---|---|
/// | true | one element | 1 |
/// | false | a chain of two | 2 |
/// | ¬X | a new top above X | 1 |
/// | X ∨ Y | a chain b < f, then X and Y side by side, then a chain j < t | 4 |
/// | X ∧ Y | the same with ¬X and ¬Y side by side, and without t | 5 |
///
/// The only option of f is b, and a gadget's b is always an Eeta win, so f is an Atniss win and
/// play inside X and Y is as it was. The options of j are the two tops and f, which makes j an
/// Eeta win exactly when neither side is.
///
/// The lattice takes linear space, and search solves it in linear time. A comparison, meet or join
/// takes time up to the depth of the formula.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FormulaLattice {
    forks: Vec<Fork>,
    /// For each element, the innermost fork that has it on one side.
    within: Vec<Option<usize>>,
}

/// Two lattices side by side: the elements `foot + 1..right` and `right..join`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Fork {
    foot: usize,
    right: usize,
    join: usize,
}

impl FormulaLattice {
    pub(super) fn new(terms: &[Term], inputs: &[bool]) -> Self {
        let chain = |value: bool| if value { 1 } else { 2 };
        let mut sizes: Vec<usize> = Vec::with_capacity(terms.len());
        for (index, &term) in terms.iter().enumerate() {
            sizes.push(match term {
                Term::Constant(value) => chain(value),
                Term::Variable(variable) => chain(inputs[variable]),
                Term::Not => sizes[index - 1] + 1,
                Term::Or { left } => sizes[left] + sizes[index - 1] + 4,
                Term::And { left } => sizes[left] + sizes[index - 1] + 5,
            });
        }
        // From the root down, each subformula is told where its bottom is.
        let (mut bottoms, mut forks) = (vec![0; terms.len()], Vec::new());
        for (index, &term) in terms.iter().enumerate().rev() {
            match term {
                Term::Constant(_) | Term::Variable(_) => {}
                Term::Not => bottoms[index - 1] = bottoms[index],
                Term::Or { left } | Term::And { left } => {
                    let negation = usize::from(matches!(term, Term::And { .. }));
                    let foot = bottoms[index] + 1;
                    let right = foot + 1 + sizes[left] + negation;
                    let join = right + sizes[index - 1] + negation;
                    (bottoms[left], bottoms[index - 1]) = (foot + 1, right);
                    forks.push(Fork { foot, right, join });
                }
            }
        }
        // The forks are now in falling order of their joins, and nest like brackets.
        let mut within = vec![None; sizes[sizes.len() - 1]];
        let (mut open, mut next): (Vec<usize>, usize) = (Vec::new(), 0);
        for (x, innermost) in within.iter_mut().enumerate().rev() {
            open.pop_if(|fork| forks[*fork].foot == x);
            *innermost = open.last().copied();
            if forks.get(next).is_some_and(|fork| fork.join == x) {
                open.push(next);
                next += 1;
            }
        }
        Self { forks, within }
    }

    /// Returns the number of elements. The top is one less.
    pub fn size(&self) -> usize {
        self.within.len()
    }

    fn fork_around(&self, x: usize) -> Option<Fork> {
        Some(self.forks[(*self.within.get(x)?)?])
    }

    /// Returns the fork that has `x` and `y` on opposite sides, if they are incomparable.
    fn fork_between(&self, x: usize, y: usize) -> Option<Fork> {
        let (low, high) = (x.min(y), x.max(y));
        std::iter::successors(self.fork_around(low), |fork| self.fork_around(fork.foot))
            .find(|fork| high < fork.join)
            .filter(|fork| low < fork.right && fork.right <= high)
    }
}

impl Poset for FormulaLattice {
    type Element = usize;

    fn contains(&self, x: &usize) -> bool {
        *x < self.size()
    }

    fn leq(&self, x: &usize, y: &usize) -> bool {
        x <= y && self.fork_between(*x, *y).is_none()
    }

    fn for_each_lower_cover<B>(
        &self,
        &x: &usize,
        mut visit: impl FnMut(&usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(previous) = x.checked_sub(1) else {
            return Continue(());
        };
        match self.fork_around(previous) {
            Some(fork) if x == fork.right => visit(&fork.foot),
            Some(fork) if x == fork.join => [fork.right - 1, previous].iter().try_for_each(visit),
            _ => visit(&previous),
        }
    }
}

impl MeetSemilattice for FormulaLattice {
    fn bottom(&self) -> usize {
        0
    }

    fn meet(&self, &x: &usize, &y: &usize) -> usize {
        self.fork_between(x, y).map_or(x.min(y), |fork| fork.foot)
    }
}

impl Joins for FormulaLattice {
    fn join(&self, &x: &usize, &y: &usize) -> Option<usize> {
        Some(self.fork_between(x, y).map_or(x.max(y), |fork| fork.join))
    }

    fn for_each_upper_cover<B>(
        &self,
        &x: &usize,
        mut visit: impl FnMut(&usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(next) = x.checked_add(1).filter(|next| self.contains(next)) else {
            return Continue(());
        };
        match self.fork_around(next) {
            Some(fork) if next == fork.right => visit(&fork.join),
            Some(fork) if x == fork.foot => [next, fork.right].iter().try_for_each(visit),
            _ => visit(&next),
        }
    }
}

impl Finite for FormulaLattice {
    fn maximal_elements(&self) -> Vec<usize> {
        vec![self.size() - 1]
    }

    fn size_at_least(&self) -> u64 {
        self.size() as u64
    }
}

/// There is no shortcut: the game is searched, not the formula evaluated.
impl Theory for FormulaLattice {}
