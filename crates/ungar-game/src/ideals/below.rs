//! The Eeta wins inside one ideal, which are those of J(Q) for the ideal Q as a poset of its own.

use std::ops::ControlFlow::Break;

use ungar_kernels::ideals::{self, IdealDiagrams};
use ungar_lattice::{Hasse, Ideal};
use ungar_symbolic::Diagram;

use crate::blend::for_each_blend;
use crate::extend::{DiagramJob, SolvedBelow};
use crate::{Error, Known, Limits, Outcome};

/// An ideal, copied out of its poset.
struct Part {
    /// Rising. In the copy, each is numbered by its index here.
    members: Vec<usize>,
    covers: Vec<(usize, usize)>,
}

impl Part {
    fn new(poset: &Hasse, ideal: &Ideal) -> Self {
        let members = Vec::from_iter(ideal.iter());
        let number = |x| members.partition_point(|&member| member < x);
        let covers = |(upper, &x)| poset.down(x).map(move |lower| (number(lower), upper));
        let covers = members.iter().enumerate().flat_map(covers).collect();
        Self { members, covers }
    }

    fn poset(&self) -> Result<Hasse, Error> {
        Ok(Hasse::new(self.members.len(), self.covers.iter().copied())?)
    }

    /// Returns the copy, and its diagrams.
    fn solve(&self, limits: &Limits) -> Result<(Hasse, IdealDiagrams), Error> {
        let poset = self.poset()?;
        let solved = ideals::solve(&poset, limits)?;
        Ok((poset, solved))
    }
}

/// Returns `ideal` as a poset of its own.
pub(crate) fn as_poset(poset: &Hasse, ideal: &Ideal) -> Result<Hasse, Error> {
    Part::new(poset, ideal).poset()
}

/// Returns the diagrams of the ideals inside `top`, with a layer for each element of `poset`.
pub(crate) fn diagrams_below(
    poset: &Hasse,
    top: &Ideal,
    limits: &Limits,
) -> Result<IdealDiagrams, Error> {
    let part = Part::new(poset, top);
    let mut solved = part.solve(limits)?.1;
    for x in &mut solved.order {
        *x = part.members[*x as usize] as u32;
    }
    let outside = (0..poset.len()).filter(|&x| !top.contains(x));
    solved.order.extend(outside.map(|x| x as u32));
    let layers = std::iter::repeat_n(2, poset.len() - part.members.len());
    let absent = |_, _: &(), letter| (letter == 0).then_some(());
    let zeros = Diagram::from_automaton(layers, (), absent, limits)?;
    solved.ideals.append(zeros.clone());
    solved.eeta.append(zeros);
    Ok(solved)
}

pub(super) fn job(poset: &Hasse, top: &Ideal) -> DiagramJob<Ideal> {
    let part = Part::new(poset, top);
    Box::new(move |limits| {
        let (poset, IdealDiagrams { order, eeta, .. }) = part.solve(limits)?;
        let members = part.members;
        Ok(Box::new(Solved {
            members,
            poset,
            order,
            eeta,
        }))
    })
}

struct Solved {
    members: Vec<usize>,
    poset: Hasse,
    /// The element of `poset` that each layer decides.
    order: Vec<u32>,
    eeta: Diagram,
}

impl Solved {
    fn word(&self, x: &Ideal) -> Vec<u32> {
        let letter = |&number: &u32| u32::from(x.contains(self.members[number as usize]));
        self.order.iter().map(letter).collect()
    }
}

impl SolvedBelow<Ideal> for Solved {
    fn lookup(&self, x: &Ideal) -> Option<Outcome> {
        let word = self.word(x);
        let is_inside = word.iter().sum::<u32>() as usize == x.len();
        is_inside.then(|| Outcome::p_if(self.eeta.contains(&word)))
    }

    /// The moves count in binary on the maximal elements. So the first that wins keeps the last
    /// maximal element if any does, then the one before it, and so on.
    fn first_winning_move(&self, x: &Ideal, limits: &Limits) -> Known<Ideal> {
        let has = |number: usize| x.contains(self.members[number]);
        let number = |layer: usize| self.order[layer] as usize;
        let is_maximal = |number| has(number) && !self.poset.up(number).any(has);
        let layers = 0..self.order.len();
        let mut maximal = Vec::from_iter(layers.clone().filter(|&i| is_maximal(number(i))));
        maximal.sort_by_cached_key(|&layer| number(layer));

        // The moves that are still in question lie between these two words.
        let (mut least, mut most) = (self.word(x), self.word(x));
        maximal.iter().for_each(|&layer| least[layer] = 0);
        let mut winning = least.clone();
        for &layer in maximal.iter().rev() {
            least[layer] = 1;
            if winning[layer] == 1 {
                continue;
            }
            limits.check(0)?;
            let copy = |word: &[u32]| Break(word.to_vec());
            match for_each_blend(&self.eeta, [&most, &least], limits, copy)? {
                Break(word) => winning = word,
                _ => (least[layer], most[layer]) = (0, 0),
            }
        }
        let kept = layers.filter(|&layer| least[layer] == 1);
        Ok(Some(kept.map(|i| self.members[number(i)]).collect()))
    }

    fn bytes(&self) -> u64 {
        self.eeta.memory() + 64 * self.members.len() as u64
    }
}
